package dev.bylaw.reference;

import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.reference.CommandLine.Part;
import dev.bylaw.reference.ToolModel.Entry;
import dev.bylaw.reference.ToolModel.Level;
import dev.bylaw.reference.ToolModel.Policy;
import dev.bylaw.reference.ToolModel.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides one tool call by trying every rule, in the steps in which the language describes it. */
final class ToolTrial {
  private record Ranked(Level level, ToolRule rule) {}

  private final ToolCall call;
  private final Facts facts;
  private final List<Policy> policies;
  private final @Nullable RiskLevel risk;
  private final boolean isText;
  private final boolean hasNoCommand;
  private final List<Object> commands;

  /** Those of the commands that are text, or argument vectors for a shell. */
  private final List<CommandLine> lines;

  private final List<Ranked> matchedAllows = new ArrayList<>();
  private final List<String> applied = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /** For each outcome that something called for, what did so first. */
  private final Map<Outcome, Optional<String>> results = new EnumMap<>(Outcome.class);

  ToolTrial(ToolModel model, Facts given) {
    call = (ToolCall) given.call();
    policies =
        model.policies().stream()
            .filter(policy -> policy.appliesTo(call))
            .sorted(Comparator.comparing(Policy::level))
            .toList();
    List<Entry> entries =
        model.catalog().stream().filter(entry -> ToolRule.covers(entry.name(), call)).toList();
    risk =
        Stream.concat(Stream.of(call.riskLevel()), entries.stream().map(Entry::riskLevel))
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    String syntax = first(entries, Entry::syntax).orElse("shell");
    isText = syntax.equals("text");
    hasNoCommand = syntax.equals("none") && call.command() == null;
    Stream<String> arguments =
        first(entries, Entry::argument)
            .map(Stream::of)
            .orElse(Stream.of("command", "cmd", "script"));
    commands =
        call.command() != null
            ? List.of(call.command())
            : arguments
                .<Object>map(call.arguments()::get)
                .filter(it -> it != null && !hasNoCommand)
                .toList();
    lines =
        commands.stream().map(command -> read(model, command)).filter(Objects::nonNull).toList();
    facts = given.with("riskLevel", risk).with("agentId", call.agentId());
  }

  private static Optional<String> first(
      List<Entry> entries, Function<Entry, @Nullable String> key) {
    return entries.stream().map(key).filter(Objects::nonNull).findFirst();
  }

  private @Nullable CommandLine read(ToolModel model, Object command) {
    if (!isText) {
      return model.lines().get(command);
    }
    return command instanceof String text
        ? new CommandLine(text, List.of(new Part(List.of(text), false)))
        : null;
  }

  private Stream<Part> parts() {
    return lines.stream().flatMap(line -> line.parts().stream());
  }

  private boolean isReadable() {
    return !lines.isEmpty()
        && lines.size() == commands.size()
        && lines.stream().noneMatch(line -> line.parts().isEmpty());
  }

  Answer decide() {
    if (policies.isEmpty()
        || List.of(call.agentId(), call.toolName(), call.sender().senderId()).contains("")) {
      return new Answer(Outcome.DENY, null);
    }
    List<Ranked> rules = rulesInOrder();
    if (passesRules(rules) && passesViolations()) {
      if (isUnreadable(rules)) {
        note(Outcome.REQUIRE_APPROVAL, null);
      }
      noteGrantOrDefault();
    }
    Outcome strictest = results.keySet().stream().max(Comparator.naturalOrder()).orElseThrow();
    return new Answer(strictest, results.get(strictest).orElse(null), warnings, applied);
  }

  private List<Ranked> rulesInOrder() {
    return policies.stream()
        .flatMap(policy -> policy.rules().stream().map(rule -> new Ranked(policy.level(), rule)))
        .filter(ranked -> !isOverridden(ranked.level, ranked.rule.id()))
        .filter(ranked -> !isText || ranked.rule.commands().isEmpty())
        .sorted(Comparator.comparing(Ranked::level).thenComparingInt(it -> -it.rule.priority()))
        .toList();
  }

