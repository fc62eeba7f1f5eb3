package dev.bylaw.reference;

import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tool policies and their catalog; {@link ToolTrial} decides a call by them.
 *
 * @param lines the commands that calls may use, by their text or argument vector
 */
record ToolModel(List<Entry> catalog, List<Policy> policies, Map<Object, CommandLine> lines)
    implements Model {

  /** From the most specific to the broadest. */
  enum Level {
    AGENT,
    CHANNEL,
    GLOBAL
  }

  @Override
  public Answer decide(Facts facts) {
    return facts
        .buckets()
        .keepIf(
            new ToolTrial(this, facts)::decide,
            it -> it.outcome().compareTo(Outcome.REQUIRE_APPROVAL) <= 0);
  }

  @Override
  public Tree written() {
    return Tree.of(
        "tools",
        Tree.of("catalog", catalog.stream().map(Entry::written).toList())
            .and("policies", policies.stream().map(Policy::written).toList()));
  }

  @Override
  public Model shuffled(Dice dice) {
    return with(
        dice.shuffled(policies).stream()
            .map(policy -> policy.with(dice.shuffled(policy.rules)))
            .toList());
  }

  @Override
  public Stream<Model> smaller() {
    return Model.smaller(
            policies, policy -> Model.smaller(policy.rules, it -> Stream.of()).map(policy::with))
        .map(this::with);
  }

  ToolModel with(List<Policy> others) {
    return new ToolModel(catalog, others, lines);
  }

  /** An entry of the catalog. Nulls are the keys that it omits. */
  record Entry(
      String name,
      @Nullable RiskLevel riskLevel,
      @Nullable String argument,
      @Nullable String syntax) {
    Tree written() {
      return Tree.of("name", name)
          .and("riskLevel", riskLevel == null ? null : riskLevel.toString())
          .and("commandArgument", argument)
          .and("commandSyntax", syntax);
    }
  }

  record Violation(String id, Condition condition, boolean critical) {
    String message() {
      return "Violates " + id;
    }

    Tree written() {
      return Tree.of("id", id)
          .and("condition", condition.written())
          .and("severity", critical ? "critical" : "warning")
          .and("message", message());
    }
  }

  /** A tool policy; {@code names} are its agents or channels, as its level says. */
  record Policy(
      String id,
      Level level,
      List<String> names,
      @Nullable String fallback,
      List<String> overrides,
      List<ToolRule> rules,
      List<Violation> violations) {

    boolean appliesTo(ToolCall call) {
      return level == Level.GLOBAL
          || names.contains(level == Level.AGENT ? call.agentId() : call.sender().channelId());
    }

    /** Its {@code default}, or {@code inherit} if it states none. */
    String statedDefault() {
      if (fallback != null) {
        return fallback;
      }
      return rules.stream().anyMatch(rule -> rule.is("allow")) ? "deny" : "inherit";
    }

    Policy with(List<ToolRule> others) {
      return new Policy(id, level, names, fallback, overrides, others, violations);
    }

    Tree written() {
      Map<String, Object> definitions = new LinkedHashMap<>();
      List<Tree> checks =
          violations.stream()
              .map(it ->
                  it.written().and("condition", Condition.defining(it.condition, definitions)))
              .toList();
      return Tree.of("id", id)
          .and("definitions", definitions.isEmpty() ? null : new Tree(definitions))
          .and(level == Level.AGENT ? "agents" : "channels", names)
          .and("default", fallback)
          .and("overrides", overrides)
          .put("rules", rules.stream().map(ToolRule::written).toList())
          .and("violations", checks);
    }
  }
}
