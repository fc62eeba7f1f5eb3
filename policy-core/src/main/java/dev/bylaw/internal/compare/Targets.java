package dev.bylaw.internal.compare;

import dev.bylaw.Action;
import dev.bylaw.Request;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.compare.Draft.Length;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.Segment;
import dev.bylaw.internal.path.Segment.Kind;
import dev.bylaw.internal.path.UrlPattern;
import dev.bylaw.internal.statement.Target;
import dev.bylaw.internal.support.OwnActions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the actions of statements into formulas. A path is its length and a variable for each
 * segment, so solving walks the path trees of both versions together.
 */
final class Targets {
  private final Atoms atoms;
  private final boolean anyCase;

  /** Takes whether the server routes without regard to letter case. */
  Targets(Atoms atoms, boolean anyCase) {
    this.atoms = atoms;
    this.anyCase = anyCase;
  }

  /** Where the target comes to this. */
  Formula is(Target target, boolean truth, Conditions conditions) {
    if (target instanceof Target.Unindexed other) {
      Formula own = other.broad() ? Formula.of(false) : action("own", OwnActions::isOwn);
      Formula matches = conditions.is(other.matcher().tree(), truth);
      return truth ? Formula.all(own.not(), matches) : Formula.any(own, matches);
    }
    Formula covers =
        target instanceof Target.Named named ? named(named) : route((Target.Http) target);
    return truth ? covers : covers.not();
  }

  /** What a request has, whatever the statements ask. */
  Formula wellFormed() {
    return Formula.any(action("any", _ -> true), method(Set.of()));
  }

  /** Texts that lead to a target. Two targets can overlap only if one's start with the other's. */
  List<String> placeOf(Target target) {
    return switch (target) {
      case Target.Unindexed _ -> List.of();
      case Target.Named named ->
          named.isGlob() ? List.of("") : List.of("", named.description().pattern());
      case Target.Http http ->
          Stream.concat(
                  Stream.of("/"),
                  http.pattern().segments().stream()
                      .takeWhile(it -> isLiteral(it, http))
                      .map(it -> folded(it.text())))
              .toList();
    };
  }

  private boolean isLiteral(Segment segment, Target.Http http) {
    return segment.kind() == Kind.LITERAL
        && !segment.text().isEmpty()
        && (anyCase || !http.pattern().ignoresCase());
  }

  private String folded(String text) {
    return anyCase ? CanonicalPath.foldCase(text) : text;
  }

  private Formula named(Target.Named named) {
    String glob = named.description().pattern();
    atoms.textVariable(Draft.ACTION).compareWith(glob);
    return action(List.of(glob, named.isGlob() && named.broad()), named::covers);
  }

  private Formula action(Object key, Predicate<String> test) {
    return atoms
        .test(
            List.of(Draft.ACTION, key),
            Draft.ACTION,
            it -> it instanceof String name && test.test(name),
            state -> state.call() instanceof Action action ? action.name() : null,
            Words.OF_PLACE)
        .is(Truth.TRUE);
  }

  private Formula method(Set<String> methods) {
    new TreeSet<>(methods).forEach(atoms.textVariable(Draft.METHOD)::compareWith);
    return atoms
        .test(
            List.of(Draft.METHOD, methods),
            Draft.METHOD,
            it -> it instanceof String name && (methods.isEmpty() || methods.contains(name)),
            state -> Optional.ofNullable(state.request()).map(Request::method).orElse(null),
            Words.OF_PLACE)
        .is(Truth.TRUE);
  }

