package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows what a line puts in variables to where bash treats it as more than data.
 *
 * <p>Arithmetic evaluates a variable's value in turn, and runs the substitutions in its subscripts:
 * {@code x='a[$(reboot)]'; echo $((x))} reboots. So arithmetic is readable only over numbers, and
 * variables that the line sets to nothing else. Loops and functions reorder a line, so the check
 * waits for its end.
 */
final class Variables {

  /** Stands for all the positional parameters. */
  static final String POSITIONAL = "@";

  /** Stands for a variable whose name is computed. */
  static final String ANY = "";

  private record Value(String name, @Nullable Word word) {}

  private record Doubt(Word word, Runnable consequence) {}

  private static final String IN_PIPELINE = "[^;&()`#\\n\\\\<>\\]]";

  /** What follows the dollar in substitutions that are common in arithmetic, and print digits. */
  private static final Pattern COUNT =
      Pattern.compile(
          "\\((?:date \\+%s(?:%\\d?N)?|nproc|id -[ug]|seq[ \\d]++|wc -[lcw] *+< *+[\\w./-]++|"
              + "grep -c (?:\\w[\\w.-]*+|'\\w[\\w .:-]*+'|\"\\w[\\w .:-]*+\") [\\w./][\\w./-]*+|"
              + ("(?!" + IN_PIPELINE + "*\\|\\|)" + IN_PIPELINE + "*\\| *+wc -[lcw]")
              + ")\\)");

  /** Programs whose output is trusted, unless the line redefines them. */
  private static final Set<String> TRUSTED =
      Set.of("date", "grep", "id", "nproc", "seq", "wc", "pwd");

  private static final Pattern NUMBER =
      Pattern.compile("-?\\d*+|\\{\\d++\\.\\.\\d++(?:\\.\\.\\d++)?}|\\([ \\d]*+\\)");
  private static final Pattern NUMERIC_EXPANSION =
      Pattern.compile("\\$(?:[#?$!]|\\{#\\w++(?:\\[[@*]])?}|(?!\\([^()]*['\"])" + COUNT + ")");

  /** A substitution, a quote, or expansions that could join into a name. */
  private static final Pattern IRREGULAR =
      Pattern.compile(
          "[`'\\\\]|\\$\\((?!\\()|[\\w}]\\$|}\\w|\\$\\{(?!\\w++(?:\\[[\\w$ +-]++])?(?::-\\d++)?})");

