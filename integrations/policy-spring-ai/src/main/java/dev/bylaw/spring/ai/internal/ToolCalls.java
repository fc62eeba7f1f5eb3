package dev.bylaw.spring.ai.internal;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.ToolInvocation;
import dev.bylaw.spring.enforce.Verdict;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.method.DeclaredTools;
import dev.bylaw.spring.method.OfferedTool;
import dev.bylaw.spring.method.ToolInput;
import dev.bylaw.spring.support.RetryAfter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns the JSON that a model or an MCP client sends into an attempt, and a refusal into JSON.
 *
 * <p>The tool gets the arguments as they were sent, so any that it could read differently from the
 * policies are refused. Where a call can be read in several ways, each must be allowed: its
 * arguments as the tool gets them and as they were sent, and a renamed tool under both its names.
 * The call of a {@code @PolicyCheck} method is put as that method would put it.
 */
public record ToolCalls(PolicyEnforcer enforcer, Callers callers, DeclaredTools declared) {
  private static final Log log = LogFactory.getLog(ToolCalls.class);
  private static final TypeReference<Map<String, @Nullable Object>> OBJECT =
      new TypeReference<>() {};
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  /**
   * What Spring AI puts before a remote tool's name once that is taken, even by its old version.
   */
  private static final Pattern RENAMED = Pattern.compile("alt_\\d+_(.+)");

  /** Returns an instance over the application's beans. */
  public static ToolCalls among(BeanFactory beans) {
    return new ToolCalls(
        beans.getBean(PolicyEnforcer.class),
        beans.getBean(Callers.class),
        beans.getBean(CheckedMethods.class).tools());
  }

  /** Whether to show the tool: false if each call of it by this caller would be denied. */
  public boolean offers(CallContext context, OfferedTool tool) {
    boolean offered =
        underEachName(declared.outline(tool, context.toolCall(tool.name(), Map.of())))
            .allMatch(outline -> enforcer.previews().reaches(context, outline));
    if (!offered && context.unknownBecause() != null) {
      // This is a fault of the set-up, and a tool that is never called leaves no audit record.
      log.warn("Hiding the tool '" + tool.name() + "'. " + context.unknownBecause());
    }
    return offered;
  }

  /**
   * Decides a call whose arguments are still text. What this throws usually comes from the
   * application's own lookup of a resource, so guards report it as a failure of the tool.
   */
  public ToolRun authorize(
      CallContext context,
      OfferedTool tool,
      String schema,
      String input,
      @Nullable String resumes) {
    try {
      Map<String, @Nullable Object> sent = parse(input);
      var pause =
          new ToolInvocation.Pause(
              () -> new ApprovalRequest.Sent(tool.name(), JSON.writeValueAsString(sent)),
              resumes,
              false);
      return authorize(context, tool, JSON.readTree(schema), sent, pause);
    } catch (InvalidArgumentsException e) {
      return refuseArguments(context, tool, Map.of(), e);
    }
  }

  /** The same for arguments that the tool will take from this very map. */
  public ToolRun authorize(
      CallContext context,
      OfferedTool tool,
      JsonNode schema,
      Map<String, ? extends @Nullable Object> sent,
      ToolInvocation.Pause pause) {
    Map<String, ?> read;
    try {
      read = read(tool, new ArgumentSchema(schema), sent);
    } catch (InvalidArgumentsException e) {
      return refuseArguments(context, tool, sent, e);
    }
    // Lookups, extensions and listeners may ask who is calling, on a thread that does not know.
    return callers.runAs(
        context,
        () -> {
          ToolInvocation invocation = foresee(context, tool, sent, read, pause);
          return new ToolRun(enforcer.authorize(context, invocation), context, invocation.call());
        });
  }

  /** Returns a tool's result as conditions read it: as JSON if it is that, and else as text. */
  public static @Nullable Object readResult(@Nullable String text) {
    try {
      return text == null ? null : JSON.readValue(text, Object.class);
    } catch (JacksonException | NumberFormatException _) {
      return text;
    }
  }

  /** Returns a refusal as a tool's result. It is JSON, as some models take nothing else. */
  public static String describe(PolicyDeniedException refusal) {
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("error", refusal.getMessage());
    result.putAll(refusal.getProperties());
    if (refusal instanceof ApprovalRequiredException) {
      result.put("next", "Repeat this call unchanged once it has been approved");
    }
    Duration retryAfter = refusal.getDecision().retryAfter();
    if (retryAfter != null) {
      result.put("retryAfterSeconds", RetryAfter.seconds(retryAfter));
    }
    return JSON.writeValueAsString(result);
  }

  /** Returns the arguments as the tool gets them, in JSON values; null if its types are unknown. */
  private @Nullable Map<String, ?> read(
      OfferedTool tool, ArgumentSchema schema, Map<String, ? extends @Nullable Object> arguments) {
    ToolInput input = tool.input() != null ? tool.input() : declared.input(tool);
    try {
      Map<String, ?> read = input != null ? input.read(arguments) : null;
      schema.check(arguments, read);
      return read;
    } catch (JacksonException e) {
      log.debug("Could not bind the arguments of tool " + tool.name(), e);
      // The schema may tell which argument it is. Jackson's message would quote the value.
      schema.check(arguments, null);
      throw new InvalidArgumentsException("they do not fit the tool's parameters");
    }
  }

  private static Map<String, @Nullable Object> parse(String input) {
    try {
      Map<String, @Nullable Object> arguments =
          JSON.readValue(input.isBlank() ? "{}" : input, OBJECT);
      if (arguments != null) {
        return arguments;
      }
    } catch (JacksonException | NumberFormatException e) {
      log.trace("Could not read a tool's arguments", e);
    }
    throw new InvalidArgumentsException("expected one JSON object, with no key repeated");
  }

  /** Tells the caller what to correct, unless that would give away a tool hidden from them. */
  private ToolRun refuseArguments(
      CallContext context,
      OfferedTool tool,
      Map<String, ? extends @Nullable Object> sent,
      InvalidArgumentsException problem) {
    String reason = String.valueOf(problem.getMessage());
    ToolCall call = context.toolCall(tool.name(), sent);
    Verdict verdict = enforcer.authorize(context, new Attempt.Denied(call, reason));
    boolean tells = verdict instanceof Verdict.Refused && offers(context, tool);
    return new ToolRun(
        tells ? new Verdict.Refused(verdict.decision(), reason, call, null) : verdict,
        context,
        null);
  }

  private ToolInvocation foresee(
      CallContext context,
      OfferedTool tool,
      Map<String, ? extends @Nullable Object> sent,
      @Nullable Map<String, ? extends @Nullable Object> read,
      ToolInvocation.Pause pause) {
    ToolCall asSent = context.toolCall(tool.name(), sent);
    ToolInvocation foreseen = declared.foresee(context, tool, asSent, enforcer.previews());
    ToolCall call =
        foreseen != null ? foreseen.call() : read != null ? asSent.withArguments(read) : asSent;
    ToolCall raw = call.withArguments(sent);
    Stream<ToolCall> forms = CallIdentity.alike(call, raw) ? Stream.of(call) : Stream.of(call, raw);
    return (foreseen != null ? foreseen : ToolInvocation.of(asSent))
        .with(forms.flatMap(ToolCalls::underEachName).toList(), pause);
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
            call.metadata(),
            call.conversationId()));
  }
}
