package dev.bylaw.spring.enforce;

import dev.bylaw.ToolCall;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What {@code @PolicyCheck} says about the methods that also serve as a model's tools. */
public interface DeclaredTools {

  /**
   * Returns what the tool's method will be asked about, given what the model sent; null for a tool
   * without an annotated method.
   *
   * @param action previews the method's named action on its resource
   */
  @Nullable ToolInvocation foresee(
      OfferedTool tool, ToolCall sent, BiFunction<String, @Nullable Object, Ruling> action);

  /** Returns how the tool binds its arguments; null if its method is not known. */
  @Nullable ToolInput input(OfferedTool tool);

  /** Returns the call with its method's tool name, risk, agent and channel; arguments aside. */
  ToolCall outline(OfferedTool tool, ToolCall sent);
}
