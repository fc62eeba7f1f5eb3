package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Options.Sorted;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the builtins that set variables, evaluate their arguments, or do nothing at all. */
record Builtins(Reading reading, SimpleCommand command) {

  private static final Options READ = Options.of("-a= -d= -e -E -i= -n= -N= -p= -r -s -t= -u=");
  private static final Options MAPFILE = Options.of("-d= -n= -O= -s= -t -u= -C= -c=");
  private static final Options PRINTF = Options.of("-v=");
  private static final Options WAIT = Options.of("-f -n -p=");
  private static final Options UNSET = Options.of("-f -n -v");
  private static final Options COMPGEN =
      Options.of("-a -b -c -d -e -f -g -j -k -s -u -v -o= -A= -G= -W= -F= -C= -X= -P= -S= -V=");

  /** The conversion with which printf assigns to the variable in its argument. */
  private static final Pattern STORES_COUNT = Pattern.compile("%[-+ #'*.\\dhjlLtz]*+n");

  /** A glob with a literal character that {@code -v} lacks. */
  private static final Pattern NEVER_V = Pattern.compile("[*?v-]*+[\\w./][\\w./*?-]*+");

  void read(String program, List<Word> arguments, boolean direct) {
    switch (program) {
      case "true", "false", ":" -> command.markInert(true);
      case "test", "[" -> test(arguments);
      case "declare", "typeset", "local", "export", "readonly" ->
          declare(program, arguments, direct);
      case "let" -> arguments.forEach(reading.variables()::evaluate);
      case "read" -> setOperands(sort(READ, "a", arguments));
      case "mapfile", "readarray" -> setOperands(callbacks(sort(MAPFILE, "", arguments)));
      case "compgen" -> callbacks(sort(COMPGEN, "V", arguments));
      case "printf" -> printf(arguments);
      case "wait" -> sort(WAIT, "p", arguments);
      case "unset" -> unset(UNSET.sort(arguments, 0));
      case "getopts" -> arguments.stream().skip(1).limit(1).forEach(name -> set(name, false, null));
      case "set" -> shellOptions(arguments);
      case "hash" -> rebinds(arguments, 'p');
      case "enable" -> rebinds(arguments, 'f');
      case "fc" -> reading.unreadable(command, "runs commands from the history");
      case "zargs", "zpty" -> reading.unreadable(command, "runs commands as only zsh does");
      default -> {}
    }
  }

  /** The operand of {@code -v} may have a subscript, which is evaluated. */
  private void test(List<Word> arguments) {
    command.markInert(true);
    for (int i = 0; i < arguments.size(); i++) {
      Word word = arguments.get(i);
      Word next = i + 1 < arguments.size() ? arguments.get(i + 1) : null;
      boolean subscripted = next != null && (!next.literal() || next.text().contains("["));
      if (word.is("-v") || word.has(Word.BRACES) || mayMatchOption(word)) {
        command.markInert(false);
      } else if (word.has(Word.SPLITS) || (subscripted && word.couldBecome("-v"))) {
        reading.variables().ifSteered(word, () -> command.markInert(false));
      }
      if (next != null && subscripted && word.is("-v")) {
        reading.variables().evaluate(next);
      }
    }
  }

  private static boolean mayMatchOption(Word word) {
    return word.has(Word.GLOB) && !NEVER_V.matcher(word.text()).matches();
  }

  private void declare(String program, List<Word> arguments, boolean direct) {
    StringBuilder letters = new StringBuilder();
    int index = 0;
    for (; index < arguments.size() && isAttribute(arguments.get(index)); index++) {
      letters.append(arguments.get(index).text());
    }
    String flags = letters.toString();
    boolean export = program.equals("export");
    if (program.equals("declare") && (flags.equals("-p") || flags.equalsIgnoreCase("-f"))) {
      return;
    }
    if (flags.contains("n") && !export) {
      setAny();
    }
    boolean exported = export || flags.contains("x");
    boolean integer = flags.contains("i");
    boolean array = flags.contains("a") || flags.contains("A");
    // Only where bash sees the builtin's bare name does it keep assignments from splitting.
    boolean keepsWhole = direct && command.words().get(0).isBare(program);
    for (Word word : arguments.subList(index, arguments.size())) {
      if (word.has(Word.SPLITS) && !(keepsWhole && word.has(Word.ASSIGNMENT))) {
        setAny();
      }
      declare(word, exported, integer, array);
    }
  }

