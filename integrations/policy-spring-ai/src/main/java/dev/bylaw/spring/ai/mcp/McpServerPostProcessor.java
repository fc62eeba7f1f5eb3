package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.PoliciesReloadedEvent;
import dev.bylaw.spring.ai.internal.LibraryField;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.approval.Approvals;
import io.modelcontextprotocol.server.McpAsyncListFilter;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessAsyncServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpServerTransportProviderBase;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationListener;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Guards each MCP server bean in place.
 *
 * <p>Tools reach a server from beans, annotations, customizers and {@code addTool} at run time, and
 * the SDK has no interceptor for calls. All of them end up in one list, so that list is replaced by
 * one that guards what it is given. A sync server is only a facade of an async one.
 */
public final class McpServerPostProcessor
    implements BeanPostProcessor,
        SmartInitializingSingleton,
        ApplicationListener<PoliciesReloadedEvent> {

  private static final Log log = LogFactory.getLog(McpServerPostProcessor.class);
  private static final List<Class<?>> SERVER_TYPES =
      List.of(
          McpSyncServer.class,
          McpAsyncServer.class,
          McpStatelessSyncServer.class,
          McpStatelessAsyncServer.class);
  private static final List<Class<?>> TRANSPORT_TYPES =
      List.of(McpServerTransportProviderBase.class, McpStatelessServerTransport.class);

  private final McpToolGuard guard;
  private final McpItems items;
  private final ListableBeanFactory beans;
  private final Set<McpAsyncServer> withSessions = ConcurrentHashMap.newKeySet();
  private final Set<Object> guardedTransports = ConcurrentHashMap.newKeySet();

  /** Creates an instance that finds the enforcer among the beans, once a message arrives. */
  public McpServerPostProcessor(ListableBeanFactory beans) {
    Supplier<ToolCalls> calls = SingletonSupplier.of(() -> ToolCalls.among(beans))::obtain;
    this.guard = new McpToolGuard(calls, () -> beans.getBean(Approvals.class));
    this.items = new McpItems(new McpItemGuard(calls));
    this.beans = beans;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof McpSyncServer server) {
      guard(server.getAsyncServer());
    } else if (bean instanceof McpAsyncServer server) {
      guard(server);
    } else if (bean instanceof McpStatelessSyncServer) {
      LibraryField asyncServer =
          new LibraryField(bean.getClass(), "asyncServer", McpStatelessAsyncServer.class);
      guard((McpStatelessAsyncServer) asyncServer.get(bean));
    } else if (bean instanceof McpStatelessAsyncServer server) {
      guard(server);
    }
    return bean;
  }

  /** A server that is no bean cannot be seen, but its transport can. */
  @Override
  public void afterSingletonsInstantiated() {
    for (Class<?> type : TRANSPORT_TYPES) {
      beans.getBeansOfType(type).forEach(this::requireGuardedServer);
    }
  }

  /**
   * What a client may see can have changed. One that is slow to listen must not hold up reloads.
   */
  @Override
  public void onApplicationEvent(PoliciesReloadedEvent event) {
    Flux.fromIterable(withSessions)
        .flatMap(server -> Flux.merge(changesOf(server)))
        .subscribeOn(Schedulers.boundedElastic())
        .subscribe(null, failure -> log.debug("Could not tell MCP clients of a reload", failure));
  }

  private static List<Mono<Void>> changesOf(McpAsyncServer server) {
    McpSchema.ServerCapabilities offer = server.getServerCapabilities();
    List<Mono<Void>> changes = new ArrayList<>();
    if (offer.tools() != null && Boolean.TRUE.equals(offer.tools().listChanged())) {
      changes.add(server.notifyToolsListChanged());
    }
    if (offer.resources() != null && Boolean.TRUE.equals(offer.resources().listChanged())) {
      changes.add(server.notifyResourcesListChanged());
    }
    if (offer.prompts() != null && Boolean.TRUE.equals(offer.prompts().listChanged())) {
      changes.add(server.notifyPromptsListChanged());
    }
    return changes;
  }

  private void requireGuardedServer(String name, Object transport) {
    // Creating the lazy servers is what guards them.
    SERVER_TYPES.forEach(beans::getBeansOfType);
    if (!guardedTransports.contains(transport)) {
      throw new IllegalStateException(
          ("The MCP transport '%s' belongs to no MCP server bean, so the tools served on it would be"
                  + " unguarded. Declare its server as a bean, or remove the transport.")
              .formatted(name));
    }
  }

  private void guard(McpAsyncServer server) {
    withSessions.add(server);
    items.install(server);
    this.<McpServerFeatures.AsyncToolSpecification>install(
        server,
        McpServerTransportProviderBase.class,
        spec ->
            new McpServerFeatures.AsyncToolSpecification(
                spec.tool(), guard.guard(spec.tool(), spec.callHandler())));
  }

  private void guard(McpStatelessAsyncServer server) {
    items.install(server);
    this.<McpStatelessServerFeatures.AsyncToolSpecification>install(
        server,
        McpStatelessServerTransport.class,
        spec ->
            new McpStatelessServerFeatures.AsyncToolSpecification(
                spec.tool(), guard.guard(spec.tool(), spec.callHandler())));
  }

  @SuppressWarnings("unchecked")
  private <S> void install(Object server, Class<?> transportType, UnaryOperator<S> guardTool) {
    Class<?> type = server.getClass();
    LibraryField tools = new LibraryField(type, "tools", CopyOnWriteArrayList.class);
    LibraryField filter = new LibraryField(type, "toolFilter", McpAsyncListFilter.class);
    LibraryField transport = new LibraryField(type, "mcpTransportProvider", transportType);
    if (!(tools.get(server) instanceof GuardedTools)) {
      tools.set(server, new GuardedTools<>((List<S>) tools.get(server), guardTool));
      McpAsyncListFilter<Tool> own = (McpAsyncListFilter<Tool>) filter.get(server);
      filter.set(server, guard.guard(own));
      guardedTransports.add(transport.get(server));
    }
  }

  /** A server's tools. Once it is built, a server adds to them only with {@link #add}. */
  private static final class GuardedTools<S> extends CopyOnWriteArrayList<S> {
    private static final long serialVersionUID = 1;

    private final transient UnaryOperator<S> guard;

    GuardedTools(List<S> tools, UnaryOperator<S> guard) {
      super(tools.stream().map(guard).toList());
      this.guard = guard;
    }

    @Override
    public boolean add(S tool) {
      return super.add(guard.apply(tool));
    }
  }
}
