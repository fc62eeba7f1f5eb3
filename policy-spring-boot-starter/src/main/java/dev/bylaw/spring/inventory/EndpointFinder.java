package dev.bylaw.spring.inventory;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** Finds the endpoints of a servlet application, once all its beans exist. */
public final class EndpointFinder {
  private final ApplicationContext context;
  private final List<String> include;
  private final BooleanSupplier ignoresCase;

  /**
   * Creates a finder.
   *
   * @param include the patterns of the paths that are decided; empty if none is
   * @param ignoresCase whether routing ignores letter case
   */
  public EndpointFinder(
      ApplicationContext context, List<String> include, BooleanSupplier ignoresCase) {
    this.context = context;
    this.include = include;
    this.ignoresCase = ignoresCase;
  }

  /** Lists the endpoints, with the named action that each handler method checks. */
  Endpoints find(Map<Method, String> actions) {
    if (include.isEmpty()
        || !ClassUtils.isPresent(
            "org.springframework.web.servlet.HandlerMapping", context.getClassLoader())) {
      return Endpoints.UNKNOWN;
    }
    return MvcEndpoints.of(
        context,
        actions,
        include.stream().map(Route::anyMethod).toList(),
        ignoresCase.getAsBoolean());
  }
}
