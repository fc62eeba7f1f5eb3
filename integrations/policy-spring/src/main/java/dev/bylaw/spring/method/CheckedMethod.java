package dev.bylaw.spring.method;

import dev.bylaw.PolicyEngine;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.object.ValueClasses;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.enforce.Ruling;
import dev.bylaw.spring.enforce.Shape;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.security.authorization.method.MethodAuthorizationDeniedHandler;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * A method's {@link PolicyCheck}s, resolved and validated once. It turns invocations into calls.
 */
final class CheckedMethod {
  static final String KEEP_NAMES = "Compile with -parameters, so that parameters keep their names.";

  private static final String RAW_CALL = "io.modelcontextprotocol.spec.McpSchema$CallToolRequest";

  private final Method method;
  private final Delivery delivery;
  private final MethodParameters parameters;
  private final List<String> publishedNames;
  private final List<CheckedAction> actions;
  private final List<CheckedAction> before;
  private final List<CheckedAction> after;
  private final @Nullable SingletonSupplier<MethodAuthorizationDeniedHandler> deniedHandler;
  private final @Nullable String tool;
  private final @Nullable MethodExpression command;
  private final @Nullable RiskLevel risk;
  private final String agent;
  private final String channel;
  private final Supplier<LookupScope> lookups;

  CheckedMethod(
      Method method,
      CheckFinder.Found found,
      StandardEvaluationContext expressions,
      Supplier<LookupScope> lookups,
      @Nullable SingletonSupplier<MethodAuthorizationDeniedHandler> deniedHandler) {
    this.method = method;
    this.delivery = Delivery.of(method);
    this.lookups = lookups;
    this.deniedHandler = deniedHandler;
    this.parameters =
        new MethodParameters(method, Objects.requireNonNullElse(found.method(), method));
    this.publishedNames =
        Publication.of(method).stream().map(Publication::name).distinct().toList();
    List<CheckedAction> named = new ArrayList<>();
    for (PolicyCheck check : found.checks()) {
      MethodExpression resource = expression(check.resource(), method, parameters, expressions);
      if (!check.action().isEmpty()) {
        named.add(
            new CheckedAction(check.action(), resource, check.notFound(), check.filter(), lookups));
      } else if (resource != null || check.notFound() || check.filter()) {
        String stated = resource != null ? "a resource" : check.filter() ? "filter" : "notFound";
        throw invalid(method, "has " + stated + " but no action", "Name the action.");
      }
    }
    this.actions = List.copyOf(named);
    this.before = actions.stream().filter(action -> !action.checksResult()).toList();
    this.after = actions.stream().filter(CheckedAction::checksResult).toList();

    List<PolicyCheck> tools = found.checks().stream().filter(CheckedMethod::describesTool).toList();
    if (tools.size() > 1) {
      throw invalid(
          method,
          "describes its tool more than once",
          "Name an action in all but one of the checks, and nothing of a tool.");
    }
    PolicyCheck check = tools.isEmpty() ? found.checks().get(0) : tools.get(0);
    this.command = expression(check.command(), method, parameters, expressions);
    this.risk = Stream.of(check.risk()).max(Comparator.naturalOrder()).orElse(null);
    this.agent = check.agent();
    this.channel = check.channel();
    String defaultName =
        publishedNames.isEmpty() ? ValueClasses.sourceName(method) : publishedNames.get(0);
    this.tool = tools.isEmpty() ? null : check.tool().isEmpty() ? defaultName : check.tool();
    validate();
  }

  /** Stating anything that only a tool has makes the method one, so that nothing is ignored. */
  private static boolean describesTool(PolicyCheck check) {
    return check.action().isEmpty()
        || check.risk().length > 0
        || !(check.tool() + check.command() + check.agent() + check.channel()).isEmpty();
  }

  static PolicySetupException invalid(Method method, String problem, String remedy) {
    return new PolicySetupException(
        "@PolicyCheck on " + ClassUtils.getQualifiedMethodName(method) + " " + problem + ".",
        remedy);
  }

  MethodParameters parameters() {
    return parameters;
  }

  /** The actions that are decided before the call, in the order written. */
  List<CheckedAction> before() {
    return before;
  }

  /** Those that are decided on its result. */
  List<CheckedAction> after() {
    return after;
  }

  Delivery delivery() {
    return delivery;
  }

  Class<?> returnType() {
    return method.getReturnType();
  }

  /** Whether checking it with these actions may wait: for an approval, or for a bean's lookup. */
  boolean mayWait(List<CheckedAction> actions) {
    return isTool() || actions.stream().anyMatch(CheckedAction::callsBeans);
  }

  boolean isTool() {
    return tool != null;
  }

  boolean checksResult() {
    return !after.isEmpty();
  }

  /** Returns a filter for one invocation's result, if that is to be filtered. */
  @Nullable ResultFilter newFilter(PolicyEnforcer enforcer, CallContext context) {
    return checksResult() && after.get(0).filters()
        ? new ResultFilter(
            method, items -> enforcer.<@Nullable Object>sift(context, after.get(0).name(), items))
        : null;
  }

  /** Opens the scope in which the entities that a query returns are read. */
  LookupScope openLookups() {
    return lookups.get();
  }

