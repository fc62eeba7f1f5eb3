package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.analysis.Comparison.Change;
import dev.bylaw.analysis.Comparison.Kind;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.reference.ConditionGenerator.Scope;
import dev.bylaw.reference.Generator.Step;
import dev.bylaw.reference.StatementModel.Policy;
import dev.bylaw.reference.StatementModel.Statement;
import dev.bylaw.suite.Case;
import dev.bylaw.suite.CaseReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.json.JsonMapper;

/** What a comparison says of two versions, held against trying calls on both. */
class ComparisonLawTests {
  private static final List<String> ACTIONS =
      List.of(
          "/a/**",
          "GET /a/*",
          "/a/b",
          "/a/",
          "/",
          "POST /a/{x}/b",
          "/**",
          "HEAD /b/**",
          "/*/b",
          "doc:read",
          "doc:*",
          "*:read",
          "console:*",
          "*");
  private static final List<String> TESTS =
      List.of(
          "authenticated",
          "hasRole('A')",
          "not hasRole('B')",
          "principal.attributes.n > 1",
          "principal.attributes.n <= 3",
          "principal.attributes.n == 2",
          "principal.attributes.n != '2'",
          "principal.attributes.n == null",
          "not (principal.attributes.n >= 2)",
          "principal.attributes.n != true",
          "tenantId == 't'");

  @Test
  void inASmallWorldItAgreesWithTryingEveryCall() {
    List<Step> world = smallWorld();
    Set<Set<Kind>> seen = new HashSet<>();
    Dice.rounds(
        Dice.CASES / 250,
        dice -> {
          List<String> old = dice.list(4, 4, () -> statement(dice));
          List<String> changed = new ArrayList<>(dice.shuffled(old));
          changed.set(0, dice.oneIn(6) ? changed.getFirst() : statement(dice));
          Set<Kind> kinds = check(load(old), load(changed), world, old + " to " + changed);
          assertThat(kinds).as("%s to %s", old, changed).doesNotContain(Kind.UNKNOWN);
          seen.add(kinds);
        });
    assertThat(seen).hasSize(4);
  }

  @ParameterizedTest
  @EnumSource
  void noChangeOfGeneratedPoliciesIsMissed(Generator.Kind kind) {
    Set<Kind> seen = EnumSet.noneOf(Kind.class);
    Dice.rounds(
        Dice.CASES / 1_000,
        dice -> {
          Generator generator = kind.generate(dice, false);
          Model model = generator.model();
          Rig rig = new Rig();
          LoadedPolicies whole = rig.load(model, Format.JSON);
          assertThat(whole.compareWith(rig.load(model, Format.YAML)).changes()).isEmpty();
          for (Model smaller : dice.shuffled(model.smaller().toList()).stream().limit(2).toList()) {
            try {
              seen.addAll(
                  check(
                      whole,
                      rig.load(smaller, Format.JSON),
                      generator.steps(dice),
                      model + " to " + smaller));
            } catch (PolicyLoadException incomplete) {
              // What was left out may be what another policy overrides.
            }
          }
        });
    assertThat(seen).contains(Kind.OPENED, Kind.REFUSED);
  }

  @Test
  void noChangeOfAGeneratedConditionIsMissed() {
    Set<Kind> seen = EnumSet.noneOf(Kind.class);
    Dice.rounds(
        Dice.CASES / 50,
        dice -> {
          ConditionGenerator conditions = new ConditionGenerator(dice, false);
          List<Condition> parts = dice.list(3, 3, () -> conditions.condition(Scope.ACTION));
          Supplier<Condition> part =
              () -> dice.oneIn(3) ? new Condition.Not(dice.pickFrom(parts)) : dice.pickFrom(parts);
          Supplier<Model> version =
              () -> allowing(new Condition.Junction(dice.pick("and", "or"), dice.list(1, 3, part)));
          Model old = version.get();
          Model changed = version.get();
          List<Step> steps =
              dice.list(
                  60,
                  60,
                  () ->
                      new Step(
                          Duration.ZERO,
                          conditions.principal(List.of()),
                          new Action("doc:read", conditions.fields())));
          Rig rig = new Rig();
          seen.addAll(
              check(
                  rig.load(old, Format.JSON),
                  rig.load(changed, Format.JSON),
                  steps,
                  old.written() + " to " + changed.written()));
        });
    assertThat(seen).hasSize(3);
  }

