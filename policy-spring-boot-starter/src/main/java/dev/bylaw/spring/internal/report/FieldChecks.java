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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * Finds the {@code resource.*} and {@code arguments.*} names that annotated methods cannot supply,
 * also through {@code permitted}. A name is reported only when all that it could be meant for lack
 * it.
 */
final class FieldChecks {
  /** Ends the search where generic types nest for ever. */
  private static final int MOST_SOURCES = 10_000;

  /** Something that puts an action to the statements, with the type of its resource. */
  private record Source(String action, ResolvableType resource, String where) {}

  /** A condition, and the named actions for which it is evaluated. */
  private record Use(ConditionSummary condition, Position position, ActionPattern action) {
    boolean covers(Source source) {
      return NamePatterns.matches(action.pattern(), source.action);
    }
  }

  private final List<GuardedMethod> methods;
  private final Set<Problem> problems = new LinkedHashSet<>();

  FieldChecks(List<GuardedMethod> methods) {
    this.methods = methods;
  }

  List<Problem> missing(PolicySet policies) {
    List<Use> uses = usesIn(policies);
    List<Source> sources = sourcesOf(uses);
    for (Use use : uses) {
      check(
          "resource",
          use.condition,
          use.position,
          () -> sources.stream().filter(use::covers).toList(),
          FieldChecks::lack);
    }
    for (ToolPolicy policy : policies.toolPolicies()) {
      for (ToolPolicy.Rule rule : policy.rulesAndLimits()) {
        Predicate<GuardedMethod> named = it -> it.tool() != null && rule.names(it.tool());
        check(
            "arguments",
            rule.condition(),
            rule.position(),
            () -> methods.stream().filter(named).toList(),
            FieldChecks::lack);
      }
    }
    return List.copyOf(problems);
  }

  private static List<Use> usesIn(PolicySet policies) {
    List<Use> uses = new ArrayList<>();
    for (Policy policy : policies.policies()) {
      for (Statement statement : policy.statements()) {
        for (ActionPattern action : statement.actions()) {
          if (action.kind() == ActionPattern.Kind.NAMED) {
            Stream.ofNullable(policy.condition())
                .forEach(it -> uses.add(new Use(it, policy.position(), action)));
            Stream.ofNullable(statement.condition())
                .forEach(it -> uses.add(new Use(it, statement.position(), action)));
          }
        }
      }
    }
    return uses;
  }

  /** The methods, and then each call of {@code permitted} that they lead to. */
  private List<Source> sourcesOf(List<Use> uses) {
    List<Source> sources = new ArrayList<>();
    for (GuardedMethod method : methods) {
      if (method.action() != null) {
        sources.add(new Source(method.action(), method.resourceType(), nameOf(method)));
      }
    }
    List<Use> referring =
        uses.stream().filter(use -> !use.condition.referrals().isEmpty()).toList();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < Math.min(sources.size(), MOST_SOURCES); i++) {
      Source from = sources.get(i);
      referring.stream()
          .filter(use -> use.covers(from))
          .flatMap(use -> use.condition.referrals().stream())
          .map(referral -> new Source(referral.action(), typeOf(referral, from), from.where))
          .filter(next -> seen.add(next.action + " " + next.resource))
          .forEach(sources::add);
    }
    return sources;
  }

  private static ResolvableType typeOf(ConditionSummary.Referral referral, Source from) {
    List<String> keys = keysOf(String.valueOf(referral.resource()));
    return keys.get(0).equals("resource")
        ? ObjectReader.typeAt(from.resource, keys.subList(1, keys.size()))
        : ResolvableType.NONE;
  }

  private <T> void check(
      String root,
      @Nullable ConditionSummary condition,
      Position position,
      Supplier<List<T>> covered,
      BiFunction<T, List<String>, Optional<String>> lack) {
    Set<String> reported = new HashSet<>();
    for (String name : new TreeSet<>(condition == null ? Set.<String>of() : condition.names())) {
      if (name.startsWith(root + ".")) {
        List<T> candidates = covered.get();
        List<String> keys = keysOf(name.substring(root.length() + 1));
        List<String> lacks =
            candidates.stream().flatMap(it -> lack.apply(it, keys).stream()).sorted().toList();
        if (!lacks.isEmpty() && lacks.size() == candidates.size() && reported.add(lacks.get(0))) {
          problems.add(new Problem(position, Wording.shorten(name) + ": " + lacks.get(0)));
        }
      }
    }
  }

  private static List<String> keysOf(String name) {
    return List.of(name.split("\\.", -1));
  }

  private static String nameOf(GuardedMethod method) {
    return method.method().getDeclaringClass().getSimpleName() + "." + method.method().getName();
  }

  private static Optional<String> lack(Source source, List<String> keys) {
    return source.resource.toClass() == Void.class
        ? Optional.of(source.where + " names no resource")
        : lack(source.resource, keys);
  }

  private static Optional<String> lack(GuardedMethod method, List<String> keys) {
    ResolvableType argument = method.arguments().get(keys.get(0));
    if (argument != null) {
      return lack(argument, keys.subList(1, keys.size()));
    }
    return keys.get(0).equals(ObjectReader.EACH)
        ? Optional.empty()
        : Optional.of(hasNo(nameOf(method), keys.get(0), method.arguments().keySet()));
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
