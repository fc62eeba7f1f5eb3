package dev.bylaw.internal.tool;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.Outcome;
import dev.bylaw.internal.condition.CheckedValue;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.conversation.HistoryChecks;
import dev.bylaw.internal.conversation.Quota;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.language.Periods;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ToolPolicy;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** Reads a rule's labels and {@code approval}, and what a limit has in place of an action. */
public record TermsReader(ConditionReader conditions, Catalog catalog, Problems problems) {

  public static final List<String> LIMIT_KEYS =
      List.of(
          "id", "match", "by", "sum", "max", "per", "exceeded", "approval", "reason", "message");
  public static final List<String> APPROVAL_KEYS = List.of("by", "count", "remember");

  private static final int MOST_APPROVERS = 20;

  /** The values of {@code exceeded}. */
  public enum Exceeded {
    RATE_LIMITED,
    DENY,
    REQUIRE_APPROVAL
  }

  /** The values of {@code remember}. */
  public enum Remember {
    CONVERSATION
  }

  /**
   * Reads the terms of a rule or a limit.
   *
   * @param asks whether it is a rule whose action is {@code require_approval}
   */
  Terms read(Fields fields, Fields match, ToolPolicy.Rule rule, boolean isLimit, boolean asks) {
    ToolNames labels = catalog.traits().toolsWith(match.list("labels", this::knownLabel));
    Limit limit = isLimit ? limit(fields, rule.id()) : null;
    if (limit != null ? limit.exceeded() != Outcome.REQUIRE_APPROVAL : !asks) {
      if (fields.has("approval")) {
        fields.error(
            "approval", "'approval' goes with require_approval; remove it, or ask for that");
      }
      return labels.isEmpty() && limit == null ? Terms.NONE : new Terms(labels, null, null, limit);
    }
    Node none = new Node.Mapping(List.of(), rule.position());
    Node node = fields.optional("approval", it -> it.mapping("'approval'"), none);
    Fields approval = new Fields(node, "'approval'", APPROVAL_KEYS, problems);
    ApprovalNeed.By by =
        approval.optional(
            "by", it -> it.oneOf(ApprovalNeed.By.class, "approver"), ApprovalNeed.By.OTHERS);
    int count = approval.optional("count", Node::positive, 1);
    if (count > (by == ApprovalNeed.By.CALLER ? 1 : MOST_APPROVERS)) {
      approval.error(
          "count",
          by == ApprovalNeed.By.CALLER
              ? "the caller is one person; for others to approve too, add a second rule"
              : "'count' is past the limit of " + MOST_APPROVERS);
    }
    boolean remember =
        approval.optional("remember", it -> it.oneOf(Remember.class, "span")) != null;
    if (remember && isLimit) {
      approval.error("remember", "one answer would lift the limit altogether; remove 'remember'");
    }
    // An answer is not remembered for a rule that has since come to ask for something else.
    String name = String.join("\n", rule.id(), rule.match(), by.name(), String.valueOf(count));
    return new Terms(
        labels,
        new ApprovalNeed(rule.id(), rule.reason(), by, count),
        remember ? name : null,
        limit);
  }

  static String label(Node node) {
    if (!node.word().matches("[\\p{L}\\p{N}_.:/-]+")) {
      throw node.error(
          Messages.quote(node.writtenText())
              + " is no label, which is one word without wildcards; list several as [a, b]");
    }
    return ToolNames.fold(node.text());
  }

  private String knownLabel(Node node) {
    String label = label(node);
    new HistoryChecks(catalog.traits().labels(), problems).checkLabel(label, node.position());
    return label;
  }

  private Limit limit(Fields fields, String id) {
    List<CheckedValue> by = fields.list("by", this::value);
    CheckedValue sum = fields.optional("sum", this::value);
    Duration per = fields.optional("per", Periods::read);
    Exceeded exceeded =
        fields.optional(
            "exceeded", it -> it.oneOf(Exceeded.class, "outcome"), Exceeded.RATE_LIMITED);
    BigDecimal max = InvalidInput.unlessReported(fields.required("max", TermsReader::max));
    String name = (sum == null ? "calls" : "sum") + (per == null ? " of " : " in time of ") + id;
    return new Limit(new Quota(name, max, per), by, sum, Outcome.valueOf(exceeded.name()));
  }

  private CheckedValue value(Node node) {
    Expr tree = conditions.readValue(node, Names.TOOL);
    if (tree.shape() == Shape.LIST
        || (tree instanceof Expr.Apply it && it.operator() instanceof Operator.Test)) {
      throw node.error("expected a single value, such as principal.id or arguments.amount");
    }
    return new CheckedValue(tree);
  }

  private static BigDecimal max(Node node) {
    BigDecimal max = Limit.amountOf(node.text());
    if (max == null) {
      throw node.error(
          "expected a number that is not negative, but found "
              + Messages.quote(node.writtenText()));
    }
    return max;
  }
}
