package dev.bylaw.spring.enforce;

import dev.bylaw.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What policies can read of a request, for work that runs on another thread or outlasts it. The
 * server recycles its own request, which must then not be read at all.
 */
record RequestCopy(
    String method,
    String path,
    @Nullable String remoteIp,
    boolean ignoresPathCase,
    List<String> headerNames,
    List<String> queryNames,
    Map<String, List<String>> headers,
    Map<String, List<String>> query,
    Map<String, List<String>> cookies,
    Map<String, @Nullable Object> attributes)
    implements Request {

  /** Copies a request that its server recycles. Any other is returned as it is. */
  static Request of(Request request) {
    if (request instanceof RoutedRequest routed) {
      return new RoutedRequest(
          of(routed.sent()), routed.path(), routed.ignoresPathCase(), routed.aliases());
    }
    if (!(request instanceof ListedRequest live)) {
      return request;
    }
    Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, List<String>> query = new HashMap<>();
    Map<String, List<String>> cookies = new HashMap<>();
    Map<String, @Nullable Object> attributes = new HashMap<>();
    live.headerNames().forEach(name -> headers.put(name, List.copyOf(live.headers(name))));
    live.queryNames().forEach(name -> query.put(name, List.copyOf(live.query(name))));
    live.cookieNames().forEach(name -> cookies.put(name, List.copyOf(live.cookies(name))));
    live.attributeNames().forEach(name -> attributes.put(name, live.attribute(name)));
    return new RequestCopy(
        live.method(),
        live.path(),
        live.remoteIp(),
        live.ignoresPathCase(),
        List.copyOf(live.headerNames()),
        List.copyOf(live.queryNames()),
        headers,
        query,
        cookies,
        attributes);
  }

  static boolean isPortable(@Nullable Request request) {
    return request != null
        && !((request instanceof RoutedRequest routed ? routed.sent() : request)
            instanceof ListedRequest);
  }

  @Override
  public List<String> headers(String name) {
    return headers.getOrDefault(name, List.of());
  }

  @Override
  public List<String> query(String name) {
    return query.getOrDefault(name, List.of());
  }

  @Override
  public List<String> cookies(String name) {
    return cookies.getOrDefault(name, List.of());
  }

  @Override
  public @Nullable Object attribute(String name) {
    return attributes.get(name);
  }

  /** Leaves out the query, headers and cookies, which may hold credentials. */
  @Override
  public String toString() {
    return method + " " + path;
  }
}
