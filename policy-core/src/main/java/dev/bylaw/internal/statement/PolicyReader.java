package dev.bylaw.internal.statement;

import static dev.bylaw.internal.expr.Expr.Name.PATH_VARIABLE;
import static dev.bylaw.internal.syntax.InvalidInput.unlessReported;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.language.Allowance;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Statement;
import dev.bylaw.model.Statement.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Reads and checks policies of statements. */
public final class PolicyReader {
  public static final List<String> POLICY_KEYS =
      List.of(
          "id",
          "name",
          "category",
          "description",
          "type",
          "tenantId",
          "attachTo",
          "definitions",
          "condition",
          "statements");
  public static final List<String> STATEMENT_KEYS =
      List.of("name", "effect", "action", "except", "condition", "message", "status");
  public static final List<String> ATTACHMENT_KEYS = List.of("roles", "principals");

  /** The keys that each built-in action type takes. */
  public static final Map<String, List<String>> ACTION_TYPES = ActionReader.TYPES;

  private record Attachment(Set<String> roles, Set<String> principals) {
    static final Attachment NONE = new Attachment(Set.of(), Set.of());
  }

  private final ConditionReader conditions;
  private final ActionReader actions;
  private final Problems problems;

  public PolicyReader(ConditionReader conditions, Problems problems) {
    this.conditions = conditions;
    this.actions = new ActionReader(conditions, problems);
    this.problems = problems;
  }

  public CheckedPolicy read(Node node) {
    Fields fields = new Fields(node, "a policy", POLICY_KEYS, problems);
    String id = fields.required("id", Node::word);
    Policy.Type type =
        fields.optional("type", value -> value.oneOf(Policy.Type.class, "policy type"));
    String tenant = fields.optional("tenantId", Node::word, PolicyPrincipal.PLATFORM_TENANT);
    Attachment attachment = fields.optional("attachTo", this::attachment, Attachment.NONE);
    if (type == Policy.Type.CUSTOM && !fields.has("tenantId")) {
      fields.error("type", "a custom policy needs a 'tenantId'; add one, or use 'type: system'");
    }
    if (fields.has("attachTo") && (type == Policy.Type.GLOBAL || !fields.has("type"))) {
      fields.error(
          "attachTo",
          "a global policy applies to everyone, so it takes no 'attachTo'; add 'type: system'");
    }

    conditions.beginPolicy(fields, Names.STATEMENT);
    String owner = tenant.length() + ":" + tenant + id + ":";
    CheckedCondition condition =
        fields.optional(
            "condition",
            value -> conditions.read(value, Names.STATEMENT, () -> owner + value.flow()),
            CheckedCondition.NONE);
    List<CheckedStatement> statements = new ArrayList<>();
    for (Node statement : fields.possiblyEmptyList("statements", Function.identity())) {
      problems.run(() -> statements.add(statement(statement, statements.size(), owner)));
    }
    for (Expr name : condition.namesOf(PATH_VARIABLE)) {
      fields.error(
          "condition",
          "a policy's own condition has no action to capture " + name + "; move it to a statement");
    }
    List<Target> targets = statements.stream().flatMap(it -> it.targets().stream()).toList();
    checkResource(fields, condition, targets);

    Allowance allowance = conditions.allowance();
    if (allowance.isTenants()) {
      int holders = attachment.roles().size() + attachment.principals().size();
      allowance.statement(holders);
      for (Target target : targets) {
        allowance.indexed(target.description().pattern(), PolicyGroup.mostCopies(holders));
      }
    }
    Policy description =
        new Policy(
            unlessReported(id),
            fields.optional("name", Node::text, ""),
            fields.optional("category", Node::text, ""),
            fields.optional("description", Node::text, ""),
            Objects.requireNonNullElse(type, Policy.Type.GLOBAL),
            tenant.equals(PolicyPrincipal.PLATFORM_TENANT) ? null : tenant,
            attachment.roles(),
            attachment.principals(),
            condition.summary(),
            statements.stream().map(CheckedStatement::description).toList(),
            node.position());
    return new CheckedPolicy(description, condition, List.copyOf(statements), null);
  }

