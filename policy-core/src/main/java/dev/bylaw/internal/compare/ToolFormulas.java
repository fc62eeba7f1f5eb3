package dev.bylaw.internal.compare;

import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.tool.Catalog;
import dev.bylaw.internal.tool.RulesInForce;
import dev.bylaw.internal.tool.RulesInForce.Commands;
import dev.bylaw.internal.tool.RulesInForce.Effect;
import dev.bylaw.internal.tool.RulesInForce.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version's rules for one tool, agent and channel, as formulas. */
final class ToolFormulas implements Conditions.Scope {
  private static final List<Object> RISKS =
      Stream.<Object>concat(Stream.of(Samples.ABSENT), Stream.of(RiskLevel.values())).toList();

  final RulesInForce inForce;

  private final Atoms atoms;
  private final Version version;
  private final Inquiries inquiries;
  private final Draft call;
  private final CommandAtoms onCommands;
  private final IdentityHashMap<Rule, Formula> applies = new IdentityHashMap<>();
  private final IdentityHashMap<Rule, List<Object>> keys = new IdentityHashMap<>();
  private Formula allowed = Formula.of(false);
  private Formula notDenied = Formula.of(false);

  ToolFormulas(Atoms atoms, Version version, Inquiries inquiries, Draft call) {
    this.atoms = atoms;
    this.version = version;
    this.inquiries = inquiries;
    this.call = call;
    this.inForce = version.engine().tools().inForce((ToolCall) call.call());
    this.onCommands = new CommandAtoms(atoms, inForce);
    atoms.work.spend(64L * (1 + inForce.rules().size()));
    inForce.rules().forEach(rule -> keys.put(rule, keyOf(rule)));
  }

  private List<Object> keyOf(Rule rule) {
    Expr tree = rule.condition().tree();
    List<Object> settled =
        tree.nodes().stream().<Object>flatMap(it -> Stream.ofNullable(settle(it))).toList();
    return List.of(
        rule.level(),
        rule.effect(),
        rule.liftsBans(),
        rule.senders(),
        rule.risks(),
        Optional.ofNullable(rule.commands()).map(onCommands::keyOf),
        Conditions.AS_WRITTEN.of(tree) + qualify(tree, false),
        settled,
        rule.terms());
  }

  /** Equal only for rules that decide alike. */
  Object summary() {
    return List.of(
        Set.copyOf(keys.values()),
        inForce.ungranted(),
        Optional.ofNullable(inForce.risk()),
        inForce.doubts(),
        inForce.doubts().isEmpty() ? "" : inForce.reading(),
        inForce.approvalIgnores());
  }

  Stream<Rule> lackedBy(ToolFormulas other) {
    Set<List<Object>> known = new HashSet<>(other.keys.values());
    return inForce.rules().stream().filter(rule -> !known.contains(keys.get(rule)));
  }

  /** The limits, limiters and unusual approvals that the other version lacks. */
  Stream<Rule> withOtherTerms(ToolFormulas other) {
    boolean sameRisk = inForce.risk() == other.inForce.risk();
    return (sameRisk
            ? lackedBy(other)
            : Stream.concat(lackedBy(other), inForce.rules().stream().filter(this::readsRisk)))
        .filter(rule -> !rule.terms().isEmpty() || rule.condition().limited());
  }

  private boolean readsRisk(Rule rule) {
    return !rule.risks().isEmpty() || !rule.condition().namesOf(Draft.RISK.getFirst()).isEmpty();
  }

  Formula allowed() {
    return allowed;
  }

  Formula notDenied() {
    return notDenied;
  }

  /** For a rule that restricts, also where that is in doubt. */
  Formula applies(Rule rule) {
    return Objects.requireNonNull(applies.get(rule));
  }

  /** The same without the commands that only an expansion could make match. */
  Formula surelyApplies(Rule rule) {
    Commands commands = rule.commands();
    boolean restricts = rule.effect() != Effect.GRANT && rule.effect() != Effect.NONE;
    return commands != null && restricts
        ? Formula.all(onCommands.hit(commands, false).is(Truth.TRUE), applies(rule))
        : applies(rule);
  }

  /** Takes the other version, whose grants may be known to cover this one's. */
  void build(ToolFormulas other) {
    List<Formula> grants = new ArrayList<>();
    List<Formula> liftingBans = new ArrayList<>();
    List<Formula> denies = new ArrayList<>();
    List<Formula> asks = new ArrayList<>();
    Formula banLifted = Formula.of(false);
    int level = 0;
    for (Rule rule : inForce.rules()) {
      if (rule.level() > level) {
        level = rule.level();
        banLifted = Formula.join(false, liftingBans);
      }
      boolean allows = rule.effect() == Effect.GRANT || rule.effect() == Effect.NONE;
      Conditions conditions = new Conditions(atoms, this, rule.condition().isSecret());
      Expr tree = rule.condition().tree();
      Formula rest =
          Formula.all(
              senders(rule),
              risks(rule, allows),
              allows ? conditions.is(tree, true) : conditions.is(tree, false).not());
      Commands commands = rule.commands();
      Atom hit = commands == null || allows ? null : onCommands.hit(commands, false);
      Formula whole =
          Formula.all(
              commands == null
                  ? Formula.of(true)
                  : hit == null
                      ? onCommands.granted(commands, other.inForce)
                      : hit.is(Truth.FALSE).not(),
              rest);
      applies.put(rule, whole);
      switch (rule.effect()) {
        case GRANT -> grants.add(whole);
        case BAN -> denies.add(Formula.all(whole, banLifted.not()));
        case DENY -> {
          denies.add(hit == null ? whole : Formula.all(hit.is(Truth.TRUE), rest));
          asks.add(whole);
        }
        case ASK -> asks.add(whole);
        case NONE, LIMIT -> {}
      }
      if (rule.liftsBans()) {
        liftingBans.add(whole);
      }
    }
    for (RulesInForce.Doubt doubt : inForce.doubts()) {
      asks.add(onCommands.doubt(doubt).is(Truth.FALSE).not());
    }
    if (inForce.doubts().contains(RulesInForce.Doubt.UNREADABLE)) {
      // One that is too long or too deep is denied.
      denies.add(onCommands.doubt(RulesInForce.Doubt.UNREADABLE).is(Truth.UNDECIDED));
    }
    Formula granted = Formula.join(false, grants);
    notDenied =
        Formula.all(
            inForce.ungranted() == Outcome.DENY ? granted : Formula.of(true),
            Formula.join(false, denies).not());
    allowed =
        Formula.all(
            inForce.ungranted() == Outcome.ALLOW ? Formula.of(true) : granted,
            notDenied,
            Formula.join(false, asks).not());
  }

