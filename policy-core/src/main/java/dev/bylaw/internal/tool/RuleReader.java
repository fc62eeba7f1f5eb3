package dev.bylaw.internal.tool;

import static dev.bylaw.internal.syntax.InvalidInput.unlessReported;

import dev.bylaw.RiskLevel;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Reads and checks one rule of a tool policy, and tries it on its own examples. */
public record RuleReader(ConditionReader conditions, Catalog catalog, Problems problems) {
  public static final List<String> RULE_KEYS =
      List.of("id", "match", "action", "reason", "message", "priority", "examples", "approval");
  public static final List<String> MATCH_KEYS =
      List.of(
          "toolName",
          "labels",
          "commandPattern",
          "command",
          "redirects",
          "paths",
          "hosts",
          "variables",
          "unless",
          "senderIds",
          "channelIds",
          "riskLevel",
          "condition");
  public static final List<String> EXAMPLE_KEYS = List.of("matches", "misses");

  static final String MISPLACED_LIMITER =
      "a rate limiter belongs in an allow rule, which then refuses what exceeds it";

  CheckedRule read(Node node, String policyId) {
    return read(node, policyId, false);
  }

  /** A limit matches as a deny does, so that no doubt lets a call go uncounted. */
  CheckedRule readLimit(Node node, String policyId) {
    return read(node, policyId, true);
  }

  private CheckedRule read(Node node, String policyId, boolean limit) {
    int errors = problems.errorCount();
    Fields fields =
        limit
            ? new Fields(node, "a limit", TermsReader.LIMIT_KEYS, problems)
            : new Fields(node, "a rule", RULE_KEYS, problems);
    String id = Objects.requireNonNullElse(fields.required("id", Node::word), "");
    RuleAction written =
        limit
            ? RuleAction.DENY
            : fields.required("action", value -> value.oneOf(RuleAction.class, "action"));
    RuleAction action = Objects.requireNonNullElse(written, RuleAction.DENY);
    String reason = fields.optional("reason", Node::text, "");
    String unsaid =
        (limit ? "Limit %s is reached" : "Rule %s matched").formatted(Messages.quote(id));
    int priority = limit ? 0 : fields.optional("priority", Node::integer, 0);
    Node.Mapping matchNode =
        unlessReported(fields.required("match", value -> value.mapping("a rule's match")));

    Fields match = new Fields(matchNode, "a rule's match", MATCH_KEYS, problems);
    List<String> tools = match.list("toolName", ToolNames::read);
    CommandCriteria command =
        new CommandCriteriaReader(catalog, problems).read(match, action == RuleAction.ALLOW, tools);
    Supplier<String> owner = () -> id + matchNode.flow();
    CheckedCondition condition =
        match.optional(
            "condition", it -> conditions.read(it, Names.TOOL, owner), CheckedCondition.NONE);
    if (condition.limited() && written != null && written != RuleAction.ALLOW) {
      match.error("condition", MISPLACED_LIMITER);
    }
    if (fields.has("message") && !CheckedRule.stops(action) && !condition.limited()) {
      problems.warn(
          node.position(),
          "this rule stops no call, so nobody sees its 'message'; a warning's text is its 'reason'");
    }
    ToolPolicy.Rule description =
        new ToolPolicy.Rule(
            id,
            action,
            reason.isBlank() ? unsaid : reason,
            fields.optional("message", Node::word),
            priority,
            tools,
            CallerIds.senders(match),
            command != null && (action == RuleAction.ALLOW || !command.isScopeAlone()),
            fields.has("examples"),
            matchNode.writtenFlow(),
            condition.summary(),
            node.position());
    boolean asks = written == null || written == RuleAction.REQUIRE_APPROVAL;
    CheckedRule rule =
        new CheckedRule(
            policyId,
            id,
            action,
            description,
            ToolNames.of(tools),
            description.senderIds(),
            CallerIds.names(match, "channelIds"),
            risks(match, action),
            command,
            condition,
            !limit && !tools.isEmpty() && matchNode.entries().size() == 1,
            new TermsReader(conditions, catalog, problems)
                .read(fields, match, description, limit, asks));
    if (problems.errorCount() == errors && !limit) {
      fields.optional("examples", new Examples(rule, catalog, problems)::check);
    }
    return rule;
  }

  private static Set<RiskLevel> risks(Fields match, RuleAction action) {
    Set<RiskLevel> risks = EnumSet.noneOf(RiskLevel.class);
    for (RiskLevel risk :
        match.list("riskLevel", value -> value.oneOf(RiskLevel.class, "risk level"))) {
      risks.addAll(EnumSet.range(risk, CheckedRule.stops(action) ? RiskLevel.CRITICAL : risk));
    }
    return Set.copyOf(risks);
  }
}
