package dev.bylaw.spring.enforce;

import dev.bylaw.Request;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request with its path as the application's routing reads it.
 *
 * @param aliases null if the path holds no API version, or if another reading answers for them
 */
public record RoutedRequest(
    Request sent, String path, boolean ignoresPathCase, @Nullable VersionAliases aliases)
    implements Request {

  @Override
  public String method() {
    return sent.method();
  }

  @Override
  public @Nullable String remoteIp() {
    return sent.remoteIp();
  }

  @Override
  public List<String> headers(String name) {
    return sent.headers(name);
  }

  @Override
  public List<String> query(String name) {
    return sent.query(name);
  }

  @Override
  public Collection<String> queryNames() {
    return sent.queryNames();
  }

  @Override
  public Collection<String> headerNames() {
    return sent.headerNames();
  }

  @Override
  public List<String> cookies(String name) {
    return sent.cookies(name);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return sent.attribute(name);
  }

  @Override
  public String toString() {
    return method() + " " + path;
  }
}