  private Formula senders(Rule rule) {
    List<Formula> each = new ArrayList<>();
    for (String id : new TreeSet<>(rule.senders())) {
      atoms.textVariable(Draft.SENDER).compareWith(id);
      Words words = Words.ofCaller("sender " + id, "a sender other than " + id);
      each.add(
          atoms
              .test(
                  List.of(Draft.SENDER, id),
                  Draft.SENDER,
                  id::equals,
                  state -> ((ToolCall) state.call()).sender().senderId(),
                  words)
              .is(Truth.TRUE));
    }
    return each.isEmpty() ? Formula.of(true) : Formula.join(false, each);
  }

  /** A call without a risk counts as low where that stops it, and as no level otherwise. */
  private Formula risks(Rule rule, boolean allows) {
    if (rule.risks().isEmpty()) {
      return Formula.of(true);
    }
    String levels =
        new TreeSet<>(rule.risks())
            .stream().map(String::valueOf).collect(Collectors.joining(" or "));
    Function<@Nullable RiskLevel, Truth> test =
        risk ->
            Truth.of(
                risk == null
                    ? !allows && rule.risks().contains(RiskLevel.LOW)
                    : rule.risks().contains(risk));
    return onRisk(List.of(rule.risks(), allows), test, Words.ofCondition("the risk is " + levels))
        .is(Truth.TRUE);
  }

  /** The variable is the risk that the call states, which the catalog may raise. */
  private Atom onRisk(Object key, Function<@Nullable RiskLevel, Truth> test, Words words) {
    RiskLevel least = inForce.risk();
    return atoms.atom(
        List.of(key, Optional.ofNullable(least)),
        () ->
            new Atom(
                atoms.variable("risk", _ -> RISKS),
                sample ->
                    test.apply(Catalog.higher(sample instanceof RiskLevel it ? it : null, least)),
                null,
                (draft, samples) -> samples.stream().map(it -> draft.with(Draft.RISK, it)),
                words));
  }

  @Override
  public String qualify(Expr test, boolean truth) {
    List<Expr> nodes = test.nodes();
    boolean read =
        nodes.stream().anyMatch(it -> it.reads(Expr.Name.COMMAND) || it.is(new Operator.IsUnder()));
    boolean labelled = nodes.stream().anyMatch(it -> it.reads(Expr.Name.HISTORY));
    boolean risky = nodes.stream().anyMatch(it -> it.reads(Draft.RISK.getFirst()));
    return inquiries.qualify(test, truth, version)
        + (read ? inForce.reading() : "")
        + (labelled ? version.engine().catalog().traits().toolsByLabel() : "")
        + (risky ? inForce.risk() : "");
  }

  @Override
  public @Nullable Formula ownFormula(Expr test, boolean truth) {
    Truth settled = settle(test);
    if (settled != null) {
      return Formula.of(settled == Truth.of(truth));
    }
    Expr risk = soleName(test, Draft.RISK);
    if (risk == null) {
      return null;
    }
    Function<@Nullable Object, Truth> probe = atoms.probe.of(test, risk);
    String text = Conditions.AS_WRITTEN.of(test);
    return onRisk(
            text, level -> probe.apply(Objects.toString(level, null)), Words.ofCondition(text))
        .is(Truth.of(truth));
  }

  /** A name that the place fixes is told from all that it is compared with. */
  private @Nullable Truth settle(Expr test) {
    boolean exact =
        test.is(new Operator.Comparison(Operator.Relation.EQUALS, false))
            || test.is(new Operator.Comparison(Operator.Relation.IN, false));
    for (List<String> slot :
        exact ? List.of(Draft.TOOL, Draft.AGENT, Draft.CHANNEL) : List.<List<String>>of()) {
      Expr name = soleName(test, slot);
      if (name != null
          && test.operands().stream()
              .allMatch(it ->
                  it.equals(name)
                      || !Objects.requireNonNullElse(it.literalText(), "*").contains("*"))) {
        return atoms.probe.of(test, name).apply(call.get(slot));
      }
    }
    return null;
  }

  /** The name, if a test compares it with nothing but literals. */
  private static @Nullable Expr soleName(Expr test, List<String> slot) {
    List<Expr> open = test.operands().stream().filter(it -> !(it instanceof Expr.Literal)).toList();
    boolean compares =
        test instanceof Expr.Apply(Operator it, var _, var _)
            && (it instanceof Operator.Comparison || it instanceof Operator.Order);
    return compares && open.size() == 1 && open.getFirst().reads(slot.getFirst())
        ? open.getFirst()
        : null;
  }
}
