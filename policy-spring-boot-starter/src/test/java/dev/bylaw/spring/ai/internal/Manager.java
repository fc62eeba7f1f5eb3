package dev.bylaw.spring.ai.internal;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.Approvals;
import tools.jackson.databind.json.JsonMapper;

/** The user who may approve calls. */
public final class Manager {
  private Manager() {}

  /** Approves the request that a tool's result names. */
  public static void approve(Approvals approvals, String result) {
    String id =
        JsonMapper.shared()
            .readTree(result.substring(result.indexOf('{')))
            .get("approvalId")
            .asString();
    PolicyScope.current()
        .withSender(PolicyPrincipal.builder("approver").roles("MANAGER").build())
        .run(() -> approvals.approve(id, null));
  }
}
