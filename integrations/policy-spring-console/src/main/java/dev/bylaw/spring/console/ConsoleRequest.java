package dev.bylaw.spring.console;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the {@link Console} needs of a request, whichever web stack has received it. */
public interface ConsoleRequest {

  /** The HTTP method. */
  String method();

  /** The decoded path after {@link Console#PATH}; empty for the page itself. */
  String path();

  /** The application's context path, with no trailing slash. */
  String contextPath();

  /** A parameter of the query or of the form. */
  @Nullable String parameter(String name);

  /** The first value of a header. */
  @Nullable String header(String name);

  /** Whether a browser sent it for anything but a page of this origin. */
  boolean isForeign();

  /** Spring Security's CSRF token by its parameter's name; empty if there is none. */
  Map<String, String> csrf();
}
