package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.command.GrantPattern;
import dev.bylaw.internal.command.RestrictionPattern;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a rule's {@code match} says of commands.
 *
 * @param restriction the pattern of a rule that restricts
 * @param grant the pattern of an allow rule
 * @param redirects whether a grant covers writing files
 */
record CommandCriteria(
    @Nullable RestrictionPattern restriction,
    @Nullable GrantPattern grant,
    List<CommandMatcher> matchers,
    boolean redirects) {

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

  /** Whether this allow rule surely grants every command that the other grants. */
  boolean grantsAllOf(CommandCriteria other) {
    Predicate<CommandMatcher> granted =
        narrow -> matchers.stream().anyMatch(broad -> broad.grantsAllOf(narrow));
    boolean namesAll = !other.matchers.isEmpty() && other.matchers.stream().allMatch(granted);
    return (redirects || !other.redirects)
        && (grant == null || grant.isSameAs(other.grant))
        && (matchers.isEmpty() || namesAll);
  }

  /** Whether a rule that restricts covers any part of the command; null if it does not. */
  @Nullable Hit restricts(Command command, Work work) {
    Hit hit = matchers.isEmpty() ? null : byMatchers(command);
    if (restriction == null || (hit == null && !matchers.isEmpty())) {
      return hit;
    }
    Hit found = byPattern(restriction, command, work);
    return found == null || hit == null ? found : hit;
  }

  private @Nullable Hit byMatchers(Command command) {
    Hit doubt = null;
    for (SimpleCommand step : command.steps()) {
      for (CommandMatcher matcher : matchers) {
        CommandMatcher.Match match = matcher.restricts(step);
        if (match == CommandMatcher.Match.YES) {
          return new Hit(step, true);
        }
        if (match == CommandMatcher.Match.MAYBE && doubt == null) {
          doubt = new Hit(step, false);
        }
      }
    }
    return doubt;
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
  BitSet grants(Command command, Work work) {
    BitSet granted = new BitSet();
    if (command.needsNoGrant()) {
      granted.set(0, command.parts());
      return granted;
    }
    GrantPattern.Trial trial = grant == null ? null : grant.newTrial(work);
    for (int part = 0; part < command.parts(); part++) {
      if (command.shell()) {
        granted.set(part, grants(command.steps().get(part), trial));
      } else if (matchers.isEmpty() && grant != null) {
        granted.set(part, grant.grants(command.texts().get(part), work));
      }
    }
    return granted;
  }

  private boolean grants(SimpleCommand step, GrantPattern.@Nullable Trial trial) {
    return step.grantable()
        && (redirects || !step.writesFile())
        && names(step)
        && (trial == null || trial.grants(step));
  }

  private boolean names(SimpleCommand step) {
    for (CommandMatcher matcher : matchers) {
      if (matcher.grants(step)) {
        return true;
      }
    }
    return matchers.isEmpty();
  }
}
