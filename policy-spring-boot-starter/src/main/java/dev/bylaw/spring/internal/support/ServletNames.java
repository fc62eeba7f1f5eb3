package dev.bylaw.spring.internal.support;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** The names under which a servlet request has values, without the servlet API in its signature. */
public record ServletNames(
    List<String> headers, List<String> parameters, List<String> cookies, List<String> attributes) {

  /** Lists those of the request that this thread is serving. */
  public static ServletNames current() {
    HttpServletRequest request =
        ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
    return new ServletNames(
        Collections.list(request.getHeaderNames()),
        Collections.list(request.getParameterNames()),
        Stream.ofNullable(request.getCookies())
            .flatMap(Stream::of)
            .map(Cookie::getName)
            .distinct()
            .toList(),
        Collections.list(request.getAttributeNames()));
  }
}
