package dev.bylaw.spring.webflux;

import dev.bylaw.Request;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpCookie;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.util.StringUtils;

/**
 * An exchange as the engine's {@link Request}. Nothing is read until a policy asks for it.
 *
 * @param form null unless the body may hold form fields
 */
record ExchangeView(
    ServerHttpRequest request,
    Map<String, Object> attributes,
    boolean ignoresPathCase,
    @Nullable FormExchange form)
    implements Request {

  static String path(ServerHttpRequest request) {
    String path = request.getPath().pathWithinApplication().value();
    return path.isEmpty() ? "/" : path;
  }

  @Override
  public String method() {
    return request.getMethod().name();
  }

  @Override
  public String path() {
    return path(request);
  }

  @Override
  public @Nullable String remoteIp() {
    InetSocketAddress remote = request.getRemoteAddress();
    if (remote == null) {
      return null;
    }
    // An address from a proxy's header is left unresolved, and may stand in brackets.
    return remote.isUnresolved()
        ? StringUtils.deleteAny(remote.getHostString(), "[]")
        : remote.getAddress().getHostAddress();
  }

  @Override
  public List<String> headers(String name) {
    return request.getHeaders().getOrEmpty(name);
  }

  @Override
  public Collection<String> headerNames() {
    return request.getHeaders().headerNames();
  }

  /** Includes form fields, as data binding does, so that a body cannot slip past a deny. */
  @Override
  public List<String> query(String name) {
    List<String> values = new ArrayList<>(request.getQueryParams().getOrDefault(name, List.of()));
    if (form != null) {
      values.addAll(form.fields().values(name));
    }
    // A name without "=" has no value here, where a servlet has an empty one.
    values.replaceAll(value -> Objects.requireNonNullElse(value, ""));
    return values;
  }

  @Override
  public Collection<String> queryNames() {
    Set<String> names = request.getQueryParams().keySet();
    return form == null
        ? names
        : Stream.concat(names.stream(), form.fields().names().stream()).toList();
  }

  @Override
  public List<String> cookies(String name) {
    return request.getCookies().getOrDefault(name, List.of()).stream()
        .map(HttpCookie::getValue)
        .toList();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return attributes.get(name);
  }

  /** Gives another request what this one's sender would send with it. */
  void lendTo(Request.Builder link) {
    Optional.ofNullable(remoteIp()).ifPresent(link::remoteIp);
    headerNames().forEach(name -> headers(name).forEach(value -> link.header(name, value)));
    request
        .getCookies()
        .keySet()
        .forEach(name -> cookies(name).forEach(value -> link.cookie(name, value)));
  }

  @Override
  public String toString() {
    return method() + " " + path();
  }
}
