package dev.bylaw.spring.internal.enforce;

import dev.bylaw.Action;
import dev.bylaw.ToolCall;
import org.jspecify.annotations.Nullable;

/** What {@code @PolicyCheck} says about the methods that also serve as a model's tools. */
public interface DeclaredTools {

  /**
   * Returns the calls that the tool's method will be asked about, given what the model sent. A tool
   * without an annotated method keeps its call as it is.
   */
  Declared complete(OfferedTool tool, ToolCall sent);

  /** Returns the call with its method's tool name, risk, agent and channel; arguments aside. */
  ToolCall outline(OfferedTool tool, ToolCall sent);

  /**
   * A tool call as its annotated method sees it.
   *
   * @param action the named action that the method checks before it runs, if any
   */
  record Declared(ToolCall call, @Nullable Action action) {}
}