  private Formula route(Target.Http http) {
    List<Formula> parts =
        new ArrayList<>(
            List.of(
                action("any", _ -> true).not(),
                method(http.description().methods()),
                length(http)));
    UrlPattern pattern = http.pattern();
    List<Segment> segments = pattern.segments();
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      if (isLiteral(segment, http)) {
        parts.add(literal(i, segment.text()));
      } else if (pattern.isModelled()
          && (segment.kind() == Kind.HOLE || segment.kind() == Kind.GLOB)) {
        parts.add(free(List.of(i, segment, http.broad()), http));
      }
    }
    if (!pattern.isModelled()) {
      parts.add(free(List.of(http.description().pattern(), pattern.options(), http.broad()), http));
    }
    if (!http.broad() && pattern.holes().stream().anyMatch(name -> name.equals("principal.id"))) {
      parts.add(atoms.signedIn);
    }
    return Formula.join(true, parts);
  }

  private Formula literal(int index, String text) {
    Variable segment =
        atoms.variable(
            "segment " + index,
            literals ->
                Stream.concat(Stream.of(Samples.other("1", literals)), literals.stream()).toList());
    segment.compareWith(text);
    String wanted = folded(text);
    return exact(
        List.of(index, wanted),
        segment,
        Draft.segment(index),
        it -> folded(it.toString()).equals(wanted));
  }

  /** For a pattern that is left to Spring, this admits every length that it might. */
  private Formula length(Target.Http http) {
    List<Segment> segments = http.pattern().segments();
    Segment last = segments.getLast();
    boolean open = last.kind() == Kind.REST;
    int head = segments.size() - (open ? 1 : 0);
    boolean endsInSlash = last.kind() == Kind.LITERAL && last.text().isEmpty();
    boolean mayEndInSlash = endsInSlash || last.kind() == Kind.STAR || !http.pattern().isModelled();
    Predicate<Length> exactly =
        it ->
            (it.slash() && it.segments() == head - 1)
                ? mayEndInSlash
                : open
                    ? it.segments() >= head
                    : it.segments() == head && !it.slash() && !endsInSlash;
    Variable length =
        atoms.variable(
            "length",
            heads -> {
              int most = heads.stream().mapToInt(Integer.class::cast).max().orElse(0) + 1;
              return Stream.concat(
                      IntStream.rangeClosed(1, most).mapToObj(it -> new Length(it, false)),
                      IntStream.rangeClosed(0, most).<Object>mapToObj(it -> new Length(it, true)))
                  .toList();
            });
    length.compareWith(head);
    return exact(
        List.of(head, open, endsInSlash, mayEndInSlash, http.broad()),
        length,
        Draft.LENGTH,
        sample ->
            sample instanceof Length it
                && (exactly.test(it)
                    || (http.broad()
                        && it.slash()
                        && it.segments() > 0
                        && exactly.test(new Length(it.segments(), false)))));
  }

  private Formula exact(Object key, Variable variable, List<String> slot, Predicate<Object> test) {
    Atom.Proposals each = (draft, samples) -> samples.stream().map(it -> draft.with(slot, it));
    return atoms
        .atom(
            key,
            () -> new Atom(variable, it -> Truth.of(test.test(it)), null, each, Words.OF_PLACE))
        .is(Truth.TRUE);
  }

  /** A segment or a pattern that is only ever compared as a whole. */
  private Formula free(Object key, Target.Http http) {
    Atom.Proposals examples =
        (draft, _) ->
            Stream.of(filled(draft, http, "1"), filled(draft, http, "x"), filled(draft, http, "X"));
    return atoms
        .atom(key, () -> Atom.free(Atom.TWO_TRUTHS, null, examples, Words.OF_PLACE))
        .is(Truth.TRUE);
  }

  /** Gives the open segments values, and each hole's name the same. */
  private static Draft filled(Draft draft, Target.Http http, String value) {
    Draft filled = draft;
    for (String hole : http.pattern().holes()) {
      Expr.Name name = Names.STATEMENT.find(List.of(hole.split("\\.", -1)), false, Expr.NOWHERE);
      if (name != null) {
        filled =
            filled.with(
                Stream.concat(Stream.of(name.root()), name.keys().stream()).toList(), value);
      }
    }
    List<Segment> segments = http.pattern().segments();
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      if (segment.kind() != Kind.REST && !segment.isAny()) {
        filled = filled.with(Draft.segment(i), segment.filledWith(value));
      }
    }
    return filled;
  }
}
