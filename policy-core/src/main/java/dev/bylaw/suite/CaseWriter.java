package dev.bylaw.suite;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells calls and decisions in the keys of a suite's case, for any JSON writer. */
public final class CaseWriter {
  /** Stands for a value, or a part of one, that is secret or too long. */
  public static final String MASK = "***";

  private CaseWriter() {}

  /** An object of JSON that is being written. */
  public interface Output {
    /** Writes a text or a set of texts that the application chose, unless it is null. */
    void put(String key, @Nullable Object value);

    /** Writes a value that the caller chose, which may be secret, huge, or any object at all. */
    void putSent(String key, Object value);

    /** Begins an object within this one. */
    Output nest(String key);
  }

  /**
   * Spells a call so that {@link CaseReader} reads it back. Headers, cookies, the query and the
   * principal's attributes are left out. So is the resource: its type and id have keys of their
   * own, which a reader of logs passes over, since they are too little to decide by.
   */
  public static void call(PolicyPrincipal principal, Call call, Output out) {
    if (call instanceof Request request) {
      request(CallSummary.of(request), out).put("remoteIp", request.remoteIp());
    } else if (call instanceof Action action) {
      CallSummary summary = CallSummary.of(action);
      out.putSent("action", action.name());
      out.put("resourceType", summary.resourceType());
      out.put("resourceId", summary.resourceId());
      if (summary.path() != null) {
        request(summary, out);
      }
    } else if (call instanceof ToolCall tool) {
      tool(tool, out.nest("tool"));
    }
    if (principal.authenticated()) {
      String tenant = principal.tenantId();
      Output own = out.nest("principal");
      own.put("id", principal.id());
      own.put("tenantId", tenant.equals(PolicyPrincipal.DEFAULT_TENANT) ? null : tenant);
      own.put("roles", new TreeSet<>(principal.roles()));
      own.put("authorities", new TreeSet<>(principal.authorities()));
      own.put("policies", new TreeSet<>(principal.policies()));
    }
  }

  private static Output request(CallSummary summary, Output out) {
    Output own = out.nest("request");
    own.put("method", summary.method());
    own.put("path", summary.path());
    return own;
  }

  private static void tool(ToolCall tool, Output out) {
    out.put("agentId", tool.agentId());
    out.putSent("toolName", tool.toolName());
    Output sender = out.nest("sender");
    sender.put("channelId", tool.sender().channelId());
    sender.put("senderId", tool.sender().senderId());
    if (tool.conversationId() != null) {
      out.putSent("conversationId", tool.conversationId());
    }
    out.put("riskLevel", Objects.toString(tool.riskLevel(), null));
    if (tool.command() != null) {
      out.putSent("command", tool.command());
    }
    if (!tool.arguments().isEmpty()) {
      out.putSent("arguments", tool.arguments());
    }
    if (!tool.metadata().isEmpty()) {
      out.putSent("metadata", tool.metadata());
    }
  }

  /** Spells a decision. Its reason and cause, which may quote the call, pass through the mask. */
  public static Map<String, @Nullable Object> decision(
      Decision decision, UnaryOperator<String> mask) {
    Map<String, @Nullable Object> keys = new LinkedHashMap<>();
    keys.put("outcome", decision.outcome().toString());
    keys.put("by", decision.by());
    keys.put("reason", decision.reason() != null ? mask.apply(decision.reason()) : null);
    if (decision.cause() != null) {
      keys.put("cause", mask.apply(decision.cause()));
    }
    if (decision.message() != null) {
      keys.put("message", decision.message());
    }
    if (decision.status() != null) {
      keys.put("status", decision.status());
    }
    keys.put("warnings", decision.warnings());
    keys.put("appliedRules", decision.appliedRules());
    return keys;
  }

  /** Spells a step of an explanation. Its detail passes through the mask. */
  public static Map<String, Object> step(Explanation.Step step, UnaryOperator<String> mask) {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("policy", step.policyId());
    keys.put("rule", step.rule());
    keys.put("effect", step.effect());
    keys.put("matched", step.matched());
    keys.put("detail", mask.apply(step.detail()));
    return keys;
  }

  /** Returns a decision on one line, for people. */
  public static String summary(Decision decision) {
    String why =
        Stream.of(decision.reason(), decision.cause())
            .filter(Objects::nonNull)
            .collect(Collectors.joining("; "));
    return decision.outcome()
        + (decision.by() == null ? "" : " by " + decision.by())
        + (why.isEmpty() ? "" : " (" + why + ")");
  }
}
