package dev.bylaw.spring;

import dev.bylaw.PolicyPrincipal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Names the agent, channel, sender, conversation or metadata of the calls that a piece of code
 * makes on its thread.
 *
 * <pre>{@code
 * PolicyScope.current().withChannel("batch").withSender("nightly-job").run(orders::closeStale);
 * }</pre>
 *
 * @param sender who is calling, in place of the thread's {@code Authentication}
 * @param conversation the id under which tool calls share a history. It must come from the server,
 *     since whoever chooses it can start afresh
 * @param metadata what tool policies read as {@code metadata}
 */
public record PolicyScope(
    @Nullable String agent,
    @Nullable String channel,
    @Nullable PolicyPrincipal sender,
    @Nullable String conversation,
    Map<String, Object> metadata) {

  /** Copies the metadata. */
  public PolicyScope {
    metadata = Map.copyOf(metadata);
  }

  /** Creates a scope without a conversation or metadata. */
  public PolicyScope(
      @Nullable String agent, @Nullable String channel, @Nullable PolicyPrincipal sender) {
    this(agent, channel, sender, null, Map.of());
  }

  /** Returns this scope's conversation and metadata, with another agent, channel and sender. */
  public PolicyScope withOrigin(
      @Nullable String agent, @Nullable String channel, @Nullable PolicyPrincipal sender) {
    return new PolicyScope(agent, channel, sender, conversation, metadata);
  }

  /** Returns this scope within the given conversation of its sender. */
  public PolicyScope withConversation(String conversation) {
    return new PolicyScope(agent, channel, sender, conversation, metadata);
  }

  /** Returns this scope with these entries of metadata too. */
  public PolicyScope withMetadata(Map<String, ?> entries) {
    Map<String, Object> all = new HashMap<>(metadata);
    all.putAll(entries);
    return new PolicyScope(agent, channel, sender, conversation, all);
  }

  /** Returns the scope that is open on this thread, or else one that names nothing. */
  public static PolicyScope current() {
    return CallContext.current().scope();
  }

  /** Returns this scope with the given agent. */
  public PolicyScope withAgent(String agent) {
    return withOrigin(agent, channel, sender);
  }

  /** Returns this scope with the given channel. */
  public PolicyScope withChannel(String channel) {
    return withOrigin(agent, channel, sender);
  }

  /** Returns this scope with a sender that has this id, and no role or tenant. */
  public PolicyScope withSender(String id) {
    Assert.hasText(id, "A sender needs an id");
    return withSender(PolicyPrincipal.builder(id).build());
  }

  /** Returns this scope with the given sender. */
  public PolicyScope withSender(PolicyPrincipal sender) {
    return withOrigin(agent, channel, sender);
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
