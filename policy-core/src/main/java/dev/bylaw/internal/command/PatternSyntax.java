package dev.bylaw.internal.command;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A valid regex as a list of tokens, which is empty if it has syntax that is not known here. */
public record PatternSyntax(List<String> tokens) {
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "\\\\(?:[pPxNb]\\{[^}]*+}|c?.)",
              "\\[\\^?+]?+(?:\\\\.|[^\\[\\]\\\\])*+]",
              "\\(\\?(?:[a-zA-Z-]*+[:)]|<\\w++>|<?[=!>])",
              "(?:\\.[*+]|[*+?]|\\{[\\d,]++})[?+]?",
              "."),
          Pattern.DOTALL);

  /** Quoted text, a nested class, and comments. */
  private static final Pattern UNKNOWN = Pattern.compile("\\\\Q|\\[.*\\\\Q.*|\\[|\\(\\?.*x.*[:)]");

  private static final Pattern LITERAL = Pattern.compile("[\\w /-]|\\\\[./]");
  private static final Pattern OPTIONAL = Pattern.compile("[*?].?|\\{0.*");
  private static final Pattern MULTILINE = Pattern.compile("\\(\\?.*m.*[:)]");
  private static final Pattern OPERATOR = Pattern.compile(" (?:&&|\\\\\\|\\\\\\||\\\\\\||>>?) ");

  public static PatternSyntax of(String regex) {
    List<String> tokens = TOKEN.matcher(regex).results().map(MatchResult::group).toList();
    return new PatternSyntax(
        tokens.stream().anyMatch(UNKNOWN.asMatchPredicate()) ? List.of() : tokens);
  }

  /** Whether text follows a {@code $}, as in {@code rm $HOME}, or precedes a {@code ^}. */
  public boolean hasMisplacedAnchor() {
    boolean multiline = tokens.stream().anyMatch(MULTILINE.asMatchPredicate());
    for (int i = 0; i < tokens.size(); i++) {
      int next = at(i + 1).equals("(") ? i + 2 : i + 1;
      if ((at(i).equals("$") && isRequired(next) && isRequiredGroup(i + 1))
          || (at(i).equals("^") && isRequired(i - 1) && !multiline)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it spells an operator that stands between two commands, or before a file. */
  public boolean hasShellOperator() {
    List<String> withoutClasses = tokens.stream().map(it -> it.startsWith("[") ? "." : it).toList();
    return OPERATOR.matcher(String.join("", withoutClasses)).find() && !tokens.contains("(?!");
  }

  private boolean isRequired(int index) {
    return LITERAL.matcher(at(index)).matches() && !OPTIONAL.matcher(at(index + 1)).matches();
  }

  private boolean isRequiredGroup(int index) {
    int end = tokens.subList(index, tokens.size()).indexOf(")");
    return !at(index).equals("(") || !OPTIONAL.matcher(at(index + end + 1)).matches();
  }

  private String at(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : "";
  }
}
