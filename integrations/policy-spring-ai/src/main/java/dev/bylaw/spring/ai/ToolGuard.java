package dev.bylaw.spring.ai;

import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.ToolCallback;

/**
 * Puts the policies in front of tools that reach a model without passing through a bean.
 *
 * <pre>{@code
 * ChatClient client = toolGuard.guard(ChatClient.create(model));
 * }</pre>
 *
 * <p>The auto-configured {@code ChatClient.Builder}, and every {@code ChatClient} and {@code
 * ChatClient.Builder} bean, is guarded already. Guarding one again changes nothing.
 */
public interface ToolGuard {

  /**
   * Returns a client that hides from the model the tools that the caller can never use, and decides
   * each tool call. The caller is whoever invokes {@code call()} or {@code stream()}. Clients
   * derived from it with {@code mutate()} are guarded too; the one passed in is not.
   */
  ChatClient guard(ChatClient client);

  /**
   * Returns tools that decide each call, for code that drives a {@code ChatModel} itself. The
   * caller is whoever is on the thread when a tool is called, and a refusal is the tool's result.
   */
  List<ToolCallback> guard(ToolCallback... tools);
}
