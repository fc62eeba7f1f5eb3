package dev.bylaw.spring.method;

import dev.bylaw.PolicyEngine;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.enforce.Ruling;
import dev.bylaw.spring.enforce.Shape;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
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
import org.springframework.util.ClassUtils;

/** A method's {@link PolicyCheck}, resolved and validated once. It turns invocations into calls. */
final class CheckedMethod {
  static final String KEEP_NAMES = "Compile with -parameters, so that parameters keep their names.";

  private static final String RAW_CALL = "io.modelcontextprotocol.spec.McpSchema$CallToolRequest";

  private final Method method;
  private final MethodParameters parameters;
  private final List<String> publishedNames;
  private final @Nullable String action;
  private final @Nullable MethodExpression resource;
  private final boolean checksResult;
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
      Supplier<LookupScope> lookups) {
    PolicyCheck check = found.check();
    this.method = method;
    this.lookups = lookups;
    this.parameters =
        new MethodParameters(method, Objects.requireNonNullElse(found.method(), method));
    this.publishedNames =
        Publication.of(method).stream().map(Publication::name).distinct().toList();
    this.action = check.action().isEmpty() ? null : check.action();
    this.resource = expression(check.resource(), method, parameters, expressions);
    this.checksResult = resource != null && resource.readsResult();
    this.command = expression(check.command(), method, parameters, expressions);
    this.risk = Stream.of(check.risk()).max(Comparator.naturalOrder()).orElse(null);
    this.agent = check.agent();
    this.channel = check.channel();
    // Stating anything that only a tool has makes the method one, so that nothing is ignored.
    boolean isTool =
        action == null || command != null || risk != null || !agent.isEmpty() || !channel.isEmpty();
    String defaultName = publishedNames.isEmpty() ? method.getName() : publishedNames.get(0);
    this.tool = !check.tool().isEmpty() ? check.tool() : isTool ? defaultName : null;
    validate();
  }

  static PolicySetupException invalid(Method method, String problem, String remedy) {
    return new PolicySetupException(
        "@PolicyCheck on " + ClassUtils.getQualifiedMethodName(method) + " " + problem + ".",
        remedy);
  }

  MethodParameters parameters() {
    return parameters;
  }

  @Nullable String action() {
    return action;
  }

  boolean isTool() {
    return tool != null;
  }

  /** Whether the action is decided after the call. */
  boolean checksResult() {
    return checksResult;
  }

  /** Whether the resource is the result itself, rather than something computed from it. */
  boolean checksWholeResult() {
    return resource != null && resource.isResult();
  }

  boolean readsTarget() {
    return resource != null && resource.readsTarget();
  }

  /** Opens the scope in which a resource is read, if a query returns it or a bean looks it up. */
  LookupScope openLookups(boolean isQuery) {
    return isQuery || (resource != null && resource.callsBeans())
        ? lookups.get()
        : LookupScope.NONE;
  }

  @Nullable Object resource(
      @Nullable Object target, @Nullable Object[] arguments, @Nullable Object result) {
    return resource != null ? resource.evaluate(target, arguments, result) : null;
  }

  GuardedMethod describe() {
    ResolvableType resourceType =
        resource != null
            ? ResourceTypes.content(resource.type(method))
            : ResolvableType.forClass(Void.class);
    Map<String, ResolvableType> arguments = parameters.argumentTypes();
    if (isPublished()) {
      // Rules read the JSON of such a value, whose names need not be those of its class.
      ResolvableType any = ResolvableType.forClass(Object.class);
      arguments.replaceAll((name, type) -> Shape.of(type.toClass()) == Shape.VALUE ? type : any);
    }
    return new GuardedMethod(method, action, resourceType, tool, arguments, this::outline);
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
        call.metadata());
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
      for (ToolPolicy.Rule rule : policy.rules()) {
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
    if (resource != null && action == null) {
      throw invalid(method, "has a resource but no action", "Name the action.");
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
    if (resource != null) {
      ResourceTypes.requireJudgeable(method, resource);
    }
  }

  private boolean isPublished() {
    return !publishedNames.isEmpty();
  }

  private static @Nullable MethodExpression expression(
      String text, Method method, MethodParameters parameters, StandardEvaluationContext shared) {
    return text.isEmpty() ? null : new MethodExpression(text, method, parameters, shared);
  }
}
