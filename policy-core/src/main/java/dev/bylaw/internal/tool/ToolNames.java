package dev.bylaw.internal.tool;

import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A rule's {@code toolName}, in lower case. With neither names nor globs, it covers every tool. */
record ToolNames(Set<String> exact, List<String> globs) {

  static ToolNames of(List<String> written) {
    return new ToolNames(
        new HashSet<>(written.stream().filter(name -> !name.contains("*")).toList()),
        written.stream().filter(name -> name.contains("*")).toList());
  }

  static String read(Node node) {
    if (node.word().contains(",")) {
      throw node.error(Messages.quote(node.text()) + " is one name; list several as [a, b]");
    }
    return fold(node.text());
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  boolean isEmpty() {
    return exact.isEmpty() && globs.isEmpty();
  }

  boolean covers(String tool) {
    if (isEmpty() || exact.contains(tool)) {
      return true;
    }
    for (String glob : globs) {
      if (Glob.matches(glob, tool)) {
        return true;
      }
    }
    return false;
  }
}
