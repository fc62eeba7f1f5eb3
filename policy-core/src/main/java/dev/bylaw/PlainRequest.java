package dev.bylaw;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request made of plain values. Header names are held in lower case. */
record PlainRequest(
    String method,
    String path,
    String queryString,
    @Nullable String remoteIp,
    Map<String, List<String>> headers,
    Map<String, List<String>> cookies,
    Map<String, Object> attributes,
    boolean ignoresPathCase)
    implements Request {

  @Override
  public List<String> headers(String name) {
    return headers.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }

  @Override
  public Set<String> headerNames() {
    return headers.keySet();
  }

  @Override
  public List<String> query(String name) {
    return Arrays.stream(queryString.split("&"))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> decode(pair[0]).equals(name))
        .map(pair -> pair.length == 2 ? decode(pair[1]) : "")
        .toList();
  }

  @Override
  public List<String> queryNames() {
    return Arrays.stream(queryString.split("&"))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> decode(pair.split("=", 2)[0]))
        .toList();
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

  private static String decode(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }
}
