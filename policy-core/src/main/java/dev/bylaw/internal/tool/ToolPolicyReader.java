package dev.bylaw.internal.tool;

import static dev.bylaw.internal.syntax.InvalidInput.unlessReported;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.Default;
import dev.bylaw.model.ToolPolicy.RuleAction;
import dev.bylaw.model.ToolPolicy.Severity;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and checks tool policies. */
public final class ToolPolicyReader {
  public static final List<String> POLICY_KEYS =
      List.of(
          "id",
          "version",
          "agents",
          "channels",
          "default",
          "overrides",
          "definitions",
          "rules",
          "limits",
          "violations");
  public static final List<String> VIOLATION_KEYS =
      List.of("id", "condition", "severity", "message");

  private final ConditionReader conditions;
  private final RuleReader rules;
  private final Problems problems;

  public ToolPolicyReader(ConditionReader conditions, Catalog catalog, Problems problems) {
    this.conditions = conditions;
    this.rules = new RuleReader(conditions, catalog, problems);
    this.problems = problems;
  }

  public CheckedToolPolicy read(Node node) {
    Fields fields = new Fields(node, "a tool policy", POLICY_KEYS, problems);
    String id = Objects.requireNonNullElse(fields.required("id", Node::word), "");
    conditions.beginPolicy(fields, Names.TOOL);
    List<CheckedRule> checkedRules =
        fields.possiblyEmptyList("rules", rule -> rules.read(rule, id));
    List<CheckedRule> limits =
        fields.possiblyEmptyList("limits", limit -> rules.readLimit(limit, id));
    List<CheckedRule> all = Stream.concat(checkedRules.stream(), limits.stream()).toList();
    List<CheckedToolPolicy.Violation> violations =
        fields.possiblyEmptyList("violations", violation -> violation(violation, id));
    CommandCriteriaReader commands = new CommandCriteriaReader(rules.catalog(), problems);
    List<Lift> overrides = fields.list("overrides", value -> Lift.read(value, commands));

    boolean global = !fields.has("agents") && !fields.has("channels");
    boolean grants = checkedRules.stream().anyMatch(rule -> rule.effect() == RuleAction.ALLOW);
    if (fields.has("agents") && fields.has("channels")) {
      fields.error(
          "channels",
          "a tool policy has 'agents' or 'channels', not both; use 'channelIds' in its rules");
    }
    if (grants && !global && !fields.has("default")) {
      fields.error(
          "default",
          "an agent or channel policy with allow rules needs a 'default': deny if they list all that may be called, or inherit if they add to broader policies");
    }
    Default unstated = grants ? Default.DENY : Default.INHERIT;
    ToolPolicy description =
        new ToolPolicy(
            id,
            fields.optional("version", Node::text, ""),
            CallerIds.names(fields, "agents"),
            CallerIds.names(fields, "channels"),
            fields.optional("default", value -> value.oneOf(Default.class, "default"), unstated),
            overrides.stream().map(Lift::written).collect(Collectors.toUnmodifiableSet()),
            checkedRules.stream().map(CheckedRule::description).toList(),
            violations.stream().map(CheckedToolPolicy.Violation::description).toList(),
            limits.stream().map(CheckedRule::description).toList(),
            all.stream().anyMatch(rule -> rule.terms().asks(ApprovalNeed.By.OTHERS)),
            all.stream().anyMatch(rule -> rule.terms().asks(ApprovalNeed.By.CALLER)),
            CheckedToolPolicy.keepsConversations(all, violations),
            node.position());
    all.forEach(rule -> checkChannels(rule, description.channels()));
    return new CheckedToolPolicy(description, all, violations, overrides);
  }

  private void checkChannels(CheckedRule rule, Set<String> channels) {
    Set<String> own = rule.channels();
    if (!channels.isEmpty() && !own.isEmpty() && Collections.disjoint(channels, own)) {
      problems.error(
          rule.description().position(),
          "the rule's 'channelIds' are none of its policy's 'channels', so it can match nothing; move it to a policy for those channels");
    }
  }

  private CheckedToolPolicy.Violation violation(Node node, String policyId) {
    Fields fields = new Fields(node, "a violation", VIOLATION_KEYS, problems);
    String id = fields.required("id", Node::word);
    Severity severity =
        fields.required("severity", value -> value.oneOf(Severity.class, "severity"));
    String message = fields.required("message", Node::word);
    CheckedCondition condition =
        unlessReported(
            fields.required("condition", value -> conditions.read(value, Names.TOOL, node::flow)));
    if (condition.limited()) {
      fields.error("condition", RuleReader.MISPLACED_LIMITER);
    }
    ToolPolicy.Violation description =
        new ToolPolicy.Violation(
            unlessReported(id),
            unlessReported(severity),
            unlessReported(message),
            Objects.requireNonNull(condition.summary()),
            node.position());
    return new CheckedToolPolicy.Violation(policyId, description, condition);
  }
}
