package dev.bylaw.internal.condition;

import dev.bylaw.Call;
import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import java.time.Instant;

/** What an extension sees of a decision. */
record ExtensionContext(DecisionState state) implements PolicyExtension.Context {
  @Override
  public PolicyPrincipal principal() {
    return state.principal().unwrap();
  }

  @Override
  public PolicyPrincipal signedIn() {
    return state.principal();
  }

  @Override
  public Call call() {
    if (state.notes != null) {
      state.notes.extensionReadCall = true;
    }
    return state.call();
  }

  @Override
  public Instant now() {
    return state.now();
  }

  @Override
  public boolean isTrial() {
    return state.environment() instanceof Environment.Trial;
  }
}
