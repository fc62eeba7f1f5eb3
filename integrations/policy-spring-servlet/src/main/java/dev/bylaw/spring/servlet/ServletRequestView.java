package dev.bylaw.spring.servlet;

import dev.bylaw.Request;
import dev.bylaw.spring.enforce.ListedRequest;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/**
 * A servlet request as the engine's {@link Request}. Nothing is read until a policy asks for it.
 */
public record ServletRequestView(HttpServletRequest request, Routing routing)
    implements ListedRequest {

  /** Returns the request that this thread is serving, if any. */
  static @Nullable HttpServletRequest currentRequest() {
    return RequestContextHolder.getRequestAttributes()
            instanceof ServletRequestAttributes attributes
        ? attributes.getRequest()
        : null;
  }

  /** The URI that this dispatch is routed by. During an include, that is not the request's own. */
  static String uri(HttpServletRequest request) {
    boolean includes = request.getDispatcherType() == DispatcherType.INCLUDE;
    Object uri = includes ? request.getAttribute(RequestDispatcher.INCLUDE_REQUEST_URI) : null;
    return uri instanceof String included ? included : request.getRequestURI();
  }

  static String path(HttpServletRequest request) {
    String uri = uri(request);
    String context = request.getContextPath();
    if (!uri.startsWith(context)) {
      // The container read the URI in some other way. The engine denies a path with "//".
      return "/" + uri;
    }
    return uri.length() == context.length() ? "/" : uri.substring(context.length());
  }

  @Override
  public String method() {
    return request.getMethod();
  }

  @Override
  public String path() {
    return path(request);
  }

  @Override
  public @Nullable String remoteIp() {
    return request.getRemoteAddr();
  }

  @Override
  public List<String> headers(String name) {
    return Collections.list(request.getHeaders(name));
  }

  /**
   * Includes form fields, as {@code @RequestParam} does, so that a body cannot slip past a deny.
   */
  @Override
  public List<String> query(String name) {
    if (routing.passesOnUnreadForm(request)) {
      throw new IllegalStateException("the request's form could not be read");
    }
    String[] values = request.getParameterValues(name);
    return values != null ? List.of(values) : List.of();
  }

  @Override
  public Collection<String> queryNames() {
    return Collections.list(request.getParameterNames());
  }

  @Override
  public Collection<String> headerNames() {
    return Collections.list(request.getHeaderNames());
  }

  @Override
  public Collection<String> cookieNames() {
    return allCookies().map(Cookie::getName).distinct().toList();
  }

  @Override
  public Collection<String> attributeNames() {
    return Collections.list(request.getAttributeNames());
  }

  @Override
  public boolean ignoresPathCase() {
    return routing.ignoresCase();
  }

  @Override
  public List<String> cookies(String name) {
    return allCookies().filter(it -> it.getName().equals(name)).map(Cookie::getValue).toList();
  }

  private Stream<Cookie> allCookies() {
    return Stream.ofNullable(request.getCookies()).flatMap(Stream::of);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return request.getAttribute(name);
  }

  @Override
  public String toString() {
    return method() + " " + path();
  }
}
