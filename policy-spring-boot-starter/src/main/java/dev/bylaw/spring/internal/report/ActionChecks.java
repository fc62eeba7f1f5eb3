package dev.bylaw.spring.internal.report;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.VerifyContext;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.internal.method.GuardedMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds statements against the named actions of the application and of the starter. */
final class ActionChecks {
  private static final List<String> APPROVALS = List.of(Approvals.READ, Approvals.DECIDE);
  private static final List<String> CONSOLE =
      List.of("console:read", "console:decisions", "console:try", "console:access");

  private ActionChecks() {}

  /** Code may check any name, so only one that is within a typo of an annotation's is listed. */
  static List<Problem> misspelt(PolicySet policies, List<GuardedMethod> methods) {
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
                .map(
                    known -> Messages.quote(name) + "; did you mean " + Messages.quote(known) + "?")
                .ifPresent(message -> problems.add(new Problem(statement.position(), message)));
          }
        }
      }
    }
    return problems;
  }

  /**
   * Finds the statements that hand the starter's own actions to everybody without naming them. It
   * asks as a user without roles, in each tenant. Anonymous callers are refused regardless.
   */
  static List<Problem> openedByWildcards(PolicyEngine engine, boolean console) {
    PolicySet policies = engine.policies();
    List<String> actions =
        new ArrayList<>(policies.toolPolicies().isEmpty() ? List.of() : APPROVALS);
    actions.addAll(console ? CONSOLE : List.of());
    Set<String> tenants = new LinkedHashSet<>(List.of(PolicyPrincipal.DEFAULT_TENANT));
    policies.policies().stream()
        .flatMap(policy -> Stream.ofNullable(policy.tenantId()))
        .forEach(tenants::add);

    Map<Position, Set<String>> granted = new LinkedHashMap<>();
    for (String tenant : tenants) {
      PolicyPrincipal anybody = PolicyPrincipal.builder("(anybody)").tenantId(tenant).build();
      for (String action : actions) {
        Decision decision = engine.preview(anybody, new Action(action, null));
        VerifyContext by = decision.verifyContext();
        if (decision.permitted() && by != null && !names(by.statement(), action)) {
          granted.computeIfAbsent(by.statement().position(), key -> new TreeSet<>()).add(action);
        }
      }
    }
    return granted.entrySet().stream()
        .map(
            grant ->
                new Problem(
                    grant.getKey(),
                    String.join(", ", grant.getValue()) + "; list them under 'except'"))
        .toList();
  }

  private static boolean names(Statement statement, String action) {
    String family = action.substring(0, action.indexOf(':') + 1);
    return statement.actions().stream()
        .anyMatch(
            pattern ->
                pattern.kind() == ActionPattern.Kind.NAMED && pattern.pattern().startsWith(family));
  }

  /** Compares word by word, since a shared noun makes any two short verbs look alike. */
  private static boolean isTypo(String name, String known) {
    String[] words = name.split(":", -1);
    String[] knownWords = known.split(":", -1);
    return words.length == knownWords.length
        && IntStream.range(0, words.length)
            .allMatch(i -> Messages.closest(words[i], List.of(knownWords[i])) != null);
  }
}
