package dev.bylaw.spring.console;

import dev.bylaw.spring.http.Origins;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the {@link Console} with Spring MVC. */
public final class ConsoleRoutes {

  private ConsoleRoutes() {}

  /** Returns the route of the page and of all below it. */
  public static RouterFunction<ServerResponse> of(Console console) {
    return RouterFunctions.route(
        RequestPredicates.path(Console.PATH + "/{*path}"),
        request -> {
          var sent = new Sent(request.servletRequest(), request.pathVariable("path"));
          ConsoleResponse answer = console.handle(sent);
          return ServerResponse.status(answer.status())
              .build((_, response) -> {
                write(answer, response);
                return null;
              });
        });
  }

  /**
   * Returns a filter, to stand before Spring Security's. It gives each request its id, and answers
   * for the error page when the console's page is forbidden, by whichever rule.
   */
  public static Filter filter(Supplier<Console> console, String servletPath) {
    return (request, response, chain) -> {
      HttpServletRequest http = (HttpServletRequest) request;
      if (request.getDispatcherType() == DispatcherType.REQUEST) {
        request.setAttribute(Console.REQUEST_ID, Console.newRequestId());
      } else if (isForbidden(http, http.getContextPath() + servletPath + Console.PATH)) {
        write(console.get().refusal(new Sent(http, "")), (HttpServletResponse) response);
        return;
      }
      chain.doFilter(request, response);
    };
  }

  private static boolean isForbidden(HttpServletRequest error, String page) {
    return error.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status
        && status == HttpServletResponse.SC_FORBIDDEN
        && error.getAttribute(RequestDispatcher.ERROR_REQUEST_URI) instanceof String uri
        && (uri.equals(page) || uri.equals(page + "/"));
  }

  private static void write(ConsoleResponse answer, HttpServletResponse response)
      throws IOException {
    byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
    response.setStatus(answer.status());
    answer
        .headers()
        .forEach((name, value) -> {
          if (name.equals(HttpHeaders.CONTENT_TYPE)) {
            response.setContentType(value);
          } else {
            // A browser enforces every policy that it is sent, so no other can loosen the
            // console's.
            response.addHeader(name, value);
          }
        });
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }

  private record Sent(HttpServletRequest request, String path) implements ConsoleRequest {

    @Override
    public String method() {
      return request.getMethod();
    }

    @Override
    public String contextPath() {
      return request.getContextPath();
    }

    @Override
    public @Nullable String parameter(String name) {
      return request.getParameter(name);
    }

    @Override
    public @Nullable String header(String name) {
      return request.getHeader(name);
    }

    @Override
    public boolean isForeign() {
      return new Origins(request::getHeader, () -> CorsUtils.isCorsRequest(request)).isForeign();
    }

    @Override
    public Map<String, String> csrf() {
      return request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken token
          ? Map.of(token.getParameterName(), token.getToken())
          : Map.of();
    }
  }
}
