package dev.bylaw.internal.tool;

import com.github.benmanes.caffeine.cache.Interner;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A rule's {@code toolName}, in lower case. With neither names nor globs, it covers every tool. */
record ToolNames(Set<String> exact, List<String> globs) {

  /**
   * Blanks, and a regex's syntax. {@code github.*} is a glob, but {@code mcp__.*} is not meant as
   * one.
   */
  private static final Pattern NO_NAME =
      Pattern.compile("[|()\\[\\]{}^$\\\\?+\\s\\p{Z}\\p{C}]|\\A!|(?:\\A|[_*-])\\.\\*");

  /** Many rules name the same tools, and one object for them stays in the processor's cache. */
  private static final Interner<ToolNames> SHARED = Interner.newWeakInterner();

  static ToolNames of(List<String> written) {
    return SHARED.intern(
        new ToolNames(
            new HashSet<>(written.stream().filter(name -> !name.contains("*")).toList()),
            written.stream().filter(name -> name.contains("*")).toList()));
  }

  static String read(Node node) {
    if (node.word().contains(",")) {
      throw node.error(Messages.quote(node.writtenText()) + " is one name; list several as [a, b]");
    }
    if (NO_NAME.matcher(node.text()).find()) {
      throw node.error(
          Messages.quote(node.writtenText())
              + " can match no tool: a name is no regex, and its only wildcard is *; list several as [a, b], and put commands under 'command'");
    }
    return fold(node.text());
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  boolean isEmpty() {
    return exact.isEmpty() && globs.isEmpty();
  }

  /** Whether this surely covers every tool that the other covers. */
  boolean coversAll(ToolNames other) {
    Stream<String> names = Stream.concat(other.exact.stream(), other.globs.stream());
    return other.isEmpty() ? covers("*") : names.allMatch(this::covers);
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
