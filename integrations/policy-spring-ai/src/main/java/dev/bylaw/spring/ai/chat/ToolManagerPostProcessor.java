package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.ai.internal.ToolCalls;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.function.SingletonSupplier;

/** Guards each tool-calling manager bean, and refuses tool beans whose checks would do nothing. */
public final class ToolManagerPostProcessor implements BeanPostProcessor {
  private final SingletonSupplier<ToolCalls> calls;
  private final ToolCallbackResolver fallback;

  /**
   * Creates an instance. Post-processors are created early, so it looks up the enforcer late.
   *
   * @param fallback finds the tools that a chat was not given
   */
  public ToolManagerPostProcessor(BeanFactory beans, ToolCallbackResolver fallback) {
    this.calls = SingletonSupplier.of(() -> ToolCalls.among(beans));
    this.fallback = fallback;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    ToolMethods.requireChecksInForce(bean);
    return bean instanceof ToolCallingManager manager ? guard(manager) : bean;
  }

  ToolCalls calls() {
    return calls.obtain();
  }

  ToolCallingManager guard(ToolCallingManager manager) {
    return manager instanceof GuardedToolCallingManager
        ? manager
        : new GuardedToolCallingManager(manager, calls(), fallback);
  }
}
