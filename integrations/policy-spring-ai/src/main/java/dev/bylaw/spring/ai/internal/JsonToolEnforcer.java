package dev.bylaw.spring.ai.internal;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.OfferedTool;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.ToolEnforcer;
import dev.bylaw.spring.support.RetryAfter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Guards tools whose arguments arrive as JSON. The tool gets the arguments as they were sent, so
 * any that it could read differently from the policies are refused.
 */
public final class JsonToolEnforcer {
  private static final Log log = LogFactory.getLog(JsonToolEnforcer.class);
  private static final TypeReference<Map<String, @Nullable Object>> OBJECT =
      new TypeReference<>() {};
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private final ToolEnforcer tools;
  private final PolicyEnforcer enforcer;
  private final Callers callers;

  /** Creates an instance. */
  public JsonToolEnforcer(ToolEnforcer tools, PolicyEnforcer enforcer, Callers callers) {
    this.tools = tools;
    this.enforcer = enforcer;
    this.callers = callers;
  }

  /** Finds out who is calling. */
  public Callers callers() {
    return callers;
  }

  /** Whether the policies refuse nothing. */
  public boolean auditOnly() {
    return enforcer.settings().auditOnly();
  }

  /** Whether to show the tool to this caller. */
  public boolean offers(Caller caller, OfferedTool tool) {
    boolean offered = tools.offers(caller, tool);
    if (!offered && caller.unknownBecause() != null) {
      // This is a fault of the set-up, and a tool that is never called leaves no audit record.
      log.warn("Hiding the tool '" + tool.name() + "'. " + caller.unknownBecause());
    }
    return offered;
  }

  /**
   * Decides a call whose arguments are still text and, if it may run, runs it as the caller.
   *
   * @throws PolicyDeniedException if it is refused or awaits approval
   * @throws CheckFailedException if it could not be decided
   */
  public <T> T run(Caller caller, OfferedTool tool, String schema, String input, Supplier<T> work) {
    Map<String, @Nullable Object> arguments;
    try {
      arguments = parse(input);
    } catch (InvalidArgumentsException e) {
      return refuseArguments(caller, tool, Map.of(), e, work);
    }
    return run(caller, tool, JSON.readTree(schema), arguments, work);
  }

  /** The same for arguments that the tool will take from this very map. */
  public <T> T run(
      Caller caller,
      OfferedTool tool,
      JsonNode schema,
      Map<String, ? extends @Nullable Object> arguments,
      Supplier<T> work) {
    Map<String, @Nullable Object> read;
    try {
      read = read(tool, new ArgumentSchema(schema), arguments);
    } catch (InvalidArgumentsException e) {
      return refuseArguments(caller, tool, arguments, e, work);
    }
    AtomicBoolean admitted = new AtomicBoolean();
    try {
      return tools.run(
          caller,
          tool,
          arguments,
          read,
          () -> {
            admitted.set(true);
            return work.get();
          });
    } catch (RuntimeException e) {
      throw admitted.get() || e instanceof PolicyDeniedException ? e : new CheckFailedException(e);
    }
  }

  /** Audits the call of a tool that does not exist, and returns its refusal. */
  public PolicyDeniedException refuseUnknown(Caller caller, String tool) {
    try {
      return enforcer.refusal(
          enforcer.deny(caller, caller.toolCall(tool, Map.of()), "The chat has no such tool"));
    } catch (PolicyDeniedException e) {
      return e;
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

  private @Nullable Map<String, @Nullable Object> read(
      OfferedTool tool, ArgumentSchema schema, Map<String, ? extends @Nullable Object> arguments) {
    try {
      Map<String, @Nullable Object> read = tools.read(tool, arguments);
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
  private <T> T refuseArguments(
      Caller caller,
      OfferedTool tool,
      Map<String, ? extends @Nullable Object> arguments,
      InvalidArgumentsException problem,
      Supplier<T> work) {
    String reason = String.valueOf(problem.getMessage());
    try {
      enforcer.deny(caller, caller.toolCall(tool.name(), arguments), reason);
    } catch (PolicyDeniedException e) {
      throw tools.offers(caller, tool) ? new PolicyDeniedException(reason, e.getDecision()) : e;
    }
    // Only audit mode gets here.
    return callers.runAs(caller, work);
  }
}
