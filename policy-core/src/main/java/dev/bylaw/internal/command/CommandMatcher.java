package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.ProgramName;
import dev.bylaw.internal.shell.Programs;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Trait;
import dev.bylaw.internal.shell.Usage;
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

    public Match or(Match other) {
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

  private final String text;
  private final List<String> written;
  private final Set<String> programs;
  private final List<List<String>> words = new ArrayList<>();
  private final RuleWords ruleWords = new RuleWords(words);
  private final List<Flag> flags = new ArrayList<>();

  private CommandMatcher(List<List<String>> tokens) {
    text = tokens.stream().map(it -> String.join("|", it)).collect(Collectors.joining(" "));
    written = tokens.get(0);
    programs = written.stream().map(ProgramName::of).collect(Collectors.toUnmodifiableSet());
    for (List<String> spellings : tokens.subList(1, tokens.size())) {
      if (Flag.isFlag(spellings.get(0))) {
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
          spellings.stream().map(Flag::isFlag).distinct().count() == 1,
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
    GivenFlags given = new GivenFlags(step);
    Match match = ruleWords.among(step, given.end());
    for (int i = 0; i < flags.size() && match != Match.NO; i++) {
      match = match.and(flags.get(i).among(given));
    }
    return match;
  }

  /** Matches for an allow rule. Variables and {@link SideEffects} are the caller's to check. */
  public boolean grants(SimpleCommand step) {
    String program = step.program();
    List<Word> given = step.words();
    if (program == null
        || !(written.contains(given.get(0).text())
            || (written.contains(program) && step.isSystemProgram()))) {
      return false;
    }
    if (!ruleWords.start(step, this::isFlagBefore)) {
      return false;
    }
    GivenFlags has = flags.isEmpty() ? null : new GivenFlags(step);
    return has == null
        || flags.stream().allMatch(flag -> flag.spellings().stream().anyMatch(has::has));
  }

  /** Whether this writes an option of the step. The {@code -c} of {@code git log} is not git's. */
  public boolean names(Option option, SimpleCommand step) {
    Usage usage = step.usage();
    long before = usage.subcommands().stream().filter(it -> it.at() < option.at()).count();
    boolean anywhere =
        before == usage.subcommands().size() || step.entry().is(Trait.SHARES_OPTIONS);
    String given = step.words().get(option.at()).text();
    return flags.stream()
        .filter(flag -> anywhere || flag.wordsBefore() <= before)
        .flatMap(flag -> flag.spellings().stream())
        .anyMatch(spelling -> option.isNamed(spelling) || spelling.equals(given));
  }

  /** Only a flag that the rule itself writes before a word may precede it: {@code python -m x}. */
  private boolean isFlagBefore(int word, Word argument) {
    return flags.stream().anyMatch(flag -> flag.wordsBefore() <= word && flag.isWhole(argument));
  }

  /** As the rule spells it, with single blanks. */
  public String text() {
    return text;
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

  /**
   * Names the program if, as far as this grants it, it can run other programs.
   *
   * @param confined whether the grant has {@code paths}, under which code must be harmless
   */
  public @Nullable String launcher(Programs table, boolean confined) {
    return written.stream()
        .map(ProgramName::of)
        .filter(name -> {
          Program program = table.named(name);
          return program != null
              && !(confined && program.showsAllItRuns())
              && ruleWords.leaveOpen(program, 0);
        })
        .findFirst()
        .orElse(null);
  }
}
