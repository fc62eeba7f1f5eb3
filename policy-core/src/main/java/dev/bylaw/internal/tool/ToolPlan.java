package dev.bylaw.internal.tool;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.DecisionState;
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
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** All tool policies, indexed by agent and channel. */
public final class ToolPlan {
  private static final int MAX_COMMAND = 1 << 20;
  private static final Decision INCOMPLETE =
      Decision.denied("The call has no agent, tool or sender");
  private static final Decision NO_POLICY = Decision.denied("No tool policy applies");
  private static final Decision TOO_LONG =
      Decision.denied("The command is longer than the limit of 1 MB");
  private static final Decision TOO_DEEP =
      Decision.denied("The command passes the limit of 32 levels of nesting");

  private final Catalog catalog;
  private final Map<String, SingletonSupplier<Level>> byAgent;
  private final Map<String, SingletonSupplier<Level>> byChannel;
  private final Levels globalOnly;

  /** Takes policies in load order, and reports ids that are repeated or cannot be overridden. */
  public ToolPlan(List<CheckedToolPolicy> policies, Catalog catalog, Problems problems) {
    CrossChecks.check(policies, problems);
    GrantingLimiters.check(policies, problems);
    this.catalog = catalog;
    byAgent = levels(policies, ToolPolicy::agents);
    byChannel = levels(policies, ToolPolicy::channels);
    List<CheckedToolPolicy> global =
        policies.stream().filter(policy -> policy.tier() == Tier.GLOBAL).toList();
    globalOnly =
        new Levels(global.isEmpty() ? List.of() : List.of(new Level(global)), !global.isEmpty());
  }

  private static Map<String, SingletonSupplier<Level>> levels(
      List<CheckedToolPolicy> policies, Function<ToolPolicy, Set<String>> names) {
    Map<String, List<CheckedToolPolicy>> byName = new HashMap<>();
    for (CheckedToolPolicy policy : policies) {
      names
          .apply(policy.description())
          .forEach(name -> byName.computeIfAbsent(name, key -> new ArrayList<>()).add(policy));
    }
    // Merged on first use: many agents may each add a little to one large policy that they share.
    Map<List<CheckedToolPolicy>, SingletonSupplier<Level>> shared = new HashMap<>();
    return Maps.mapValues(
        byName,
        held -> shared.computeIfAbsent(held, key -> SingletonSupplier.of(() -> new Level(key))));
  }

  /**
   * Decides a call.
   *
   * @param steps null, or where to note what each rule made of the call; then no index is used
   */
  public Decision decide(
      DecisionState state, ToolCall call, @Nullable List<Explanation.Step> steps) {
    if (isIncomplete(call)) {
      return INCOMPLETE;
    }
    Levels levels = levelsFor(call);
    if (levels.all().isEmpty()) {
      return NO_POLICY;
    }
    String tool = ToolNames.fold(call.toolName());
    Catalog.Facts facts = catalog.of(tool);
    GivenCommand given = GivenCommand.of(call, facts);
    if (given.length() > MAX_COMMAND) {
      return TOO_LONG;
    }
    state.setTool(
        new DecisionState.Tool(
            tool, given.forConditions(), Catalog.higher(call.riskLevel(), facts.risk())));
    Command command =
        given.syntax() != Catalog.Syntax.NONE
                && levels.readsCommandsOf(tool, given.values().isEmpty())
            ? given.read()
            : Command.UNREAD;
    return command.tooDeep()
        ? TOO_DEEP
        : new ToolEvaluation(state, call, levels, command, steps).decide();
  }

  public Reach reach(DecisionState state, ToolCall call) {
    Levels levels = isIncomplete(call) ? null : levelsFor(call);
    if (levels == null || levels.all().isEmpty()) {
      return Reach.NEVER;
    }
    String tool = ToolNames.fold(call.toolName());
    state.setTool(
        new DecisionState.Tool(
            tool, null, Catalog.higher(call.riskLevel(), catalog.of(tool).risk())));
    return new ToolSurvey(state, call, levels).reach();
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
    return text == null || text.isBlank();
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
