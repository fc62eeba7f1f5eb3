package dev.bylaw;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view of an HTTP request. The engine asks only for what a policy reads, so implement this over
 * the server's own request instead of copying it; {@link #builder} makes one from plain values.
 */
public non-sealed interface Request extends Call {

  /** The HTTP method. */
  String method();

  /** The path as sent: still percent-encoded, after the context path, and without the query. */
  String path();

  /** The client's address, if known. */
  @Nullable String remoteIp();

  /** Every value of a header, whose name ignores letter case; empty if it was not sent. */
  List<String> headers(String name);

  /** Every decoded value of a query parameter; empty if it was not sent. */
  List<String> query(String name);

  /**
   * The decoded names of all query parameters. They show the engine that a parameter was also sent
   * under another name that Spring binds to it, such as {@code role[]} for {@code role}.
   */
  default Collection<String> queryNames() {
    return List.of();
  }

  /** The names of all headers, since Spring binds these to a form object's properties too. */
  default Collection<String> headerNames() {
    return List.of();
  }

  /** Whether the server routes paths that differ only in letter case to the same handler. */
  default boolean ignoresPathCase() {
    return false;
  }

  /** Every value of a cookie; empty if it was not sent. */
  List<String> cookies(String name);

  /** A value that the server attached to the request. */
  @Nullable Object attribute(String name);

  /** Returns a request with only a method and a target such as {@code /orders?page=2}. */
  static Request of(String method, String target) {
    return builder(method, target).build();
  }

  /** Starts a request for a target such as {@code /orders?page=2}. */
  static Builder builder(String method, String target) {
    return new Builder(method, target);
  }

  /** Collects the values of a request. */
  final class Builder {
    private final String method;
    private final String target;
    private final Map<String, List<String>> headers = new HashMap<>();
    private final Map<String, List<String>> cookies = new HashMap<>();
    private final Map<String, Object> attributes = new HashMap<>();
    private @Nullable String remoteIp;
    private boolean ignoresPathCase;

    private Builder(String method, String target) {
      this.method = method;
      this.target = target;
    }

    /** Sets the client's address. */
    public Builder remoteIp(String remoteIp) {
      this.remoteIp = remoteIp;
      return this;
    }

    /** Adds a value to a header. */
    public Builder header(String name, String value) {
      headers.merge(name.toLowerCase(Locale.ROOT), List.of(value), Builder::join);
      return this;
    }

    /** Adds a value to a cookie. */
    public Builder cookie(String name, String value) {
      cookies.merge(name, List.of(value), Builder::join);
      return this;
    }

    /** Sets an attribute. */
    public Builder attribute(String name, Object value) {
      attributes.put(name, value);
      return this;
    }

    /** Sets whether the server routes paths without regard to letter case. */
    public Builder ignoresPathCase(boolean ignores) {
      this.ignoresPathCase = ignores;
      return this;
    }

    /** Returns an immutable request. */
    public Request build() {
      int mark = target.indexOf('?');
      return new PlainRequest(
          method,
          mark < 0 ? target : target.substring(0, mark),
          mark < 0 ? "" : target.substring(mark + 1),
          remoteIp,
          Map.copyOf(headers),
          Map.copyOf(cookies),
          Map.copyOf(attributes),
          ignoresPathCase);
    }

    private static List<String> join(List<String> first, List<String> second) {
      return Stream.concat(first.stream(), second.stream()).toList();
    }
  }
}
