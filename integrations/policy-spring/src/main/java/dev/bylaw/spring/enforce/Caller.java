package dev.bylaw.spring.enforce;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;

/**
 * Who is calling, and from where. {@link Callers} captures it on one thread, and can re-establish
 * it on another.
 *
 * @param scoped whether a scope named the principal, in place of the authentication
 * @param unknownBecause why the caller could not be identified; every call is then denied
 * @param request a copy of the HTTP request, for work that may leave its thread; without one, the
 *     request is that of the thread
 */
public record Caller(
    PolicyPrincipal principal,
    @Nullable Authentication authentication,
    String agent,
    String channel,
    boolean scoped,
    @Nullable String unknownBecause,
    @Nullable Request request) {

  Caller within(@Nullable Request request) {
    return new Caller(principal, authentication, agent, channel, scoped, unknownBecause, request);
  }

  /** The sender of tool calls. An anonymous caller's id is empty, which the engine denies. */
  public ToolCall.Sender sender() {
    return new ToolCall.Sender(channel, Objects.requireNonNullElse(principal.id(), ""));
  }

  /** Returns this caller's call of a tool. */
  public ToolCall toolCall(String tool, Map<String, ? extends @Nullable Object> arguments) {
    return new ToolCall(agent, tool, sender(), null, null, arguments, Map.of());
  }

  /** Leaves out the authentication, which may hold credentials. */
  @Override
  public String toString() {
    return principal.id() + " through " + agent + " on " + channel;
  }
}
