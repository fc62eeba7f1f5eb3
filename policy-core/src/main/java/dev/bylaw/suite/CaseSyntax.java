package dev.bylaw.suite;

import static dev.bylaw.internal.syntax.InvalidInput.unlessReported;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.PlainValues;
import dev.bylaw.internal.syntax.Problems;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of a case: a call, who makes it, and what is expected. */
final class CaseSyntax {
  static final List<String> CALL_KEYS =
      List.of("request", "action", "resource", "tool", "principal");
  static final List<String> CASE_KEYS =
      Stream.of(
              List.of("name", "time"),
              CALL_KEYS,
              List.of("expect", "by", "reason", "message", "status", "warnings", "appliedRules"))
          .flatMap(List::stream)
          .toList();
  static final List<String> REQUEST_KEYS =
      List.of("method", "path", "remoteIp", "headers", "cookies", "attributes");
  static final List<String> TOOL_KEYS =
      List.of(
          "agentId",
          "toolName",
          "command",
          "sender",
          "riskLevel",
          "arguments",
          "metadata",
          "conversationId",
          "result",
          "succeeded");
  static final List<String> SENDER_KEYS = List.of("channelId", "senderId");
  static final List<String> PRINCIPAL_KEYS =
      List.of(
          "id",
          "roles",
          "authorities",
          "tenantId",
          "policies",
          "attributes",
          "factors",
          "fullyAuthenticated");

  private static final String LOOPBACK = "127.0.0.1";

  private final Problems problems;

  CaseSyntax(Problems problems) {
    this.problems = problems;
  }

  /** Reads a case of a suite, which must have {@code expect}. */
  Expectation readTest(Node node) {
    Fields fields = fields(node);
    fields.require("expect");
    return read(node, fields, false);
  }

  /** Reads a case for its call alone. */
  Case read(Node node, boolean logged) {
    return read(node, fields(node), logged).subject();
  }

  private Fields fields(Node node) {
    return new Fields(
        withoutNulls(node, List.of("principal", "resource")), "a case", CASE_KEYS, problems);
  }

  private Expectation read(Node node, Fields fields, boolean logged) {
    PolicyPrincipal principal =
        fields.optional("principal", this::principal, PolicyPrincipal.anonymous());
    Outcome outcome = fields.optional("expect", value -> value.oneOf(Outcome.class, "outcome"));
    String by = fields.optional("by", Node::word);
    String reason = fields.optional("reason", Node::text);
    String message = fields.optional("message", Node::text);
    Integer status = fields.optional("status", Node::positive);
    List<String> warnings = texts(fields, "warnings");
    List<String> appliedRules = texts(fields, "appliedRules");
    Instant time = fields.optional("time", CaseSyntax::instant);
    Fields tool = fields.optional("tool", this::toolFields);
    Call call = call(node, fields, tool, principal);
    Case.Ending ending = tool == null ? new Case.Ending(true, null) : ending(tool);
    String name = fields.optional("name", Node::text, describe(call, principal));
    Case subject = new Case(name, node.position(), principal, call, time, logged, ending);
    return new Expectation(subject, outcome, by, reason, message, status, warnings, appliedRules);
  }

  private static @Nullable List<String> texts(Fields fields, String key) {
    return fields.has(key) ? fields.possiblyEmptyList(key, Node::text) : null;
  }

  private Call call(Node node, Fields fields, @Nullable Fields tool, PolicyPrincipal principal) {
    if (fields.has("tool") == (fields.has("request") || fields.has("action"))) {
      throw node.error("a case has one call: 'request', 'action' or 'tool'");
    }
    if (fields.has("resource") && !fields.has("action")) {
      fields.error("resource", "only an 'action' has a 'resource'");
    }
    if (fields.has("tool")) {
      return tool(unlessReported(tool), principal);
    }
    Request request = fields.optional("request", this::request);
    if (!fields.has("action")) {
      return unlessReported(request);
    }
    Object resource =
        fields.optional("resource", value -> Objects.requireNonNull(PlainValues.data(value)));
    return new Action(unlessReported(fields.optional("action", Node::word)), resource, request);
  }

  private Request request(Node node) {
    if (node instanceof Node.Scalar) {
      String[] parts = node.text().strip().split("\\s+", 2);
      if (parts.length < 2) {
        throw node.error("a request is a method and a path, as in 'GET /orders'");
      }
      return Request.builder(parts[0], parts[1]).remoteIp(LOOPBACK).build();
    }
    Fields fields = new Fields(node, "a request", REQUEST_KEYS, problems);
    String method = fields.optional("method", Node::word, "GET");
    String path = unlessReported(fields.required("path", Node::text));
    Request.Builder request = Request.builder(method, path);
    request.remoteIp(fields.optional("remoteIp", Node::text, LOOPBACK));
    eachValue(fields, "headers", request::header);
    eachValue(fields, "cookies", request::cookie);
    Map<String, @Nullable Object> attributes = data(fields, "attributes");
    attributes.forEach(
        (name, it) -> Optional.ofNullable(it).ifPresent(value -> request.attribute(name, value)));
    return request.build();
  }

