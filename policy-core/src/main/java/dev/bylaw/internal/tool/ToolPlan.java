package dev.bylaw.internal.tool;

import static dev.bylaw.internal.expr.Expr.Name.COMMAND;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Unknowns;
import dev.bylaw.internal.conversation.Keeping;
import dev.bylaw.internal.conversation.Visit;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.CheckedToolPolicy.Tier;
import dev.bylaw.model.ToolPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** All tool policies, indexed by agent and channel. */
public final class ToolPlan {
  private static final int MAX_COMMAND = 1 << 20;

  private final String version;
  private final Decision plainAllow;
  private final Catalog catalog;
  private final List<CheckedToolPolicy> policies;
  private final Map<String, SingletonSupplier<Level>> byAgent;
  private final Map<String, SingletonSupplier<Level>> byChannel;
  private final Levels globalOnly;
  private final Keeping keeping;
  private final boolean keepsConversations;
  private final boolean charges;

  /** Takes policies in load order, and reports ids that are repeated or cannot be overridden. */
  public ToolPlan(
      List<CheckedToolPolicy> policies, Catalog catalog, String version, Problems problems) {
    CrossChecks.check(policies, problems);
    GrantingLimiters.check(policies, problems);
    this.version = version;
    this.plainAllow =
        new Decision(Outcome.ALLOW, null, null, null, null, List.of(), List.of(), null, null)
            .withVersion(version);
    this.catalog = catalog;
    this.policies = policies;
    keeping = Keeping.of(trees().toList(), catalog.traits().labels(), problems);
    keepsConversations = policies.stream().anyMatch(it -> it.description().keepsConversations());
    charges = keepsConversations || rules().anyMatch(it -> it.condition().limited());
    byAgent = levels(policies, ToolPolicy::agents);
    byChannel = levels(policies, ToolPolicy::channels);
    List<CheckedToolPolicy> global =
        policies.stream().filter(policy -> policy.tier() == Tier.GLOBAL).toList();
    globalOnly =
        new Levels(
            global.isEmpty() ? List.of() : List.of(new Level(global, version)), !global.isEmpty());
  }

  private Map<String, SingletonSupplier<Level>> levels(
      List<CheckedToolPolicy> policies, Function<ToolPolicy, Set<String>> names) {
    Map<String, List<CheckedToolPolicy>> byName = new HashMap<>();
    for (CheckedToolPolicy policy : policies) {
      for (String name : names.apply(policy.description())) {
        byName.computeIfAbsent(name, key -> new ArrayList<>()).add(policy);
      }
    }
    // Merged on first use: many agents may each add a little to one large policy that they share.
    Map<List<CheckedToolPolicy>, SingletonSupplier<Level>> shared = new HashMap<>();
    return Maps.mapValues(
        byName,
        held ->
            shared.computeIfAbsent(
                held, key -> SingletonSupplier.of(() -> new Level(key, version))));
  }

  /** Tells the state what the catalog makes of a call, so that conditions can be tried on it. */
  public void describe(DecisionState state, ToolCall call) {
    String tool = ToolNames.fold(call.toolName());
    Catalog.Facts facts = catalog.of(tool);
    state.setTool(toolOf(call, tool, facts, GivenCommand.of(call, facts)));
  }

  private static DecisionState.Tool toolOf(
      ToolCall call, String tool, Catalog.Facts facts, GivenCommand given) {
    RiskLevel risk = Catalog.higher(call.riskLevel(), facts.risk());
    List<String> folders = WorkingDirectory.of(facts.workingDirectory(), call.arguments());
    return new DecisionState.Tool(tool, given.forConditions(), risk, folders);
  }

  /** The rules for the call's tool, agent and channel. */
  public RulesInForce inForce(ToolCall call) {
    return RulesInForce.of(
        levelsFor(call), catalog, ToolNames.fold(call.toolName()), call.sender().channelId());
  }

  /** The names and globs of tools that the rules and the catalog have. */
  public Stream<String> toolNames() {
    return Stream.concat(
        catalog.names(), rules().flatMap(it -> it.description().toolNames().stream()));
  }

  public Stream<String> agents() {
    return byAgent.keySet().stream();
  }

  public Stream<String> channels() {
    return Stream.concat(
        byChannel.keySet().stream(), rules().flatMap(it -> it.channels().stream()));
  }

  /** Every expression that a call may evaluate. */
  public Stream<Expr> trees() {
    return policies.stream().flatMap(CheckedToolPolicy::trees);
  }

  private Stream<CheckedRule> rules() {
    return policies.stream().flatMap(it -> it.rules.stream());
  }

