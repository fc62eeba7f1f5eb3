package dev.bylaw.spring.internal.report;

import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.object.ObjectReader;
import dev.bylaw.spring.method.GuardedMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
          Predicate<GuardedMethod> covered =
              method ->
                  action.kind() == ActionPattern.Kind.NAMED
                      && method.action() != null
                      && Glob.matches(action.pattern(), method.action());
          check("resource.", policy.condition(), policy.position(), covered);
          check("resource.", statement.condition(), statement.position(), covered);
        }
      }
    }
    for (ToolPolicy policy : policies.toolPolicies()) {
      for (ToolPolicy.Rule rule : policy.rules()) {
        check(
            "arguments.",
            rule.condition(),
            rule.position(),
            method -> method.tool() != null && rule.names(method.tool()));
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
        List<String> steps = List.of(name.split("\\.", -1));
        List<String> lacks =
            candidates.stream().flatMap(method -> lack(method, steps).stream()).sorted().toList();
        if (!lacks.isEmpty() && lacks.size() == candidates.size()) {
          problems.add(new Problem(position, Messages.shorten(name) + ": " + lacks.get(0)));
        }
      }
    }
  }

  private static Optional<String> lack(GuardedMethod method, List<String> steps) {
    Method declared = method.method();
    String where = declared.getDeclaringClass().getSimpleName() + "." + declared.getName();
    if (steps.get(0).equals("resource")) {
      return method.resourceType().toClass() == Void.class
          ? Optional.of(where + " names no resource")
          : lack(method.resourceType(), steps.subList(1, steps.size()));
    }
    ResolvableType argument = method.arguments().get(steps.get(1));
    return argument == null
        ? Optional.of(hasNo(where, steps.get(1), method.arguments().keySet()))
        : lack(argument, steps.subList(2, steps.size()));
  }

  private static Optional<String> lack(ResolvableType declared, List<String> steps) {
    ResolvableType type = declared.toClass() == Optional.class ? declared.getGeneric() : declared;
    Class<?> raw = type.toClass();
    if (steps.isEmpty() || raw == Object.class || ObjectReader.hasKeys(raw)) {
      return Optional.empty();
    }
    String step = steps.get(0);
    List<String> rest = steps.subList(1, steps.size());
    if (step.matches("\\d+")) {
      return lack(
          type.isArray() ? type.getComponentType() : type.asCollection().getGeneric(), rest);
    }
    Map<String, ResolvableType> properties = ObjectReader.typesOf(type);
    ResolvableType property = properties.get(step);
    if (property != null) {
      return lack(property, rest);
    }
    boolean subtypeMayHaveIt =
        Modifier.isAbstract(raw.getModifiers()) && !Modifier.isFinal(raw.getModifiers());
    return subtypeMayHaveIt
        ? Optional.empty()
        : Optional.of(hasNo(raw.getSimpleName(), step, properties.keySet()));
  }

  private static String hasNo(String owner, String field, Set<String> known) {
    return owner + " has no " + Messages.quote(field) + Hints.closest(field, new TreeSet<>(known));
  }
}
