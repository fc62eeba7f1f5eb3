package dev.bylaw.spring.servlet;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.MappingMatch;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.FilterInvocation;
import org.springframework.util.StringUtils;

/**
 * The request that following a link would make. It comes from the same client as the request being
 * served, if there is one, and so has its address, headers and cookies.
 */
final class Link extends Probe {
  /** Spring Security hands its rules a bare request of its own making, with no room for a mark. */
  private static final ThreadLocal<@Nullable Link> ASKED_ABOUT = new ThreadLocal<>();

  private final boolean hasClient;
  private final Target target;
  private final Map<String, String[]> parameters = new LinkedHashMap<>();
  private final @Nullable Authentication sender;

  /**
   * Where a link leads.
   *
   * @param servletPath Spring MVC's, if the path lies under it; else empty
   */
  record Target(String method, String servletPath, String path, @Nullable String query) {}

  /** Throws IllegalArgumentException if the query has a bad escape. */
  Link(
      Target target,
      @Nullable Authentication sender,
      @Nullable HttpServletRequest page,
      ServletContext server) {
    super(
        page != null
            ? page
            : new FilterInvocation(server.getContextPath(), "", target.method(), server)
                .getRequest());
    this.hasClient = page != null;
    this.target = target;
    this.sender = sender;
    for (String pair : StringUtils.tokenizeToStringArray(target.query(), "&", false, true)) {
      String[] parts = pair.split("=", 2);
      String name = decode(parts[0]);
      String value = parts.length > 1 ? decode(parts[1]) : "";
      parameters.put(name, StringUtils.addStringToArray(parameters.get(name), value));
    }
  }

  /** The link that this thread is asking about, if any. */
  static @Nullable Link askedAbout() {
    return ASKED_ABOUT.get();
  }

  /** Answers a question, during which this is the link {@linkplain #askedAbout asked about}. */
  boolean ask(BooleanSupplier question) {
    Link outer = ASKED_ABOUT.get();
    ASKED_ABOUT.set(this);
    try {
      return question.getAsBoolean();
    } finally {
      ASKED_ABOUT.set(outer);
    }
  }

  @Nullable Authentication sender() {
    return sender;
  }

  /** What the container and Spring MVC have noted is about the page's own path. */
  @Override
  boolean inherits(String name) {
    return !name.startsWith("jakarta.servlet.include.") && !name.startsWith("org.springframework.");
  }

  @Override
  public DispatcherType getDispatcherType() {
    return DispatcherType.REQUEST;
  }

  @Override
  public String getMethod() {
    return target.method();
  }

  @Override
  public String getRequestURI() {
    return getContextPath() + target.path();
  }

  @Override
  public String getServletPath() {
    return target.servletPath().isEmpty() ? target.path() : target.servletPath();
  }

  @Override
  public @Nullable String getPathInfo() {
    String rest = target.path().substring(getServletPath().length());
    return rest.isEmpty() ? null : rest;
  }

  @Override
  public HttpServletMapping getHttpServletMapping() {
    return new Mapping(target.servletPath());
  }

  @Override
  public @Nullable String getQueryString() {
    return target.query();
  }

  @Override
  public @Nullable String getParameter(String name) {
    String[] values = parameters.get(name);
    return values != null ? values[0] : null;
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return parameters.get(name);
  }

  @Override
  public Enumeration<String> getParameterNames() {
    return Collections.enumeration(parameters.keySet());
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return Collections.unmodifiableMap(parameters);
  }

  @Override
  public @Nullable String getRemoteAddr() {
    return hasClient ? super.getRemoteAddr() : null;
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    return hasClient ? super.getCookies() : null;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }

  private record Mapping(String servletPath) implements HttpServletMapping {
    @Override
    public String getMatchValue() {
      return "";
    }

    @Override
    public String getPattern() {
      return servletPath.isEmpty() ? "/" : servletPath + "/*";
    }

    @Override
    public String getServletName() {
      return "";
    }

    @Override
    public MappingMatch getMappingMatch() {
      return servletPath.isEmpty() ? MappingMatch.DEFAULT : MappingMatch.PATH;
    }
  }
}
