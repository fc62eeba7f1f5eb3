package dev.bylaw.internal.compare;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.path.CanonicalPath;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call in the making: the values that it has been given so far. Each stands at a slot, which is a
 * name's root and then its keys. The key {@code *} is the one item of a list.
 */
record Draft(Map<List<String>, Object> values) {
  static final Draft EMPTY = new Draft(Map.of());

  static final List<String> ID = List.of("principal.id");
  static final List<String> TENANT = List.of("tenantId");
  static final List<String> ROLES = List.of("principal.roles");
  static final List<String> AUTHORITIES = List.of("principal.authorities");
  static final List<String> POLICIES = List.of("principal.policies");
  static final List<String> FULLY = List.of("principal.fullyAuthenticated");
  static final List<String> ACTION = List.of("action");
  static final List<String> METHOD = List.of("request.method");
  static final List<String> PATH = List.of(Expr.Name.PATH);
  static final List<String> ADDRESS = List.of("request.remoteIp");
  static final List<String> CONVERSATION = List.of(Expr.Name.CONVERSATION);
  static final List<String> LENGTH = List.of("length");
  static final List<String> TIME = List.of("time");
  static final List<String> TOOL = List.of("toolName");
  static final List<String> AGENT = List.of("agentId");
  static final List<String> CHANNEL = List.of("sender.channelId");
  static final List<String> SENDER = List.of("sender.senderId");
  static final List<String> RISK = List.of("riskLevel");
  static final List<String> COMMAND = List.of(Expr.Name.COMMAND);

  /** The slots that hold nothing but text. */
  private static final Set<List<String>> TEXTS =
      Set.of(
          ID,
          TENANT,
          ACTION,
          METHOD,
          PATH,
          TOOL,
          AGENT,
          CHANNEL,
          SENDER,
          RISK,
          COMMAND,
          ADDRESS,
          CONVERSATION);

  private static final Map<String, String> HEADERS =
      Map.of(
          "request.appId", "CoSec-App-Id",
          "request.spaceId", "CoSec-Space-Id",
          "request.deviceId", "CoSec-Device-Id",
          "request.origin", "Origin",
          "request.referer", "Referer");

  /** How many segments a path has, and whether a slash follows them. */
  record Length(int segments, boolean slash) {}

  static List<String> segment(int index) {
    return List.of("segment", String.valueOf(index));
  }

  @Nullable Object get(List<String> slot) {
    return values.get(slot);
  }

  /** Takes any sample. One that is no value leaves the slot empty, or makes it unreadable. */
  Draft with(List<String> slot, Object sample) {
    Map<List<String>, Object> changed = new LinkedHashMap<>(values);
    Object value =
        switch (sample) {
          case Operand.Unknown it -> it == Operand.Unknown.UNDECIDED ? List.of("a", "b") : null;
          case Duration _, Instant _, UUID _, RiskLevel _ -> sample.toString();
          default -> sample.equals(Samples.ABSENT) ? null : sample;
        };
    changed.remove(slot);
    boolean fits =
        TEXTS.contains(slot)
            ? value instanceof String text && !text.isBlank()
            : !slot.equals(FULLY) || value instanceof Boolean;
    if (value != null && fits) {
      changed.put(slot, value);
    }
    return new Draft(changed);
  }

  Draft withItem(List<String> slot, Object item) {
    List<?> items = get(slot) instanceof List<?> list ? list : List.of();
    return with(slot, Stream.concat(items.stream(), Stream.of(item)).toList());
  }

  Instant time() {
    return Instant.parse(text(TIME, ""));
  }

  PolicyPrincipal principal() {
    PolicyPrincipal.Builder caller =
        PolicyPrincipal.builder(Objects.toString(get(ID), null))
            .tenantId(Objects.toString(get(TENANT), null))
            .roles(texts(get(ROLES)))
            .authorities(texts(get(AUTHORITIES)))
            .policies(texts(get(POLICIES)))
            .fullyAuthenticated(!Boolean.FALSE.equals(get(FULLY)))
            .attributes(under(Expr.Name.CLAIM));
    under(Expr.Name.FACTOR)
        .forEach((name, time) -> caller.factor(name, Instant.parse(time.toString())));
    return caller.build();
  }

  Call call() {
    if (get(TOOL) != null) {
      return new ToolCall(
          text(AGENT, ""),
          text(TOOL, ""),
          new ToolCall.Sender(text(CHANNEL, ""), text(SENDER, "")),
          get(COMMAND),
          get(RISK) == null ? null : RiskLevel.valueOf(text(RISK, "").toUpperCase(Locale.ROOT)),
          under(Expr.Name.ARGUMENTS),
          under("metadata"),
          Objects.toString(get(CONVERSATION), null));
    }
    Request.Builder request = Request.builder(text(METHOD, "GET"), target()).remoteIp(address());
    headers().forEach((name, value) -> texts(value).forEach(it -> request.header(name, it)));
    under("request.cookie")
        .forEach((name, value) -> texts(value).forEach(it -> request.cookie(name, it)));
    under("request.attributes").forEach(request::attribute);
    Map<String, Object> resource = under(Expr.Name.RESOURCE);
    return get(ACTION) == null
        ? request.build()
        : new Action(
            text(ACTION, ""),
            hasResource() ? resource : null,
            hasRequest() ? request.build() : null);
  }

