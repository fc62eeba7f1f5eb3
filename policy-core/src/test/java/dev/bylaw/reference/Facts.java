package dev.bylaw.reference;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a condition can see.
 *
 * @param derived names whose values the model works out, such as path variables
 */
record Facts(
    PolicyPrincipal principal,
    Call call,
    Instant now,
    TokenBuckets buckets,
    Map<String, Object> derived) {

  /** The ways in which a name can lack a value. */
  enum NoValue {
    ABSENT,
    /** A field of the resource or the arguments that does not exist. */
    MISSING,
    /** What {@code a?.b} and {@code map[key]} come to where there is nothing. */
    NULL,
    UNDECIDED
  }

  Facts with(String name, @Nullable Object value) {
    Map<String, Object> more = new HashMap<>(derived);
    more.put(name, orAbsent(value));
    return new Facts(principal, call, now, buckets, more);
  }

  @Nullable Request request() {
    if (call instanceof Action action) {
      return action.request();
    }
    return call instanceof Request request ? request : null;
  }

  Object value(String name) {
    if (derived.containsKey(name)) {
      return derived.get(name);
    }
    String key = name.substring(name.lastIndexOf('.') + 1);
    String owner = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    if (derived.containsKey(owner)) {
      return fieldOf(owner, derived.get(owner), key);
    }
    Request request = request();
    return switch (name.substring(0, name.length() - key.length())) {
      case "principal.", "context.principal." -> orAbsent(principal.id());
      case "principal.attributes." -> orAbsent(principal.attributes().get(key));
      case "tenant." -> principal.tenantId();
      case "request." -> request == null ? NoValue.ABSENT : request.method();
      case "request.header." -> single(request == null ? List.of() : request.headers(key));
      case "request.query." -> single(request == null ? List.of() : request.query(key));
      case "resource." ->
          ((Action) call).resource() instanceof Map<?, ?> fields
              ? field(fields, key)
              : NoValue.UNDECIDED;
      case "arguments." ->
          Objects.requireNonNullElse(((ToolCall) call).arguments().get(key), NoValue.MISSING);
      case "metadata." -> orAbsent(((ToolCall) call).metadata().get(key));
      case "sender." -> ((ToolCall) call).sender().senderId();
      default -> throw new IllegalArgumentException("the model has no " + name);
    };
  }

  /** A field of a value, whose name tells whether it is a claim, an argument or the resource's. */
  static Object fieldOf(String name, Object owner, String key) {
    Object value = owner instanceof Map<?, ?> fields ? field(fields, key) : NoValue.MISSING;
    if (isClaim(name)) {
      return value == NoValue.MISSING ? NoValue.ABSENT : value;
    }
    return isArgument(name) && value == NoValue.ABSENT ? NoValue.MISSING : value;
  }

  /** Loop variables are named after where their items come from. */
  static boolean isClaim(String name) {
    return name.startsWith("principal.attributes.") || name.startsWith("claim");
  }

  static boolean isArgument(String name) {
    return name.startsWith("argument");
  }

  private static Object field(Map<?, ?> fields, String key) {
    return fields.containsKey(key) ? orAbsent(fields.get(key)) : NoValue.MISSING;
  }

  private static Object single(List<String> values) {
    if (values.size() > 1) {
      return NoValue.UNDECIDED;
    }
    return values.isEmpty() ? NoValue.ABSENT : values.get(0);
  }

  private static Object orAbsent(@Nullable Object value) {
    return value == null ? NoValue.ABSENT : value;
  }

  /** What else an application may take a name's value for, among the values that are generated. */
  List<String> otherReadings(String name, boolean whole) {
    Object value = value(name);
    if (name.equals("request.method")) {
      return value.equals("HEAD") ? List.of("GET") : List.of();
    }
    if (!whole || !name.startsWith("request.")) {
      return List.of();
    }
    return value.equals("no") || value.equals("false")
        ? List.of("0", "false", "off", "no")
        : value.equals("010") ? List.of("10") : List.of();
  }
}
