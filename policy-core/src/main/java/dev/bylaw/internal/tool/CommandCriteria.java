package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.command.Step;
import dev.bylaw.internal.regex.Regex;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule's {@code match} says of commands.
 *
 * @param pattern in an allow rule, already anchored
 * @param redirects whether a grant covers writing files
 */
record CommandCriteria(@Nullable Regex pattern, List<CommandMatcher> matchers, boolean redirects) {

  /**
   * Where a restriction found its command.
   *
   * @param step the simple command, or null if it is the text as a whole
   * @param sure false if only an expansion could make it match
   */
  record Hit(@Nullable Step step, boolean sure) {}

  /** Whether a rule that restricts covers any part of the command; null if it does not. */
  @Nullable Hit restricts(Command command) {
    Hit hit = matchers.isEmpty() ? null : byMatchers(command);
    if (pattern == null || (hit == null && !matchers.isEmpty())) {
      return hit;
    }
    Hit found = byPattern(pattern, command);
    return found == null || hit == null ? found : hit;
  }

  private @Nullable Hit byMatchers(Command command) {
    Hit doubt = null;
    for (Step step : command.steps()) {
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

  private static @Nullable Hit byPattern(Regex pattern, Command command) {
    Regex.Search search = pattern.newSearch();
    for (int i = 0; i < command.texts().size(); i++) {
      if (search.find(command.texts().get(i))) {
        return new Hit(i < command.steps().size() ? command.steps().get(i) : null, true);
      }
    }
    return null;
  }

  /** The parts of the command that an allow rule grants. */
  BitSet grants(Command command) {
    BitSet granted = new BitSet();
    if (command.needsNoGrant()) {
      granted.set(0, command.parts());
      return granted;
    }
    Regex.Search search = pattern == null ? null : pattern.newSearch();
    for (int part = 0; part < command.parts(); part++) {
      granted.set(
          part,
          command.shell()
              ? grants(command.steps().get(part), search)
              : matchers.isEmpty() && search != null && search.find(command.texts().get(part)));
    }
    return granted;
  }

  private boolean grants(Step step, Regex.@Nullable Search search) {
    return step.grantable()
        && (redirects || !step.writesFile())
        && names(step)
        && (search == null || covers(search, step));
  }

  /** A pattern that ends the command must not grant it with whatever {@code xargs} appends. */
  private static boolean covers(Regex.Search pattern, Step step) {
    return pattern.find(step.text())
        && (!step.takesAppendedInput() || pattern.find(step.text() + " \uFFFD"));
  }

  private boolean names(Step step) {
    for (CommandMatcher matcher : matchers) {
      if (matcher.grants(step)) {
        return true;
      }
    }
    return matchers.isEmpty();
  }
}
