package dev.bylaw.spring;

import dev.bylaw.PolicyPrincipal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Names the agent, channel or sender of the calls that a piece of code makes on its thread.
 *
 * <pre>{@code
 * PolicyScope.current().withChannel("batch").withSender("nightly-job").run(orders::closeStale);
 * }</pre>
 *
 * @param sender who is calling, in place of the thread's {@code Authentication}
 */
public record PolicyScope(
    @Nullable String agent, @Nullable String channel, @Nullable PolicyPrincipal sender) {

  /** Returns the scope that is open on this thread, or else one that names nothing. */
  public static PolicyScope current() {
    return CallContext.current().scope();
  }

  /** Returns this scope with the given agent. */
  public PolicyScope withAgent(String agent) {
    return new PolicyScope(agent, channel, sender);
  }

  /** Returns this scope with the given channel. */
  public PolicyScope withChannel(String channel) {
    return new PolicyScope(agent, channel, sender);
  }

  /** Returns this scope with a sender that has this id, and no role or tenant. */
  public PolicyScope withSender(String id) {
    Assert.hasText(id, "A sender needs an id");
    return withSender(PolicyPrincipal.builder(id).build());
  }

  /** Returns this scope with the given sender. */
  public PolicyScope withSender(PolicyPrincipal sender) {
    return new PolicyScope(agent, channel, sender);
  }

  /** Runs the work in this scope. */
  public void run(Runnable work) {
    this.<@Nullable Void>call(() -> {
      work.run();
      return null;
    });
  }

  /** Runs the work in this scope, and returns its result. */
  public <T extends @Nullable Object> T call(Supplier<T> work) {
    CallContext outer = CallContext.current();
    return outer.within(this, outer.request()).call(work);
  }
}
