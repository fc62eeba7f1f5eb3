package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.command.GivenFlags;
import dev.bylaw.internal.command.GrantPattern;
import dev.bylaw.internal.command.RestrictionPattern;
import dev.bylaw.internal.command.SideEffects;
import dev.bylaw.internal.reach.Scope;
import dev.bylaw.internal.reach.Targets;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Role;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a rule's {@code match} says of commands.
 *
 * @param restriction the pattern of a rule that restricts
 * @param grant the pattern of an allow rule
 * @param redirects whether a grant covers writing files
 * @param variables those that a grant lets a command set
 * @param unless the flags with which a restriction spares a command
 */
record CommandCriteria(
    @Nullable RestrictionPattern restriction,
    @Nullable GrantPattern grant,
    List<CommandMatcher> matchers,
    boolean redirects,
    @Nullable Scope scope,
    Set<String> variables,
    List<String> unless) {

  /**
   * Where a restriction found its command.
   *
   * @param step the simple command, or null if it is the text as a whole
   * @param sure false if only an expansion could make it match
   */
  record Hit(@Nullable SimpleCommand step, boolean sure) {}

  /** A regex whose literals are in the texts of every command that this covers, if one is known. */
  @Nullable Regex regex() {
    if (restriction != null) {
      return restriction.spellsExtension() ? null : restriction.regex();
    }
    return grant == null ? null : grant.regex();
  }

  /**
   * Whether it has only {@code paths} and {@code hosts}, which a tool without commands can meet.
   */
  boolean isScopeAlone() {
    return restriction == null && grant == null && matchers.isEmpty();
  }

  /** Whether this allow rule surely grants every command that the other grants. */
  boolean grantsAllOf(CommandCriteria other) {
    Predicate<CommandMatcher> granted =
        narrow -> matchers.stream().anyMatch(broad -> broad.grantsAllOf(narrow));
    boolean namesAll = !other.matchers.isEmpty() && other.matchers.stream().allMatch(granted);
    return (redirects || !other.redirects)
        && (scope == null || scope.isSameAs(other.scope))
        && variables.containsAll(other.variables)
        && (grant == null || grant.isSameAs(other.grant))
        && (matchers.isEmpty() || namesAll);
  }

  /**
   * Whether a rule that restricts covers any part of the call; null if it does not.
   *
   * @param lifts the narrowed overrides of the rule
   */
  @Nullable Hit restricts(Command command, Work work, Supplier<Targets> targets, List<Lift> lifts) {
    if (restriction != null && matchers.isEmpty() && scope == null) {
      Hit found = byPattern(restriction, command, work);
      // A pattern may span commands, so none of them may be left.
      return found == null || lifts.isEmpty() || !areLifted(command, targets, lifts) ? found : null;
    }
    boolean near = scope == null || scope.mayBeTouchedBy(command.texts(), targets.get());
    Hit hit = near ? bySteps(command, targets, lifts) : null;
    if (hit == null && matchers.isEmpty() && isInArguments(targets.get(), lifts)) {
      hit = new Hit(null, true);
    }
    return hit == null || restriction == null || byPattern(restriction, command, work) != null
        ? hit
        : null;
  }

  private @Nullable Hit bySteps(Command command, Supplier<Targets> targets, List<Lift> lifts) {
    Hit doubt = null;
    for (SimpleCommand step : command.steps()) {
      CommandMatcher.Match match = match(step);
      if (match == CommandMatcher.Match.NO
          || (scope != null && !scope.isTouchedBy(step, targets.get()))
          || isSpared(step)
          || isLifted(step, targets, lifts)) {
        continue;
      }
      if (match == CommandMatcher.Match.YES) {
        return new Hit(step, true);
      }
      doubt = doubt == null ? new Hit(step, false) : doubt;
    }
    return doubt;
  }

  private CommandMatcher.Match match(SimpleCommand step) {
    CommandMatcher.Match best =
        matchers.isEmpty() ? CommandMatcher.Match.YES : CommandMatcher.Match.NO;
    for (int i = 0; i < matchers.size() && best != CommandMatcher.Match.YES; i++) {
      best = best.or(matchers.get(i).restricts(step));
    }
    return best;
  }

  private boolean isSpared(SimpleCommand step) {
    return !unless.isEmpty() && unless.stream().anyMatch(new GivenFlags(step)::surelyHas);
  }

  private boolean isInArguments(Targets targets, List<Lift> lifts) {
    return scope != null
        && scope.isTouchedByArguments(targets)
        && lifts.stream().noneMatch(lift -> lift.coversArguments(targets));
  }

  private static boolean areLifted(Command command, Supplier<Targets> targets, List<Lift> lifts) {
    return !command.steps().isEmpty()
        && command.steps().stream().allMatch(step -> isLifted(step, targets, lifts));
  }

  private static boolean isLifted(SimpleCommand step, Supplier<Targets> targets, List<Lift> lifts) {
    return !lifts.isEmpty() && lifts.stream().anyMatch(lift -> lift.covers(step, targets.get()));
  }

  private static @Nullable Hit byPattern(RestrictionPattern pattern, Command command, Work work) {
    int text = pattern.find(command.texts(), work);
    if (text >= 0) {
      return new Hit(command.stepOf(text), true);
    }
    SimpleCommand step = pattern.findRespelt(command.steps(), work);
    return step == null ? null : new Hit(step, true);
  }

  /** The parts of the command that an allow rule grants. */
  BitSet grants(Command command, Work work, Supplier<Targets> targets) {
    BitSet granted = new BitSet();
    if (scope != null && !(command.shell() && idleStepsAreIn(scope, command, targets.get()))) {
      return granted;
    }
    if (command.needsNoGrant()) {
      granted.set(0, command.parts());
      return granted;
    }
    GrantPattern.Trial trial = grant == null ? null : grant.newTrial(work);
    for (int part = 0; part < command.parts(); part++) {
      if (command.shell()) {
        SimpleCommand step = command.steps().get(part);
        granted.set(
            part,
            !step.isBehindLauncher()
                && grants(step, trial)
                && (scope == null || scope.contains(step, targets.get())));
      } else if (matchers.isEmpty() && grant != null) {
        granted.set(part, grant.grants(command.texts().get(part), work));
      }
    }
    return granted;
  }

  /** What needs no grant can still read a file for another command: {@code echo $(< file)}. */
  private static boolean idleStepsAreIn(Scope scope, Command command, Targets targets) {
    return command.steps().stream()
        .filter(step -> !step.needsGrant() && !step.isBehindLauncher())
        .allMatch(step -> scope.contains(step, targets));
  }

  private boolean grants(SimpleCommand step, GrantPattern.@Nullable Trial trial) {
    if (step.words().isEmpty() && !variables.isEmpty() && !step.writesFile()) {
      return step.grantable(variables);
    }
    return (redirects || !step.writesFile())
        && (trial == null || trial.grants(step))
        && names(step)
        && step.grantable(variables);
  }

  private boolean names(SimpleCommand step) {
    for (CommandMatcher matcher : matchers) {
      if (matcher.grants(step)
          && coversOptions(step, it -> matcher.names(it, step) || spells(it))) {
        return true;
      }
    }
    return matchers.isEmpty() && coversOptions(step, this::spells);
  }

  private boolean coversOptions(SimpleCommand step, Predicate<Option> named) {
    boolean keepsToHosts = scope != null && scope.hasHosts();
    return SideEffects.areCovered(step, redirects, named)
        && !(keepsToHosts
            && step.usage().options().stream()
                .anyMatch(it -> it.is(Role.FOLLOWS) && !named.test(it)));
  }

  private boolean spells(Option option) {
    return grant != null && option.spec().names().stream().anyMatch(grant::spells);
  }
}
