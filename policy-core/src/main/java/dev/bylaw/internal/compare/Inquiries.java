package dev.bylaw.internal.compare;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.statement.CheckedStatement;
import dev.bylaw.internal.statement.StatementPlan.Held;
import dev.bylaw.internal.statement.Target;
import dev.bylaw.model.Policy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code permitted} means to a comparison. Spelt alike, it is the same test only if the
 * statements that it asks are the same.
 *
 * <p>Where it must be true, it is taken for the same anyway: it can then open a call only if the
 * action that it asks about is opened, which is found on its own and reported as passing on.
 */
final class Inquiries {
  private final Version before;
  private final Version after;
  private final @Nullable String tenant;
  private final Map<String, Boolean> changed = new HashMap<>();

  /** For each action that is asked about, those on which its answer turns, and itself. */
  private final Map<String, Set<String>> reach = new TreeMap<>();

  Inquiries(Version before, Version after, @Nullable String tenant) {
    this.before = before;
    this.after = after;
    this.tenant = tenant;
  }

  /** What tells a test in one version from the same in the other; empty if nothing does. */
  String qualify(Expr test, boolean truth, Version version) {
    List<String> differing = asked(test).filter(this::isChanged).toList();
    boolean shared = truth && test instanceof Expr.Apply(Operator.Permitted _, var _, var _);
    return differing.isEmpty() || shared ? "" : version.equals(before) ? " before" : " after";
  }

  /** The actions that are asked about, and whose answer turns on what these targets cover. */
  List<String> following(Set<Target> targets) {
    return reach.keySet().stream()
        .filter(action ->
            reach.getOrDefault(action, Set.of()).stream()
                .anyMatch(name -> targets.stream().anyMatch(it -> mayCover(it, name))))
        .toList();
  }

  private static Stream<String> asked(Expr test) {
    return test.nodes().stream()
        .flatMap(node ->
            node instanceof Expr.Apply(Operator.Permitted it, var _, var _)
                ? Stream.of(it.action())
                : Stream.empty());
  }

  private boolean isChanged(String action) {
    return changed.computeIfAbsent(
        action, _ -> !textsOn(action, before).equals(textsOn(action, after)));
  }

  /** All that a version says of an action, and of those that it asks about in turn. */
  private Set<List<Object>> textsOn(String action, Version version) {
    Set<List<Object>> texts = new HashSet<>();
    List<String> names = new ArrayList<>(List.of(action));
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      for (Held held : version.engine().statements().held(tenant)) {
        Policy policy = held.policy().description();
        for (CheckedStatement statement : held.policy().statements) {
          if (statement.targets().stream().anyMatch(it -> mayCover(it, name))) {
            Stream<Expr> custom =
                Stream.concat(statement.targets().stream(), statement.except().stream())
                    .flatMap(it ->
                        it instanceof Target.Unindexed other
                            ? Stream.of(other.matcher().tree())
                            : Stream.empty());
            List<Expr> trees =
                Stream.concat(
                        Stream.of(held.policy().condition.tree(), statement.condition().tree()),
                        custom)
                    .toList();
            trees.stream()
                .flatMap(Inquiries::asked)
                .distinct()
                .filter(it -> !names.contains(it))
                .toList()
                .forEach(names::add);
            texts.add(
                List.of(
                    name,
                    held.tenant(),
                    held.stored(),
                    policy.type() == Policy.Type.GLOBAL ? "" : policy.id(),
                    policy.attachedRoles(),
                    policy.attachedPrincipals(),
                    statement.denies(),
                    statement.except().stream().map(Target::description).toList(),
                    trees.stream().map(Conditions.AS_WRITTEN::of).toList()));
          }
        }
      }
    }
    reach.computeIfAbsent(action, _ -> new HashSet<>()).addAll(names);
    return texts;
  }

  private static boolean mayCover(Target target, String action) {
    return target instanceof Target.Unindexed
        || (target instanceof Target.Named named && named.covers(action));
  }
}