  private boolean passesRules(List<Ranked> rules) {
    for (Ranked ranked : rules) {
      ToolRule rule = ranked.rule;
      if (isLiftedByGrant(ranked) || !rule.fits(call, risk) || !fitsCommand(rule)) {
        continue;
      }
      Truth truth = Condition.testIfAny(rule.condition(), facts);
      if (truth == Truth.FALSE || (truth == Truth.UNDECIDED && rule.is("allow"))) {
        continue;
      }
      applied.add(rule.id());
      if (truth == Truth.EXHAUSTED) {
        note(Outcome.RATE_LIMITED, rule.id());
      }
      switch (rule.action()) {
        case "allow" -> matchedAllows.add(ranked);
        case "warn" -> warnings.add(rule.reason());
        default -> note(outcome(rule.action()), rule.id());
      }
      if (rule.is("deny")) {
        return false;
      }
    }
    return true;
  }

  private boolean fitsCommand(ToolRule rule) {
    if (!rule.looksAtCommands()) {
      return true;
    }

    return rule.is("allow")
        ? parts().anyMatch(rule::grants) || needsNoGrant()
        : lines.stream().anyMatch(line -> rule.finds(line, isText));
  }

  private boolean needsNoGrant() {
    return !lines.isEmpty()
        && lines.stream().noneMatch(line -> line.parts().isEmpty())
        && parts().allMatch(Part::needsNoGrant);
  }

  private boolean passesViolations() {
    for (Policy policy : policies) {
      for (Violation violation : policy.violations()) {
        if (isOverridden(policy.level(), violation.id())
            || violation.condition().test(facts) == Truth.FALSE) {
          continue;
        }
        if (violation.critical()) {
          note(Outcome.DENY, violation.id());
          return false;
        }
        warnings.add(violation.message());
      }
    }
    return true;
  }

  private boolean isOverridden(Level level, String id) {
    return policies.stream()
        .filter(policy -> policy.level().compareTo(level) < 0)
        .anyMatch(policy -> policy.overrides().contains(id) || policy.overrides().contains("*"));
  }

  private boolean isLiftedByGrant(Ranked ranked) {
    return ranked.rule.isDenyOnToolNameAlone()
        && Stream.of(Level.values())
            .filter(level -> level.compareTo(ranked.level) < 0)
            .map(level -> allowsBetween(level, level).filter(it -> it.namesWithoutGlob(call)))
            .anyMatch(allows -> grantTheCall(allows.toList()));
  }

  private Stream<ToolRule> allowsBetween(Level first, Level last) {
    return matchedAllows.stream()
        .filter(it -> it.level.compareTo(first) >= 0 && it.level.compareTo(last) <= 0)
        .map(Ranked::rule);
  }

  private boolean grantTheCall(List<ToolRule> allows) {
    if (!allows.stream().allMatch(ToolRule::looksAtCommands)) {
      return true;
    }
    return !allows.isEmpty()
        && isReadable()
        && parts()
            .allMatch(
                part -> part.needsNoGrant() || allows.stream().anyMatch(it -> it.grants(part)));
  }

  private boolean isUnreadable(List<Ranked> rules) {
    Stream<ToolRule> onCommands =
        rules.stream().map(Ranked::rule).filter(ToolRule::looksAtCommands);
    if (commands.isEmpty()) {
      return !hasNoCommand && onCommands.anyMatch(rule -> rule.names(call));
    }
    return !isReadable() && onCommands.anyMatch(it -> it.isFor(call));
  }

  private void noteGrantOrDefault() {
    Optional<Policy> stating =
        policies.stream()
            .filter(policy -> !policy.statedDefault().equals("inherit"))
            .min(
                Comparator.comparing(Policy::level)
                    .thenComparing(it -> outcome(it.statedDefault()), Comparator.reverseOrder()));
    List<ToolRule> allows =
        allowsBetween(Level.AGENT, stating.map(Policy::level).orElse(Level.GLOBAL)).toList();
    if (grantTheCall(allows)) {
      note(Outcome.ALLOW, allows.get(0).id());
    } else if (stating.isPresent()) {
      Outcome outcome = outcome(stating.get().statedDefault());
      note(outcome, outcome == Outcome.ALLOW ? null : stating.get().id());
    } else {
      boolean global = policies.stream().anyMatch(policy -> policy.level() == Level.GLOBAL);
      note(global ? Outcome.ALLOW : Outcome.DENY, global ? null : firstOfBroadestLevel().id());
    }
  }

  private Policy firstOfBroadestLevel() {
    return Collections.max(policies, Comparator.comparing(Policy::level));
  }

  private void note(Outcome outcome, @Nullable String by) {
    results.putIfAbsent(outcome, Optional.ofNullable(by));
  }

  private static Outcome outcome(String word) {
    return Outcome.valueOf(word.toUpperCase(Locale.ROOT));
  }
}
