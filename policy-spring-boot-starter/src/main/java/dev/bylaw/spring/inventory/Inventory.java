package dev.bylaw.spring.inventory;

import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.method.GuardedMethod;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.ApplicationContext;

/** What the application offers at one moment. It does not depend on the policies. */
public record Inventory(Endpoints endpoints, List<GuardedMethod> methods, Tools tools) {

  /** Looks through a context that has started. */
  public static Inventory of(ApplicationContext context) {
    List<GuardedMethod> methods = context.getBean(CheckedMethods.class).all();
    return new Inventory(endpoints(context, methods), methods, Tools.of(context, methods));
  }

  private static Endpoints endpoints(ApplicationContext context, List<GuardedMethod> methods) {
    EndpointFinder finder = context.getBeanProvider(EndpointFinder.class).getIfAvailable();
    if (finder == null) {
      return Endpoints.UNKNOWN;
    }
    Map<Method, String> actions = new HashMap<>();
    for (GuardedMethod method : methods) {
      if (method.action() != null) {
        actions.put(method.method(), method.action());
      }
    }
    return finder.find(actions);
  }
}
