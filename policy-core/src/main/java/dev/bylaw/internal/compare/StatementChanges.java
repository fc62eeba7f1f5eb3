package dev.bylaw.internal.compare;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.compare.Search.Place;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.statement.CheckedStatement;
import dev.bylaw.internal.statement.StatementPlan.Held;
import dev.bylaw.internal.statement.Target;
import dev.bylaw.internal.support.Work;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the statements of two versions. A call is newly allowed only through an allow that is
 * new, or past a deny that is gone, so the search starts from those and the rest costs little.
 */
final class StatementChanges {
  private static final int MOST_PLACES = 20;
  private static final String STEP = "\0";

  /**
   * One target of a statement.
   *
   * @param applies for a deny, also where it is undecided
   * @param limiter what tells it from other statements with a limiter; null if it has none
   */
  private record Rule(
      boolean denies,
      Target target,
      String place,
      Formula covers,
      Formula applies,
      Formula spares,
      @Nullable String limiter) {}

  /**
   * The rules of one version, by their places.
   *
   * @param gates the ids of the policies whose own limiter counts every call, by what they say
   */
  private record Side(
      List<Rule> rules,
      NavigableMap<String, List<Rule>> byPlace,
      Set<Object> keys,
      Map<Object, String> gates) {
    List<Rule> near(String place) {
      List<Rule> near = new ArrayList<>();
      for (int end = 0; end < place.length(); end = place.indexOf(STEP, end) + 1) {
        near.addAll(byPlace.getOrDefault(place.substring(0, end), List.of()));
      }
      byPlace.subMap(place, place + Character.MAX_VALUE).values().forEach(near::addAll);
      return near;
    }

    boolean has(Rule rule) {
      return keys.contains(List.of(rule.denies, rule.applies));
    }

    Formula denies(String place) {
      return Formula.join(
          false, near(place).stream().filter(Rule::denies).map(Rule::applies).toList());
    }

    Formula refuses(String place) {
      List<Formula> unallowed =
          near(place).stream().filter(it -> !it.denies).map(Rule::spares).toList();
      return Formula.any(Formula.join(true, unallowed), denies(place));
    }
  }

  private final Atoms atoms;
  private final Targets targets;
  private final Inquiries inquiries;
  private final Draft start;
  private final Formula given;
  private final @Nullable String tenant;
  private final Side before;
  private final Side after;

  /** For each place, where no deny of the generous side applies, and the strict one refuses. */
  private final Map<String, Formula> goals = new HashMap<>();

  /** Takes the one tenant whose callers to compare for, or null for all. */
  StatementChanges(
      Version before,
      Version after,
      Inquiries inquiries,
      @Nullable String tenant,
      Draft start,
      Work work) {
    this.atoms = new Atoms(work);
    this.targets = new Targets(atoms, after.engine().ignorePathCase());
    this.inquiries = inquiries;
    this.tenant = tenant;
    this.start = start;
    this.given =
        Formula.all(
            targets.wellFormed(),
            tenant == null ? Formula.of(true) : atoms.tenant(tenant, Words.OF_PLACE));
    this.before = sideOf(before);
    this.after = sideOf(after);
  }

  private Side sideOf(Version version) {
    List<Rule> rules = new ArrayList<>();
    Map<Object, String> gates = new LinkedHashMap<>();
    for (Held held : version.engine().statements().held(tenant)) {
      Formula holder = holderOf(held);
      CheckedCondition own = held.policy().condition;
      if (own.limited()) {
        gates.put(
            List.of(holder, Conditions.AS_WRITTEN.of(own.tree())),
            held.policy().description().id());
      }
      for (CheckedStatement statement : held.policy().statements) {
        addRules(version, held, holder, statement, rules);
      }
    }
    NavigableMap<String, List<Rule>> byPlace =
        rules.stream()
            .collect(Collectors.groupingBy(Rule::place, TreeMap::new, Collectors.toList()));
    Set<Object> keys = new HashSet<>();
    for (Rule rule : rules) {
      keys.add(List.of(rule.denies, rule.applies));
      if (rule.limiter != null) {
        keys.add(List.of(rule.limiter, rule.applies));
      }
    }
    return new Side(rules, byPlace, keys, gates);
  }

  private Formula holderOf(Held held) {
    Policy policy = held.policy().description();
    boolean forAll = tenant != null || held.tenant().equals(PolicyPrincipal.PLATFORM_TENANT);
    Formula inTenant = forAll ? Formula.of(true) : atoms.tenant(held.tenant());
    if (policy.type() == Policy.Type.GLOBAL) {
      return inTenant;
    }
    if (isForeign(held)) {
      // Whom it is attached to is not for a tenant's eyes, and they fare as those who hold it.
      return atoms.policy(policy.id()).is(Truth.TRUE);
    }
    List<Formula> ways = new ArrayList<>();
    new TreeSet<>(policy.attachedRoles())
        .forEach(role -> ways.add(atoms.role(role).is(Truth.TRUE)));
    new TreeSet<>(policy.attachedPrincipals()).forEach(id -> ways.add(atoms.user(id)));
    ways.add(atoms.policy(policy.id()).is(Truth.TRUE));
    return Formula.all(inTenant, Formula.join(false, ways));
  }

