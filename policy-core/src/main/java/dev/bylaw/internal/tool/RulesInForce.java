package dev.bylaw.internal.tool;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.CheckedValue;
import dev.bylaw.internal.reach.Scope;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the levels come to for one tool, agent and channel, as a comparison needs it.
 *
 * @param risk the least that the catalog gives the tool's calls
 * @param reading equal only where a call's command and paths are read in the same way
 * @param doubts the kinds of command that need approval, whatever the rules say of them
 */
public record RulesInForce(
    List<Rule> rules,
    Outcome ungranted,
    @Nullable RiskLevel risk,
    List<Object> reading,
    Set<Doubt> doubts,
    Set<String> approvalIgnores) {
  /** What keeps a command from being judged. */
  public enum Doubt {
    UNREADABLE,
    ABSENT,
    UNSEEN
  }

  /** What a rule or violation does to the calls that it matches. */
  public enum Effect {
    GRANT,
    /** An allow rule of a level whose grants do not count. */
    NONE,
    ASK,
    DENY,
    /** A deny on the tool's name alone. */
    BAN,
    LIMIT
  }

  /**
   * A rule that is not overridden. One that lists several commands is a rule for each.
   *
   * @param liftsBans whether what it grants is spared the bans of broader levels
   * @param terms what else decides how easily a call gets past it; empty if nothing does
   */
  public record Rule(
      String id,
      int level,
      Effect effect,
      boolean liftsBans,
      Set<String> senders,
      Set<RiskLevel> risks,
      @Nullable Commands commands,
      CheckedCondition condition,
      List<Object> terms) {}

  /**
   * What a rule says of commands.
   *
   * @param rest all but the one command, of which equal ones mean the same
   * @param arguments what to put after the command for it to name one of the rule's paths or hosts
   */
  public record Commands(
      @Nullable CommandMatcher command,
      @Nullable String pattern,
      List<Object> rest,
      List<String> arguments,
      boolean secret) {}

  static RulesInForce of(Levels levels, Catalog catalog, String tool, String channel) {
    Catalog.Facts facts = catalog.of(tool);
    List<Rule> rules = new ArrayList<>();
    for (int level = 0; level < levels.all().size(); level++) {
      Level own = levels.all().get(level);
      for (Ranked ranked : own.rules) {
        CheckedRule rule = ranked.rule();
        if (rule.tools().covers(tool)
            && rule.terms().labelled().covers(tool)
            && (rule.channels().isEmpty() || rule.channels().contains(channel))
            && rule.effect() != RuleAction.WARN
            && !levels.overridden(level, rule.id())) {
          add(rule, levels, level, tool, rules);
        }
      }
      for (Ranked ranked : own.violations.all()) {
        Clause violation = ranked.clause();
        if (violation.effect() == ToolPolicy.Severity.CRITICAL
            && !levels.overridden(level, violation.id())) {
          rules.add(
              new Rule(
                  violation.id(),
                  level,
                  Effect.DENY,
                  false,
                  Set.of(),
                  Set.of(),
                  null,
                  violation.condition(),
                  List.of()));
        }
      }
    }
    Set<Doubt> doubts = EnumSet.noneOf(Doubt.class);
    if (facts.syntax() != Catalog.Syntax.NONE) {
      addIf(levels.readsCommandsOf(tool, false), Doubt.UNREADABLE, doubts);
      addIf(levels.readsCommandsOf(tool, true), Doubt.ABSENT, doubts);
      addIf(levels.stopsCommandsOf(tool), Doubt.UNSEEN, doubts);
    }
    return new RulesInForce(
        rules,
        levels.all().isEmpty() ? Outcome.DENY : levels.ungranted(),
        facts.risk(),
        List.of(
            facts.commandArguments(),
            facts.syntax(),
            Optional.ofNullable(facts.workingDirectory()),
            catalog.addedPrograms()),
        doubts,
        catalog.traits().approvalIgnores(tool));
  }

  private static void addIf(boolean holds, Doubt doubt, Set<Doubt> doubts) {
    if (holds) {
      doubts.add(doubt);
    }
  }

  private static void add(
      CheckedRule rule, Levels levels, int level, String tool, List<Rule> rules) {
    boolean allows = rule.effect() == RuleAction.ALLOW;
    Effect effect =
        allows
            ? level <= levels.lastGranting() ? Effect.GRANT : Effect.NONE
            : rule.terms().limit() != null
                ? Effect.LIMIT
                : rule.effect() == RuleAction.REQUIRE_APPROVAL
                    ? Effect.ASK
                    : rule.onToolNameAlone() ? Effect.BAN : Effect.DENY;
    boolean liftsBans = allows && rule.tools().exact().contains(tool);
    for (Optional<Commands> commands :
        commandsOf(rule, allows ? List.of() : levels.narrowing(level, rule.id()))) {
      rules.add(
          new Rule(
              rule.id(),
              level,
              effect,
              liftsBans,
              rule.senders(),
              rule.risks(),
              commands.orElse(null),
              rule.condition(),
              termsOf(rule.terms())));
    }
  }

  private static List<Optional<Commands>> commandsOf(CheckedRule rule, List<Lift> lifts) {
    // Taken apart, so that no key can be added to a rule and be forgotten here.
    if (!(rule.command()
        instanceof
        CommandCriteria(
            var restriction,
            var grant,
            var matchers,
            var redirects,
            var scope,
            var variables,
            var unless))) {
      return List.of(Optional.empty());
    }
    String pattern =
        restriction != null ? restriction.regex().source() : grant != null ? grant.source() : null;
    List<?> spared =
        lifts.stream()
            .map(it ->
                List.of(
                    it.matchers().stream().map(CommandMatcher::text).toList(),
                    placesOf(it.scope())))
            .toList();
    List<Object> rest =
        List.of(
            Optional.ofNullable(pattern), redirects, placesOf(scope), variables, unless, spared);
    List<String> arguments =
        scope == null
            ? List.of()
            : Stream.concat(
                    scope.paths().stream().map(it -> " " + it.path() + "/x"),
                    scope.hosts().stream().map(it -> " https://" + it.replace("*", "x")))
                .toList();
    boolean secret = rule.description().match().contains("${");
    return matchers.isEmpty()
        ? List.of(Optional.of(new Commands(null, pattern, rest, arguments, secret)))
        : matchers.stream()
            .map(it -> Optional.of(new Commands(it, pattern, rest, arguments, secret)))
            .toList();
  }

  private static List<Object> placesOf(@Nullable Scope scope) {
    return scope == null ? List.of() : List.of(scope.paths(), scope.hosts());
  }

  private static List<Object> termsOf(Terms terms) {
    List<Object> said = new ArrayList<>();
    ApprovalNeed need = terms.need();
    if (need != null
        && (need.by() != ApprovalNeed.By.OTHERS
            || need.count() > 1
            || terms.remembered() != null)) {
      said.add(List.of(need.by(), need.count(), terms.remembered() != null));
    }
    if (terms.limit() instanceof Limit(var quota, var by, var sum, var exceeded)) {
      said.add(
          List.of(
              quota,
              by.stream().map(CheckedValue::tree).toList(),
              Optional.ofNullable(sum).map(CheckedValue::tree),
              exceeded));
    }
    return said;
  }
}