  private static boolean isAttribute(Word word) {
    return word.literal() && (word.text().startsWith("-") || word.text().startsWith("+"));
  }

  private void declare(Word word, boolean exported, boolean integer, boolean array) {
    int equals = word.text().indexOf('=');
    Word value = equals < 0 ? new Word("") : word.from(equals + 1);
    set(word, exported, value);
    if (integer) {
      reading.variables().evaluate(word.text().substring(0, Cursor.nameLength(word.text())));
    }
    // A string in parentheses is expanded once more, as an array.
    if (!word.has(Word.ARRAY) && (value.text().startsWith("(") || (array && value.open()))) {
      reading.variables().evaluate(value);
    }
  }

  private void printf(List<Word> arguments) {
    Sorted sorted = PRINTF.sort(arguments, 0);
    setValuesOf("v", sorted);
    List<Word> operands = sorted.operands();
    if (!sorted.certain() && arguments.get(0).open()) {
      setAny();
    }
    if (operands.isEmpty()) {
      return;
    }
    Word format = operands.get(0);
    if (STORES_COUNT.matcher(format.text()).find()) {
      command.markOpaque();
    } else if (format.open() && (format.has(Word.SPLITS) || operands.size() > 1)) {
      reading.variables().ifSteered(format, command::markOpaque);
    }
  }

  private void unset(Sorted sorted) {
    if (!sorted.has("-f")) {
      sorted.operands().forEach(name -> set(name, false, new Word("")));
    }
  }

  /** Sorts arguments, among which the given option's value is a variable to set. */
  private Sorted sort(Options options, String setter, List<Word> arguments) {
    Sorted sorted = options.sort(arguments, 0);
    if (!sorted.certain()) {
      setAny();
    }
    setValuesOf(setter, sorted);
    return sorted;
  }

  private void setValuesOf(String setter, Sorted sorted) {
    for (Option option : sorted.options()) {
      if (option.isNamed("-" + setter) && option.value() != null) {
        set(option.value(), false, null);
      }
    }
  }

  private void setOperands(Sorted sorted) {
    sorted.operands().forEach(name -> set(name, false, null));
  }

  private Sorted callbacks(Sorted sorted) {
    for (Option option : sorted.options()) {
      Word value = option.value();
      if (value != null && option.isNamed("-C")) {
        reading.unreadable(command, "runs a callback with computed arguments");
        reading.unwrapper().evaluate(command, List.of(value));
      } else if (value != null && option.isNamed("-W")) {
        if (reading.unwrapper().isReadable(command, List.of(value))) {
          reading.expansionsIn(value.text());
        }
      }
    }
    return sorted;
  }

  /** With {@code -a} or {@code -k}, variables reach programs' environment unannounced. */
  private void shellOptions(List<Word> arguments) {
    for (Word word : arguments) {
      if (word.is("--")) {
        break;
      }
      boolean named = word.is("allexport") || word.is("keyword");
      if (word.open() || named || hasLetter(word, 'a') || hasLetter(word, 'k')) {
        command.markOpaque();
      }
    }
    reading.variables().holds(Variables.POSITIONAL, null);
  }

  private void rebinds(List<Word> arguments, char option) {
    if (arguments.stream().anyMatch(word -> hasLetter(word, option))) {
      command.markOpaque();
      reading.unreadable(command, "changes what a program's name means");
    }
  }

  private static boolean hasLetter(Word word, char letter) {
    return word.text().startsWith("-") && word.text().indexOf(letter) > 0;
  }

  /** Sets the variable that the word starts with, as in {@code a}, {@code a[i]} or {@code a=1}. */
  private void set(Word word, boolean exported, @Nullable Word value) {
    String text = word.text();
    int end = Cursor.nameLength(text);
    boolean plain = end == text.length() || text.startsWith("=", end) || text.startsWith("+=", end);
    if (plain || text.startsWith("[", end)) {
      command.sets(text.substring(0, end), exported);
      reading.variables().holds(text.substring(0, end), value);
    } else {
      setAny();
    }
    if (!plain && !(exported && word.open())) {
      reading.variables().evaluate(word.from(text.startsWith("[", end) ? end : 0));
    }
  }

  private void setAny() {
    command.markOpaque();
    reading.variables().holds(Variables.ANY, null);
  }
}
