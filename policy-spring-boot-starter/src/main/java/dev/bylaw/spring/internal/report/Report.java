package dev.bylaw.spring.internal.report;

import static dev.bylaw.model.Wording.quote;

import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyEngine;
import dev.bylaw.analysis.NamePatterns;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.Wording;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.inventory.Inventory.Tools;
import dev.bylaw.spring.method.GuardedMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is amiss between the policies and the application, as one message of bounded length. */
public final class Report {
  private static final int MAX_LINES = 10;

  private final StringBuilder text = new StringBuilder();
  private final boolean hasFaults;

  /** Takes no analysis for an engine that has none, and then cannot tell what nobody can reach. */
  public Report(PolicyEngine engine, @Nullable PolicyAnalysis analysis, Inventory inventory) {
    PolicySet policies = engine.policies();
    EndpointChecks endpoints = new EndpointChecks(policies, inventory.endpoints());
    text.append("Policies ").append(policies.version()).append(" are in force (statements: ");
    text.append(policies.policies().stream().mapToInt(each -> each.statements().size()).sum());
    text.append(", tool rules: ");
    text.append(policies.toolPolicies().stream().mapToInt(each -> each.rules().size()).sum());
    text.append(')');
    int headline = text.length();
    section("Warnings", policies.warnings());
    section("Patterns that match no endpoint", endpoints.unmatchedPatterns());
    section(
        "Endpoints that nobody can reach",
        analysis == null ? List.of() : endpoints.unreachable(analysis));
    section("Rules for tools that no bean declares", unknownTools(policies, inventory.tools()));
    section(
        "Tools that are always refused, as there is no tool policy",
        policies.toolPolicies().isEmpty() ? List.copyOf(inventory.tools().names()) : List.of());
    section("Actions that no method checks", misspeltActions(policies, inventory.methods()));
    section("Fields that do not exist", new FieldChecks(inventory.methods()).missing(policies));
    this.hasFaults = text.length() > headline;
    section("Endpoints open to anonymous callers", endpoints.openToAnonymous(engine));
  }

  /** Whether something is probably wrong. An endpoint that is open may well be meant to be. */
  public boolean hasFaults() {
    return hasFaults;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void section(String title, List<?> lines) {
    if (lines.isEmpty()) {
      return;
    }
    text.append("\n  ").append(title).append(':');
    lines.stream().limit(MAX_LINES).forEach(line -> text.append("\n    ").append(line));
    if (lines.size() > MAX_LINES) {
      text.append("\n    and ").append(lines.size() - MAX_LINES).append(" more");
    }
  }

  private static List<Problem> unknownTools(PolicySet policies, Tools tools) {
    if (!tools.complete()) {
      return List.of();
    }
    List<String> names = tools.names().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    List<Problem> problems = new ArrayList<>();
    for (ToolPolicy policy : policies.toolPolicies()) {
      for (ToolPolicy.Rule rule : policy.rulesAndLimits()) {
        for (String glob : rule.toolNames()) {
          if (!glob.equals("*")
              && names.stream().noneMatch(name -> NamePatterns.matches(glob, name))) {
            // Finding the closest name is costly, and only the first lines are shown.
            String hint =
                problems.size() < MAX_LINES ? Wording.didYouMean(glob, tools.names()) : "";
            String message = "rule " + quote(rule.id()) + " names " + quote(glob);
            problems.add(new Problem(rule.position(), message + hint));
          }
        }
      }
    }
    return List.copyOf(problems);
  }

  /** Code may check any name, so only one that is within a typo of an annotation's is listed. */
  private static List<Problem> misspeltActions(PolicySet policies, List<GuardedMethod> methods) {
    Set<String> checked = new TreeSet<>();
    methods.stream().flatMap(method -> Stream.ofNullable(method.action())).forEach(checked::add);
    Map<String, Optional<String>> meant = new HashMap<>();
    List<Problem> problems = new ArrayList<>();
    for (Policy policy : policies.policies()) {
      for (Statement statement : policy.statements()) {
        for (ActionPattern action : statement.actions()) {
          String name = action.pattern();
          if (action.kind() == ActionPattern.Kind.NAMED
              && !name.contains("*")
              && !checked.contains(name)) {
            meant
                .computeIfAbsent(
                    name, key -> checked.stream().filter(known -> isTypo(name, known)).findFirst())
                .map(known -> quote(action.toString()) + "; did you mean " + quote(known) + "?")
                .ifPresent(message -> problems.add(new Problem(statement.position(), message)));
          }
        }
      }
    }
    return problems;
  }

  /** Compares word by word, since a shared noun makes any two short verbs look alike. */
  private static boolean isTypo(String name, String known) {
    String[] words = name.split(":", -1);
    String[] knownWords = known.split(":", -1);
    return words.length == knownWords.length
        && IntStream.range(0, words.length)
            .allMatch(i -> Wording.closest(words[i], List.of(knownWords[i])) != null);
  }
}
