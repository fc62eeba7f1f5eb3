package dev.bylaw.spring.internal.report;

import static dev.bylaw.model.Wording.quote;

import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.model.Wording;
import dev.bylaw.spring.method.GuardedMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds statements against the application's named actions. */
final class ActionChecks {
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
