package dev.bylaw.spring.internal.report;

import dev.bylaw.analysis.NamePatterns;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.Wording;
import dev.bylaw.object.ObjectReader;
import dev.bylaw.spring.method.GuardedMethod;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * Finds the {@code resource.*} and {@code arguments.*} names that annotated methods cannot supply.
 * A name is reported only when every method that it could be meant for lacks it.
 */
final class FieldChecks {
  private final List<GuardedMethod> methods;
  private final Set<Problem> problems = new LinkedHashSet<>();

  FieldChecks(List<GuardedMethod> methods) {
    this.methods = methods;
  }

  List<Problem> missing(PolicySet policies) {
    for (Policy policy : policies.policies()) {
      for (Statement statement : policy.statements()) {
        for (ActionPattern action : statement.actions()) {
          boolean named = action.kind() == ActionPattern.Kind.NAMED;
          Predicate<GuardedMethod> covered =
              it ->
                  named
                      && it.action() != null
                      && NamePatterns.matches(action.pattern(), it.action());
          check("resource.", policy.condition(), policy.position(), covered);
          check("resource.", statement.condition(), statement.position(), covered);
        }
      }
    }
    for (ToolPolicy policy : policies.toolPolicies()) {
      for (ToolPolicy.Rule rule : policy.rules()) {
        Predicate<GuardedMethod> named = it -> it.tool() != null && rule.names(it.tool());
        check("arguments.", rule.condition(), rule.position(), named);
      }
    }
    return List.copyOf(problems);
  }

  private void check(
      String root,
      @Nullable ConditionSummary condition,
      Position position,
      Predicate<GuardedMethod> covered) {
    if (condition == null) {
      return;
    }
    for (String name : new TreeSet<>(condition.names())) {
      if (name.startsWith(root)) {
        List<GuardedMethod> candidates = methods.stream().filter(covered).toList();
        List<String> keys = List.of(name.split("\\.", -1));
        List<String> lacks =
            candidates.stream().flatMap(method -> lack(method, keys).stream()).sorted().toList();
        if (!lacks.isEmpty() && lacks.size() == candidates.size()) {
          problems.add(new Problem(position, Wording.shorten(name) + ": " + lacks.get(0)));
        }
      }
    }
  }

  private static Optional<String> lack(GuardedMethod method, List<String> keys) {
    Method declared = method.method();
    String where = declared.getDeclaringClass().getSimpleName() + "." + declared.getName();
    if (keys.get(0).equals("resource")) {
      return method.resourceType().toClass() == Void.class
          ? Optional.of(where + " names no resource")
          : lack(method.resourceType(), keys.subList(1, keys.size()));
    }
    ResolvableType argument = method.arguments().get(keys.get(1));
    return argument == null
        ? Optional.of(hasNo(where, keys.get(1), method.arguments().keySet()))
        : lack(argument, keys.subList(2, keys.size()));
  }

  private static Optional<String> lack(ResolvableType declared, List<String> keys) {
    return ObjectReader.findMissing(declared, keys)
        .map(it -> hasNo(it.owner().getSimpleName(), it.name(), ObjectReader.names(it.owner())));
  }

  private static String hasNo(String owner, String field, Set<String> known) {
    String hint = Wording.didYouMean(field, new TreeSet<>(known));
    return owner + " has no " + Wording.quote(field) + hint;
  }
}
