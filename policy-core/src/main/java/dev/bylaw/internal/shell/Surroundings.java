package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the rest of its line means for one simple command. Few rules ask, so nothing is kept. */
public final class Surroundings {
  private final SimpleCommand command;
  private final Reading reading;

  Surroundings(SimpleCommand command, Reading reading) {
    this.command = command;
    this.reading = reading;
  }

  /** The {@link Folders} in which it may run. */
  public List<String> folders() {
    return folders(command.folders, command.launcher);
  }

  /** The {@link Folders} in which one of its redirections may be opened. */
  public List<String> folders(Redirection redirection) {
    return folders(redirection.folders(), redirection.launcher());
  }

  private List<String> folders(List<String> followed, @Nullable SimpleCommand launcher) {
    for (SimpleCommand outer = launcher; outer != null; outer = outer.launcher) {
      if (outer.usage().has(Role.DIRECTORY) || leadsElsewhere(outer)) {
        return Folders.UNKNOWN;
      }
    }
    return reading.losesFolder() ? Folders.either(followed, Folders.UNKNOWN) : followed;
  }

  /** Whether it runs in a container or on another host, where a path means another file. */
  public boolean isElsewhere() {
    for (SimpleCommand outer = command.launcher; outer != null; outer = outer.launcher) {
      if (leadsElsewhere(outer)) {
        return true;
      }
    }
    return false;
  }

  private static boolean leadsElsewhere(SimpleCommand launcher) {
    return launcher.usage().program().is(Trait.ELSEWHERE) || launcher.usage().has(Role.ELSEWHERE);
  }

  /** Whether only these variables are set for it, apart from those that are harmless. */
  public boolean setsOnly(Set<String> names) {
    for (SimpleCommand outer = command; outer != null; outer = outer.launcher) {
      for (SimpleCommand.Variable variable : outer.variables()) {
        if (!variable.isHarmless() && !names.contains(variable.name())) {
          return false;
        }
      }
    }
    return names.containsAll(reading.lastingVariables());
  }

  /**
   * What the command's own variables may hold; null stands for any text. Of a harmless variable,
   * only a glob counts, which lists a folder.
   */
  public List<@Nullable Word> ownValues() {
    List<@Nullable Word> values = new ArrayList<>(0);
    for (SimpleCommand.Variable variable : new LinkedHashSet<>(command.variables())) {
      for (Word value : reading.variables().valuesOf(variable.name())) {
        if (!variable.isHarmless() || (value != null && value.isGlob())) {
          values.add(value);
        }
      }
    }
    return values;
  }

  /** The words of the line from which an expansion or {@code xargs} may have its text. */
  public List<Word> sources() {
    List<Word> words = reading.variables().assigned();
    for (SimpleCommand outer = command; outer != null; outer = outer.launcher) {
      if (outer.input != null && outer.usage().program().is(Trait.READS_ARGUMENTS)) {
        words.addAll(outer.input.words());
      }
    }
    return words;
  }

  /** The line's heredocs and here-strings. */
  public List<String> documents() {
    return reading.documents();
  }

  /** Whether an expansion could turn the word into options that its text does not show. */
  public boolean mayHideOptions(Word word) {
    if (!word.open() || word.has(Word.NUMBER) || finder(word) != null) {
      return false;
    }
    if (word.hasOnlyBraces()) {
      return word.couldBeOption() && word.text().contains("-");
    }
    return (word.couldBeOption() || word.splits()) && !reading.variables().isSettled(word);
  }

  /** The {@code find} of whose results the word is one or more, and nothing else. */
  public @Nullable SimpleCommand finder(Word word) {
    boolean whole = word.equals(Word.APPENDED) || word.text().equals("{}");
    if (!whole || word.has(Word.FOUND) == word.has(Word.INPUT) || reading.redefinesPrograms()) {
      return null;
    }
    SimpleCommand source = null;
    for (SimpleCommand outer = command.launcher; outer != null; outer = outer.launcher) {
      Program program = outer.usage().program();
      if (program.has(Role.ACTION) || program.is(Trait.READS_ARGUMENTS)) {
        if (source != null) {
          return null;
        }
        source = outer;
      }
    }
    return source == null || word.has(Word.FOUND) ? source : listingInto(source);
  }

  /** The {@code find} that pipes paths, and nothing else, straight into an {@code xargs}. */
  private static @Nullable SimpleCommand listingInto(SimpleCommand xargs) {
    SimpleCommand find = xargs.input;
    if (find == null
        || find.redirected
        || xargs.redirected
        || xargs.usage().program().is(Trait.JOINS)
        || xargs.usage().has(Role.INDIRECT)
        || !find.usage().program().has(Role.ACTION)
        || !find.isSystemProgram()
        || find.words().stream().anyMatch(Word::open)) {
      return null;
    }
    List<Role> printing = List.of(Role.ANY, Role.TEXT, Role.ACTION, Role.WRITES, Role.IDLE);
    return printing.stream().anyMatch(find.usage()::has) ? null : find;
  }
}
