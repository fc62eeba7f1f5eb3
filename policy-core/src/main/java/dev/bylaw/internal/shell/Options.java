package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that a program is known to have. {@link Sorter} finds them among arguments. */
public final class Options {
  static final int ANY_NUMBER = Integer.MAX_VALUE;
  static final Options NONE = new Options(List.of(), true);

  private static final Pattern NOTATION =
      Pattern.compile("(-[^\\s|=(]++(?:\\|-[^\\s|=(]++)*+)(=|\\(=\\))?");

  /** Whether an option takes a value. */
  public enum Arity {
    NONE,
    /** Only within the same argument, if at all. */
    ATTACHED,
    VALUE
  }

  /** One option, by all its names with their dashes. */
  public record Spec(List<String> names, Arity arity, Set<Role> roles) {
    /** Stands for an option that is not listed. */
    static final Spec UNKNOWN = new Spec(List.of(), Arity.NONE, Set.of(Role.ANY));

    /**
     * Reads {@code -v|--verbose}, {@code -o|--output=}, or {@code --color(=)}.
     *
     * @throws IllegalArgumentException with a message for the table's author
     */
    public static Spec parse(String text, Role role) {
      Matcher notation = NOTATION.matcher(text);
      if (!notation.matches()) {
        throw new IllegalArgumentException(
            "'%s' is no option; write -v|--verbose, -o|--output= for one with a value, or --color(=) if that must be attached"
                .formatted(text));
      }
      Arity arity =
          switch (notation.group(2)) {
            case null -> Arity.NONE;
            case "=" -> Arity.VALUE;
            default -> Arity.ATTACHED;
          };
      return new Spec(List.of(notation.group(1).split("\\|", -1)), arity, EnumSet.of(role));
    }

    /** Adds what another mention of the same option says. */
    public Spec and(Spec other) {
      Set<Role> both = EnumSet.copyOf(roles);
      both.addAll(other.roles);
      return new Spec(
          Stream.concat(names.stream(), other.names.stream()).distinct().toList(),
          arity.compareTo(other.arity) > 0 ? arity : other.arity,
          both);
    }
  }

  /**
   * An option among arguments.
   *
   * @param at the index of its argument
   * @param end the index of the argument after it and its value
   * @param sure false if it is unlisted or abbreviated, or may be the value of such an option
   */
  public record Option(Spec spec, @Nullable Word value, int at, int end, boolean sure) {
    public boolean is(Role role) {
      return spec.roles().contains(role);
    }

    public boolean isNamed(String name) {
      return spec.names().contains(name);
    }

    boolean splits() {
      return value != null && value.has(Word.SPLITS);
    }
  }

  /**
   * Arguments, sorted.
   *
   * @param exposed how many of the operands stand where an option could
   * @param known false if an option is unlisted, abbreviated or computed
   * @param aligned false if an operand may really be the value of such an option
   */
  record Sorted(
      List<Option> options, List<Word> operands, int exposed, boolean known, boolean aligned) {
    /** Whether it is settled where the operands start. */
    boolean certain() {
      return known && options.stream().noneMatch(Option::splits);
    }

    boolean has(String name) {
      return options.stream().anyMatch(option -> option.isNamed(name));
    }
  }

  private final Map<String, Spec> byName = new HashMap<>();
  private final NavigableMap<String, Spec> inOrder;
  private final @Nullable Spec[] byLetter = new Spec[128];
  private final Set<Role> roles = EnumSet.noneOf(Role.class);
  private final boolean clusters;

  /** The first letters of the options that write or run. */
  private final BitSet effectInitials = new BitSet();

  /** Of two specs with one name, the later counts. */
  public Options(Collection<Spec> specs, boolean clusters) {
    this.clusters = clusters;
    for (Spec spec : specs) {
      roles.addAll(spec.roles());
      for (String name : spec.names()) {
        byName.put(name, spec);
        if (spec.roles().contains(Role.WRITES) || spec.roles().contains(Role.RUNS)) {
          effectInitials.set(name.charAt(name.length() > 2 && name.charAt(1) == '-' ? 2 : 1));
        }
        if (name.length() == 2 && name.charAt(1) < byLetter.length) {
          byLetter[name.charAt(1)] = spec;
        } else if (name.equals("-NUM")) {
          "0123456789".chars().forEach(digit -> byLetter[digit] = spec);
        }
      }
    }
    inOrder = new TreeMap<>(byName);
  }

  /** Options without roles, separated by blanks. */
  static Options of(String notation) {
    String[] all = (notation + " --help").split(" ", -1);
    return new Options(Stream.of(all).map(it -> Spec.parse(it, Role.PLAIN)).toList(), true);
  }

  public @Nullable Spec named(String name) {
    return byName.get(name);
  }

  public Set<String> names() {
    return inOrder.keySet();
  }

  @Nullable Spec lettered(char letter) {
    return letter < byLetter.length ? byLetter[letter] : null;
  }

  /** The options that a text may abbreviate. */
  List<Spec> startingWith(String text) {
    List<Spec> found = new ArrayList<>(inOrder.subMap(text, text + Character.MAX_VALUE).values());
    return found.size() > 1 ? found.stream().distinct().toList() : found;
  }

  /** False if its first letters show that an argument is no option that writes or runs. */
  boolean mayWriteOrRun(String argument) {
    if (argument.length() < 2 || argument.charAt(0) != '-') {
      return false;
    }
    int start = argument.length() > 2 && argument.charAt(1) == '-' ? 2 : 1;
    int end = clusters && start == 1 ? argument.length() : start + 1;
    for (int i = start; i < end; i++) {
      if (effectInitials.get(argument.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  boolean has(Role role) {
    return roles.contains(role);
  }

  boolean clusters() {
    return clusters;
  }

  /** Sorts arguments into options and operands, of which so many may precede an option. */
  Sorted sort(List<Word> arguments, int operandsAmongOptions) {
    return new Sorter(this, arguments, 0).sort(operandsAmongOptions);
  }
}
