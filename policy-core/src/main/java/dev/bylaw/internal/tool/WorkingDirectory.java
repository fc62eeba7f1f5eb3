package dev.bylaw.internal.tool;

import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folder against which a tool resolves relative paths. */
final class WorkingDirectory {
  private static final Pattern ARGUMENT =
      Pattern.compile("(?i)cwd|(?:work(?:ing)?[_-]?)?dir(?:ectory)?|dir[_-]?path");
  private static final Pattern PLAIN = Pattern.compile("[^~$%:\\\\\\x00]{0,1024}");

  private WorkingDirectory() {}

  static String read(Node node) {
    if (!node.word().startsWith("/") || node.text().contains("*")) {
      throw node.error(
          "a working directory is one absolute path, such as /srv/workspace, but this is "
              + Messages.quote(node.writtenText()));
    }
    return node.text();
  }

  /**
   * Every folder in which a call may start, or none if that is not known. An argument such as
   * {@code cwd} adds one, since the tool may heed it or not.
   */
  static List<String> of(
      @Nullable String stated, Map<String, ? extends @Nullable Object> arguments) {
    if (stated == null) {
      return List.of();
    }
    List<String> folders = new ArrayList<>(List.of(stated));
    for (Map.Entry<String, ? extends @Nullable Object> argument : arguments.entrySet()) {
      if (argument.getValue() != null && ARGUMENT.matcher(argument.getKey()).matches()) {
        if (!(argument.getValue() instanceof String path)
            || !PLAIN.matcher(path).matches()
            || folders.size() > 2) {
          return List.of();
        }
        folders.add(path.startsWith("/") ? path : stated + "/" + path);
      }
    }
    return List.copyOf(folders);
  }
}