  private static List<Node.Entry> entries(Fields fields, String key) {
    return fields.optional(key, node -> node.mapping("'" + key + "'").entries(), List.of());
  }

  private static void eachValue(Fields fields, String key, BiConsumer<String, String> consumer) {
    for (Node.Entry entry : entries(fields, key)) {
      entry.value().items().forEach(value -> consumer.accept(entry.key(), value.text()));
    }
  }

  private Fields toolFields(Node node) {
    List<String> optional =
        List.of("command", "riskLevel", "arguments", "metadata", "conversationId", "result");
    return new Fields(withoutNulls(node, optional), "a tool call", TOOL_KEYS, problems);
  }

  private static Case.Ending ending(Fields tool) {
    return new Case.Ending(
        tool.optional("succeeded", Node::bool, true),
        tool.optional("result", value -> Objects.requireNonNull(PlainValues.data(value))));
  }

  private ToolCall tool(Fields fields, PolicyPrincipal principal) {
    ToolCall.Sender usual =
        new ToolCall.Sender("test", Objects.requireNonNullElse(principal.id(), "tester"));
    return new ToolCall(
        fields.optional("agentId", Node::text, "default"),
        // Without a name, this is the call that the language says is denied.
        fields.optional("toolName", Node::text, ""),
        fields.optional("sender", value -> sender(value, usual), usual),
        fields.optional("command", CaseSyntax::command),
        fields.optional("riskLevel", value -> value.oneOf(RiskLevel.class, "risk level")),
        data(fields, "arguments"),
        data(fields, "metadata"),
        fields.optional("conversationId", Node::text));
  }

  private static Object command(Node node) {
    return node instanceof Node.Scalar
        ? node.text()
        : node.items().stream().map(Node::text).toList();
  }

  private ToolCall.Sender sender(Node node, ToolCall.Sender usual) {
    Fields fields = new Fields(node, "a sender", SENDER_KEYS, problems);
    return new ToolCall.Sender(
        fields.optional("channelId", Node::text, usual.channelId()),
        fields.optional("senderId", Node::text, usual.senderId()));
  }

  private PolicyPrincipal principal(Node node) {
    Fields fields =
        new Fields(withoutNulls(node, PRINCIPAL_KEYS), "a principal", PRINCIPAL_KEYS, problems);
    PolicyPrincipal.Builder principal = PolicyPrincipal.builder(fields.optional("id", Node::text));
    for (Node.Entry factor : entries(fields, "factors")) {
      principal.factor(factor.key(), instant(factor.value()));
    }
    return principal
        .fullyAuthenticated(fields.optional("fullyAuthenticated", Node::bool, true))
        .tenantId(fields.optional("tenantId", Node::text))
        .roles(fields.possiblyEmptyList("roles", Node::text))
        .authorities(fields.possiblyEmptyList("authorities", Node::text))
        .policies(fields.possiblyEmptyList("policies", Node::text))
        .attributes(data(fields, "attributes"))
        .build();
  }

  private static Map<String, @Nullable Object> data(Fields fields, String key) {
    Map<String, @Nullable Object> data =
        fields.optional(key, node -> PlainValues.data(node.mapping("'" + key + "'")));
    return data == null ? Map.<String, @Nullable Object>of() : data;
  }

  /** Programs that write calls as JSON often spell an optional value that is absent as null. */
  private static Node withoutNulls(Node node, List<String> optional) {
    if (!(node instanceof Node.Mapping mapping)) {
      return node;
    }
    List<Node.Entry> entries = new ArrayList<>(mapping.entries());
    entries.removeIf(
        it -> it.value() instanceof Node.Empty && optional.contains(Fields.camelCase(it.key())));
    return new Node.Mapping(entries, mapping.position());
  }

  private static Instant instant(Node node) {
    try {
      return Instant.parse(node.text());
    } catch (DateTimeException e) {
      String found = Messages.quote(node.text());
      throw node.error("expected an instant such as 2027-01-31T09:00:00Z, but found " + found);
    }
  }

  private static String describe(Call call, PolicyPrincipal principal) {
    String what = call.toString();
    if (call instanceof Action action) {
      what = action.name();
    } else if (call instanceof ToolCall tool) {
      String command = tool.command() instanceof String line ? " " + Messages.quote(line) : "";
      what = tool.toolName() + command;
    }
    return Messages.shorten(what)
        + (principal.id() == null ? "" : " as " + Messages.shorten(principal.id()));
  }
}
