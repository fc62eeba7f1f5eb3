package dev.bylaw.internal.regex;

import dev.bylaw.reference.Dice;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Generates regexes from all of Java's syntax, each with a supply of texts likely to match it. */
final class RegexGenerator {
  record Sample(String regex, Supplier<String> text) {}

  /** A piece of syntax, then texts that it may match. */
  private static final List<List<String>> ATOMS =
      List.of(
          List.of(".", "a", "é", "😀"),
          List.of("\\.", "."),
          List.of("\\\\", "\\"),
          List.of("\\|", "|"),
          List.of("\\(", "("),
          List.of("\\)", ")"),
          List.of("\\[", "["),
          List.of("\\ ", " "),
          List.of("\\é", "é"),
          List.of("\\t", "\t"),
          List.of("\\n", "\n"),
          List.of("\\e", "\033"),
          List.of("\\cA", "\001"),
          List.of("\\c(", "h"),
          List.of("\\c|", "<"),
          List.of("\\0141", "a"),
          List.of("\\07", "\007"),
          List.of("\\x61", "a"),
          List.of("\\x{1F600}", "😀"),
          List.of("\\u0062", "b"),
          List.of("\\uD83D\\uDE00", "😀"),
          List.of("\\N{LATIN SMALL LETTER A}", "a"),
          List.of("\\d", "0", "5", "9"),
          List.of("\\w", "a", "_"),
          List.of("\\s", " ", "\t", "\n", "\r"),
          List.of("\\S", "x"),
          List.of("\\h", " "),
          List.of("\\R", "\r\n"),
          List.of("\\X", "é"),
          List.of("\\pL", "é"),
          List.of("\\p{Lower}", "q"),
          List.of("\\P{IsGreek}", "z"),
          List.of("[ab]", "a", "b"),
          List.of("[^ab]", "c"),
          List.of("[]ab]", "]", "a"),
          List.of("[^]ab]", "c"),
          List.of("[a\\]bc]", "]", "c"),
          List.of("[a[bc]de]", "b", "e"),
          List.of("[a[]b]cd]", "]", "d"),
          List.of("[a-z&&[^bc]de]", "a", "d"),
          List.of("[(|)]", "|"),
          List.of("[\\Q]ab\\E]", "]", "b"),
          List.of("[\\c]ab]", "a"),
          List.of("\\Qa.b\\E", "a.b"),
          List.of("\\Q(a|\\\\E", "(a|\\"),
          List.of("\\Q\\E", ""),
          List.of("\\1", "", "a", "ab"),
          List.of("\\k<name>", "", "a", "ab"),
          List.of("#ab\n", "", "#ab\n"),
          List.of("#(\n", ""),
          List.of(" ", " ", ""),
          List.of("{2}", ""));

  private static final List<String> LETTERS =
      List.of("a b c ab rm git A k K s ſ K i İ ı ß ẞ é É σ ς Σ 😀 𐐀 1 - ] } & , <".split(" ", -1));
  private static final List<String> EMPTY =
      List.of(
          "^ $ \\b \\B \\A \\z \\Z \\G (?i) (?iu) (?-i) (?x) (?U) (?iU) (?sm) (?d) ()"
              .split(" ", -1));

  private static final Pattern EVERYDAY =
      Pattern.compile("[.^$ ]|\\\\[.|sdwtnSbBAz]|\\[\\^?ab]|\\(\\?i\\)");

  private final Dice dice;

  /** One rare construct turns the analysis off, so half of the regexes do without any. */
  private boolean everyday;

  RegexGenerator(Dice dice) {
    this.dice = dice;
  }

  /** Some of the results do not compile. */
  Sample regex() {
    everyday = dice.oneIn(2);
    Sample body = alternatives(2);
    String flags = dice.oneIn(4) ? dice.pick("(?i)", "(?iu)", "(?x)", "(?m)", "^", "\\b") : "";
    Sample tail = dice.oneIn(20) ? new Sample("\\Qa|b", () -> "a|b") : new Sample("", () -> "");
    return new Sample(
        flags + body.regex + tail.regex,
        () ->
            dice.pick("", "", "", "x ", "ab", "x\n", "😀", "é")
                + body.text.get()
                + tail.text.get()
                + dice.pick("", "", " y", "\n", "b"));
  }

  private Sample alternatives(int depth) {
    List<Sample> choices = dice.list(1, dice.oneIn(3) ? 3 : 1, () -> sequence(depth));
    return new Sample(
        choices.stream().map(Sample::regex).collect(Collectors.joining("|")),
        () -> dice.pickFrom(choices).text.get());
  }

  private Sample sequence(int depth) {
    List<Sample> parts = dice.list(dice.oneIn(10) ? 0 : 1, 4, () -> repeated(atom(depth)));
    return new Sample(
        parts.stream().map(Sample::regex).collect(Collectors.joining()),
        () -> parts.stream().map(part -> part.text.get()).collect(Collectors.joining()));
  }

  private Sample repeated(Sample atom) {
    if (!dice.oneIn(4)) {
      return atom;
    }
    String quantifier = dice.pick("?", "*", "+", "{0}", "{1}", "{2}", "{0,2}", "{1,}", "{00,1}");
    return new Sample(
        atom.regex + quantifier + dice.pick("", "", "?", "+"),
        () -> {
          // A quantifier binds to a group or to the last character, so try both.
          String text = atom.text.get();
          int start =
              text.isEmpty() || dice.oneIn(2) ? 0 : text.offsetByCodePoints(text.length(), -1);
          return text.substring(0, start) + text.substring(start).repeat(dice.between(0, 2));
        });
  }

  private Sample atom(int depth) {
    int kind = dice.between(0, 9);
    if (kind < 2 && depth > 0) {
      return group(alternatives(depth - 1));
    }
    if (kind == 2) {
      String anchor = dice.pickFrom(EMPTY);
      return isWanted(anchor) ? new Sample(anchor, () -> "") : atom(depth);
    }
    if (kind < 6) {
      List<String> atom = dice.pickFrom(ATOMS);
      if (!isWanted(atom.get(0))) {
        return atom(depth);
      }
      return new Sample(atom.get(0), () -> dice.pickFrom(atom.subList(1, atom.size())));
    }
    String letters = dice.pickFrom(LETTERS);
    return new Sample(letters, () -> dice.oneIn(6) ? otherCase(letters) : letters);
  }

  private boolean isWanted(String syntax) {
    return !everyday || EVERYDAY.matcher(syntax).matches();
  }

  private Sample group(Sample inner) {
    if (dice.oneIn(4)) {
      String lookaround = dice.pick("(?=", "(?!", "(?<=", "(?<!");
      return new Sample(
          lookaround + inner.regex + ")", () -> dice.oneIn(2) ? "" : inner.text.get());
    }
    String opening =
        dice.pick("(", "(", "(?:", "(?>", "(?<name>", "(?i:", "(?iu:", "(?x:", "(?-i:");
    return new Sample(opening + inner.regex + ")", inner.text);
  }

  /** Includes the letters outside ASCII that fold into it. */
  private String otherCase(String text) {
    return dice.pick(
        text.toUpperCase(Locale.ROOT),
        text.toLowerCase(Locale.ROOT),
        text.replace('k', 'K').replace('s', 'ſ').replace('i', dice.pick('İ', 'ı')));
  }
}
