package dev.bylaw.internal.reach;

import static dev.bylaw.internal.shell.Word.COMPUTED_PART;

import dev.bylaw.internal.shell.Folders;
import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.Role;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Surroundings;
import dev.bylaw.internal.shell.Trait;
import dev.bylaw.internal.shell.Word;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Adds the paths and hosts in single arguments of a step, each by its {@link Role}. */
final class Arguments {
  private static final Set<String> STREAMS =
      Set.of("-", "/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr");
  private static final Pattern LEADS_OUT = Pattern.compile("\\A[/~]|\\.\\.(?:/|\\z)");
  private static final Pattern SHORT_OPTION = Pattern.compile("\\A-\\w*+");
  private static final Pattern URL = Pattern.compile("(?<![\\w+.-])[\\w+.-]++://[^\\s,'\"]*+");
  private static final Pattern FILE_URL = Pattern.compile("(?i)(?<![\\w+.-])file:");

  /**
   * Names that stand for other paths: to Windows, to curl's {@code #1}, or later to a glob, which
   * makes an option of one, and to {@code xargs}, which splits it.
   */
  private static final Pattern TRAP =
      Pattern.compile("\\\\|#\\d|(?:\\A|/)-|\\s['\"]*+(?:[/.]|-\\S)|\\s['\"]");

  private final SimpleCommand step;
  private final Surroundings line;
  private final Reach reach;
  private final boolean descends;

  /** Where relative paths may start, and where the program is once it has heeded its options. */
  private List<String> folders;

  private List<String> innermost;
  private boolean computedPath;

  Arguments(SimpleCommand step, Reach reach) {
    this.step = step;
    this.line = step.surroundings();
    this.reach = reach;
    this.descends = step.usage().program().is(Trait.DESCENDS) || step.usage().has(Role.RECURSES);
    this.folders = line.folders();
    this.innermost = folders;
  }

  static boolean isStream(String path) {
    return STREAMS.contains(path);
  }

  boolean hasComputedPath() {
    return computedPath;
  }

  /** Goes to a folder. Programs differ in which of their paths that affects, unless they say so. */
  void enter(Word folder) {
    path(folder, innermost, false);
    innermost = Folders.either(List.of(), Folders.after(innermost, folder.asPath()));
    boolean global =
        !step.entry().subcommands().isEmpty() && !step.entry().is(Trait.SHARES_OPTIONS);
    folders = global ? innermost : Folders.either(folders, innermost);
  }

  void here() {
    reach.add(".", innermost, descends);
  }

  void add(Role role, Word argument) {
    for (Word word : Braces.expand(argument)) {
      switch (role) {
        case PATH, WRITES, PIPE, RUNS -> file(word, role);
        case ANY -> guess(word);
        case NAME -> name(word);
        case DATA -> data(word);
        case HOST -> host(word);
        case REMOTE -> remote(word);
        case CODE -> code(word);
        case PLAIN -> plain(word);
        case TEXT -> text(word);
        default -> {}
      }
    }
  }

  private void file(Word word, Role role) {
    if (role == Role.RUNS) {
      reach.mentionParts(word.text());
    } else {
      path(word, folders, descends);
    }
  }

  void path(Word word, List<String> from, boolean deep) {
    if (word.isPipe() || (word.literal() && isStream(word.text())) || found(word, from)) {
      return;
    }
    String path = word.asPath();
    reach.add(path, from, deep);
    reach.misleading |= TRAP.matcher(path).find();
    if (path.contains(COMPUTED_PART) || path.indexOf(':') >= 0) {
      computedPath |= word.open();
      reach.mentionParts(word.text());
      Braces.guess(path.replace(COMPUTED_PART, "")).forEach(reach::mentionParts);
    }
  }