  /** What answers in the method's place when it is refused, if anything does. */
  @Nullable MethodAuthorizationDeniedHandler deniedHandler() {
    return deniedHandler != null ? deniedHandler.obtain() : null;
  }

  /** Describes the method once for each action, or once if it has none. */
  List<GuardedMethod> describe() {
    Map<String, ResolvableType> arguments = parameters.argumentTypes();
    if (isPublished()) {
      // Rules read the JSON of such a value, whose names need not be those of its class.
      ResolvableType any = ResolvableType.forClass(Object.class);
      arguments.replaceAll((name, type) -> Shape.of(type.toClass()) == Shape.VALUE ? type : any);
    }
    if (actions.isEmpty()) {
      ResolvableType none = ResolvableType.forClass(Void.class);
      return List.of(new GuardedMethod(method, null, none, false, tool, arguments, this::outline));
    }
    return actions.stream()
        .map(it ->
            new GuardedMethod(
                method,
                it.name(),
                it.resourceType(method),
                it.filters(),
                tool,
                arguments,
                this::outline))
        .toList();
  }

  /** Lays the annotation's name, risk, agent and channel over a call. */
  ToolCall outline(ToolCall call) {
    return new ToolCall(
        agent.isEmpty() ? call.agentId() : agent,
        tool != null ? tool : call.toolName(),
        channel.isEmpty() ? call.sender() : new ToolCall.Sender(channel, call.sender().senderId()),
        call.command(),
        risk != null ? risk : call.riskLevel(),
        call.arguments(),
        call.metadata(),
        call.conversationId());
  }

  /**
   * Adds an invocation's arguments and command to an outline. A method that models can call shows
   * rules its arguments as JSON, whoever calls it, just as it would without the annotation.
   */
  ToolInvocation invocation(
      ToolCall outline,
      @Nullable Object target,
      @Nullable Object[] arguments,
      Supplier<@Nullable Ruling> nextAction) {
    ToolCall bound = outline.withArguments(parameters.arguments(arguments));
    if (command != null) {
      bound = bound.withCommand(command.evaluate(target, arguments, null));
    }
    ToolCall judged = isPublished() ? ToolJson.withJsonArguments(bound) : bound;
    return new ToolInvocation(List.of(judged), bound, nextAction);
  }

  /** Throws if a rule is meant for this tool, but could never see what it is about. */
  void validate(PolicyEngine engine) {
    if (tool == null) {
      return;
    }
    String argument = engine.commandArgument(tool);
    List<String> commandArguments =
        argument.equals("command") ? List.of(argument, "cmd", "script") : List.of(argument);
    for (ToolPolicy policy : engine.policies().toolPolicies()) {
      for (ToolPolicy.Rule rule : policy.rulesAndLimits()) {
        if (isPublished() && rule.names(tool)) {
          JsonNames.requireIn(rule, method, parameters.input());
        }

        if (rule.readsCommand()
            && rule.names(tool)
            && command == null
            && Collections.disjoint(parameters.argumentNames(), commandArguments)) {
          throw invalid(
              method,
              "has no command, though rule '%s' judges the commands of tool '%s'"
                  .formatted(rule.id(), tool),
              "Set command = \"#parameter\", or name that parameter '" + argument + "'.");
        }
        if (!rule.names(tool) && publishedNames.stream().anyMatch(rule::names)) {
          throw invalid(
              method,
              "is decided as tool '%s', so rule '%s' for %s would never apply"
                  .formatted(tool, rule.id(), publishedNames),
              "Use one name for the tool.");
        }
      }
    }
  }

  private void validate() {
    int unreachable = method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL);
    if (unreachable != 0) {
      String modifiers = Modifier.toString(unreachable);
      throw invalid(
          method,
          "cannot be enforced, because no proxy sees calls of a " + modifiers + " method",
          "Remove '" + modifiers + "', or call PolicyGuard in the method.");
    }

    if (tool != null && !parameters.areNamed()) {
      throw invalid(method, "cannot name the tool's arguments", KEEP_NAMES);
    }
    if (tool != null
        && Stream.of(method.getParameterTypes()).map(Class::getName).anyMatch(RAW_CALL::equals)) {
      throw invalid(
          method,
          "takes a CallToolRequest, whose arguments it could neither judge nor bind to an approval",
          "Declare the arguments as parameters, or leave the tool to the MCP guard and state its risk in policy.tools.catalog.");
    }
    if (command != null && command.readsResult()) {
      throw invalid(method, "takes its command from #result", "Take it from a parameter.");
    }
    for (CheckedAction action : actions) {
      if (action.filters()) {
        ResultFilter.requireFilterable(method, action, after.size());
      }
      MethodExpression resource = action.resource();
      if (resource != null) {
        ResourceTypes.requireJudgeable(method, resource);
      }
    }
  }

  boolean isPublished() {
    return !publishedNames.isEmpty();
  }

  private static @Nullable MethodExpression expression(
      String text, Method method, MethodParameters parameters, StandardEvaluationContext shared) {
    return text.isEmpty() ? null : new MethodExpression(text, method, parameters, shared);
  }
}