  private static Model allowing(Condition condition) {
    Statement allow =
        new Statement("s", false, List.of(new Target.Named("doc:read")), List.of(), condition);
    return new StatementModel(
        List.of(new Policy("p", "global", null, List.of(), List.of(), null, List.of(allow))));
  }

  /** Returns the kinds of change that were reported. */
  private static Set<Kind> check(
      LoadedPolicies old, LoadedPolicies changed, List<Step> calls, String what) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (Change change : old.compareWith(changed).changes()) {
      kinds.add(change.kind());
      if (change.example() != null && !change.example().containsKey("time")) {
        Case example =
            new CaseReader()
                .line("example", 1, JsonMapper.shared().writeValueAsString(change.example()))
                .orElseThrow();
        assertThat(direction(old, changed, example.principal(), example.call()))
            .as("%s, as in %s, from %s", change, change.example(), what)
            .isEqualTo(change.kind());
      }
    }
    for (Step call : calls) {
      Kind actual = direction(old, changed, call.principal(), call.call());
      if (actual != Kind.UNKNOWN && !kinds.contains(actual)) {
        assertThat(actual == Kind.OPENED && kinds.contains(Kind.UNKNOWN))
            .as("%s: %s, from %s", actual, call, what)
            .isTrue();
      }
    }
    return kinds;
  }

  /** Unknown stands for no change. */
  private static Kind direction(
      LoadedPolicies old, LoadedPolicies changed, PolicyPrincipal caller, Call call) {
    Outcome before = old.preview(caller, call).outcome();
    Outcome after = changed.preview(caller, call).outcome();
    return before == after
        ? Kind.UNKNOWN
        : after.compareTo(before) < 0 ? Kind.OPENED : Kind.REFUSED;
  }

  private static String statement(Dice dice) {
    String condition =
        String.join(dice.pick(" and ", " or "), dice.list(1, 3, () -> dice.pickFrom(TESTS)));
    String except =
        dice.oneIn(5) ? ", except: '" + dice.pick("/a/b", "GET /a/*", "doc:read") + "'" : "";
    String actions = "'" + dice.pickFrom(ACTIONS) + (except.isEmpty() ? "'" : "', /a/**, 'doc:*'");
    return "{effect: %s, action: [%s]%s, condition: \"%s\"}"
        .formatted(dice.oneIn(4) ? "deny" : "allow", actions, except, condition);
  }

  private static LoadedPolicies load(List<String> statements) {
    return new PolicyLoader()
        .tolerateFirstMatch()
        .add(new PolicySource("p.yml", "{id: p, statements: " + statements + "}"))
        .load();
  }

  private static List<Step> smallWorld() {
    List<Call> calls = new ArrayList<>();
    for (String path :
        "/ /a /a/ /a/b /a/b/ /a/z /a/z/ /a/z/b /a/b/b/ /a/z/z /b /b/b /z/b /z/z".split(" ", -1)) {
      List.of("GET", "HEAD", "POST").forEach(method -> calls.add(Request.of(method, path)));
    }
    List.of("doc:read", "doc:z", "z:read", "console:read", "console:z", "z")
        .forEach(name -> calls.add(new Action(name, null)));
    List<PolicyPrincipal> callers = new ArrayList<>(List.of(PolicyPrincipal.anonymous()));
    for (List<String> roles :
        List.<List<String>>of(List.of(), List.of("A"), List.of("B"), List.of("A", "B"))) {
      for (Object n :
          Arrays.asList(
              null, 0, 1.5, 2, "2", "2.0", 3, 4, "a", "yes", true, false, "", List.of(2))) {
        Map<String, Object> claims = new HashMap<>(Collections.singletonMap("n", n));
        List.of("t", "u")
            .forEach(tenant ->
                callers.add(
                    PolicyPrincipal.builder("u")
                        .tenantId(tenant)
                        .roles(roles)
                        .attributes(claims)
                        .build()));
      }
    }
    return callers.stream()
        .flatMap(caller -> calls.stream().map(call -> new Step(Duration.ZERO, caller, call)))
        .toList();
  }
}
