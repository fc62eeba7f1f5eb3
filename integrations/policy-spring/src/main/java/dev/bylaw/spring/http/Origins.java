package dev.bylaw.spring.http;

import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * Tells where a request comes from, whatever the application's CSRF and CORS settings. It rests on
 * the Fetch standard: a browser sends {@code Origin} with every POST, and no script can forge that
 * or {@code Sec-Fetch-Site}.
 *
 * @param header gives a header's first value
 * @param crossOrigin whether {@code Origin} names another than the request's own
 */
public record Origins(Function<String, @Nullable String> header, BooleanSupplier crossOrigin) {

  private static final String FETCH_SITE = "Sec-Fetch-Site";

  /** Whether the request has no cookie to ride on, and comes from no browser. */
  public boolean isNoBrowser() {
    return Stream.of(HttpHeaders.COOKIE, HttpHeaders.ORIGIN, FETCH_SITE)
        .allMatch(name -> header.apply(name) == null);
  }

  /** Whether a browser sent the request for anything but a page of this origin. */
  public boolean isForeign() {
    String site = header.apply(FETCH_SITE);
    return site != null ? !site.equals("same-origin") : crossOrigin.getAsBoolean();
  }
}
