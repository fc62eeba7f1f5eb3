package dev.bylaw.internal.command;

import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.shell.ProgramName;
import dev.bylaw.internal.shell.Redirection;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code commandPattern} of a rule that restricts. Any spelling of a command may match it. */
public final class RestrictionPattern {
  private static final Pattern ESCAPE = Pattern.compile("\\\\[a-zA-Z]");
  private static final Pattern WORD = Pattern.compile("\\w[\\w.-]*+(?<!\\.)|\\w[\\w-]*+");

  /** Other spellings of {@code >}. Before a descriptor, {@code >&} writes no file. */
  private static final Pattern WRITES_PLAINLY = Pattern.compile("\\d*>(?:\\| |& (?!\\d*-?$))");

  private final Regex regex;

  /** How the pattern spells what may be a program, where that is not its name: {@code Rscript}. */
  private final Map<String, String> spellings = new HashMap<>();

  /** Takes the regex that was compiled from the source. */
  public RestrictionPattern(Regex regex, String source) {
    this.regex = regex;
    WORD.matcher(ESCAPE.matcher(source).replaceAll(" ").replace("\\.", "."))
        .results()
        .filter(word -> !ProgramName.of(word.group()).equals(word.group()))
        .forEach(word -> spellings.put(ProgramName.of(word.group()), word.group()));
  }

  public Regex regex() {
    return regex;
  }

  /** Adds how a step reads with its program's bare name, and on one line, where those differ. */
  public static void addOtherTexts(SimpleCommand step, List<String> texts) {
    String text = step.text();
    String name = step.name();
    String named = name == null ? text : step.textWith(name);
    if (!named.equals(text)) {
      texts.add(named);
    }
    if (Regex.hasLineBreak(text)) {
      texts.add(Regex.onOneLine(text));
      texts.add(Regex.onOneLine(named));
    }
  }

  /** Adds a command with its redirects, and each of them alone, with and without a blank. */
  public static void addTexts(Redirection redirection, List<String> texts) {
    SimpleCommand step = redirection.command();
    String name = step == null ? null : step.name();
    StringBuilder all =
        new StringBuilder(step == null ? "" : name == null ? step.text() : step.textWith(name));
    List<Redirection.Redirect> redirects = redirection.redirects();
    for (int i = 0; i < redirects.size(); i++) {
      Redirection.Redirect redirect = redirects.get(i);
      String spaced = redirect.operator() + " " + redirect.target();
      all.append(all.isEmpty() ? "" : " ").append(spaced);
      texts.add(redirect.operator() + redirect.target());
      if (WRITES_PLAINLY.matcher(spaced).lookingAt()) {
        texts.add(">" + redirect.target());
        texts.add("> " + redirect.target());
      }
      // The last one is the end of the whole.
      texts.add(i < redirects.size() - 1 ? spaced : all.toString());
    }
  }

  /** The index of the first text in which it is found, or -1. Throws {@link Work.Spent}. */
  public int find(List<String> texts, Work work) {
    Regex.Search search = regex.newSearch(work);
    Regex.Search acrossLines = null;
    for (int i = 0; i < texts.size(); i++) {
      String text = texts.get(i);
      if (search.find(text)) {
        return i;
      }
      if (Regex.hasLineBreak(text)) {
        acrossLines = acrossLines == null ? regex.acrossLines().newSearch(work) : acrossLines;
        if (acrossLines.find(text)) {
          return i;
        }
      }
    }
    return -1;
  }

  /** The first step in which it is found once the program is spelt as the pattern spells it. */
  public @Nullable SimpleCommand findRespelt(List<SimpleCommand> steps, Work work) {
    if (spellings.isEmpty()) {
      return null;
    }
    List<SimpleCommand> named =
        steps.stream().filter(step -> spellings.containsKey(step.name())).toList();
    List<String> texts =
        named.stream().map(it -> it.textWith(spellings.getOrDefault(it.name(), ""))).toList();
    int found = find(texts, work);
    return found < 0 ? null : named.get(found);
  }

  /** Whether it spells a program with an extension, which the texts of a command may lack. */
  public boolean spellsExtension() {
    return spellings.entrySet().stream()
        .anyMatch(entry -> entry.getValue().length() != entry.getKey().length());
  }
}
