package dev.bylaw.internal.path;

import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;

/**
 * A pattern that Spring's {@link PathPattern} matches. A hole becomes a variable whose regex spells
 * the value character by character, so that no value can be taken for pattern syntax.
 */
public final class SpringPattern {
  private static final String HOLE = "__hole";

  /** The steps that it costs to parse one character of a pattern. */
  static final int PARSING = 100;

  private final String written;
  private final Template template;
  private final PathOptions options;

  /** The pattern with every hole open to any text. */
  private final PathPattern open;

  private volatile @Nullable Foresight foresight;

  /** Throws IllegalArgumentException with a message for the author if the pattern is not valid. */
  public SpringPattern(String written, PathOptions options) {
    this.written = written;
    this.template = Template.parse(written);
    this.options = options;
    this.open = options.parse(template.fill(i -> hole(i, null, true)), written);
    // PathPattern accepts such a group, and then throws on every request.
    for (String variable : declarations()) {
      int colon = variable.indexOf(':');
      if (colon > 0
          && Pattern.compile(variable.substring(colon + 1)).matcher("").groupCount() > 0) {
        throw new IllegalArgumentException(
            "the regex of "
                + Messages.quote("{" + variable + "}")
                + " has a capturing group; write (?:...) instead");
      }
    }
  }

  /** Where a pattern ignores case, {@code bob} still must not be let into what is {@code BOB}'s. */
  private static String hole(int index, @Nullable String value, boolean mayIgnoreCase) {
    StringBuilder regex = new StringBuilder(value == null ? "[\\s\\S]*" : "");
    if (value != null) {
      value.chars().forEach(c -> regex.append("\\u").append(HexFormat.of().toHexDigits((char) c)));
    }
    return "{" + HOLE + index + ":" + (mayIgnoreCase ? "(?u:" : "(?-i:") + regex + ")}";
  }

  public PathOptions options() {
    return options;
  }

  public SpringPattern ignoringCase() {
    return new SpringPattern(written, options.ignoringCase());
  }

  /** The names in the pattern's holes. */
  public List<String> holes() {
    return template.names();
  }

  boolean captures(String variable) {
    return declarations().stream()
        .anyMatch(declared -> declared.replaceFirst("(?s)^\\*|:.*", "").equals(variable));
  }

  /** What stands between the braces of each variable. */
  private List<String> declarations() {
    return Segment.tokens(template.fill(i -> "")).stream()
        .filter(token -> token.startsWith("{"))
        .map(variable -> variable.substring(1, variable.length() - 1))
        .toList();
  }

  /** Whether a value is a path that could name something other than what it spells. */
  public boolean isAmbiguous(String value, boolean decode) {
    if (options.separator() != '/') {
      return false;
    }
    // The slashes after a URL's scheme are no empty segment.
    String path = "/" + value.replaceFirst("^(/|\\w+://)", "");
    return decode ? CanonicalPath.of(path) == null : CanonicalPath.isAmbiguous(path);
  }

  /**
   * Whether a value matches.
   *
   * @param holes the text of each hole; null stands for any text
   * @param holesMayIgnoreCase whether they follow the pattern's options, or are always exact
   */
  public boolean matches(
      String value, boolean decode, @Nullable String[] holes, boolean holesMayIgnoreCase) {
    try {
      return filled(holes, holesMayIgnoreCase).matches(options.split(value, decode));
    } catch (StackOverflowError e) {
      throw new IllegalStateException(
          "a regex in " + Messages.quote(written) + " ran out of stack", e);
    }
  }

  /** Pays for {@link #matches} in advance, where the pattern's author is not trusted. */
  public void foresee(String value, boolean decode, @Nullable String[] holes, Work work) {
    Foresight paid = foresight;
    if (paid == null || holes.length > 0) {
      // Spring parses a pattern with holes anew for each match, with six characters for each of
      // theirs.
      long length =
          written.length()
              + 6L * Arrays.stream(holes).mapToLong(hole -> hole == null ? 1 : hole.length()).sum();
      work.spend(holes.length == 0 ? 0 : PARSING * length);
      paid = new Foresight(template.fill(i -> hole(i, holes[i], true)), options);
      foresight = holes.length == 0 ? paid : null;
    }
    paid.pay(options.split(value, decode), work);
  }

  @Nullable String variable(String name, String encodedPath, @Nullable String[] holes) {
    PathContainer path = options.split(encodedPath, true);
    PathPattern.PathMatchInfo match = filled(holes, true).matchAndExtract(path);
    return match == null ? null : match.getUriVariables().get(name);
  }

  private PathPattern filled(@Nullable String[] holes, boolean mayIgnoreCase) {
    return holes.length == 0
        ? open
        : options.parse(template.fill(i -> hole(i, holes[i], mayIgnoreCase)), written);
  }
}
