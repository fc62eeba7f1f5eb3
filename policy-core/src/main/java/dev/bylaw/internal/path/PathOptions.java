package dev.bylaw.internal.path;

import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import org.springframework.web.util.pattern.PatternParseException;

/** How a pattern is matched: the {@code options} of a {@code path} action or condition. */
public record PathOptions(boolean caseSensitive, char separator, boolean decode) {
  public static final PathOptions DEFAULT = new PathOptions(true, '/', true);
  public static final List<String> KEYS =
      List.of("caseSensitive", "separator", "decodeAndParseSegments");

  public static PathOptions read(Node node, Problems problems) {
    Fields fields = new Fields(node, "a path's options", KEYS, problems);
    return new PathOptions(
        fields.optional("caseSensitive", Node::bool, true),
        fields.optional("separator", PathOptions::separator, '/'),
        fields.optional("decodeAndParseSegments", Node::bool, true));
  }

  private static char separator(Node node) {
    if (!node.text().equals("/") && !node.text().equals(".")) {
      throw node.error("the separator is '/' or '.', not " + Messages.quote(node.text()));
    }
    return node.text().charAt(0);
  }

  /** Empty for the defaults. */
  public String describe() {
    return (caseSensitive ? "" : " in any letter case")
        + (separator == '/' ? "" : " parted by " + separator)
        + (decode ? "" : " as sent");
  }

  public PathOptions ignoringCase() {
    return new PathOptions(false, separator, decode);
  }

  PathContainer split(String value, boolean decoding) {
    return PathContainer.parsePath(value, PathContainer.Options.create(separator, decoding));
  }

  /** Parses a pattern, or throws IllegalArgumentException with a message for its author. */
  PathPattern parse(String pattern, String written) {
    PathPatternParser parser = new PathPatternParser();
    parser.setCaseSensitive(caseSensitive);
    parser.setPathOptions(PathContainer.Options.create(separator, decode));
    try {
      return parser.parse(pattern);
    } catch (PatternParseException | PatternSyntaxException e) {
      String why = Messages.shorten(String.valueOf(e.getMessage()));
      throw new IllegalArgumentException(
          "the pattern " + Messages.quote(written) + " is not valid: " + why, e);
    }
  }
}
