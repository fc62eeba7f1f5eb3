package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyScope;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.context.SecurityContextImpl;

/**
 * The security context of a tool. {@code Async} methods and Spring Security's executors take this
 * very object to another thread, where it still tells that the work is a tool's, and in which
 * conversation.
 */
final class ToolSecurityContext extends SecurityContextImpl implements CallContext.Grant {

  private static final long serialVersionUID = 1L;

  private final @Nullable String conversation;

  ToolSecurityContext(@Nullable String conversation) {
    this.conversation = conversation;
  }

  /** Adds the tool to what a thread carries, unless that says more. */
  CallContext addTo(CallContext carried) {
    PolicyScope scope = carried.scope();
    PolicyScope within =
        conversation == null || scope.conversation() != null
            ? scope
            : scope.withConversation(conversation);
    return carried.grant() != null
        ? carried
        : carried.within(within, carried.request()).under(this);
  }

  @Override
  public @Nullable Decision decision() {
    return null;
  }

  @Override
  public boolean isWithinTool() {
    return true;
  }

  @Override
  public void refusedWithin(Supplier<PolicyDeniedException> refusal) {}
}
