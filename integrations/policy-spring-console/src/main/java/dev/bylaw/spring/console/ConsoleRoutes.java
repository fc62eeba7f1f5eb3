package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.ConsoleGuard.ACCESS;
import static dev.bylaw.spring.console.ConsoleGuard.DECISIONS;
import static dev.bylaw.spring.console.ConsoleGuard.READ;
import static dev.bylaw.spring.console.ConsoleGuard.TRY;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;
import static org.springframework.web.servlet.function.RequestPredicates.method;
import static org.springframework.web.servlet.function.RequestPredicates.path;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.servlet.Routing;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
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
public final class ConsoleRoutes {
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
  private final RouterFunctions.Builder routes = RouterFunctions.route();

  /** Wires each view to its part of the application, behind the guard. */
  public ConsoleRoutes(
      ConsoleGuard guard,
      PolicyEngine engine,
      RecentDecisions recent,
      Supplier<Approvals> approvals,
      Supplier<Inventory> inventory,
      CheckedMethods methods,
      Personas personas,
      Routing routing) {
    this.guard = guard;
    routes.GET(PATH, request -> file("index.html"));
    routes.GET(
        PATH + "/", request -> ServerResponse.temporaryRedirect(URI.create("../console")).build());
    ASSETS.forEach(name -> routes.GET(PATH + "/" + name, request -> file(name)));

    Inbox inbox = new Inbox(approvals);
    Trials trials = new Trials(engine, recent.views, methods, personas, routing);
    AccessTable access = new AccessTable(engine, inventory, methods.tools(), personas);
    api(GET, "session", READ, (viewer, it) -> guard.session(it.servletRequest()));
    api(GET, "approvals", READ, (viewer, it) -> inbox.list(it));
    api(POST, "approvals/{id}/{answer:approve|reject}", READ, (viewer, it) -> inbox.answer(it));
    api(GET, "decisions", DECISIONS, (viewer, it) -> recent.of(viewer.tenantId()));
    api(POST, "try", TRY, (viewer, it) -> trials.run(viewer, text(it, "call")));
    View table =
        (viewer, it) ->
            access.of(viewer, text(it, "roles"), text(it, "agent"), text(it, "channel"));
    api(GET, "access", ACCESS, table);
  }

  /** Returns the routes. */
  public RouterFunction<ServerResponse> build() {
    return routes.build();
  }

  private ServerResponse file(String name) throws IOException {
    guard.require(READ);
    return respond(
        HttpStatus.OK,
        MediaTypeFactory.getMediaType(name).orElseThrow(),
        new ClassPathResource(name, ConsoleRoutes.class).getContentAsByteArray());
  }

  private interface View {
    JsonNode show(PolicyPrincipal viewer, ServerRequest request);
  }

  /** Every call needs {@code console:read}, and a view's own action besides. */
  private void api(HttpMethod method, String name, String action, View view) {
    routes.route(
        method(method).and(path(PATH + "/api/" + name)),
        request -> {
          ConsoleGuard.requireOwnPage(request.servletRequest());
          PolicyPrincipal viewer = guard.require(READ);
          if (!action.equals(READ)) {
            guard.require(action);
          }
          try {
            return json(HttpStatus.OK, view.show(viewer, request));
          } catch (IllegalArgumentException e) {
            return problem(HttpStatus.BAD_REQUEST, e);
          } catch (ApprovalNotFoundException e) {
            return problem(HttpStatus.NOT_FOUND, e);
          } catch (ApprovalNotPendingException e) {
            return problem(HttpStatus.CONFLICT, e);
          }
        });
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
        .build((request, response) -> {
          // A browser enforces every policy that it is sent, so no other can loosen this one.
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
