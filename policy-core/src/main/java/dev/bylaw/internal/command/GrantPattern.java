package dev.bylaw.internal.command;

import static dev.bylaw.internal.command.KnownText.UNKNOWN;

import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An allow rule's {@code commandPattern}. It must hold from the first character to the end of a
 * word, for the words that the program gets, whatever an expansion yields.
 *
 * <p>What follows the first expansion counts as any text. The pattern holds for all such text if it
 * matches without looking that far, or if a {@code .*} takes it and nothing more is asked.
 */
public final class GrantPattern {
  private static final Pattern TAKES_ANY_TEXT = Pattern.compile("\\.[*+]\\??");

  /** With these, more text can undo a match: lookarounds, references, and what never gives back. */
  private static final Pattern MAY_UNDO =
      Pattern.compile("\\(\\?<?[=!>]|\\\\(?:[1-9kGRX]|b\\{.*)|(?:\\.?[*+?]|\\{.*})\\+");

  private final String source;
  private final Regex anchored;
  private final @Nullable Regex beforeUnknown;
  private final boolean spellsTilde;

  /** Takes the regex that was compiled from the source. */
  public GrantPattern(Regex regex, String source) {
    this.source = source;
    anchored = regex.rewritten("\\A(?:" + source + ")(?:(?!\\S)|(?<=\\s))");
    List<String> tokens = PatternSyntax.of(source).tokens();
    beforeUnknown =
        tokens.isEmpty() || tokens.stream().anyMatch(MAY_UNDO.asMatchPredicate())
            ? null
            : regex.rewritten(beforeUnknown(tokens));
    spellsTilde = source.contains("~");
  }

  /**
   * Spells the pattern for a text that ends in {@link KnownText#UNKNOWN}. A match must end at a gap
   * before that character, or else a wildcard must have taken it, which an empty group records.
   */
  private static String beforeUnknown(List<String> tokens) {
    StringBuilder regex = new StringBuilder("\\A(?:");
    StringBuilder ending = new StringBuilder(")(?:(?=\\s)|(?<=\\s)");
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (TAKES_ANY_TEXT.matcher(token).matches()) {
        regex.append("(?:%1$s%2$c(?<bylawRest%3$s>)|%1$s)".formatted(token, UNKNOWN, i));
        ending.append("|\\k<bylawRest").append(i).append('>');
      } else if (token.equalsIgnoreCase("\\b")) {
        regex.append("(?:(?<!%2$c)%1$s(?!%2$c))".formatted(token, UNKNOWN));
      } else {
        regex.append(token);
      }
    }
    return regex.append(ending).append(')').toString();
  }

  /** A regex that is found in the text of whatever this grants. */
  public String source() {
    return source;
  }

  public Regex regex() {
    return anchored;
  }

  /** Whether it spells a flag as a whole. */
  public boolean spells(String flag) {
    for (int at = source.indexOf(flag); at >= 0; at = source.indexOf(flag, at + 1)) {
      if (!isOfName(at - 1) && !isOfName(at + flag.length())) {
        return !source.contains("(?!");
      }
    }
    return false;
  }

  private boolean isOfName(int index) {
    boolean escape = index > 0 && index < source.length() && source.charAt(index - 1) == '\\';
    return index >= 0
        && index < source.length()
        && !escape
        && (Character.isLetterOrDigit(source.charAt(index)) || source.charAt(index) == '-');
  }

  public boolean isSameAs(@Nullable GrantPattern other) {
    return other != null && source.equals(other.source);
  }

  /** Whether it grants a command that is not shell, whichever way a dot treats line breaks. */
  public boolean grants(String text, Work work) {
    return anchored.newSearch(work).find(text)
        && (!Regex.hasLineBreak(text) || anchored.acrossLines().newSearch(work).find(text));
  }

  /** Starts to try the steps of one line, which share a budget. */
  public Trial newTrial(Work work) {
    return new Trial(work);
  }

  /** Tries steps one after another. */
  public final class Trial {
    private final Work work;
    private final Regex.Search search;
    private Regex.@Nullable Search openSearch;

    private Trial(Work work) {
      this.work = work;
      this.search = anchored.newSearch(work);
    }

    /** Throws {@link Work.Spent}. */
    public boolean grants(SimpleCommand step) {
      if (!search.find(step.text())) {
        return false;
      }
      KnownText known = KnownText.of(step, spellsTilde);
      String text = known.text();
      return switch (known.rest()) {
        case NOTHING -> text.equals(step.text()) || search.find(text);
        case ANY_TEXT -> holdsWhateverFollows(text);
        case ANY_WORDS_OR_NONE -> holdsWhateverFollows(text) && search.find(text.stripTrailing());
      };
    }

    private boolean holdsWhateverFollows(String text) {
      if (beforeUnknown == null) {
        return search.find(text) && !search.hitEnd();
      }
      if (openSearch == null) {
        openSearch = beforeUnknown.newSearch(work);
      }
      return openSearch.find(text + UNKNOWN);
    }
  }
}
