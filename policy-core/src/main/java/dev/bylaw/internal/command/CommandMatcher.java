package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.ProgramName;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A rule's {@code command}, such as {@code git push --force|-f}. It reads a step generously when it
 * restricts and strictly when it grants, so that doubt never favours the caller.
 */
public final class CommandMatcher {

  /** Whether a rule that restricts covers a step. */
  public enum Match {
    YES,
    NO,
    /** An expansion or an abbreviation could supply what the step lacks. */
    MAYBE;

    Match or(Match other) {
      return this == YES || other == NO ? this : other;
    }

    Match and(Match other) {
      return this == NO || other == YES ? this : other;
    }
  }

  private static final Pattern SHELL_SYNTAX = Pattern.compile("['\"`;&<>()\\\\]");

  /** A star after a slash is taken as written, so that a rule can name {@code /*}. */
  private static final Pattern WILDCARD = Pattern.compile("(?<!/)\\*");

  private static final Pattern REGEX_SYNTAX =
      Pattern.compile("\\A\\^|\\w\\$\\z|\\s\\.\\+(?!\\S)|\\s-++\\[");

  private static final Pattern LOOKALIKE =
      Pattern.compile("[\\p{Cf}\\p{Z}&&[^ ]]|[\\s|][\\p{Pd}&&[^-]]");

  private final List<String> written;
  private final Set<String> programs;
  private final List<List<String>> words = new ArrayList<>();
  private final List<Flag> flags = new ArrayList<>();

  private CommandMatcher(List<List<String>> tokens) {
    written = tokens.get(0);
    programs = written.stream().map(ProgramName::of).collect(Collectors.toUnmodifiableSet());
    for (List<String> spellings : tokens.subList(1, tokens.size())) {
      if (isFlag(spellings.get(0))) {
        flags.add(new Flag(spellings, words.size(), !programs.contains("find")));
      } else {
        words.add(spellings);
      }
    }
  }