  private Attachment attachment(Node node) {
    Fields fields = new Fields(node, "'attachTo'", ATTACHMENT_KEYS, problems);
    if (!fields.has("roles") && !fields.has("principals")) {
      throw node.error("'attachTo' needs 'roles', 'principals' or both");
    }
    return new Attachment(fields.ids("roles"), fields.ids("principals"));
  }

  private CheckedStatement statement(Node node, int index, String owner) {
    Fields fields = new Fields(node, "a statement", STATEMENT_KEYS, problems);
    String name = fields.optional("name", Node::text, "");
    Effect effect = fields.optional("effect", it -> it.oneOf(Effect.class, "effect"), Effect.ALLOW);
    boolean denies = effect == Effect.DENY;
    fields.require("action");
    List<Target> targets =
        fields.optional("action", value -> actions.read(value, denies), List.of());
    List<Target> except =
        fields.optional("except", value -> actions.read(value, !denies), List.of());
    CheckedCondition condition =
        fields.optional(
            "condition",
            value -> conditions.read(value, Names.STATEMENT, () -> owner + node.flow()),
            CheckedCondition.NONE);

    if (denies && condition.limited()) {
      fields.error(
          "condition",
          "a deny cannot hold a rate limiter; put it in an allow, which then refuses what exceeds it");
    }
    for (String key : denies ? List.<String>of() : List.of("message", "status")) {
      if (fields.has(key)) {
        fields.error(
            key,
            "'"
                + key
                + "' answers a refused caller, so only a deny takes it; add 'effect: deny', or remove it");
      }
    }
    conditions.allowance().statement(targets.size() + except.size());
    checkResource(fields, condition, targets);
    for (Expr.Name variable : condition.namesOf(PATH_VARIABLE)) {
      checkCaptured(fields, String.join(".", variable.keys()), targets);
    }
    String label = name.isEmpty() ? Integer.toString(index).intern() : name;
    Statement description =
        new Statement(
            label,
            effect,
            describe(targets),
            describe(except),
            condition.summary(),
            fields.optional("message", Node::word),
            fields.optional("status", PolicyReader::status),
            node.position());
    return new CheckedStatement(
        description, List.copyOf(targets), List.copyOf(except), condition, null);
  }

  private static int status(Node node) {
    if (!node.text().equals("404")) {
      throw node.error(
          "the only status is 404, which hides that something exists; omit it for 401 or 403, not "
              + Messages.quote(node.writtenText()));
    }
    return node.integer();
  }

  private static List<ActionPattern> describe(List<Target> targets) {
    return List.of(targets.stream().map(Target::description).toArray(ActionPattern[]::new));
  }

  private static void checkResource(
      Fields fields, CheckedCondition condition, List<Target> targets) {
    List<Expr.Name> names = condition.namesOf(Expr.Name.RESOURCE);
    for (int i = 0; i < targets.size() && !names.isEmpty(); i++) {
      ActionPattern action = targets.get(i).description();
      if (action.kind() == ActionPattern.Kind.HTTP || action.kind() == ActionPattern.Kind.ANY) {
        fields.error(
            "condition",
            "%s cannot be read, because %s covers HTTP requests, which have no resource; use a named action such as order:read"
                .formatted(names.get(0), Messages.quote(action.toString())));
        return;
      }
    }
  }

  private static void checkCaptured(Fields fields, String variable, List<Target> targets) {
    for (Target target : targets) {
      if (!(target instanceof Target.Http http && http.pattern().captures(variable))) {
        fields.error(
            "condition",
            "the action %s does not capture the path variable %s; every pattern of the statement needs {%s}"
                .formatted(
                    Messages.quote(target.description().toString()),
                    Messages.quote(variable),
                    variable));
      }
    }
  }
}
