package dev.bylaw.reference;

import dev.bylaw.Call;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.reference.Condition.Junction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;

/** Decides requests and named actions by trying every statement of every policy. */
record StatementModel(List<Policy> policies) implements Model {

  /** The key under which the facts hold the model, for {@code permitted} to ask. */
  static final String ITSELF = "the statements";

  /** Some allow holds, and no deny does. */
  Truth permits(Facts facts) {
    List<Condition> allows = new ArrayList<>();
    List<Condition> denies = new ArrayList<>();
    policyConditions(facts)
        .forEach((policy, own) -> {
          for (Statement statement : policy.statements) {
            (statement.deny ? denies : allows)
                .add(new Junction("and", List.of(any -> own, statement::test)));
          }
        });
    return new Junction(
            "and",
            List.of(new Junction("or", allows), new Condition.Not(new Junction("or", denies))))
        .test(facts);
  }

  @Override
  public Answer decide(Facts given) {
    Facts facts = given.with(ITSELF, this);
    if (isMalformed(facts.call())) {
      return new Answer(Outcome.DENY, null);
    }
    Map<Policy, Truth> conditions = policyConditions(facts);
    return firstDeny(conditions, facts)
        .or(() -> exhaustedPolicy(conditions))
        .or(() -> firstAllow(conditions, facts))
        .orElse(new Answer(Outcome.DENY, null));
  }

  /** The statements that an explanation shows as matched, denies first. */
  List<String> matches(Facts given) {
    Facts facts = given.with(ITSELF, this);
    List<String> denies = new ArrayList<>();
    List<String> allows = new ArrayList<>();
    policyConditions(facts)
        .forEach((policy, own) -> {
          for (int i = 0; i < policy.statements.size(); i++) {
            Statement statement = policy.statements.get(i);
            List<Truth> truths = List.of(own, statement.test(facts));
            if (!truths.contains(Truth.FALSE)
                && (statement.deny || !truths.contains(Truth.UNDECIDED))) {
              (statement.deny ? denies : allows).add(policy.label(i));
            }
          }
        });
    return Stream.concat(denies.stream(), allows.stream()).toList();
  }

  /** The policies that apply, in order, with what their own conditions come to. */
  private Map<Policy, Truth> policyConditions(Facts facts) {
    Map<Policy, Truth> conditions = new LinkedHashMap<>();
    policies.stream()
        .filter(policy -> policy.appliesTo(facts.principal()))
        .sorted(Comparator.comparing(policy -> !policy.isGlobal()))
        .forEachOrdered(
            policy -> conditions.put(policy, Condition.testIfAny(policy.condition, facts)));
    return conditions;
  }

  private static Optional<Answer> firstDeny(Map<Policy, Truth> conditions, Facts facts) {
    List<Answer> undecided = new ArrayList<>();
    for (Policy policy : conditions.keySet()) {
      for (Statement statement : policy.statements) {
        if (!statement.deny) {
          continue;
        }
        List<Truth> truths = List.of(conditions.get(policy), statement.test(facts));
        if (!truths.contains(Truth.FALSE)) {
          Answer denial = new Answer(Outcome.DENY, policy.label(statement));
          if (!truths.contains(Truth.UNDECIDED)) {
            return Optional.of(denial);
          }
          undecided.add(denial);
        }
      }
    }
    return undecided.stream().findFirst();
  }

  private static Optional<Answer> exhaustedPolicy(Map<Policy, Truth> conditions) {
    return conditions.keySet().stream()
        .filter(policy -> conditions.get(policy) == Truth.EXHAUSTED)
        .findFirst()
        .map(policy -> new Answer(Outcome.RATE_LIMITED, policy.id));
  }

  private static Optional<Answer> firstAllow(Map<Policy, Truth> conditions, Facts facts) {
    List<Answer> grants = new ArrayList<>();
    for (Policy policy : conditions.keySet()) {
      for (Statement statement : policy.statements) {
        if (statement.deny || conditions.get(policy) != Truth.TRUE) {
          continue;
        }
        Truth truth = statement.test(facts);
        if (truth == Truth.EXHAUSTED) {
          return Optional.of(new Answer(Outcome.RATE_LIMITED, policy.label(statement)));
        }
        if (truth == Truth.TRUE) {
          grants.add(new Answer(Outcome.ALLOW, policy.label(statement)));
        }
      }
    }
    return grants.stream().findFirst();
  }

