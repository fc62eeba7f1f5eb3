package dev.bylaw.internal.compare;

import dev.bylaw.internal.compare.Search.Place;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.tool.RulesInForce.Effect;
import dev.bylaw.internal.tool.RulesInForce.Rule;
import dev.bylaw.internal.tool.ToolPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compares the tool policies of two versions, for each agent, channel and kind of tool that either
 * tells from the others.
 */
final class ToolChanges {
  private final Version before;
  private final Version after;
  private final Inquiries inquiries;
  private final Draft start;
  private final Work work;

  ToolChanges(Version before, Version after, Inquiries inquiries, Draft start, Work work) {
    this.before = before;
    this.after = after;
    this.inquiries = inquiries;
    this.start = start;
    this.work = work;
  }

  /** Reports what the new version lets further than the old one, or else the reverse. */
  void report(Search search, boolean opening) {
    Set<Object> globs = named(ToolPlan::toolNames, Draft.TOOL);
    Set<String> tools =
        new LinkedHashSet<>(
            GlobSamples.of(
                globs.stream().map(it -> it.toString().toLowerCase(Locale.ROOT)).toList(), work));
    Set<Object> agents = named(ToolPlan::agents, Draft.AGENT);
    Set<Object> channels = named(ToolPlan::channels, Draft.CHANNEL);
    for (String tool : tools) {
      // What holds for any agent and channel is not said again for each.
      Set<Object> seen = new HashSet<>();
      for (String agent : withOther("default", agents)) {
        for (String channel : withOther("chat", channels)) {
          String name =
              nameOf(tool, globs)
                  + (agents.contains(agent) ? " of agent " + agent : "")
                  + (channels.contains(channel) ? " on channel " + channel : "");
          Draft call =
              start
                  .with(Draft.TOOL, tool)
                  .with(Draft.AGENT, agent)
                  .with(Draft.CHANNEL, channel)
                  .with(Draft.SENDER, "user");
          Atoms atoms = new Atoms(work);
          ToolFormulas old = new ToolFormulas(atoms, before, inquiries, call);
          ToolFormulas next = new ToolFormulas(atoms, after, inquiries, call);
          if (!old.summary().equals(next.summary())
              && seen.add(List.of(old.summary(), next.summary()))) {
            Place place = new Place(name, false, atoms, Formula.of(true), call);
            report(search, place, opening ? old : next, opening ? next : old);
          }
        }
      }
    }
  }

  private void report(Search search, Place place, ToolFormulas strict, ToolFormulas generous) {
    strict.build(generous);
    generous.build(strict);
    Formula goal =
        Formula.any(
            Formula.all(generous.allowed(), strict.allowed().not()),
            Formula.all(generous.notDenied(), strict.notDenied().not()));
    List<Formula> changed = new ArrayList<>();
    for (Rule grant :
        generous.lackedBy(strict).filter(it -> it.effect() == Effect.GRANT).toList()) {
      changed.add(generous.applies(grant));
      search.report(place, generous.applies(grant), goal);
    }
    for (Rule gone : strict.lackedBy(generous).filter(it -> it.effect() != Effect.GRANT).toList()) {
      changed.add(strict.applies(gone));
      if (!search.report(place, strict.surelyApplies(gone), goal)) {
        search.report(place, strict.applies(gone), goal);
      }
    }
    // What no one rule is the cause of, such as a default.
    search.report(place, Formula.join(false, changed).not(), goal);

    Formula asked = Formula.all(generous.notDenied(), strict.allowed().not());
    strict
        .withOtherTerms(generous)
        .forEach(rule ->
            doubt(search, place, rule, Formula.all(strict.applies(rule), generous.notDenied())));
    generous
        .withOtherTerms(strict)
        .filter(rule -> rule.effect() == Effect.ASK)
        .forEach(rule -> doubt(search, place, rule, Formula.all(generous.applies(rule), asked)));
    if (!strict.inForce.approvalIgnores().containsAll(generous.inForce.approvalIgnores())) {
      search.unknown(place.name() + ", whose approvals ignore other arguments");
    }
  }

  private void doubt(Search search, Place place, Rule rule, Formula where) {
    if (new Solver(where, work).solve(where) != null) {
      search.unknown(
          place.name()
              + ", as the "
              + (rule.effect() == Effect.ASK ? "approval" : "limit")
              + " of "
              + rule.id()
              + " is changed");
    }
  }

  /** The values that the policies name, by their keys or in their conditions. */
  private Set<Object> named(Function<ToolPlan, Stream<String>> byKey, List<String> slot) {
    Set<String> names = new TreeSet<>();
    for (Version version : List.of(before, after)) {
      ToolPlan plan = version.engine().tools();
      byKey.apply(plan).forEach(names::add);
      plan.trees()
          .flatMap(tree -> tree.nodes().stream())
          .filter(node -> node.operands().stream().anyMatch(it -> it.reads(slot.getFirst())))
          .flatMap(node -> node.operands().stream())
          .flatMap(it -> Stream.ofNullable(it.literalText()))
          .filter(it -> !it.isBlank())
          .forEach(names::add);
    }
    return new LinkedHashSet<>(names);
  }

  private static List<String> withOther(String other, Set<Object> names) {
    return Stream.concat(
            Stream.of(Samples.other(other, names)), names.stream().map(String::valueOf))
        .toList();
  }

  private static String nameOf(String tool, Set<Object> globs) {
    List<String> matching =
        globs.stream()
            .map(String::valueOf)
            .filter(it -> !it.equals("*") && Glob.matches(it, tool))
            .toList();
    return matching.isEmpty()
        ? (globs.stream().allMatch("*"::equals) ? "any tool" : "any other tool")
        : "tool " + (matching.contains(tool) ? tool : String.join(" and ", matching));
  }
}