  public Keeping keeping() {
    return keeping;
  }

  /** Whether calls need a {@link Visit}. */
  public boolean keepsConversations() {
    return keepsConversations;
  }

  /** Whether a call may leave anything behind: in a conversation, a limit or a limiter. */
  public boolean charges() {
    return charges;
  }

  /** Tells what each rule and violation makes of the call, also those that no index would offer. */
  public List<Explanation.Step> explain(DecisionState state, ToolCall call, @Nullable Visit visit) {
    ToolExplainer explainer = new ToolExplainer();
    decide(state, call, visit, explainer);
    return explainer.steps();
  }

  public Decision decide(DecisionState state, ToolCall call, @Nullable Visit visit) {
    return decide(state, call, visit, null);
  }

  /** The denial of a call whose conversation or limits cannot be read or added to. */
  public static Decision notKept(RuntimeException failure) {
    return failure instanceof ConversationStore.FullException
        ? Decision.denied("The conversation is full: " + failure.getMessage())
            .withReply("There is no room for further calls in this conversation", null)
        : Decision.denied("Conversations are unavailable: " + DecisionState.describe(failure));
  }

  private Decision decide(
      DecisionState state, ToolCall call, @Nullable Visit visit, @Nullable ToolExplainer listener) {
    if (isIncomplete(call)) {
      return denied("The call has no agent, tool or sender");
    }
    Levels levels = levelsFor(call);
    if (levels.all().isEmpty()) {
      return denied("No tool policy applies");
    }
    String tool = ToolNames.fold(call.toolName());
    Catalog.Facts facts = catalog.of(tool);
    GivenCommand given = GivenCommand.of(call, facts);
    Unknowns unknowns = state.unknowns();
    if (given.length() > MAX_COMMAND && unknowns == null) {
      return denied("The command is longer than the limit of 1 MB");
    }
    state.setTool(toolOf(call, tool, facts, given));
    Command command = Command.UNREAD;
    if (unknowns != null && levels.readsCommandsOf(tool, false) && unknowns.lacks(COMMAND)) {
      command = Command.UNKNOWN;
    } else if (given.syntax() != Catalog.Syntax.NONE
        && levels.readsCommandsOf(tool, given.values().isEmpty())) {
      command = given.read(catalog);
    }
    if (command.tooDeep()) {
      return denied("The command passes the limit of 32 levels of nesting");
    }
    ToolEvaluation evaluation = new ToolEvaluation(state, call, levels, command, visit, listener);
    if (visit == null) {
      return evaluation.decide(plainAllow);
    }
    visit.begin(state, tool, call);
    return decideWithin(visit, evaluation);
  }

  private Decision decideWithin(Visit visit, ToolEvaluation evaluation) {
    try {
      Decision decision = evaluation.decide(plainAllow);
      if (decision.outcome() != Outcome.DENY) {
        visit.requireRoom();
      }
      return decision;
    } catch (RuntimeException failure) {
      return notKept(failure).withVersion(version);
    }
  }

  /** The arguments from which a call's command is taken, as conditions spell them. */
  public Stream<String> commandSources(ToolCall call) {
    return GivenCommand.sources(call, catalog.of(ToolNames.fold(call.toolName())));
  }

  private Decision denied(String reason) {
    return Decision.denied(reason).withVersion(version);
  }

  /** Also copes with nulls, since a guard that lacks a value must be denied and not crash. */
  private static boolean isIncomplete(ToolCall call) {
    ToolCall.Sender sender = call.sender();
    return isBlank(call.agentId())
        || isBlank(call.toolName())
        || sender == null
        || isBlank(sender.senderId())
        || isBlank(sender.channelId());
  }

  private static boolean isBlank(@Nullable String text) {
    // A first character that is visible ASCII settles it, at a fraction of the cost.
    return text == null
        || text.isEmpty()
        || ((text.charAt(0) <= ' ' || text.charAt(0) > '~') && text.isBlank());
  }

  private Levels levelsFor(ToolCall call) {
    SingletonSupplier<Level> agent = byAgent.get(call.agentId());
    SingletonSupplier<Level> channel = byChannel.get(call.sender().channelId());
    if (agent == null && channel == null) {
      return globalOnly;
    }
    List<Level> levels = new ArrayList<>(3);
    if (agent != null) {
      levels.add(agent.obtain());
    }
    if (channel != null) {
      levels.add(channel.obtain());
    }
    levels.addAll(globalOnly.all());
    return new Levels(levels, globalOnly.hasGlobal());
  }
}
