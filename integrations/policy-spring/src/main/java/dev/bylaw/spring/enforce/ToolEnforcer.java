package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyDeniedException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Guards a tool that a model or an MCP client calls by name.
 *
 * <p>The tool may be a {@code @PolicyCheck} method. The call is then decided here, as that method
 * would put it, and the method's own check accepts the {@link Admission} instead of deciding again.
 *
 * <p>Where a call can be read in several ways, each must be allowed: its arguments as the tool gets
 * them and as they were sent, and a renamed tool under both its names.
 */
public final class ToolEnforcer {
  /**
   * What Spring AI puts before a remote tool's name once that is taken, even by its old version.
   */
  private static final Pattern RENAMED = Pattern.compile("alt_\\d+_(.+)");

  private final PolicyEnforcer enforcer;
  private final ActionEnforcer actions;
  private final Callers callers;
  private final DeclaredTools declaredTools;

  /** Creates an instance. */
  public ToolEnforcer(PolicyEnforcer enforcer, Callers callers, DeclaredTools declaredTools) {
    this.enforcer = enforcer;
    this.actions = new ActionEnforcer(enforcer);
    this.callers = callers;
    this.declaredTools = declaredTools;
  }

  /**
   * Returns the arguments as the tool gets them, in JSON values; null if its types are not known.
   *
   * @throws JacksonException if they do not fit the types
   */
  public @Nullable Map<String, @Nullable Object> read(
      OfferedTool tool, Map<String, ? extends @Nullable Object> sent) {
    ToolInput input = tool.input() != null ? tool.input() : declaredTools.input(tool);
    return input != null ? input.read(sent) : null;
  }

  /**
   * Decides the call and, if it may run, runs the tool on this thread as the caller.
   *
   * @param read what {@link #read} makes of the arguments
   * @throws PolicyDeniedException if the call is refused or awaits approval
   */
  public <T extends @Nullable Object> T run(
      Caller caller,
      OfferedTool tool,
      Map<String, ? extends @Nullable Object> sent,
      @Nullable Map<String, ? extends @Nullable Object> read,
      Supplier<T> work) {
    return callers.runAs(
        caller,
        () -> {
          ToolInvocation invocation = foresee(caller, tool, sent, read);
          Decision decision = enforcer.enforceTool(caller, invocation);
          try (Admission ignored = Admission.openWithPass(decision, caller, invocation.call())) {
            return work.get();
          }
        });
  }

  /** Whether to offer the tool: false if each call of it by this caller would be denied. */
  public boolean offers(Caller caller, OfferedTool tool) {
    return underEachName(declaredTools.outline(tool, caller.toolCall(tool.name(), Map.of())))
        .allMatch(outline -> enforcer.reach(caller, outline) != Reach.NEVER);
  }

  private ToolInvocation foresee(
      Caller caller,
      OfferedTool tool,
      Map<String, ? extends @Nullable Object> sent,
      @Nullable Map<String, ? extends @Nullable Object> read) {
    ToolCall asSent = caller.toolCall(tool.name(), sent);
    ToolInvocation invocation =
        declaredTools.foresee(
            tool,
            asSent,
            next -> actions.preview(caller, callers.action(next.name(), next.resource())));
    if (invocation == null) {
      ToolCall call = read != null ? asSent.withArguments(read) : asSent;
      invocation = ToolInvocation.of(asSent).withReadings(List.of(call));
    }
    ToolCall call = invocation.call();
    Stream<ToolCall> forms =
        ToolJson.same(call.arguments(), sent)
            ? Stream.of(call)
            : Stream.of(call, call.withArguments(sent));
    return invocation.withReadings(forms.flatMap(ToolEnforcer::underEachName).toList());
  }

  /** The prefix may also mark another server's namesake, so the bare name alone will not do. */
  private static Stream<ToolCall> underEachName(ToolCall call) {
    Matcher renamed = RENAMED.matcher(call.toolName());
    if (!renamed.matches()) {
      return Stream.of(call);
    }
    return Stream.of(
        call,
        new ToolCall(
            call.agentId(),
            renamed.group(1),
            call.sender(),
            call.command(),
            call.riskLevel(),
            call.arguments(),
            call.metadata()));
  }
}
