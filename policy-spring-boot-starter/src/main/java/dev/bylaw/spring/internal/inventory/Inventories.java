package dev.bylaw.spring.internal.inventory;

import dev.bylaw.spring.ai.chat.ChatToolBeans;
import dev.bylaw.spring.ai.mcp.McpToolBeans;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.method.GuardedMethod;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** Takes stock of an application. */
public final class Inventories {
  private Inventories() {}

  /** Looks through a context that has started. */
  public static Inventory of(ApplicationContext context) {
    List<GuardedMethod> methods = context.getBean(CheckedMethods.class).all();
    EndpointFinder finder = context.getBeanProvider(EndpointFinder.class).getIfAvailable();
    Endpoints endpoints = finder != null ? finder.find(methods) : EndpointFinder.UNKNOWN;
    return new Inventory(endpoints, methods, tools(context, methods));
  }

  private static Inventory.Tools tools(ApplicationContext context, List<GuardedMethod> methods) {
    NavigableSet<String> names = new TreeSet<>();
    methods.stream().flatMap(method -> Stream.ofNullable(method.tool())).forEach(names::add);
    ClassLoader loader = context.getClassLoader();
    if (ClassUtils.isPresent("io.modelcontextprotocol.server.McpSyncServer", loader)) {
      McpToolBeans.names(context).forEach(names::add);
    }
    if (!ClassUtils.isPresent("org.springframework.ai.tool.ToolCallback", loader)) {
      return new Inventory.Tools(names, true);
    }
    ChatToolBeans.names(context).forEach(names::add);
    return new Inventory.Tools(names, ChatToolBeans.allAreLocal(context));
  }
}
