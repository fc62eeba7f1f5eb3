package dev.bylaw.spring.enforce;

import dev.bylaw.Request;
import dev.bylaw.spring.support.ServletNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What policies can read of a request, for work that runs on another thread or outlasts it. The
 * server recycles its own request, which must then not be read at all.
 */
final class RequestCopy implements Request {
  private final String method;
  private final String path;
  private final @Nullable String remoteIp;
  private final boolean ignoresPathCase;
  private final List<String> headerNames;
  private final List<String> queryNames;
  private final Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, List<String>> query = new HashMap<>();
  private final Map<String, List<String>> cookies = new HashMap<>();
  private final Map<String, @Nullable Object> attributes = new HashMap<>();

  private RequestCopy(Request live) {
    method = live.method();
    path = live.path();
    remoteIp = live.remoteIp();
    ignoresPathCase = live.ignoresPathCase();
    headerNames = List.copyOf(live.headerNames());
    queryNames = List.copyOf(live.queryNames());
    headerNames.forEach(name -> headers.put(name, List.copyOf(live.headers(name))));
    queryNames.forEach(name -> query.put(name, List.copyOf(live.query(name))));
    ServletNames names = ServletNames.current();
    names.cookies().forEach(name -> cookies.put(name, List.copyOf(live.cookies(name))));
    names.attributes().forEach(name -> attributes.put(name, live.attribute(name)));
  }

  /** Copies the request that this thread is serving. A copy is not copied again. */
  static Request of(Request current) {
    if (current instanceof RoutedRequest routed) {
      return new RoutedRequest(
          of(routed.sent()), routed.path(), routed.ignoresPathCase(), routed.aliases());
    }
    return current instanceof RequestCopy ? current : new RequestCopy(current);
  }

  static boolean isCopy(@Nullable Request request) {
    return (request instanceof RoutedRequest routed ? routed.sent() : request)
        instanceof RequestCopy;
  }

  @Override
  public String method() {
    return method;
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public @Nullable String remoteIp() {
    return remoteIp;
  }

  @Override
  public boolean ignoresPathCase() {
    return ignoresPathCase;
  }

  @Override
  public List<String> headerNames() {
    return headerNames;
  }

  @Override
  public List<String> queryNames() {
    return queryNames;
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
