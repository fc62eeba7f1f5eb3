package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.repository.StaleRevisionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.AntPathMatcher;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The console's page and the JSON behind it, for any web stack. The page uses only relative links,
 * and so works under any context path or proxy.
 */
public final class Console {

  /** Where the page is. Everything else is below it. */
  public static final String PATH = "/policy/console";

  /** The attribute that gives each request an id, by which its decisions are shown together. */
  public static final String REQUEST_ID = Console.class.getName() + ".requestId";

  private static final Pattern ASSET = Pattern.compile("/[a-z]+\\.(js|css|svg)");

  private final ConsoleGuard guard;
  private final List<View.Api> calls;
  private final AntPathMatcher paths = new AntPathMatcher();

  /** Puts the views behind the guard. */
  public Console(ConsoleGuard guard, List<View> views) {
    this.guard = guard;
    this.calls = views.stream().flatMap(view -> view.calls().stream()).toList();
  }

  /**
   * Answers a request as the thread's caller. It may block.
   *
   * @throws org.springframework.security.access.AccessDeniedException if the caller is refused
   */
  public ConsoleResponse handle(ConsoleRequest request) {
    for (View.Api call : calls) {
      String pattern = "/api/" + call.path();
      if (call.method().matches(request.method()) && paths.match(pattern, request.path())) {
        return answer(
            call,
            new View.Form(request, paths.extractUriTemplateVariables(pattern, request.path())));
      }
    }
    guard.require(ConsoleGuard.READ);
    if (!request.method().equals("GET")) {
      return notFound();
    }
    return switch (request.path()) {
      case "" -> file("index.html");
      case "/" -> ConsoleResponse.redirect("../console");
      case String path -> ASSET.matcher(path).matches() ? file(path.substring(1)) : notFound();
    };
  }

  /**
   * Returns a value for {@link #REQUEST_ID}. It is random, so it tells nothing of other traffic.
   */
  public static Object newRequestId() {
    return ThreadLocalRandom.current().nextLong();
  }

  /** Returns what to show in place of the application's error page if the page is forbidden. */
  public ConsoleResponse refusal(ConsoleRequest request) {
    return RefusalPage.of(guard.signOutUrl(request), request.csrf());
  }

  /** Every call needs {@code console:read}, and a view's own action besides. */
  private ConsoleResponse answer(View.Api call, View.Form form) {
    ConsoleGuard.requireOwnPage(form.request());
    PolicyPrincipal viewer = guard.require(ConsoleGuard.READ);
    if (!call.action().equals(ConsoleGuard.READ)) {
      guard.require(call.action());
    }
    try {
      return ConsoleResponse.json(HttpStatus.OK, call.handler().answer(viewer, form));
    } catch (IllegalArgumentException e) {
      return problem(HttpStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
    } catch (ApprovalNotFoundException e) {
      return problem(HttpStatus.NOT_FOUND, String.valueOf(e.getMessage()));
    } catch (ApprovalNotPendingException | StaleRevisionException e) {
      return problem(HttpStatus.CONFLICT, String.valueOf(e.getMessage()));
    }
  }

  private static ConsoleResponse file(String name) {
    ClassPathResource file = new ClassPathResource(name, Console.class);
    try {
      return file.exists()
          ? ConsoleResponse.of(
              HttpStatus.OK,
              MediaTypeFactory.getMediaType(name).orElseThrow(),
              file.getContentAsString(StandardCharsets.UTF_8))
          : notFound();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ConsoleResponse notFound() {
    return problem(HttpStatus.NOT_FOUND, "The console has no such part");
  }

  private static ConsoleResponse problem(HttpStatus status, String detail) {
    return ConsoleResponse.json(
        status, JsonNodeFactory.instance.objectNode().put("detail", detail));
  }
}
