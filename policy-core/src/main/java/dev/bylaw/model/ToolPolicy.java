package dev.bylaw.model;

import dev.bylaw.internal.support.Glob;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A policy of tool rules. It is global when it names neither agents nor channels.
 *
 * @param defaultAction as stated or implied; {@code INHERIT} when there is none
 * @param limits each as the rule that it is once it is exceeded
 * @param asksOthers whether a rule or a limit may ask for the approval of others than the sender
 * @param asksCaller whether one may ask the sender
 * @param keepsConversations whether it has a limit, reads {@code history} or remembers an answer
 */
public record ToolPolicy(
    String id,
    String version,
    Set<String> agents,
    Set<String> channels,
    Default defaultAction,
    Set<String> overrides,
    List<Rule> rules,
    List<Violation> violations,
    List<Rule> limits,
    boolean asksOthers,
    boolean asksCaller,
    boolean keepsConversations,
    Position position) {

  /** Everything that has a {@code match}. */
  public List<Rule> rulesAndLimits() {
    return Stream.concat(rules.stream(), limits.stream()).toList();
  }

  /** What a call gets that no rule grants, from the weakest statement to the strictest. */
  public enum Default {
    INHERIT,
    ALLOW,
    REQUIRE_APPROVAL,
    DENY
  }

  /** What a matching rule does. */
  public enum RuleAction {
    ALLOW,
    DENY,
    REQUIRE_APPROVAL,
    WARN
  }

  /** Whether a violation warns or denies. */
  public enum Severity {
    WARNING,
    CRITICAL
  }

  /**
   * One rule.
   *
   * @param message what the model is told if the rule stops its call
   * @param toolNames lower-case globs; empty when the rule is for every tool
   * @param senderIds empty when the rule is for every sender
   * @param readsCommand whether it expects its tools to have a command
   * @param match the whole {@code match}, in YAML's flow style
   */
  public record Rule(
      String id,
      RuleAction action,
      String reason,
      @Nullable String message,
      int priority,
      List<String> toolNames,
      Set<String> senderIds,
      boolean readsCommand,
      boolean hasExamples,
      String match,
      @Nullable ConditionSummary condition,
      Position position) {

    /** Whether {@code toolName} names the tool. A bare {@code *} covers it, but names none. */
    public boolean names(String toolName) {
      String folded = toolName.toLowerCase(Locale.ROOT);
      return toolNames.stream().anyMatch(glob -> !glob.equals("*") && Glob.matches(glob, folded));
    }
  }

  /** One violation. */
  public record Violation(
      String id,
      Severity severity,
      String message,
      ConditionSummary condition,
      Position position) {}
}
