package dev.bylaw.internal.compare;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Probe;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.support.OwnActions;
import dev.bylaw.internal.support.Work;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The atoms and variables of one comparison, and those of them that tell of the caller. */
final class Atoms {
  final Work work;
  final Probe probe;
  final Formula signedIn;

  /** Whether any test turns on the time, so that an example must name its own. */
  boolean readTime;

  private final Map<Object, Atom> atoms = new HashMap<>();
  private final Map<String, Variable> variables = new HashMap<>();

  Atoms(Work work) {
    this.work = work;
    this.probe = new Probe(Work.unlimited());
    this.signedIn =
        Atom.free(
                Atom.TWO_TRUTHS,
                state -> Truth.of(state.principal().authenticated()),
                (draft, _) -> Stream.of(draft.with(Draft.ID, Samples.ABSENT)),
                Words.ofCaller(Wording.SIGNED_IN, "anonymous callers"))
            .is(Truth.TRUE);
  }

  /** Returns the one atom that has this key. */
  Atom atom(Object key, Supplier<Atom> maker) {
    Atom atom = atoms.get(key);
    if (atom == null) {
      atom = maker.get();
      atoms.put(key, atom);
    }
    return atom;
  }

  Variable variable(String key, Function<Set<Object>, List<Object>> sampler) {
    return variables.computeIfAbsent(key, _ -> new Variable(sampler));
  }

  /** The variable of a name that is text, or is absent from some kinds of call. */
  Variable textVariable(List<String> slot) {
    return variable(
        slot.getFirst(),
        literals -> {
          if (slot.equals(Draft.ACTION)) {
            return withAbsent(actions(literals));
          }
          if (slot.equals(Draft.METHOD)) {
            Stream<Object> named =
                literals.stream().map(it -> it.toString().toUpperCase(Locale.ROOT));
            return withAbsent(
                Stream.concat(
                        Stream.concat(
                            Stream.of("GET", "POST", "PUT", "DELETE", "PATCH", "HEAD"), named),
                        Stream.of(Samples.other("OTHER", literals)))
                    .distinct()
                    .toList());
          }
          return Samples.ofText(literals);
        });
  }

  private List<Object> actions(Set<Object> literals) {
    Set<String> globs = new LinkedHashSet<>(OwnActions.GLOBS);
    for (Object literal : literals) {
      globs.add(literal.toString());
    }
    Set<Object> names = new LinkedHashSet<>(GlobSamples.of(globs, work));
    // A condition may take a star as it is, and may ignore letter case.
    globs.forEach(glob -> names.addAll(Samples.inOtherCases(glob)));
    names.addAll(globs);
    return List.copyOf(names);
  }

  private static List<Object> withAbsent(List<Object> samples) {
    return Stream.concat(samples.stream(), Stream.of(Samples.ABSENT)).toList();
  }

  /** An exact test of a name that is text. */
  Atom test(
      Object key,
      List<String> slot,
      Predicate<Object> test,
      Function<DecisionState, @Nullable Object> reader,
      Words words) {
    return atom(
        key,
        () ->
            new Atom(
                textVariable(slot),
                sample -> Truth.of(test.test(sample)),
                state ->
                    Truth.of(
                        test.test(Objects.requireNonNullElse(reader.apply(state), Samples.ABSENT))),
                (draft, samples) -> samples.stream().map(it -> draft.with(slot, it)),
                words));
  }

  Formula tenant(String id) {
    return tenant(id, Words.ofCaller("tenant " + id, "a tenant other than " + id));
  }

  /** The words are those with which the tenant is first asked for. */
  Formula tenant(String id, Words words) {
    textVariable(Draft.TENANT).compareWith(id);
    return test(
            List.of(Draft.TENANT, id),
            Draft.TENANT,
            id::equals,
            state -> state.principal().tenantId(),
            words)
        .is(Truth.TRUE);
  }

  Formula user(String id) {
    textVariable(Draft.ID).compareWith(id);
    Words words = Words.ofCaller("user " + id, "a user other than " + id);
    return test(List.of(Draft.ID, id), Draft.ID, id::equals, state -> state.principal().id(), words)
        .forAnonymous(signedIn.not(), Truth.FALSE)
        .is(Truth.TRUE);
  }

  Atom role(String name) {
    return held(Draft.ROLES, "role", name, caller -> caller.hasRole(name));
  }

  Atom authority(String name) {
    return held(Draft.AUTHORITIES, "authority", name, caller -> caller.hasAuthority(name));
  }

  Atom policy(String id) {
    return held(Draft.POLICIES, "policy", id, caller -> caller.policies().contains(id));
  }

  private Atom held(List<String> slot, String kind, String name, Predicate<PolicyPrincipal> test) {
    return atom(
        List.of(slot, name),
        () ->
            Atom.free(
                    Atom.TWO_TRUTHS,
                    state -> Truth.of(test.test(state.principal())),
                    (draft, _) -> Stream.of(draft.withItem(slot, name)),
                    Words.ofCaller(kind + " " + name, Wording.WITHOUT + kind + " " + name))
                .forAnonymous(signedIn.not(), Truth.FALSE));
  }
}
