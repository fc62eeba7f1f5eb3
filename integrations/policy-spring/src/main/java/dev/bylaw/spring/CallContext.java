package dev.bylaw.spring;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;

/**
 * Who is calling, from where, within which request, and under what. A guard captures it once and
 * passes it on. To the guards within the code that it lets through, it is carried by the thread, or
 * by a stream's context under this class as the key. Applications set it with {@link PolicyScope}.
 *
 * @param unknownBecause why the caller could not be identified; every call is then denied
 * @param scope what the application named, which holds for the calls within this one too
 * @param request the HTTP request being served, if any
 * @param grant that of the innermost guarded method or tool that is running, if any
 */
public record CallContext(
    PolicyPrincipal principal,
    @Nullable Authentication authentication,
    @Nullable String unknownBecause,
    String agent,
    String channel,
    PolicyScope scope,
    @Nullable Request request,
    @Nullable Grant grant) {

  private static final ThreadLocal<@Nullable CallContext> CURRENT = new ThreadLocal<>();
  private static final CallContext NONE =
      new CallContext(
          PolicyPrincipal.anonymous(),
          null,
          "No guard has identified the caller",
          "",
          "",
          new PolicyScope(null, null, null),
          null,
          null);

  /** What guarded code runs under. Grants nest as the calls do, and only the innermost is asked. */
  public interface Grant {

    /** The decision that let the code run; null if only its result is checked. */
    @Nullable Decision decision();

    /** Whether this very call has just been decided, so that a second guard need not. */
    default boolean redeem(PolicyPrincipal principal, ToolCall call) {
      return false;
    }

    /** Whether the code is a tool, or was called by one. Such code answers no approval. */
    default boolean isWithinTool() {
      return false;
    }

    /** Hears of a refusal within the code. */
    void refusedWithin(Supplier<PolicyDeniedException> refusal);
  }

  /** Returns the context that this thread carries, or else one that names nothing. */
  public static CallContext current() {
    return Objects.requireNonNullElse(CURRENT.get(), NONE);
  }

  /** Has this thread carry this context, and returns the one to enter again afterwards. */
  @SuppressWarnings("ReferenceEquality") // A pooled thread must not keep this class loaded.
  public CallContext enter() {
    CallContext outer = current();
    CURRENT.set(this == NONE ? null : this);
    return outer;
  }

  /** Runs work while this thread carries this context. */
  public <T extends @Nullable Object> T call(Supplier<T> work) {
    CallContext outer = enter();
    try {
      return work.get();
    } finally {
      outer.enter();
    }
  }

  /** Returns the context of the code that runs under the grant. */
  public CallContext under(Grant grant) {
    return new CallContext(
        principal, authentication, unknownBecause, agent, channel, scope, request, grant);
  }

  /** Returns this context with another scope and request. */
  public CallContext within(PolicyScope scope, @Nullable Request request) {
    return new CallContext(
        principal, authentication, unknownBecause, agent, channel, scope, request, grant);
  }

  /** Returns a named action within this context's request. */
  public Action action(String name, @Nullable Object resource) {
    return new Action(name, resource, request);
  }

  /** Returns this caller's call of a tool. An anonymous sender is empty, and so is denied. */
  public ToolCall toolCall(String tool, Map<String, ? extends @Nullable Object> arguments) {
    var sender = new ToolCall.Sender(channel, Objects.requireNonNullElse(principal.id(), ""));
    return new ToolCall(
        agent, tool, sender, null, null, arguments, scope.metadata(), scope.conversation());
  }

  /** Leaves out the authentication, which may hold credentials. */
  @Override
  public String toString() {
    return principal.id() + " through " + agent + " on " + channel;
  }
}