  /** What {@code find} finds lies under the folders from which it starts. */
  private boolean found(Word word, List<String> from) {
    SimpleCommand find = word.replaced() ? line.finder(word) : null;
    if (find == null) {
      return false;
    }
    List<Word> starts = find.usage().operands();
    for (Word start : starts.isEmpty() ? List.of(new Word(".")) : starts) {
      reach.add(start.asPath(), Folders.either(from, find.surroundings().folders()), true);
    }
    if (starts.stream().allMatch(start -> "(!),".contains(start.text()))) {
      reach.add(".", find.surroundings().folders(), true);
    }
    reach.misleading |=
        find.usage().has(Role.INDIRECT)
            || starts.stream().anyMatch(start -> TRAP.matcher(start.text()).find());
    return true;
  }

  /** Takes an argument that the table does not explain for a path, and each part of it too. */
  private void guess(Word word) {
    if (word.isPipe() || (word.literal() && isStream(word.text())) || found(word, folders)) {
      return;
    }
    String text = word.asPath();
    computedPath |= word.open();
    reach.anyHost |=
        word.open() && (word.splits() || step.usage().program().operand(0) != Role.HOST);
    reach.mentionParts(word.text());
    if (FILE_URL.matcher(text).find()) {
      reach.places.add(Place.ANYWHERE);
    }
    reach.misleading |= text.contains("..\\");
    boolean option = text.startsWith("-");
    if (!option) {
      reach.add(text, folders, true);
    }
    Set<String> parts = reach.parts(URL.matcher(text).replaceAll(" "));
    parts.addAll(option ? reach.parts(SHORT_OPTION.matcher(text).replaceFirst("")) : Set.of());
    for (String part : parts) {
      boolean name = part.startsWith("-") && !part.contains("/") && !part.contains(COMPUTED_PART);
      if (!name && !part.equals(text) && !isStream(part)) {
        reach.add(part.startsWith("~") ? COMPUTED_PART + part : part, folders, true);
      }
    }
  }

  private void name(Word word) {
    reach.mention(word.asPath(), List.of(COMPUTED_PART));
    text(word);
  }

  private void plain(Word word) {
    if (LEADS_OUT.matcher(word.text()).find()) {
      guess(word);
    } else {
      text(word);
    }
  }

  /** A glob lists a folder, and a word that splits yields more than was meant as text. */
  private void text(Word word) {
    Program program = step.usage().program();
    if (word.isGlob() || (word.splits() && program.has(Role.PATH))) {
      path(word, folders, descends);
    }
    reach.anyHost |=
        word.splits() && word.open() && (program.has(Role.HOST) || program.has(Role.REMOTE));
  }

  private void data(Word word) {
    if (word.text().startsWith("@")) {
      path(word.from(1), folders, false);
    } else if (word.couldBecome("@")) {
      path(word, folders, false);
    }
    text(word);
  }

  private void code(Word word) {
    if (!step.entry().isHarmless(word)) {
      reach.addAnything();
      reach.mentionParts(word.text());
    }
  }

  private void host(Word word) {
    String known = word.text().substring(0, word.literalLength());
    // What is not known of the word must lie in the URL's path.
    boolean whole = word.literal() || known.replaceFirst("//", "").matches("(?s)[^/]*+/.*");
    String host = whole && !(word.open() && word.splits()) ? Hosts.ofUrl(known) : null;
    if (host == null && !word.splits() && known.matches("(?s)https?://.*")) {
      reach.anyHost = true;
    } else if (host == null || FILE_URL.matcher(known).lookingAt()) {
      reach.addAnything();
      reach.mentionParts(word.text());
    } else {
      reach.hosts.add(host);
    }
  }

  private void remote(Word word) {
    String known = word.text().substring(0, word.literalLength());
    int colon = known.indexOf(':');
    if (colon < 0 || known.lastIndexOf('/', colon) >= 0) {
      reach.anyHost |= word.open() && (word.splits() || known.indexOf('/') < 0);
      path(word, folders, descends);
    } else if (known.startsWith("://", colon) || FILE_URL.matcher(known).lookingAt()) {
      host(word);
    } else {
      String host = word.open() && word.splits() ? null : Hosts.ofRemote(known);
      reach.mentionParts(word.text());
      if (host == null) {
        reach.addAnything();
      } else {
        reach.hosts.add(host);
      }
    }
  }
}
