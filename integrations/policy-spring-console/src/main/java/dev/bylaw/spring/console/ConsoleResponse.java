package dev.bylaw.spring.console;

import java.util.HashMap;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;

/**
 * An answer of the {@link Console}. Its body is to be written as it is, in UTF-8, so that no
 * converter, advice or Jackson setting of the application reshapes it.
 */
public record ConsoleResponse(int status, Map<String, String> headers, String body) {

  /** It has no form-action, which would stop a sign-out on its way to an identity provider. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src %s; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  static ConsoleResponse json(HttpStatus status, JsonNode body) {
    return of(status, MediaType.APPLICATION_JSON, body.toString());
  }

  static ConsoleResponse of(HttpStatus status, MediaType type, String body) {
    return of(status, type, body, "'self'");
  }

  /** Takes the source from which styles may come. */
  static ConsoleResponse of(HttpStatus status, MediaType type, String body, String styles) {
    Map<String, String> headers = new HashMap<>();
    headers.put(HttpHeaders.CONTENT_TYPE, type + ";charset=UTF-8");
    headers.put(HttpHeaders.CACHE_CONTROL, "no-store");
    headers.put("Content-Security-Policy", POLICY.formatted(styles));
    headers.put("X-Content-Type-Options", "nosniff");
    headers.put("Cross-Origin-Resource-Policy", "same-origin");
    headers.put("Referrer-Policy", "same-origin");
    return new ConsoleResponse(status.value(), Map.copyOf(headers), body);
  }

  static ConsoleResponse redirect(String location) {
    return new ConsoleResponse(
        HttpStatus.TEMPORARY_REDIRECT.value(), Map.of(HttpHeaders.LOCATION, location), "");
  }
}