  static boolean isMalformed(Call call) {
    String path = call instanceof Request request ? request.path() : "/";
    if (path.contains("//") || path.matches(".*%(?!\\p{XDigit}{2}).*")) {
      return true;
    }
    return PathContainer.parsePath(path).elements().stream()
        .anyMatch(element ->
            element instanceof PathContainer.PathSegment segment
                && segment.valueToMatch().matches("\\.\\.?"));
  }

  @Override
  public Tree written() {
    return Tree.of("policies", policies.stream().map(Policy::written).toList());
  }

  @Override
  public Model shuffled(Dice dice) {
    return new StatementModel(
        dice.shuffled(policies).stream()
            .map(policy -> policy.with(dice.shuffled(policy.statements)))
            .toList());
  }

  @Override
  public Stream<Model> smaller() {
    return Model.smaller(
            policies,
            policy -> Model.smaller(policy.statements, it -> Stream.of()).map(policy::with))
        .map(StatementModel::new);
  }

  record Policy(
      String id,
      String type,
      @Nullable String tenantId,
      List<String> roles,
      List<String> principals,
      @Nullable Condition condition,
      List<Statement> statements) {

    boolean isGlobal() {
      return type.equals("global");
    }

    boolean isForOneTenant() {
      return tenantId != null && !tenantId.equals(PolicyPrincipal.PLATFORM_TENANT);
    }

    boolean appliesTo(PolicyPrincipal principal) {
      if (isForOneTenant() && !principal.tenantId().equals(tenantId)) {
        return false;
      }
      return isGlobal()
          || principal.policies().contains(id)
          || !Collections.disjoint(roles, principal.roles())
          || (principal.authenticated() && principals.contains(principal.id()));
    }

    String label(Statement statement) {
      return label(statements.indexOf(statement));
    }

    String label(int index) {
      String name = statements.get(index).name;
      return id + "/" + (name == null ? index : name);
    }

    Policy with(List<Statement> others) {
      return new Policy(id, type, tenantId, roles, principals, condition, others);
    }

    Tree written() {
      Tree attachTo = Tree.of("roles", roles).and("principals", principals);
      Map<String, Object> definitions = new LinkedHashMap<>();
      List<Tree> written =
          statements.stream()
              .map(it ->
                  it.written().and("condition", Condition.defining(it.condition, definitions)))
              .toList();
      return Tree.of("id", id)
          .and("definitions", definitions.isEmpty() ? null : new Tree(definitions))
          .and("type", isGlobal() ? null : type)
          .and("tenantId", tenantId)
          .and("attachTo", attachTo.entries().isEmpty() ? null : attachTo)
          .and("condition", Condition.writtenIfAny(condition))
          .put("statements", written);
    }
  }

  record Statement(
      @Nullable String name,
      boolean deny,
      List<Target> action,
      List<Target> except,
      @Nullable Condition condition) {

    /** False if it does not cover the call, and otherwise what its condition comes to. */
    Truth test(Facts facts) {
      if (except.stream().anyMatch(target -> target.match(facts, !deny).isPresent())) {
        return Truth.FALSE;
      }
      return action.stream()
          .flatMap(target -> target.match(facts, deny).stream())
          .findFirst()
          .map(variables -> facts.with("request.path.var.id", variables.get("id")))
          .map(captured -> Condition.testIfAny(condition, captured))
          .orElse(Truth.FALSE);
    }

    Tree written() {
      return Tree.of("name", name)
          .and("effect", deny ? "deny" : null)
          .and("action", written(action))
          .and("except", written(except));
    }

    private static Object written(List<Target> targets) {
      List<Object> list = targets.stream().map(Target::written).toList();
      return list.size() == 1 ? list.get(0) : list;
    }
  }
}