  private boolean isForeign(Held held) {
    return tenant != null && !(held.stored() && held.tenant().equals(tenant));
  }

  private void addRules(
      Version version, Held held, Formula holder, CheckedStatement statement, List<Rule> rules) {
    boolean denies = statement.denies();
    List<CheckedCondition> both = List.of(held.policy().condition, statement.condition());
    boolean foreign = isForeign(held);
    boolean readsPath =
        both.stream().anyMatch(it -> !it.namesOf(Expr.Name.PATH_VARIABLE).isEmpty());
    List<Formula> tried = new ArrayList<>();
    for (Target target : statement.targets()) {
      Conditions.Scope scope = new StatementScope(target, version, inquiries);
      Conditions plain = new Conditions(atoms, scope, foreign);
      // An allow needs each part to be true, and a deny needs none to be false.
      BiFunction<Target, Boolean, Formula> covering =
          (it, truth) ->
              denies ? targets.is(it, !truth, plain).not() : targets.is(it, truth, plain);
      Formula covers = covering.apply(target, true);
      List<Formula> parts = new ArrayList<>(List.of(covers, holder, withinBounds(statement)));
      statement.except().forEach(except -> parts.add(covering.apply(except, false)));
      for (CheckedCondition condition : both) {
        Conditions own = new Conditions(atoms, scope, foreign || condition.isSecret());
        parts.add(denies ? own.is(condition.tree(), false).not() : own.is(condition.tree(), true));
      }
      // An allow is tried only with the first of its targets that covers the call.
      if (readsPath && !denies) {
        parts.addAll(tried);
        tried.add(covers.not());
      }
      Formula applies = Formula.join(true, parts);
      String limiter =
          statement.condition().limited()
              ? Conditions.AS_WRITTEN.of(statement.condition().tree())
              : null;
      String place =
          targets.placeOf(target).stream().map(it -> it + STEP).collect(Collectors.joining());
      rules.add(new Rule(denies, target, place, covers, applies, applies.not(), limiter));
    }
  }

  private Formula withinBounds(CheckedStatement statement) {
    Condition outside = statement.outOfBounds();
    return outside == null
        ? Formula.of(true)
        : atoms
            .atom(
                outside,
                () -> Atom.free(Atom.TWO_TRUTHS, null, (_, _) -> Stream.empty(), Words.UNSAID))
            .is(Truth.FALSE);
  }

  /** Reports what the new version allows and the old one does not, or else the reverse. */
  void report(Search search, boolean opening) {
    Side strict = opening ? before : after;
    Side generous = opening ? after : before;
    Set<Target> changed = new HashSet<>();
    goals.clear();
    strict.gates.forEach((gate, id) -> {
      if (!generous.gates.containsKey(gate)) {
        search.unknown("any call, as the rate limit of " + id + " is changed");
      }
    });
    for (Rule allow : generous.rules) {
      if (!allow.denies
          && !strict.has(allow)
          && report(search, allow, allow.applies, allow.place, strict, generous)) {
        changed.add(allow.target);
      }
    }
    for (Rule rule : strict.rules) {
      if (rule.denies && !generous.has(rule) && reportGone(search, rule, strict, generous)) {
        changed.add(rule.target);
      }
      if (rule.limiter != null && !generous.keys.contains(List.of(rule.limiter, rule.applies))) {
        Formula allowed = Formula.all(given, rule.applies, generous.refuses(rule.place).not());
        if (new Solver(allowed, atoms.work).solve(allowed) != null) {
          search.unknown(rule.target.description() + ", whose rate limit is changed");
        }
      }
    }
    inquiries
        .following(changed)
        .forEach(
            action -> search.unknown("whatever asks permitted(" + ExprText.literal(action) + ")"));
  }

  private boolean reportGone(Search search, Rule deny, Side strict, Side generous) {
    int places = 0;
    for (Rule allow : generous.near(deny.place)) {
      if (allow.denies || !strict.has(allow)) {
        continue;
      }
      if (places == MOST_PLACES) {
        search.further(deny.target.description().toString());
        break;
      }
      Rule named = deny.target.includes(allow.target, Map.of(), atoms.work) ? allow : deny;
      String place = allow.place.length() > deny.place.length() ? allow.place : deny.place;
      places +=
          report(search, named, Formula.all(allow.applies, deny.applies), place, strict, generous)
              ? 1
              : 0;
    }
    return places > 0;
  }

  private boolean report(
      Search search, Rule named, Formula premise, String place, Side strict, Side generous) {
    ActionPattern action = named.target.description();
    boolean hidden = !action.written().endsWith(action.pattern());
    Place where = new Place(nameOf(action), hidden, atoms, Formula.all(given, named.covers), start);
    return search.report(
        where,
        Formula.all(given, premise),
        goals.computeIfAbsent(
            place, _ -> Formula.all(generous.denies(place).not(), strict.refuses(place))));
  }

  private static String nameOf(ActionPattern action) {
    Set<String> methods = new TreeSet<>(action.methods());
    if (methods.contains("GET")) {
      methods.remove("HEAD");
    }
    return (methods.isEmpty() ? "" : String.join(",", methods) + " ") + action.written();
  }
}
