package dev.bylaw.internal.path;

import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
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

  private final String written;
  private final Template template;
  private final PathOptions options;

  /** The pattern with every hole open to any text. */
  private final PathPattern open;

  /** Throws IllegalArgumentException with a message for the author if the pattern is not valid. */
  public SpringPattern(String written, PathOptions options) {
    this.written = written;
    this.template = Template.parse(written);
    this.options = options;
    this.open = options.parse(template.fill(i -> hole(i, null)), written);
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

  private static String hole(int index, @Nullable String value) {
    StringBuilder regex = new StringBuilder(value == null ? "[\\s\\S]*" : "");
    if (value != null) {
      value.chars().forEach(c -> regex.append("\\u").append(HexFormat.of().toHexDigits((char) c)));
    }
    return "{" + HOLE + index + ":" + regex + "}";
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
    String pattern = template.fill(i -> "");
    List<String> declarations = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c == '\\' && depth > 0) {
        i++;
      } else if (c == '{' && depth++ == 0) {
        start = i + 1;
      } else if (c == '}' && --depth == 0) {
        declarations.add(pattern.substring(start, i));
      }
    }
    return declarations;
  }

  /** Whether a value matches, given the text of each hole; null stands for any text. */
  public boolean matches(String value, boolean decode, @Nullable String[] holes) {
    return filled(holes).matches(options.split(value, decode));
  }

  @Nullable String variable(String name, String encodedPath, @Nullable String[] holes) {
    PathContainer path = options.split(encodedPath, true);
    PathPattern.PathMatchInfo match = filled(holes).matchAndExtract(path);
    return match == null ? null : match.getUriVariables().get(name);
  }

  private PathPattern filled(@Nullable String[] holes) {
    return holes.length == 0 ? open : options.parse(template.fill(i -> hole(i, holes[i])), written);
  }
}
