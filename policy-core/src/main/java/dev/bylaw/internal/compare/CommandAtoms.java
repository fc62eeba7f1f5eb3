package dev.bylaw.internal.compare;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.compare.Atom.Topic;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.tool.RulesInForce;
import dev.bylaw.internal.tool.RulesInForce.Commands;
import dev.bylaw.internal.tool.RulesInForce.Doubt;
import dev.bylaw.internal.tool.RulesInForce.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one version's rules for a tool make of a command.
 *
 * <p>A grant must cover every part of a command, but the atoms speak of one part only. That loses
 * no change: where a grant has come to cover a command, some part lacked it before.
 */
record CommandAtoms(Atoms atoms, RulesInForce inForce) {
  List<Object> keyOf(Commands commands) {
    return List.of(
        Optional.ofNullable(commands.command()).map(CommandMatcher::text),
        commands.rest(),
        inForce.reading());
  }

  /**
   * Takes the other version, as a grant of {@code git status} holds only where its {@code git}
   * would.
   */
  Formula granted(Commands commands, RulesInForce other) {
    List<Formula> parts =
        new ArrayList<>(
            List.of(hit(commands, true).is(Truth.TRUE), doubt(Doubt.UNREADABLE).is(Truth.FALSE)));
    if (inForce.reading().equals(other.reading())) {
      atoms.work.spend(other.rules().size());
      for (RulesInForce.Rule rule : other.rules()) {
        Commands wide = rule.commands();
        if (rule.effect() == Effect.GRANT && wide != null && covers(wide, commands)) {
          parts.add(hit(wide, true).is(Truth.TRUE));
        }
      }
    }
    return Formula.join(true, parts);
  }

  private static boolean covers(Commands wide, Commands narrow) {
    CommandMatcher all = wide.command();
    CommandMatcher some = narrow.command();
    // A flag that a rule names may be one that a broader rule does not grant.
    return all != null
        && some != null
        && !some.text().contains(" -")
        && all.grantsAllOf(some)
        && wide.rest().equals(narrow.rest());
  }

  /** For a restriction, it is undecided where only an expansion could make the command match. */
  Atom hit(Commands commands, boolean grant) {
    Atom.Proposals proposals =
        (draft, _) ->
            Stream.concat(commands.arguments().stream(), Stream.of("", " x"))
                .map(more -> draft.with(Draft.COMMAND, exampleOf(commands) + more));
    Atom atom =
        atoms.atom(
            List.of(keyOf(commands), grant),
            () ->
                Atom.free(
                    grant ? Atom.TWO_TRUTHS : Atom.THREE_TRUTHS,
                    null,
                    proposals,
                    saying(wordsFor(commands))));
    atom.hidden |= commands.secret();
    atom.variable.hidden |= commands.secret();
    return atom;
  }

  Atom doubt(Doubt doubt) {
    Atom.Proposals proposals =
        (draft, _) ->
            Stream.of("$x", "ls", Samples.ABSENT).map(it -> draft.with(Draft.COMMAND, it));
    Words words =
        saying(doubt == Doubt.ABSENT ? "it has no command" : "its command cannot be read");
    return atoms.atom(
        List.of(doubt, inForce.reading()),
        () -> Atom.free(Atom.THREE_TRUTHS, null, proposals, words));
  }

  private static Words saying(String text) {
    return new Words(Topic.COMMAND, "", text, "");
  }

  private static String wordsFor(Commands commands) {
    CommandMatcher matcher = commands.command();
    if (matcher != null) {
      return "it runs " + ExprText.literal(matcher.text());
    }
    return commands.pattern() == null
        ? "its paths or hosts match"
        : "the command matches " + ExprText.literal(commands.pattern());
  }

  /** The first spelling of each word, or a pattern without its usual syntax. */
  private static String exampleOf(Commands commands) {
    CommandMatcher matcher = commands.command();
    return matcher != null
        ? matcher.text().replaceAll("\\|\\S*", "")
        : Objects.requireNonNullElse(commands.pattern(), "cat")
            .replaceAll("\\\\s[+*]?", " ")
            .replaceAll("\\\\b|\\(\\?i\\)|[\\\\^$]|\\.[*+]", "");
  }
}
