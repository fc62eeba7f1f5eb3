package dev.bylaw.spring.servlet;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.accept.ApiVersionStrategy;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.handler.AbstractHandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.servlet.resource.ResourceHttpRequestHandler;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPatternParser;

/** Asks Spring MVC. Its beans are looked up late, since their configuration may use the guards. */
final class MvcRouting implements Routing {
  private final NotFoundResolver notFound;
  private final SingletonSupplier<List<HandlerMapping>> mappings;
  private final SingletonSupplier<Boolean> ignoresCase =
      SingletonSupplier.of(this::findIgnoresCase);
  private final SingletonSupplier<Optional<ApiVersionStrategy>> versions =
      SingletonSupplier.of(this::findVersions);

  MvcRouting(BeanFactory beans) {
    this.notFound = new NotFoundResolver(beans);
    this.mappings =
        SingletonSupplier.of(
            () -> beans.getBeanProvider(HandlerMapping.class).orderedStream().toList());
  }

  @Override
  public boolean ignoresCase() {
    return ignoresCase.obtain();
  }

  @Override
  public void answerNotFound(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    notFound.answerAsUnmapped(request, response);
  }

  private boolean findIgnoresCase() {
    return mappings.obtain().stream()
        .anyMatch(it -> it instanceof RequestMappingHandlerMapping mvc && ignoresCase(mvc));
  }

  @SuppressWarnings("removal") // Applications can still route with a PathMatcher.
  private static boolean ignoresCase(AbstractHandlerMapping mapping) {
    PathPatternParser parser = mapping.getPatternParser();
    return parser != null ? !parser.isCaseSensitive() : mapping.getPathMatcher().match("/a", "/A");
  }

  @Override
  public @Nullable VersionedPath versionedPath(HttpServletRequest request) {
    ApiVersionStrategy strategy = versions.obtain().orElse(null);
    VersionedPath path = strategy != null ? VersionedPath.of(request, strategy) : null;
    return path != null && isForMvc(request) ? path : null;
  }

  private Optional<ApiVersionStrategy> findVersions() {
    return mappings.obtain().stream()
        .map(it -> it instanceof AbstractHandlerMapping mvc ? mvc.getApiVersionStrategy() : null)
        .filter(Objects::nonNull)
        .findFirst();
  }

  @Override
  public boolean answersPreflight(HttpServletRequest request) {
    return isForMvc(request);
  }

  private static boolean isForMvc(HttpServletRequest request) {
    String servlet = servletName(request);
    if (servlet.isEmpty()) {
      return true;
    }
    ServletContext context = request.getServletContext();
    ServletRegistration registration = context.getServletRegistration(servlet);
    return registration != null
        && registration.getClassName() != null
        && DispatcherServlet.class.isAssignableFrom(
            ClassUtils.resolveClassName(registration.getClassName(), context.getClassLoader()));
  }

  @Override
  public boolean servesFile(HttpServletRequest request) {
    String servlet = servletName(request);
    if (!servlet.isEmpty() && !servlet.equals("dispatcherServlet")) {
      return false;
    }
    HttpServletRequest probe = new Probe(request);
    try {
      ServletRequestPathUtils.parseAndCache(probe);
      for (HandlerMapping mapping : mappings.obtain()) {
        HandlerExecutionChain chain = mapping.getHandler(probe);
        if (chain != null) {
          return chain.getHandler() instanceof ResourceHttpRequestHandler;
        }
      }
      return false;
    } catch (Exception e) {
      // A handler matched in part, as with a wrong method. That is no file, so it gets decided.
      return false;
    }
  }

  /** Empty under MockMvc, where the dispatcher is the only servlet. */
  private static String servletName(HttpServletRequest request) {
    Object included = request.getAttribute(RequestDispatcher.INCLUDE_MAPPING);
    HttpServletMapping mapping =
        included instanceof HttpServletMapping it ? it : request.getHttpServletMapping();
    return Objects.requireNonNullElse(mapping.getServletName(), "");
  }
}
