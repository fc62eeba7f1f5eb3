package dev.bylaw.internal.shell;

import java.util.List;
import java.util.Locale;

/**
 * The name under which restrictions know a program. On macOS and Windows {@code RM} runs {@code
 * rm}, on Windows so does {@code C:\bin\rm.exe}, and in zsh so does {@code =rm}.
 */
public final class ProgramName {
  private static final List<String> EXTENSIONS = List.of(".exe", ".cmd", ".bat", ".com");

  private ProgramName() {}

  /** The last part of the path, in lower case and without an extension that Windows supplies. */
  public static String of(String path) {
    if (isPlain(path)) {
      return path;
    }
    int folderEnd = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
    int start = Math.max(folderEnd, path.startsWith("=") ? 1 : 0);
    // By way of upper case, since a file system that ignores case takes a long s for an s.
    String name = path.substring(start).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    for (String extension : EXTENSIONS) {
      if (name.endsWith(extension) && name.length() > extension.length()) {
        return name.substring(0, name.length() - extension.length());
      }
    }
    return name;
  }

  private static boolean isPlain(String path) {
    for (int i = 0; i < path.length(); i++) {
      if (path.charAt(i) < 'a' || path.charAt(i) > 'z') {
        return false;
      }
    }
    return true;
  }
}