  /** The call as a line of {@code bylaw decide} has it. */
  Map<String, Object> toCase(boolean timed) {
    Map<String, Object> json = new LinkedHashMap<>();
    if (get(TOOL) != null) {
      json.put(
          "tool",
          present(
              "agentId",
              get(AGENT),
              "toolName",
              get(TOOL),
              "sender",
              present("channelId", get(CHANNEL), "senderId", get(SENDER)),
              "command",
              get(COMMAND),
              "riskLevel",
              get(RISK),
              "arguments",
              under(Expr.Name.ARGUMENTS),
              "metadata",
              under("metadata"),
              "conversationId",
              get(CONVERSATION)));
    } else {
      json.putAll(present("action", get(ACTION)));
      if (get(ACTION) != null && hasResource()) {
        json.put("resource", under(Expr.Name.RESOURCE));
      }
      Map<String, Object> request =
          present(
              "method",
              text(METHOD, "GET"),
              "path",
              target(),
              "remoteIp",
              get(ADDRESS),
              "headers",
              headers(),
              "cookies",
              under("request.cookie"),
              "attributes",
              under("request.attributes"));
      if (get(ACTION) == null || hasRequest()) {
        json.put("request", request.size() > 2 ? request : text(METHOD, "GET") + " " + target());
      }
    }
    Map<String, Object> caller =
        present(
            "id",
            get(ID),
            "tenantId",
            get(TENANT),
            "roles",
            get(ROLES),
            "authorities",
            get(AUTHORITIES),
            "policies",
            get(POLICIES),
            "attributes",
            under(Expr.Name.CLAIM),
            "factors",
            under(Expr.Name.FACTOR),
            "fullyAuthenticated",
            get(FULLY));
    json.putAll(present("principal", caller, "time", timed ? get(TIME) : null));
    return json;
  }

  /** Takes keys and values in turn, and leaves out what is null or empty. */
  private static Map<String, Object> present(@Nullable Object... pairs) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      if (value != null && !value.equals(Map.of())) {
        map.put(String.valueOf(pairs[i]), value);
      }
    }
    return map;
  }

  private boolean hasResource() {
    return values.keySet().stream().anyMatch(slot -> slot.getFirst().equals(Expr.Name.RESOURCE));
  }

  private boolean hasRequest() {
    return values.keySet().stream().anyMatch(slot -> slot.getFirst().startsWith("request."));
  }

  private String address() {
    return text(ADDRESS, "127.0.0.1");
  }

  private String target() {
    Length length = get(LENGTH) instanceof Length it ? it : new Length(0, true);
    String path =
        IntStream.range(0, length.segments)
            .mapToObj(i -> "/" + text(segment(i), "1"))
            .collect(Collectors.joining());
    List<String> query = new ArrayList<>();
    under("request.query")
        .forEach((name, value) ->
            texts(value).forEach(it -> query.add(encoded(name) + "=" + encoded(it))));
    return CanonicalPath.sent(text(PATH, length.slash ? path + "/" : path))
        + (query.isEmpty() ? "" : "?" + String.join("&", query));
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private Map<String, Object> headers() {
    Map<String, Object> headers = under("request.header");
    new TreeMap<>(HEADERS)
        .forEach((name, header) -> {
          Object host = get(List.of(name + ".host"));
          headers.putAll(present(header, host != null ? "https://" + host : get(List.of(name))));
        });
    return headers;
  }

  private String text(List<String> slot, String otherwise) {
    return Objects.toString(get(slot), otherwise);
  }

  private static List<String> texts(@Nullable Object value) {
    return (value instanceof List<?> list ? list.stream() : Stream.ofNullable(value))
        .map(String::valueOf)
        .toList();
  }

  /** The values under a root, as a tree. */
  private Map<String, Object> under(String root) {
    Object tree = Map.of();
    for (Map.Entry<List<String>, Object> entry : values.entrySet()) {
      List<String> slot = entry.getKey();
      if (slot.size() > 1 && slot.getFirst().equals(root)) {
        tree = put(tree, slot.subList(1, slot.size()), entry.getValue());
      }
    }
    return copyOf(tree);
  }

  private static Object put(@Nullable Object tree, List<String> keys, Object value) {
    if (keys.isEmpty()) {
      return value;
    }
    List<String> rest = keys.subList(1, keys.size());
    if (keys.getFirst().equals(Expr.Name.EACH)) {
      return List.of(
          put(
              tree instanceof List<?> list && !list.isEmpty() ? list.getFirst() : null,
              rest,
              value));
    }
    Map<String, Object> map = copyOf(tree);
    map.put(keys.getFirst(), put(map.get(keys.getFirst()), rest, value));
    return map;
  }

  private static Map<String, Object> copyOf(@Nullable Object tree) {
    Map<String, Object> copy = new LinkedHashMap<>();
    if (tree instanceof Map<?, ?> map) {
      map.forEach((key, value) -> copy.put(String.valueOf(key), value));
    }
    return copy;
  }
}
