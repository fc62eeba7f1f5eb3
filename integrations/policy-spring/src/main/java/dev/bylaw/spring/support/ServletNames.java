package dev.bylaw.spring.support;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/**
 * The names of a servlet request's cookies and attributes, which the engine's view does not list.
 */
public record ServletNames(List<String> cookies, List<String> attributes) {

  /** Lists those of the request that this thread is serving. */
  public static ServletNames current() {
    HttpServletRequest request =
        ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
    return new ServletNames(
        Stream.ofNullable(request.getCookies())
            .flatMap(Stream::of)
            .map(Cookie::getName)
            .distinct()
            .toList(),
        Collections.list(request.getAttributeNames()));
  }
}
