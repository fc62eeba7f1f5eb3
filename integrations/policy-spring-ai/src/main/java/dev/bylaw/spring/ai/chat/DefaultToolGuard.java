package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.ai.internal.ToolCalls;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClient.ChatClientRequestSpec;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.aop.support.AopUtils;

/**
 * Guards clients with two advisors, and a proxy that captures the caller.
 *
 * <p>An advisor alone would be too late for that: it first runs when a stream is subscribed to, by
 * which time the thread may have changed or the scope that names the agent may have closed.
 */
public final class DefaultToolGuard implements ToolGuard {
  private static final Set<Class<?>> FLUENT_TYPES =
      Set.of(ChatClient.Builder.class, ChatClient.class, ChatClientRequestSpec.class);
  private static final Set<String> SENDING_METHODS = Set.of("call", "stream");

  private final ToolCalls calls;
  private final List<Advisor> advisors;

  /** Creates a guard that treats the manager of a client's tool loop as it would a bean. */
  public DefaultToolGuard(ToolManagerPostProcessor managers) {
    this.calls = managers.calls();
    ToolGuardAdvisor outermost = new ToolGuardAdvisor(managers);
    this.advisors = List.of(outermost, outermost.new Hiding());
  }

  /** The advisors alone, for a builder that cannot be replaced. */
  public List<Advisor> advisors() {
    return advisors;
  }

  @Override
  public ChatClient guard(ChatClient client) {
    return proxy(client, ChatClient.class);
  }

  @Override
  public List<ToolCallback> guard(ToolCallback... tools) {
    return Arrays.stream(tools)
        .<ToolCallback>map(tool -> new GuardedToolCallback(tool, calls, calls.callers()::capture))
        .toList();
  }

  /** Returns a builder of guarded clients. */
  public ChatClient.Builder guard(ChatClient.Builder builder) {
    return proxy(builder, ChatClient.Builder.class);
  }

  private <T> T proxy(Object target, Class<T> type) {
    if (Proxy.isProxyClass(target.getClass())
        && Proxy.getInvocationHandler(target) instanceof FluentGuard) {
      return type.cast(target);
    }
    Class<?>[] types = {type};
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), types, new FluentGuard(target)));
  }

  private void beforeSending(ChatClientRequestSpec request) {
    if (!(request instanceof DefaultChatClientRequestSpec known
        && known.getAdvisors().containsAll(advisors))) {
      request.advisors(advisors);
    }
    if (request instanceof DefaultChatClientRequestSpec known
        && known.getAdvisors().stream().anyMatch(RetrievalAsCaller::isNeededBy)) {
      known.getAdvisors().replaceAll(advisor -> RetrievalAsCaller.around(advisor, calls));
    }
    request.advisors(spec -> spec.param(ChatCaller.KEY, new ChatCaller(calls)));
  }

  /** Follows the fluent API from a builder to its clients, and from those to their requests. */
  private final class FluentGuard implements InvocationHandler {
    private final Object target;

    FluentGuard(Object target) {
      this.target = target;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A proxy is equal only to itself.
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      if (arguments != null && method.getName().equals("equals")) {
        return proxy == arguments[0];
      }
      if (target instanceof ChatClientRequestSpec request
          && SENDING_METHODS.contains(method.getName())) {
        beforeSending(request);
      }
      Object[] given = arguments != null ? arguments : new Object[0];
      Object result = AopUtils.invokeJoinpointUsingReflection(target, method, given);
      if (result == null || !FLUENT_TYPES.contains(method.getReturnType())) {
        return result;
      }
      return result == target ? proxy : proxy(result, method.getReturnType());
    }
  }
}