  private static final Pattern OPERAND = Pattern.compile("(\\$\\{?)?(\\w++|(?<=[${])[@*])");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{?!?(\\w++|[@*])");
  private static final Pattern OPTION_INSIDE = Pattern.compile("[{,\\s\"'+=/-]-");
  private static final Pattern ASSIGNS = Pattern.compile("<<=|>>=|(?<![=!<>])=(?!=)|\\+\\+|--");

  /** A path or glob that is one word, and no option. The files that it may meet are not known. */
  private static final Pattern PATH = Pattern.compile("[\\w./*?][\\w./*?-]*+");

  /** A path with an extension, which no stream has. */
  private static final Pattern FILE_NAME = Pattern.compile(PATH + "(?<=\\.[a-z]{1,8})");

  private static final Pattern WHOLE_VALUE = Pattern.compile("\\$(?:\\w++|\\{\\w++})");
  private static final Pattern JOINS_VALUES = Pattern.compile("(?:" + WHOLE_VALUE + "|[\\w./*])++");

  /** No dash follows a variable, which may be empty. */
  private static final Pattern JOINS_PATHS =
      Pattern.compile("(?!-)(?:(?:" + WHOLE_VALUE + "|\\$\\(pwd\\))(?!-)|[\\w./*-])++");

  /** What bash itself fills with text from the line. */
  private static final Pattern SET_BY_BASH =
      Pattern.compile("_|BASH_\\w*+|REPLY|MAPFILE|OPTARG|FUNCNAME|(?:OLD)?PWD|DIRSTACK");

  private final Reading reading;
  private final @Nullable Variables outer;
  private final List<Value> values = new ArrayList<>(0);
  private final List<String> expressions = new ArrayList<>(0);
  private final List<Doubt> doubts = new ArrayList<>(0);
  private final List<Doubt> scripts = new ArrayList<>(0);
  private Set<String> functions = Set.of();
  private Set<String> holdingFlags = Set.of();

  private @Nullable Set<String> holdingText;
  private @Nullable Set<String> holdingOptions;
  private @Nullable Set<String> holdingOthers;
  private @Nullable Map<String, List<@Nullable Word>> byName;

  /** Behind a launcher, the outer variables are those of the shell that expands its arguments. */
  Variables(Reading reading, @Nullable Variables outer) {
    this.reading = reading;
    this.outer = outer;
  }

  /** Whether the parentheses of a substitution, at this place in the text, yield a number. */
  static boolean isCount(String text, int start, int end) {
    return COUNT.matcher(text).region(start, end).matches();
  }

  /** Notes a value that a variable may take; null stands for any text. */
  void holds(String name, @Nullable Word value) {
    values.add(new Value(name, value));
    if (value != null && value.literal() && value.text().contains(" -")) {
      holdingFlags = plus(holdingFlags, name);
    }
  }

  /** Adds a command for an assignment that belongs to no simple command. */
  void setBy(String source, String name) {
    reading.add(new SimpleCommand(source)).sets(name, false);
    holds(name, null);
  }

  void defineFunction(String name) {
    functions = plus(functions, name);
    holds(TRUSTED.contains(name) ? ANY : POSITIONAL, null);
  }

  boolean definesFunctions() {
    return !functions.isEmpty();
  }

  /** Every value that the line spells for a variable. */
  List<Word> assigned() {
    List<Word> words = new ArrayList<>();
    values.stream().map(Value::word).filter(Objects::nonNull).forEach(words::add);
    return words;
  }

  /** The values that the line gives one variable. Ask only once the line has been read. */
  List<@Nullable Word> valuesOf(String name) {
    if (byName == null) {
      byName = new HashMap<>();
      for (Value value : values) {
        byName.computeIfAbsent(value.name(), _ -> new ArrayList<>()).add(value.word());
      }
    }
    return byName.getOrDefault(name, List.of());
  }

  private static Set<String> plus(Set<String> names, String name) {
    Set<String> more = names.isEmpty() ? new HashSet<>() : names;
    more.add(name);
    return more;
  }

  /** Notes a word that bash evaluates as arithmetic after it has expanded it. */
  void evaluate(Word word) {
    if (word.literal()) {
      reading.expansionsIn(word.text());
    }
    evaluate(word.text());
  }

  void evaluate(String expression) {
    if (!expression.isEmpty()) {
      expressions.add(expression);
    }
  }

  /** Runs the consequence if the line itself can choose what the word expands to. */
  void ifSteered(Word word, Runnable consequence) {
    doubts.add(new Doubt(word, consequence));
    if (outer != null) {
      outer.ifSteered(word, consequence);
    }
  }

  /** Runs the consequence unless the word is a quoted variable that the line sets to files only. */
  void unlessFileName(Word word, Runnable consequence) {
    if (word.has(Word.SPLITS) || !WHOLE_VALUE.matcher(word.text()).matches()) {
      consequence.run();
    } else {
      scripts.add(new Doubt(word, consequence));
    }
  }

  /** After {@code x='a -f'}, the word {@code ./$x} holds a flag whatever its prefix. */
  Word withHiddenFlags(Word word) {
    boolean hides = word.has(Word.SPLITS) && refersTo(word, holdingFlags);
    return hides ? word.with(Word.VARIABLE, 0) : word;
  }

  boolean anyHoldsFlags() {
    return !holdingFlags.isEmpty();
  }

  void resolve() {
    if (!functions.isEmpty()) {
      for (SimpleCommand command : reading.commands()) {
        if (command.inert() && functions.contains(command.words().get(0).text())) {
          command.markInert(false);
        }
      }
    }
    if (!scripts.isEmpty()) {
      resolveScripts();
    }
    for (Doubt doubt : doubts) {
      if (isSteered(doubt.word())) {
        doubt.consequence().run();
      }
    }
    for (String expression : expressions) {
      resolve(expression, holdingText());
    }
  }

  /** Whether the line can choose what the word expands to. Ask only once it has been read. */
  private boolean isSteered(Word word) {
    // Split at other characters, or cut by an operator, a path may yield an option after all.
    if (!valuesOf("IFS").isEmpty() || !JOINS_VALUES.matcher(word.text()).matches()) {
      return isSteered(word, holdingText());
    }
    if (holdingOptions == null) {
      holdingOptions = notOnly(value -> isNumber(value) || matches(PATH, value));
    }
    return isSteered(word, holdingOptions);
  }

  /** Whether the word expands only to paths that the line or the system supplies. */
  boolean isSettled(Word word) {
    return JOINS_PATHS.matcher(word.text()).matches()
        && !word.has(Word.INPUT)
        && valuesOf("IFS").isEmpty()
        && valuesOf(ANY).isEmpty()
        && REFERENCE
            .matcher(word.text())
            .results()
            .map(reference -> reference.group(1))
            .allMatch(this::holdsOnlyPaths);
  }

  private boolean holdsOnlyPaths(String name) {
    holdingOthers = holdingOthers == null ? notOnly(value -> matches(PATH, value)) : holdingOthers;
    return !holdingOthers.contains(name)
        && !name.equals("_")
        && (name.equals("HOME") || name.equals("PWD") || !valuesOf(name).isEmpty());
  }

  private Set<String> holdingText() {
    holdingText = holdingText == null ? notOnly(Variables::isNumber) : holdingText;
    return holdingText;
  }

  private void resolveScripts() {
    Set<String> set = notOnly(word -> false);
    Set<String> notFiles = notOnly(word -> matches(FILE_NAME, word));
    for (Doubt script : scripts) {
      if (!refersTo(script.word(), set) || isSteered(script.word(), notFiles)) {
        script.consequence().run();
      }
    }
  }

  /** The variables that the line may set to anything but such a value. */
  private Set<String> notOnly(Predicate<Word> such) {
    Set<String> names = new HashSet<>();
    for (Value value : values) {
      if (value.word() == null || !such.test(value.word())) {
        names.add(value.name());
      }
    }
    return names;
  }

  private static boolean isNumber(Word word) {
    return word.has(Word.NUMBER) || matches(NUMBER, word);
  }

  private static boolean matches(Pattern pattern, Word word) {
    return !word.replaced() && pattern.matcher(word.text()).matches();
  }

  private static boolean isSteered(Word word, Set<String> holdingText) {
    String text = word.text();
    if (word.has(Word.NUMBER)) {
      return word.has(Word.SUBSTITUTION) && holdingText.contains(ANY);
    }
    boolean trusted = text.equals("$(pwd)") || text.equals("`pwd`");
    return word.has(Word.INPUT)
        || (word.has(Word.SUBSTITUTION) && !trusted)
        || (word.has(Word.VARIABLE | Word.BRACES) && suppliesOption(text))
        || holdingText.contains(ANY)
        || refersTo(word, holdingText);
  }

  /** Whether braces or a default value, as in <code>${x:--v}</code>, spell an option. */
  private static boolean suppliesOption(String text) {
    int brace = text.indexOf('{');
    return brace >= 0 && (text.startsWith("-") || OPTION_INSIDE.matcher(text).find(brace));
  }

  private static boolean refersTo(Word word, Set<String> names) {
    Matcher reference = REFERENCE.matcher(word.text());
    while (reference.find()) {
      String name = reference.group(1);
      if (names.contains(Cursor.isName(name) ? name : POSITIONAL)
          || name.equals("_")
          || name.equals("BASH_REMATCH")) {
        return true;
      }
    }
    return false;
  }

  private void resolve(String expression, Set<String> holdingText) {
    String plain = NUMERIC_EXPANSION.matcher(expression).replaceAll("0").replace("\"", "");
    boolean readable = !IRREGULAR.matcher(plain).find() && !holdingText.contains(ANY);
    SimpleCommand assignments = new SimpleCommand(expression);
    for (String clause : plain.split(";", -1)) {
      int assignedBefore = lastAssignment(clause);
      for (Matcher operand = OPERAND.matcher(clause); operand.find(); ) {
        String name = operand.group(2);
        boolean expanded = operand.group(1) != null;
        if (Cursor.isName(name)) {
          readable &= !holdingText.contains(name) && !SET_BY_BASH.matcher(name).matches();
          if (!expanded && operand.start() < assignedBefore) {
            assignments.sets(name, false);
          }
        } else if (expanded) {
          readable &= !holdingText.contains(POSITIONAL);
        }
      }
    }
    if (!readable) {
      reading.opaque(expression, "is text that bash evaluates, which can run commands");
    } else if (!assignments.variables().isEmpty()) {
      reading.add(assignments);
    }
  }

  /** Any name before the index that this returns may be assigned. */
  private static int lastAssignment(String clause) {
    int last = 0;
    for (Matcher operator = ASSIGNS.matcher(clause); operator.find(); ) {
      if (!operator.group().endsWith("=")) {
        return clause.length();
      }
      last = operator.start();
    }
    return last;
  }
}
