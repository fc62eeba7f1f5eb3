package dev.bylaw.spring.internal.aot;

import static org.springframework.aot.hint.MemberCategory.ACCESS_DECLARED_FIELDS;
import static org.springframework.aot.hint.MemberCategory.INVOKE_DECLARED_CONSTRUCTORS;
import static org.springframework.aot.hint.MemberCategory.INVOKE_PUBLIC_METHODS;

import dev.bylaw.conversation.Account;
import dev.bylaw.conversation.PastCall;
import dev.bylaw.spring.ai.mcp.McpItem;
import dev.bylaw.spring.approval.ApprovalRequest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.util.ClassUtils;

/** What Bylaw itself needs in a native image. Libraries' types go by name, as they are optional. */
final class PolicyRuntimeHints implements RuntimeHintsRegistrar {

  /**
   * The guards of Spring AI and MCP, that of WebFlux, the Redis store and hasPermission reach
   * private fields of these.
   */
  private static final List<String> WITH_FIELDS_READ =
      List.of(
          "org.springframework.ai.chat.client.advisor.ToolCallingAdvisor",
          "org.springframework.ai.tool.function.FunctionToolCallback",
          "org.springframework.ai.tool.method.MethodToolCallback",
          "org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory",
          "org.springframework.security.config.annotation.method.configuration.PrePostMethodSecurityConfiguration",
          "org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter",
          "io.modelcontextprotocol.server.McpAsyncServer",
          "io.modelcontextprotocol.server.McpStatelessAsyncServer",
          "io.modelcontextprotocol.server.McpStatelessSyncServer");

  /** Trees, proxies and holders, which are opened by reflection to reach a resource. */
  private static final List<String> WITH_METHODS_CALLED =
      List.of(
          "java.util.concurrent.atomic.AtomicReference",
          "tools.jackson.databind.JsonNode",
          "tools.jackson.databind.node.POJONode",
          "com.fasterxml.jackson.databind.JsonNode",
          "com.fasterxml.jackson.databind.node.POJONode",
          "org.hibernate.proxy.HibernateProxy",
          "org.hibernate.proxy.LazyInitializer",
          "org.springframework.aop.TargetSource",
          "org.springframework.aop.framework.Advised",
          "org.springframework.data.mongodb.core.convert.LazyLoadingProxy",
          "org.springframework.data.web.PagedModel",
          "org.springframework.hateoas.EntityModel",
          "org.springframework.hateoas.mediatype.hal.HalModelBuilder$HalRepresentationModel",
          "org.springframework.hateoas.server.core.EmbeddedWrapper",
          "org.springframework.http.HttpEntity",
          "org.springframework.http.codec.ServerSentEvent",
          "org.springframework.security.authorization.method.AuthorizationProxy");

  private static final List<String> PROXIED =
      List.of(
          "org.springframework.ai.chat.client.ChatClient",
          "org.springframework.ai.chat.client.ChatClient$Builder",
          "org.springframework.ai.chat.client.ChatClient$ChatClientRequestSpec");

  /** Caffeine looks up by name the classes of a cache with weak values, which limiters use. */
  private static final List<String> CACHE =
      List.of("com.github.benmanes.caffeine.cache.SI", "com.github.benmanes.caffeine.cache.PW");

  @Override
  public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
    hints.resources().registerPattern("bylaw/*.yml");
    hints.resources().registerPattern("dev/bylaw/spring/schema/*.sql");
    for (String extension : List.of("html", "css", "js", "svg")) {
      hints.resources().registerPattern("dev/bylaw/spring/console/*." + extension);
    }
    ReflectionHints reflection = hints.reflection();
    new BindingReflectionHintsRegistrar()
        .registerReflectionHints(
            reflection, ApprovalRequest.class, Account.class, PastCall.class, McpItem.class);
    hints.proxies().registerJdkProxy(Stream.class);
    reflection.registerType(Stream.class, INVOKE_PUBLIC_METHODS);
    register(WITH_FIELDS_READ, reflection, classLoader, ACCESS_DECLARED_FIELDS);
    register(WITH_METHODS_CALLED, reflection, classLoader, INVOKE_PUBLIC_METHODS);
    register(PROXIED, reflection, classLoader, INVOKE_PUBLIC_METHODS);
    register(CACHE, reflection, classLoader, INVOKE_DECLARED_CONSTRUCTORS, ACCESS_DECLARED_FIELDS);
    PROXIED.stream()
        .filter(name -> ClassUtils.isPresent(name, classLoader))
        .forEach(name -> hints.proxies().registerJdkProxy(TypeReference.of(name)));
  }

  private static void register(
      List<String> types,
      ReflectionHints hints,
      @Nullable ClassLoader classLoader,
      MemberCategory... members) {
    types.forEach(name -> hints.registerTypeIfPresent(classLoader, name, members));
  }
}
