package dev.bylaw.spring.servlet;

import dev.bylaw.spring.http.FormTypes;
import dev.bylaw.spring.http.Gateway;
import dev.bylaw.spring.http.SentPath;
import dev.bylaw.spring.http.VersionedPath;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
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
  private final SingletonSupplier<Boolean> gateway;
  private final SingletonSupplier<Optional<PathVersions>> versions =
      SingletonSupplier.of(this::findVersions);

  MvcRouting(BeanFactory beans) {
    this.notFound = new NotFoundResolver(beans);
    this.gateway =
        SingletonSupplier.of(() -> beans.getBeanProvider(Gateway.class).getIfAvailable() != null);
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
  public SentPath pathOf(HttpServletRequest request) {
    VersionedPath versioned =
        versions.obtain().map(it -> it.of(request)).filter(_ -> isForMvc(request)).orElse(null);
    return new SentPath(
        ServletRequestView.path(request), versioned, gateway.obtain() ? proxied(request) : null);
  }

  @Override
  public boolean passesOnUnreadForm(HttpServletRequest request) {
    if (!gateway.obtain()
        || request.getContentLengthLong() == 0
        || Collections.list(request.getHeaders(HttpHeaders.CONTENT_TYPE)).stream()
            .noneMatch(FormTypes::isForm)) {
      return false;
    }
    int values = request.getParameterMap().values().stream().mapToInt(it -> it.length).sum();
    return values <= StringUtils.tokenizeToStringArray(request.getQueryString(), "&").length;
  }

  /** A gateway passes on the whole URI, with any prefix that a header has put before it. */
  private static String proxied(HttpServletRequest request) {
    return request.getContextPath().equals(request.getServletContext().getContextPath())
        ? ServletRequestView.path(request)
        : ServletRequestView.uri(request);
  }

  private Optional<PathVersions> findVersions() {
    return mappings.obtain().stream()
        .map(it -> it instanceof AbstractHandlerMapping mvc ? mvc.getApiVersionStrategy() : null)
        .filter(Objects::nonNull)
        .map(PathVersions::new)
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