  /**
   * Parses a program, then words and flags, with {@code |} between spellings.
   *
   * @throws IllegalArgumentException with a message for the policy's author
   */
  public static CommandMatcher parse(String spec) {
    require(!spec.isBlank(), "a command names a program, as in 'git push'");
    require(
        !SHELL_SYNTAX.matcher(spec).find(),
        "a command is one program with words and flags, without quotes or shell operators; list several commands, or use commandPattern");
    require(
        !WILDCARD.matcher(spec).find(),
        "a command has no wildcards, and further arguments match anyway; leave the * out, or use"
            + " commandPattern");
    require(
        !REGEX_SYNTAX.matcher(spec.strip()).find(),
        "a command is no regex; write its words as they are, or use commandPattern");
    require(
        !LOOKALIKE.matcher(spec).find(),
        "the command holds an invisible character or a typographic dash; type it again");
    List<List<String>> tokens = new ArrayList<>();
    for (String token : spec.strip().split("\\s+", -1)) {
      List<String> spellings = List.of(token.split("\\|", -1));
      require(
          !spellings.contains(""),
          "| separates spellings without blanks, as in '--force|-f'; list the commands of a pipe one by one");
      require(
          spellings.stream().map(CommandMatcher::isFlag).distinct().count() == 1,
          "'" + token + "' mixes a flag and a word; list two commands instead");
      tokens.add(spellings);
    }
    for (String program : tokens.get(0)) {
      require(
          program.matches("\\[|[^-=$*,?{}\\[#][^=$*,?{}\\[]*") && !program.endsWith("/"),
          "'" + program + "' is no program; a command starts with one, as in 'git push'");
    }
    return new CommandMatcher(tokens);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  private static boolean isFlag(String text) {
    return text.length() > 1 && text.charAt(0) == '-' && !text.equals("--");
  }

  /**
   * The {@linkplain SimpleCommand#name names} of the programs. A step with any other program never
   * matches.
   */
  public Set<String> programs() {
    return programs;
  }

  /** Matches for a rule that denies, asks or warns. */
  public Match restricts(SimpleCommand step) {
    String program = step.name();
    if (program == null || !programs.contains(program)) {
      return Match.NO;
    }
    List<Word> given = step.words();
    int flagsEnd = flagsEnd(given);
    Match match =
        hasWords(given, 0) ? Match.YES : hasWords(given, flagsEnd) ? Match.MAYBE : Match.NO;
    for (int i = 0; i < flags.size() && match != Match.NO; i++) {
      match = match.and(flags.get(i).among(given, flagsEnd));
    }
    return match;
  }

  private static int flagsEnd(List<Word> given) {
    int end = 1;
    while (end < given.size() && !given.get(end).text().equals("--")) {
      end++;
    }
    return end;
  }

  /**
   * Looks for the words in order. Before {@code guessEnd}, an expansion stands for any of them
   * until a plain argument that follows no flag, and is none of them, shows another subcommand.
   */
  private boolean hasWords(List<Word> given, int guessEnd) {
    int found = 0;
    boolean guessing = true;
    for (int i = 1; i < given.size() && found < words.size(); i++) {
      Word argument = given.get(i);
      if (isSpelled(words.get(found), argument)) {
        found++;
      } else if (argument.open()) {
        boolean guesses = guessing && i < guessEnd;
        while (guesses && found < words.size() && couldBe(words.get(found), argument)) {
          found++;
        }
      } else if (!isFlag(argument.text()) && !isFlag(given.get(i - 1).text())) {
        guessing = false;
      }
    }
    return found == words.size();
  }

  private static boolean isSpelled(List<String> spellings, Word argument) {
    return !(argument.replaced() && argument.open()) && spellings.contains(argument.text());
  }

  private static boolean couldBe(List<String> spellings, Word argument) {
    return spellings.stream().anyMatch(argument::couldBecome);
  }

  /** Matches for an allow rule. Variables and redirects are the caller's to check. */
  public boolean grants(SimpleCommand step) {
    String program = step.program();
    List<Word> given = step.words();
    if (program == null
        || !(written.contains(given.get(0).text())
            || (written.contains(program) && step.isSystemProgram()))) {
      return false;
    }
    return startsWithWords(given) && hasWholeFlags(given);
  }

  /**
   * Only the flags that the rule itself writes before a word may precede it: {@code python -m x}.
   */
  private boolean startsWithWords(List<Word> given) {
    int found = 0;
    for (int i = 1; i < given.size() && found < words.size(); i++) {
      if (isSpelled(words.get(found), given.get(i))) {
        found++;
      } else if (!isFlagBefore(found, given.get(i))) {
        return false;
      }
    }
    return found == words.size();
  }

  private boolean isFlagBefore(int word, Word argument) {
    return flags.stream().anyMatch(flag -> flag.wordsBefore() <= word && flag.isWhole(argument));
  }

  private boolean hasWholeFlags(List<Word> given) {
    for (Flag flag : flags) {
      if (given.subList(1, flagsEnd(given)).stream().noneMatch(flag::isWhole)) {
        return false;
      }
    }
    return true;
  }

  /** Whether this surely grants every step that the other grants. */
  public boolean grantsAllOf(CommandMatcher other) {
    if (!written.containsAll(other.written) || words.size() > other.words.size()) {
      return false;
    }
    for (int i = 0; i < words.size(); i++) {
      if (!words.get(i).containsAll(other.words.get(i))) {
        return false;
      }
    }
    return other.flags.containsAll(flags)
        && other.flags.stream()
            .allMatch(flag -> flag.wordsBefore() >= words.size() || flags.contains(flag));
  }

  /** Names the program if, as far as this grants it, it can run other programs. */
  public @Nullable String launcher() {
    List<String> firstWord = words.isEmpty() ? List.of() : words.get(0);
    return written.stream()
        .map(ProgramName::of)
        .filter(program -> ShellEscapes.canRunOthers(program, firstWord))
        .findFirst()
        .orElse(null);
  }
}
