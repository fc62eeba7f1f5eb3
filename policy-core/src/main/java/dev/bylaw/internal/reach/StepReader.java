package dev.bylaw.internal.reach;

import dev.bylaw.internal.command.SideEffects;
import dev.bylaw.internal.shell.Folders;
import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.Redirection;
import dev.bylaw.internal.shell.Role;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Surroundings;
import dev.bylaw.internal.shell.Trait;
import dev.bylaw.internal.shell.Usage;
import dev.bylaw.internal.shell.Word;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Finds the {@link Reach} of one simple command, by what the table says of its arguments. */
final class StepReader {
  private static final Set<Role> REACHING =
      EnumSet.complementOf(EnumSet.of(Role.PLAIN, Role.TEXT, Role.IDLE, Role.NUMBER, Role.NAME));

  private final SimpleCommand step;
  private final Surroundings line;
  private final Usage usage;
  private final Program program;
  private final Reach reach;
  private final Arguments arguments;

  private StepReader(SimpleCommand step, Reach reach) {
    this.step = step;
    this.line = step.surroundings();
    this.usage = step.usage();
    this.program = usage.program();
    this.reach = reach;
    this.arguments = new Arguments(step, reach);
  }

  static void read(SimpleCommand step, Reach reach) {
    new StepReader(step, reach).read();
  }

  private void read() {
    reach.misleading = line.isElsewhere();
    step.redirections().forEach(this::redirection);
    for (Word value : line.ownValues()) {
      arguments.add(Role.ANY, value == null ? Word.APPENDED : value);
    }
    String destination = Folders.destination(step);
    if (destination != null) {
      reach.add(destination, line.folders(), false);
    } else if (!step.namesNothing()) {
      programFile(step.words().getFirst());
      options();
      operands();
    }
    if (arguments.hasComputedPath()) {
      line.sources().forEach(word -> reach.mentionParts(word.text()));
    }
  }

  private void redirection(Redirection redirection) {
    for (Redirection.Redirect redirect : redirection.redirects()) {
      String[] names = redirect.target().split("/", 5);
      if (redirect.target().startsWith("/dev/tcp/") || redirect.target().startsWith("/dev/udp/")) {
        arguments.add(Role.HOST, redirect.word().literal() ? new Word(names[3]) : Word.APPENDED);
      } else if (redirect.namesFile() && redirect.word().couldBecome("/dev/tcp/")) {
        reach.anyHost = true;
      }
      if (redirect.namesFile()) {
        arguments.path(redirect.word(), line.folders(redirection), false);
      }
    }
  }

  private void programFile(Word word) {
    if (word.text().startsWith("/")) {
      reach.mention(word.text(), line.folders());
    } else if (word.text().contains("/")) {
      arguments.path(word, line.folders(), false);
    }
  }

  private void options() {
    for (Option option : usage.options()) {
      Word value = option.value();
      if (option.is(Role.DIRECTORY) && value != null && option.sure()) {
        arguments.enter(value);
      }
    }
    for (Option option : usage.options()) {
      Word value = option.value();
      if (!option.sure()) {
        arguments.add(Role.ANY, step.words().get(option.at()));
        reach.unnamedHosts |= program.has(Role.HOST) || program.has(Role.REMOTE);
        // It may change what a URL or some code means.
        reach.misleading |= program.operand(0) == Role.HOST || program.operand(0) == Role.CODE;
      }
      if (value != null && !option.sure()) {
        arguments.add(Role.ANY, value);
      }
      if (value != null) {
        option.spec().roles().forEach(role -> arguments.add(role, value));
      }
      if (option.is(Role.INDIRECT) || SideEffects.runs(option, step)) {
        reach.addAnything();
      }
    }
    if (REACHING.stream().anyMatch(program::has) && SideEffects.mayHideOptions(step)) {
      reach.places.add(Place.ANYWHERE);
      reach.anyHost |= program.has(Role.HOST) || program.has(Role.REMOTE) || program.has(Role.ANY);
    }
  }

  private void operands() {
    List<Word> operands = usage.operands();
    if (program.is(Trait.WRAPS)) {
      boolean own = program.is(Trait.OWN_OPERAND) && !program.is(Trait.NUMBER_FIRST);
      operands.stream().limit(own ? 1 : 0).forEach(word -> arguments.add(Role.ANY, word));
      return;
    }
    int hosts = reach.hosts.size();
    int skipped = usage.options().stream().anyMatch(StepReader::replacesFirst) ? 1 : 0;
    int before = reach.places.size();
    Role last = program.operand(Integer.MAX_VALUE);
    for (int i = 0; i < operands.size(); i++) {
      Word word = operands.get(i);
      Role role = program.operand(i + skipped);
      arguments.add(role, word);
      if (i == 1 && program.operand(skipped) == Role.CODE && operands.getFirst().text().isEmpty()) {
        // BSD's sed -i '' takes the empty word for its suffix.
        arguments.add(Role.CODE, word);
      }
      // A word that splits moves the others, and an unlisted option may take one for its value.
      if (role != last && (word.splits() || !usage.aligned())) {
        arguments.add(last, word);
        if (role == Role.CODE || role == Role.HOST) {
          reach.addAnything();
        }
      }
      if (!usage.aligned() && role != Role.ANY) {
        arguments.add(Role.ANY, word);
      }
    }
    currentFolder(reach.places.size() > before && usage.aligned());
    input(operands, skipped > 0);
    Role first = program.operand(0);
    reach.unnamedHosts |=
        first == Role.ANY
            || program.is(Trait.INTERPRETS)
            || ((first == Role.HOST || first == Role.REMOTE) && reach.hosts.size() == hosts);
  }

  private static boolean replacesFirst(Option option) {
    return option.sure() && (option.is(Role.FIRST) || option.is(Role.MODULE));
  }

  private void currentFolder(boolean namesPath) {
    boolean byDefault =
        program.is(Trait.STARTS_HERE) || usage.has(Role.RECURSES) || program.operand(0) == Role.ANY;
    if (program.is(Trait.WORKS_HERE) || usage.has(Role.HERE) || (byDefault && !namesPath)) {
      arguments.here();
    }
  }

  /** An interpreter without a script runs what it reads, and may take a file's name from there. */
  private void input(List<Word> operands, boolean hasScript) {
    boolean reads =
        operands.isEmpty()
            || operands.getFirst().isPipe()
            || Arguments.isStream(operands.getFirst().text());
    if (program.is(Trait.INTERPRETS) && !hasScript && reads && !usage.has(Role.IDLE)) {
      reach.addAnything();
      line.documents().forEach(reach::mentionParts);
    }
  }
}
