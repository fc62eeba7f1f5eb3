package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.JsonNode;

/** One part of the console: the JSON calls behind it. */
public abstract class View {

  View() {}

  abstract List<Api> calls();

  /**
   * A call under {@code api/}.
   *
   * @param action what the viewer must be allowed, beside {@code console:read}
   */
  record Api(HttpMethod method, String path, String action, Handler handler) {}

  interface Handler {
    JsonNode answer(PolicyPrincipal viewer, Form form);
  }

  /** The fields that the page has sent. One that is missing is empty. */
  record Form(ConsoleRequest request, Map<String, String> pathVariables) {

    String whole(String name) {
      return pathVariables.getOrDefault(
          name, Objects.requireNonNullElse(request.parameter(name), ""));
    }

    String text(String name) {
      return whole(name).strip();
    }

    long number(String name) {
      String text = text(name);
      if (!text.matches("\\d{0,18}")) {
        throw new IllegalArgumentException("'" + name + "' must be a whole number");
      }
      return text.isEmpty() ? 0 : Long.parseLong(text);
    }
  }
}
