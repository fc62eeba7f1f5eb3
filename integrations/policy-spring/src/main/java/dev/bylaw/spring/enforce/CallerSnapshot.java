package dev.bylaw.spring.enforce;

import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/**
 * All that a thread knows of its caller, in a form that can go to another. Nobody has been
 * identified yet, so taking one runs no code of the application's.
 *
 * @param outer holds the scope, the request and the grant
 */
public record CallerSnapshot(
    SecurityContextHolderStrategy contexts,
    @Nullable Authentication authentication,
    CallContext outer) {

  /** Returns this snapshot with another caller. */
  public CallerSnapshot as(@Nullable Authentication other, CallContext within) {
    return new CallerSnapshot(contexts, other, within);
  }

  /** Returns this snapshot for the sender of a request. */
  public CallerSnapshot serving(Authentication sender, Request request) {
    return as(sender, outer.within(outer.scope(), request));
  }

  /** Has this thread carry the caller, and returns what restores it. */
  public Runnable enter() {
    SecurityContext before = contexts.getContext();
    SecurityContext security =
        outer.grant() != null && outer.grant().isWithinTool()
            ? new ToolSecurityContext(outer.scope().conversation())
            : contexts.createEmptyContext();
    security.setAuthentication(authentication);
    contexts.setContext(security);
    CallContext left = outer.enter();
    return () -> {
      left.enter();
      if (before.getAuthentication() == null) {
        contexts.clearContext();
      } else {
        contexts.setContext(before);
      }
    };
  }

  /** Runs work while this thread carries the caller. */
  public <T extends @Nullable Object> T call(Supplier<T> work) {
    Runnable restore = enter();
    try {
      return work.get();
    } finally {
      restore.run();
    }
  }

  /** The same for work without a result. */
  public void run(Runnable work) {
    Runnable restore = enter();
    try {
      work.run();
    } finally {
      restore.run();
    }
  }

  /** Leaves out the authentication, which may hold credentials. */
  @Override
  public String toString() {
    return "CallerSnapshot[" + outer.scope() + "]";
  }
}
