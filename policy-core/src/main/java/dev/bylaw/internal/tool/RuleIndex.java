package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.regex.Prefilter;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.model.ToolPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of some rules can match a call. Each rule is filed under one thing that the call must
 * have: a program, a regex's literals, or a sender; and by what its condition requires. It may
 * offer too many, but never too few.
 */
final class RuleIndex {
  private static final Comparator<Ranked> BY_RANK = Comparator.comparingInt(Ranked::rank);

  /** The rules that have neither a command nor senders. */
  private final ClauseIndex plain;

  /** The others. The keys below stand for their places in this index's {@code all}. */
  private final ClauseIndex keyed;

  private final BitSet always = new BitSet();
  private final Map<String, int[]> bySender;
  private final Map<String, int[]> byProgram;
  private final @Nullable Prefilter byLiterals;

  /** The allow rules on commands, any of which covers a line that needs no grant. */
  private final BitSet grantingCommands = new BitSet();

  private final List<CheckedRule> onCommands = new ArrayList<>();

  RuleIndex(List<Ranked> rules) {
    Map<String, List<Integer>> senders = new HashMap<>();
    Map<String, List<Integer>> programs = new HashMap<>();
    Map<Integer, Regex> patterns = new HashMap<>();
    Predicate<Ranked> hasKey = it -> it.rule().command() != null || !it.rule().senders().isEmpty();
    plain = ClauseIndex.of(rules.stream().filter(hasKey.negate()).toList());
    keyed = ClauseIndex.of(rules.stream().filter(hasKey).toList());
    for (int place = 0; place < keyed.all().length; place++) {
      CheckedRule rule = keyed.all()[place].rule();
      CommandCriteria command = rule.command();
      if (command == null) {
        file(place, rule.senders(), senders);
        continue;
      }
      onCommands.add(rule);
      grantingCommands.set(place, rule.effect() == ToolPolicy.RuleAction.ALLOW);
      for (CommandMatcher matcher : command.matchers()) {
        file(place, matcher.programs(), programs);
      }
      if (command.matchers().isEmpty()) {
        Regex regex = command.regex();
        if (regex == null) {
          always.set(place);
        } else {
          patterns.put(place, regex);
        }
      }
    }
    bySender = Maps.mapValues(senders, RuleIndex::toArray);
    byProgram = Maps.mapValues(programs, RuleIndex::toArray);
    byLiterals = patterns.isEmpty() ? null : new Prefilter(patterns);
  }

  private static void file(int place, Set<String> keys, Map<String, List<Integer>> index) {
    keys.forEach(key -> index.computeIfAbsent(key, _ -> new ArrayList<>()).add(place));
  }

  private static int[] toArray(List<Integer> places) {
    return places.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The rules that have a {@code command} or {@code commandPattern}. */
  List<CheckedRule> onCommands() {
    return onCommands;
  }

  /** Every rule that might match. */
  Ranked[] select(DecisionState state, String sender, Command command) {
    Ranked[] found = plain.select(state);
    return keyed.all().length == 0
        ? found
        : Ranked.merge(found, among(state, placesFor(sender, command)));
  }

  private BitSet placesFor(String sender, Command command) {
    BitSet candidates = new BitSet();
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
    return candidates;
  }

  /** The rules at these places whose conditions may not be false. */
  private Ranked[] among(DecisionState state, BitSet places) {
    if (places.isEmpty()) {
      return Ranked.NONE;
    }
    Ranked[] possible = keyed.select(state);
    Ranked[] found = new Ranked[places.cardinality()];
    int size = 0;
    for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
      int at =
          keyed.index() == null
              ? place
              : Arrays.binarySearch(possible, keyed.all()[place], BY_RANK);
      if (at >= 0) {
        found[size++] = possible[at];
      }
    }
    return size == found.length ? found : Arrays.copyOf(found, size);
  }

  private static void addAll(int @Nullable [] places, BitSet candidates) {
    for (int i = 0; places != null && i < places.length; i++) {
      candidates.set(places[i]);
    }
  }
}
