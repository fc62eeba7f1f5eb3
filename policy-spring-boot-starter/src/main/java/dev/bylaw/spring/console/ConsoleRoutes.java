package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The console's page and the JSON behind it. These are functions that write their own bytes, so
 * that no message converter, body advice or Jackson setting of the application reshapes them. The
 * page uses only relative links, and so works under any context path or proxy.
 */
final class ConsoleRoutes {
  static final String PATH = "/policy/console";

  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final List<String> ASSETS =
      List.of(
          "console.css",
          "icon.svg",
          "main.js",
          "api.js",
          "dom.js",
          "explanation.js",
          "approvals.js",
          "decisions.js",
          "try.js",
          "access.js");

  private final ConsoleGuard guard;
  private final Inbox inbox;
  private final RecentDecisions recent;
  private final Trials trials;
  private final AccessTable access;

  ConsoleRoutes(
      ConsoleGuard guard, Inbox inbox, RecentDecisions recent, Trials trials, AccessTable access) {
    this.guard = guard;
    this.inbox = inbox;
    this.recent = recent;
    this.trials = trials;
    this.access = access;
  }

  RouterFunction<ServerResponse> build() {
    RouterFunctions.Builder routes = RouterFunctions.route();
    routes.GET(PATH, request -> file("index.html"));
    routes.GET(
        PATH + "/", request -> ServerResponse.temporaryRedirect(URI.create("../console")).build());
    ASSETS.forEach(name -> routes.GET(PATH + "/" + name, request -> file(name)));
    return routes
        .GET(
            PATH + "/api/session",
            api(ConsoleGuard.READ, (viewer, request) -> guard.session(request.servletRequest())))
        .GET(
            PATH + "/api/approvals",
            api(
                ConsoleGuard.READ,
                (viewer, request) ->
                    inbox.list(
                        request.param("status").orElse("pending"),
                        request.param("page").orElse("0"))))
        .POST(
            PATH + "/api/approvals/{id}/{answer:approve|reject}",
            api(
                ConsoleGuard.READ,
                (viewer, request) ->
                    inbox.answer(
                        request.pathVariable("id"),
                        request.pathVariable("answer").equals("approve"),
                        text(request, "comment"))))
        .GET(
            PATH + "/api/decisions",
            api(ConsoleGuard.DECISIONS, (viewer, request) -> recent.of(viewer.tenantId())))
        .POST(
            PATH + "/api/try",
            api(ConsoleGuard.TRY, (viewer, request) -> trials.run(viewer, text(request, "call"))))
        .GET(
            PATH + "/api/access",
            api(
                ConsoleGuard.ACCESS,
                (viewer, request) ->
                    access.of(
                        viewer,
                        text(request, "roles"),
                        text(request, "agent"),
                        text(request, "channel"))))
        .build();
  }

  private ServerResponse file(String name) throws IOException {
    guard.require(ConsoleGuard.READ);
    return respond(
        HttpStatus.OK,
        MediaTypeFactory.getMediaType(name).orElseThrow(),
        new ClassPathResource(name, ConsoleRoutes.class).getContentAsByteArray());
  }

  /** Every call needs {@code console:read}, and a view's own action besides. */
  private HandlerFunction<ServerResponse> api(
      String action, BiFunction<PolicyPrincipal, ServerRequest, JsonNode> handler) {
    return request -> {
      ConsoleGuard.requireOwnPage(request.servletRequest());
      PolicyPrincipal viewer = guard.require(ConsoleGuard.READ);
      if (!action.equals(ConsoleGuard.READ)) {
        guard.require(action);
      }
      try {
        return json(HttpStatus.OK, handler.apply(viewer, request));
      } catch (IllegalArgumentException e) {
        return problem(HttpStatus.BAD_REQUEST, e);
      } catch (ApprovalNotFoundException e) {
        return problem(HttpStatus.NOT_FOUND, e);
      } catch (ApprovalNotPendingException e) {
        return problem(HttpStatus.CONFLICT, e);
      }
    };
  }

  private static String text(ServerRequest request, String parameter) {
    return request.param(parameter).orElse("").strip();
  }

  private static ServerResponse problem(HttpStatus status, RuntimeException cause) {
    return json(status, JsonNodeFactory.instance.objectNode().put("detail", cause.getMessage()));
  }

  private static ServerResponse json(HttpStatus status, JsonNode body) {
    return respond(
        status, MediaType.APPLICATION_JSON, body.toString().getBytes(StandardCharsets.UTF_8));
  }

  private static ServerResponse respond(HttpStatus status, MediaType type, byte[] body) {
    return ServerResponse.status(status)
        .contentType(new MediaType(type, StandardCharsets.UTF_8))
        .contentLength(body.length)
        .build(
            (request, response) -> {
              // A browser enforces every policy that it is sent, so the application's cannot loosen
              // it.
              response.addHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
              response.setHeader("X-Content-Type-Options", "nosniff");
              response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
              response.setHeader("Referrer-Policy", "same-origin");
              response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
              response.getOutputStream().write(body);
              return null;
            });
  }
}
