package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.regex.Prefilter;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.model.ToolPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of some rules can match a call. Each rule is filed under one thing that the call must
 * have: a program, a regex's literals, or a sender; and by what its condition requires. It may
 * offer too many, but never too few.
 */
final class RuleIndex {
  private final BitSet always = new BitSet();
  private final Map<String, int[]> bySender;
  private final Map<String, int[]> byProgram;
  private final @Nullable Prefilter byLiterals;

  /** The allow rules on commands, any of which covers a line that needs no grant. */
  private final BitSet grantingCommands = new BitSet();

  private final ClauseIndex byCondition;

  /** The rules that are filed both by their condition and otherwise, and so must be found twice. */
  private final BitSet filedTwice = new BitSet();

  private final List<CheckedRule> onCommands = new ArrayList<>();

  /** Takes rules by their rank in their level. */
  RuleIndex(Map<Integer, CheckedRule> rules) {
    Map<String, List<Integer>> senders = new HashMap<>();
    Map<String, List<Integer>> programs = new HashMap<>();
    Map<Integer, Regex> patterns = new HashMap<>();
    Map<Integer, CheckedRule> conditions = new TreeMap<>(rules);
    conditions.values().removeIf(rule -> rule.condition().summary() == null);
    byCondition = ClauseIndex.of(conditions);
    rules.forEach((rank, rule) -> {
      CommandCriteria command = rule.command();
      boolean conditional = byCondition.index() != null && conditions.containsKey(rank);
      filedTwice.set(rank, conditional && (command != null || !rule.senders().isEmpty()));
      if (command == null) {
        always.set(rank, rule.senders().isEmpty() && !conditional);
        file(rank, rule.senders(), senders);
        return;
      }
      onCommands.add(rule);
      grantingCommands.set(rank, rule.effect() == ToolPolicy.RuleAction.ALLOW);
      command.matchers().forEach(matcher -> file(rank, matcher.programs(), programs));
      if (command.matchers().isEmpty()) {
        Regex regex = command.regex();
        if (regex == null) {
          always.set(rank);
        } else {
          patterns.put(rank, regex);
        }
      }
    });
    bySender = Maps.mapValues(senders, RuleIndex::toArray);
    byProgram = Maps.mapValues(programs, RuleIndex::toArray);
    byLiterals = patterns.isEmpty() ? null : new Prefilter(patterns);
  }

  private static void file(int rank, Set<String> keys, Map<String, List<Integer>> index) {
    keys.forEach(key -> index.computeIfAbsent(key, k -> new ArrayList<>()).add(rank));
  }

  private static int[] toArray(List<Integer> ranks) {
    return ranks.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The rules that have a {@code command} or {@code commandPattern}. */
  List<CheckedRule> onCommands() {
    return onCommands;
  }

  /**
   * Sets the rank of every rule that might match, or else returns it, in rising order. Those that
   * only their conditions tell apart are returned, since a bit for each would cost more than all
   * else.
   */
  int[] addCandidates(DecisionState state, String sender, Command command, BitSet candidates) {
    candidates.or(always);
    addAll(bySender.get(sender), candidates);
    if (byLiterals != null && !command.texts().isEmpty()) {
      byLiterals.addCandidates(command.texts(), candidates);
    }
    if (!byProgram.isEmpty()) {
      for (SimpleCommand step : command.steps()) {
        addAll(step.name() == null ? null : byProgram.get(step.name()), candidates);
      }
    }
    if (!grantingCommands.isEmpty() && command.needsNoGrant()) {
      candidates.or(grantingCommands);
    }
    return byCondition.index() == null
        ? ClauseIndex.NONE
        : narrow(byCondition.select(state), candidates);
  }

  private int[] narrow(int[] possible, BitSet candidates) {
    if (filedTwice.isEmpty()) {
      return possible;
    }
    BitSet excluded = filedTwice.get(0, filedTwice.length());
    Arrays.stream(possible).forEach(excluded::clear);
    candidates.andNot(excluded);
    return Arrays.stream(possible).filter(rank -> !filedTwice.get(rank)).toArray();
  }

  private static void addAll(int @Nullable [] ranks, BitSet candidates) {
    for (int i = 0; ranks != null && i < ranks.length; i++) {
      candidates.set(ranks[i]);
    }
  }
}
