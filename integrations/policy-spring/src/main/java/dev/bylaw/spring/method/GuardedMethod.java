package dev.bylaw.spring.method;

import dev.bylaw.ToolCall;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * Describes a {@code @PolicyCheck} method, for the start-up report and the console. A method with
 * several actions has one description for each.
 *
 * @param resourceType {@code Void} without a resource, and {@code Object} if it is computed
 * @param filters whether refused items are left out of the result, in place of a refusal
 * @param outline lays the annotation's name, risk, agent and channel over a call
 */
public record GuardedMethod(
    Method method,
    @Nullable String action,
    ResolvableType resourceType,
    boolean filters,
    @Nullable String tool,
    Map<String, ResolvableType> arguments,
    UnaryOperator<ToolCall> outline) {}
