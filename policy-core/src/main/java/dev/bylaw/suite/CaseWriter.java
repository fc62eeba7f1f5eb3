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
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells calls and decisions in the keys of a suite's case, as ordered maps for a JSON writer. */
public final class CaseWriter {
  /** Stands for a value, or a part of one, that is secret or too long. */
  public static final String MASK = "***";

  private CaseWriter() {}

  /**
   * Spells a call so that {@link CaseReader} reads it back. Headers, cookies, the query, the
   * resource and the principal's attributes are left out.
   *
   * @param shown given a key and a value that the caller chose, returns what to write for it: for
   *     {@code method}, {@code path}, {@code action}, {@code toolName}, {@code command}, {@code
   *     arguments} and {@code metadata}
   */
  public static Map<String, Object> call(
      PolicyPrincipal principal, Call call, BiFunction<String, Object, Object> shown) {
    Keys keys = new Keys(shown);
    if (call instanceof Request request) {
      keys.nest("request")
          .show("method", request.method())
          .show("path", request.path())
          .put("remoteIp", request.remoteIp());
    } else if (call instanceof Action action) {
      keys.show("action", action.name());
    } else if (call instanceof ToolCall tool) {
      Keys own = keys.nest("tool").put("agentId", tool.agentId()).show("toolName", tool.toolName());
      ToolCall.Sender sender = tool.sender();
      own.nest("sender").put("channelId", sender.channelId()).put("senderId", sender.senderId());
      own.put("riskLevel", Objects.toString(tool.riskLevel(), null))
          .show("command", tool.command())
          .show("arguments", tool.arguments().isEmpty() ? null : tool.arguments())
          .show("metadata", tool.metadata().isEmpty() ? null : tool.metadata());
    }
    if (principal.authenticated()) {
      String tenant = principal.tenantId();
      keys.nest("principal")
          .put("id", principal.id())
          .put("tenantId", tenant.equals(PolicyPrincipal.DEFAULT_TENANT) ? null : tenant)
          .put("roles", sorted(principal.roles()))
          .put("authorities", sorted(principal.authorities()))
          .put("policies", sorted(principal.policies()));
    }
    return keys.map();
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

  private static @Nullable Set<String> sorted(Set<String> names) {
    return names.isEmpty() ? null : new TreeSet<>(names);
  }

  /** A map in the making, which takes no null. */
  private record Keys(Map<String, Object> map, BiFunction<String, Object, Object> shown) {
    Keys(BiFunction<String, Object, Object> shown) {
      this(new LinkedHashMap<>(), shown);
    }

    Keys put(String key, @Nullable Object value) {
      map.compute(key, (same, absent) -> value);
      return this;
    }

    Keys show(String key, @Nullable Object value) {
      return value == null ? this : put(key, shown.apply(key, value));
    }

    Keys nest(String key) {
      Keys nested = new Keys(shown);
      put(key, nested.map());
      return nested;
    }
  }
}
