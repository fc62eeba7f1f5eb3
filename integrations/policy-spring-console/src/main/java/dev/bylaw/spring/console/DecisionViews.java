package dev.bylaw.spring.console;

import dev.bylaw.Decision;
import dev.bylaw.Explanation.Step;
import dev.bylaw.ToolCall;
import dev.bylaw.VerifyContext;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Position;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.suite.CaseWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns a decision into what the page shows: its audit record, masked as in the log, with the rule
 * that decided and the steps behind it. Every text and list is cut, so a view is always small, and
 * {@code cut} names the keys where that has lost something.
 */
record DecisionViews(InForce inForce, AuditFormat format) {
  private static final int MAX_TEXT = 400;
  private static final int MAX_ITEMS = 20;

  /** Builds a view, with steps unless they are null. */
  ObjectNode of(AuditRecord.Decided record, @Nullable List<Step> steps) {
    ObjectNode view = format.tree(record);
    if (view.get("tool") instanceof ObjectNode tool) {
      spellValues(tool);
    }
    addSource(view, record.decision());
    if (steps != null) {
      addSteps(view, steps, record);
    }
    Set<String> lost = new TreeSet<>();
    cut(view, "", lost);
    lost.forEach(view.putArray("cut")::add);
    return view;
  }

  /** As text, because nesting has no bound, and a browser would round a long number. */
  private static void spellValues(ObjectNode tool) {
    JsonNode command = tool.get("command");
    if (command != null) {
      tool.put("command", spell(command));
    }
    tool.remove("metadata");
    JsonNode arguments = tool.path("arguments");
    ArrayNode values = tool.putArray("arguments");
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      JsonNode value = argument.getValue();
      ObjectNode shown = values.addObject().put("name", argument.getKey());
      shown.put("text", spell(value)).put("string", value.isString());
    }
  }

  private static String spell(JsonNode value) {
    return value.isString() ? value.asString() : value.toString();
  }

  private void addSource(ObjectNode view, Decision decision) {
    VerifyContext context = decision.verifyContext();
    if (context != null) {
      Statement statement = context.statement();
      ObjectNode source = source(view, statement.position());
      source.put("action", spell(statement.actions()));
      if (!statement.except().isEmpty()) {
        source.put("except", spell(statement.except()));
      }
      ConditionSummary condition = statement.condition();
      if (condition != null) {
        source.put("condition", condition.text());
      }
      return;
    }
    for (ToolPolicy policy : inForce.engine().policies().toolPolicies()) {
      if (policy.id().equals(decision.policyId())) {
        policy.rules().stream()
            .filter(rule -> rule.id().equals(decision.rule()))
            .forEach(rule -> source(view, rule.position()).put("match", rule.match()));
        policy.violations().stream()
            .filter(violation -> violation.id().equals(decision.rule()))
            .forEach(it -> source(view, it.position()).put("condition", it.condition().text()));
      }
    }
  }

  private static ObjectNode source(ObjectNode view, Position position) {
    return view.put("position", InForce.place(position)).putObject("source");
  }

  private static String spell(List<ActionPattern> actions) {
    return String.join(", ", actions.stream().limit(MAX_ITEMS).map(Object::toString).toList());
  }

  /** Of too many steps, those that matched are kept first. */
  private void addSteps(ObjectNode view, List<Step> all, AuditRecord.Decided record) {
    List<Step> related = all.stream().filter(Step::related).toList();
    long room = MAX_ITEMS - related.stream().filter(Step::matched).count();
    List<Step> shown = new ArrayList<>();
    for (Step step : related) {
      if (shown.size() < MAX_ITEMS && (step.matched() || room-- > 0)) {
        shown.add(step);
      }
    }
    Set<String> policies = shown.stream().map(Step::policyId).collect(Collectors.toSet());
    var positions =
        inForce.positions(
            record.principal().tenantId(), record.call() instanceof ToolCall, policies);
    UnaryOperator<String> mask = format.quotations(record.call());
    ArrayNode steps = view.putArray("steps");
    for (Step step : shown) {
      Position position = positions.get(List.of(step.policyId(), step.rule()));
      ObjectNode spelt = JsonMapper.shared().valueToTree(CaseWriter.step(step, mask));
      steps.add(spelt.put("position", position != null ? InForce.place(position) : null));
    }
    view.put("moreSteps", related.size() - shown.size());
  }

  private static JsonNode cut(JsonNode node, String key, Set<String> lost) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (node instanceof ObjectNode object) {
      object.properties().forEach(it -> it.setValue(cut(it.getValue(), it.getKey(), lost)));
    } else if (node instanceof ArrayNode array) {
      if (array.size() > MAX_ITEMS) {
        lost.add(key);
      }
      return nodes
          .arrayNode()
          .addAll(array.valueStream().limit(MAX_ITEMS).map(it -> cut(it, key, lost)).toList());
    } else if (node.isString() && node.asString().length() > MAX_TEXT) {
      lost.add(key);
      return nodes.stringNode(node.asString().substring(0, MAX_TEXT) + "…");
    }
    return node;
  }
}
