package dev.bylaw.internal.tool;

import dev.bylaw.ToolCall;
import dev.bylaw.internal.tool.Catalog.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a call gives as its command, not yet read. Where a tool could run it in several ways, each
 * is judged: a restriction needs to find one, and a grant must cover all.
 *
 * @param values the call's own command, or else those among its arguments
 * @param args the further arguments of a shell command, as a list or as text
 */
record GivenCommand(List<Object> values, @Nullable Object args, Syntax syntax) {
  /** Neither text nor a list, so every test of it is undecided. */
  private static final Object NO_SINGLE_TEXT = new Object();

  private static final String ARGS = "args";
  private static final String NO_STRING = "the command is not a string";
  private static final Pattern ONE_WORD = Pattern.compile("[\\w./:+@-]++");

  static GivenCommand of(ToolCall call, Catalog.Facts facts) {
    Object own = call.command();
    List<Object> values = own != null ? List.of(own) : among(call, facts.commandArguments());
    // A guard that states a command knows better than the catalog that there is one.
    Syntax syntax = own != null && facts.syntax() == Syntax.NONE ? Syntax.SHELL : facts.syntax();
    Object args = values.isEmpty() || syntax != Syntax.SHELL ? null : call.arguments().get(ARGS);
    boolean further =
        (args instanceof String text ? !text.isBlank() : items(args) != null)
            && !values.contains(args)
            && (own == null || !isComposed(own, call));
    return new GivenCommand(values, further ? args : null, syntax);
  }

  /** The names, as conditions spell them, that make up a call's command. */
  static Stream<String> sources(ToolCall call, Catalog.Facts facts) {
    Stream<String> arguments =
        call.command() == null ? facts.commandArguments().stream() : Stream.empty();
    return Stream.concat(arguments, Stream.of(ARGS)).map(name -> "arguments." + name);
  }

  private static List<Object> among(ToolCall call, List<String> names) {
    List<Object> values = List.of();
    for (int i = 0; i < names.size(); i++) {
      Object value = call.arguments().get(names.get(i));
      if (value != null) {
        values = new ArrayList<>(values);
        values.add(value);
      }
    }
    return values;
  }

  /** A whole line that a guard has put together holds its arguments already. */
  private static boolean isComposed(Object own, ToolCall call) {
    return !(own instanceof String text && ONE_WORD.matcher(text).matches())
        && call.arguments().values().stream().noneMatch(own::equals);
  }

  private static @Nullable Collection<?> items(@Nullable Object value) {
    if (value instanceof String) {
      // Testing text for an interface that it lacks costs a quarter of a simple decision.
      return null;
    }
    return value instanceof Object[] array
        ? Arrays.asList(array)
        : value instanceof List<?> list ? list : null;
  }

  /** The characters that it holds, counting a gap between two arguments. */
  long length() {
    long length = length(args);
    for (int i = 0; i < values.size(); i++) {
      length += length(values.get(i));
    }
    return length;
  }

  private static long length(@Nullable Object value) {
    Collection<?> items = items(value);
    if (items != null) {
      return items.stream()
          .mapToLong(it -> it instanceof String text ? text.length() + 1 : 1)
          .sum();
    }
    return value instanceof String text ? text.length() : 0;
  }

  /**
   * What a condition reads as {@code command}. No one text stands for a vector, or for two lines.
   */
  @Nullable Object forConditions() {
    if (values.isEmpty()) {
      return null;
    }
    boolean single = values.size() == 1 && items(values.get(0)) == null && length(args) == 0;
    return single ? values.get(0) : NO_SINGLE_TEXT;
  }

  Command read(Catalog catalog) {
    if (values.isEmpty()) {
      return Command.ofText(List.of(), "the command is absent");
    }
    List<String> lines = new ArrayList<>(1);
    boolean readable = true;
    for (Object value : values) {
      readable &= addLines(value, lines);
    }
    String problem = readable ? null : NO_STRING;
    boolean shell = syntax == Syntax.SHELL && !lines.isEmpty();
    return shell
        ? Command.ofShell(lines, problem, catalog.programs())
        : Command.ofText(lines, problem);
  }

  /** Adds the lines that a value may stand for, and tells whether all of it could be read. */
  private boolean addLines(Object value, List<String> lines) {
    Collection<?> further = items(args);
    if (value instanceof String line && further == null) {
      lines.add(line);
      if (args != null) {
        lines.add(line + " " + args);
      }
      return true;
    }
    Collection<?> first = value instanceof String ? List.of(value) : items(value);
    if (first == null || first.isEmpty() || syntax != Syntax.SHELL) {
      return false;
    }
    List<Object> vector = new ArrayList<>(first);
    vector.addAll(further == null ? List.of() : further);
    List<String> words =
        vector.stream().filter(GivenCommand::isScalar).map(String::valueOf).toList();
    if (!words.isEmpty()) {
      lines.add(quoted(words));
      // Some tools give the first item to a shell, whatever follows it.
      if (!ONE_WORD.matcher(words.get(0)).matches()) {
        lines.add(words.get(0) + " " + quoted(words.subList(1, words.size())));
      }
    }
    return words.size() == vector.size() && !(args instanceof String);
  }

  private static boolean isScalar(@Nullable Object item) {
    return item instanceof String || item instanceof Number || item instanceof Boolean;
  }

  private static String quoted(List<String> words) {
    return words.stream()
        .map(word -> "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
