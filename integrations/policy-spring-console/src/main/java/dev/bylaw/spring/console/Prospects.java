package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.model.ToolPolicy;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells how a caller would fare at later checks, as far as the policies alone can say. */
final class Prospects {

  private final PolicyEngine engine;
  private final List<String> agents;
  private final List<String> channels;

  Prospects(PolicyEngine engine) {
    this.engine = engine;
    this.agents = origins(ToolPolicy::agents, "default");
    this.channels = origins(ToolPolicy::channels, "http", "mcp", "internal");
  }

  List<String> agents() {
    return agents;
  }

  List<String> channels() {
    return channels;
  }

  /** Narrows how far a call gets by the checks behind it. Only a certain one rules it out. */
  Reach after(Reach first, List<Check> checks, Function<Check, Reach> reach) {
    Reach whole = first;
    for (int i = 0; i < checks.size() && whole != Reach.NEVER; i++) {
      Reach own = reach.apply(checks.get(i));
      own = own == Reach.NEVER && !isCertain(checks.get(i)) ? Reach.SOMETIMES : own;
      whole = Collections.min(List.of(whole, own));
    }
    return whole;
  }

  /** Takes the request that the check is part of, if all of that is known. */
  Reach at(Check check, PolicyPrincipal caller, @Nullable Request request) {
    return switch (check) {
      case Check.OfAction it when request != null && !it.hasResource() ->
          engine.preview(caller, new Action(it.name(), null, request)).permitted()
              ? Reach.ALWAYS
              : Reach.NEVER;
      case Check.OfAction it -> engine.reach(caller, new Action(it.name(), null, request));
      case Check.OfTool it -> atTool(it, caller);
      case Check.Filtering _ -> Reach.ALWAYS;
      case Check.Opaque _, Check.Unknown _ -> Reach.SOMETIMES;
    };
  }

  /** The application may name any agent and channel on the way, so all must agree. */
  private Reach atTool(Check.OfTool check, PolicyPrincipal caller) {
    Set<Reach> found = EnumSet.noneOf(Reach.class);
    for (String agent : agents) {
      for (String channel : channels) {
        ToolCall call = toolCall(check.name(), agent, channel, caller);
        found.add(engine.reach(caller, check.method().outline().apply(call)));
        if (found.size() > 1 || found.contains(Reach.SOMETIMES)) {
          return Reach.SOMETIMES;
        }
      }
    }
    return found.iterator().next();
  }

  static ToolCall toolCall(String tool, String agent, String channel, PolicyPrincipal caller) {
    return ToolCall.of(
        agent, tool, new ToolCall.Sender(channel, Objects.toString(caller.id(), "")));
  }

  static ObjectNode describe(Check check, ArrayNode list) {
    ObjectNode view = list.addObject().put("certain", isCertain(check));
    return switch (check) {
      case Check.OfAction it ->
          view.put("kind", "action").put("name", it.name()).put("place", it.place());
      case Check.OfTool it ->
          view.put("kind", "tool").put("name", it.name()).put("place", it.place());
      case Check.Filtering it -> view.put("kind", "filter").put("place", it.place());
      case Check.Opaque it ->
          view.put("kind", "code").put("name", it.what()).put("place", it.place());
      case Check.Unknown _ -> view.put("kind", "unknown");
    };
  }

  static String label(Reach reach) {
    return reach.name().toLowerCase(Locale.ROOT);
  }

  private static boolean isCertain(Check check) {
    return (check instanceof Check.OfAction action && action.certain())
        || (check instanceof Check.OfTool tool && tool.certain());
  }

  private List<String> origins(Function<ToolPolicy, Set<String>> named, String... usual) {
    Stream<String> inPolicies =
        engine.policies().toolPolicies().stream().map(named).flatMap(Set::stream);
    return Stream.concat(Stream.of(usual), inPolicies.sorted()).distinct().toList();
  }
}
