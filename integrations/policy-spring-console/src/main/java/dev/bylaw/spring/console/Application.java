package dev.bylaw.spring.console;

import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.http.IncludedPaths;
import dev.bylaw.spring.http.SentPath;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.inventory.Probe;
import dev.bylaw.spring.method.CheckedMethods;
import java.util.List;
import java.util.function.Supplier;

/**
 * What the console knows of the application around the policies.
 *
 * @param include the patterns of the paths whose requests are decided
 */
public record Application(
    Supplier<Inventory> inventory,
    CheckedMethods methods,
    LaterChecks checks,
    Personas personas,
    List<String> include) {

  /** Whether the policies are asked about a request at all. */
  boolean decides(Request request) {
    return new IncludedPaths(include, request::ignoresPathCase)
        .contains(() -> new SentPath(request.path(), null, null));
  }

  /** Lays the name, risk, agent and channel of a tool's annotation over a call. */
  ToolCall outline(ToolCall sent) {
    return Probe.outline(sent, methods.tools(), methods.all());
  }
}
