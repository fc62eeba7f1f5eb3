package dev.bylaw.spring.internal.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.web.servlet.function.RequestPredicates.GET;
import static org.springframework.web.servlet.function.RequestPredicates.POST;
import static org.springframework.web.servlet.function.RequestPredicates.accept;
import static org.springframework.web.servlet.function.RequestPredicates.path;
import static org.springframework.web.servlet.function.RequestPredicates.version;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

class RouterVisitorTests {
  private static final HandlerFunction<ServerResponse> OK = request -> ServerResponse.ok().build();

  @Test
  void eachAlternativeKeepsItsOwnMethodAndItsPrefix() {
    assertThat(
            visit(
                RouterFunctions.route()
                    .path("/shop/", shop -> shop.route(GET("/a").or(POST("/b")), OK))
                    .route(path("/c").and(accept(MediaType.TEXT_HTML)).and(version("2")), OK)
                    .withAttribute("team", "shop")))
        .containsExactly("[GET] /shop/a", "[POST] /shop/b", "[] /c");
  }

  @Test
  void whatCannotBeListedMayServeAnythingBelowItsPrefix() {
    assertThat(
            visit(
                RouterFunctions.route()
                    .path("/files", files -> files.resources(request -> Optional.empty()))
                    .path("/own", own -> own.add(request -> Optional.of(OK)))
                    .route(path("/a").negate(), OK)))
        .containsExactly("/files/**", "/own/**", "/**");
  }

  private static List<String> visit(RouterFunctions.Builder routes) {
    List<String> found = new ArrayList<>();
    routes
        .build()
        .accept(
            new MvcRouterVisitor((methods, path) -> found.add(methods + " " + path), found::add));
    return found;
  }
}
