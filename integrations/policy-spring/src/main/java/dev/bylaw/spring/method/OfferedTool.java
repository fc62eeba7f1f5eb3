package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A tool as a model or an MCP client is offered it. Its name does not tell which method it runs:
 * each chat and each server has names of its own, and a namesake must not be judged with the tool
 * name, agent or channel of another's {@code @PolicyCheck}.
 *
 * @param runs whether the tool runs a method that is published under its name
 * @param input how the tool binds its arguments, if the tool itself tells
 */
public record OfferedTool(String name, Predicate<ToolMethod> runs, @Nullable ToolInput input) {

  /** A method, with the description and the arguments that Spring AI publishes it with. */
  public record ToolMethod(Method method, String description, ToolInput.Parameters input) {}

  /** Returns whichever tool has this name. For reports; never for deciding. */
  public static OfferedTool named(String name) {
    return new OfferedTool(name, method -> true, null);
  }

  /** Returns a tool of which only the definition can be seen, as behind a wrapper or a handler. */
  public static OfferedTool defined(String name, @Nullable String description, JsonNode schema) {
    String text = Objects.requireNonNullElse(description, "");
    Set<String> arguments = Set.copyOf(schema.path("properties").propertyNames());
    return new OfferedTool(
        name,
        it -> it.description().equals(text) && it.input().types().keySet().equals(arguments),
        null);
  }
}
