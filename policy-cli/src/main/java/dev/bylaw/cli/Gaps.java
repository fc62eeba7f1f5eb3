package dev.bylaw.cli;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.suite.Case;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Notices when a policy reads what the audit log leaves out or masks. It stands in for those
 * values, so only what a decision really asks for is reported.
 */
final class Gaps {
  private static final String MASK = "***";

  private final Set<String> read = new TreeSet<>();

  Set<String> read() {
    return read;
  }

  /** Returns the same call, with its gaps watched. */
  Case watch(Case logged) {
    Call call = logged.call();
    if (call instanceof Request request) {
      call = new WatchedRequest(request);
    } else if (call instanceof Action action) {
      Request during = new WatchedRequest(action.request());
      call = new Action(action.name(), new WatchedMap("resource", null), during);
    } else if (call instanceof ToolCall tool) {
      if (String.valueOf(tool.command()).contains(MASK)) {
        read.add("command");
      }
      call =
          tool.withArguments(new WatchedMap("arguments", tool.arguments()))
              .withMetadata(new WatchedMap("metadata", tool.metadata()));
    }
    PolicyPrincipal principal =
        logged.principal().authenticated()
            ? new WatchedPrincipal(logged.principal())
            : logged.principal();
    return new Case(logged.name(), logged.position(), principal, call, logged.time(), true);
  }

  private <T extends @Nullable Object> T lacking(String name, T standIn) {
    read.add(name);
    return standIn;
  }

  /** Values that were logged but may be masked, or, given null, values that were left out. */
  private final class WatchedMap extends AbstractMap<String, @Nullable Object> {
    private final String name;
    private final @Nullable Map<?, ? extends @Nullable Object> logged;

    WatchedMap(String name, @Nullable Map<?, ? extends @Nullable Object> logged) {
      this.name = name;
      this.logged = logged;
    }

    @Override
    public @Nullable Object get(Object key) {
      Object value = logged == null ? null : logged.get(key);
      if (value instanceof Map<?, ?> nested) {
        return new WatchedMap(name + "." + key, nested);
      }
      boolean leftOut = logged == null || (value == null && logged.containsKey(MASK));
      return leftOut || String.valueOf(value).contains(MASK)
          ? lacking(name + "." + key, value)
          : value;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
      Map<String, @Nullable Object> all = new LinkedHashMap<>();
      if (logged != null) {
        logged.forEach((key, value) -> all.put(key.toString(), value));
      }
      return all.entrySet();
    }
  }

  /** The record of a named action has nothing of the request that it was part of. */
  private final class WatchedRequest implements Request {
    private final @Nullable Request logged;

    WatchedRequest(@Nullable Request logged) {
      this.logged = logged;
    }

    @Override
    public String method() {
      return logged == null ? lacking("request.method", "") : logged.method();
    }

    @Override
    public String path() {
      return logged == null ? lacking("request.path", "/") : logged.path();
    }

    @Override
    public @Nullable String remoteIp() {
      return logged == null ? lacking("request.remoteIp", "") : logged.remoteIp();
    }

    @Override
    public List<String> headers(String name) {
      return lacking("request.header." + name, List.of());
    }

    @Override
    public List<String> query(String name) {
      return lacking("request.query." + name, List.of());
    }

    @Override
    public List<String> cookies(String name) {
      return lacking("request.cookie." + name, List.of());
    }

    @Override
    public @Nullable Object attribute(String name) {
      read.add("request.attributes." + name);
      return null;
    }
  }

  private final class WatchedPrincipal implements PolicyPrincipal {
    private final PolicyPrincipal logged;

    WatchedPrincipal(PolicyPrincipal logged) {
      this.logged = logged;
    }

    @Override
    public @Nullable String id() {
      return logged.id();
    }

    @Override
    public String tenantId() {
      return logged.tenantId();
    }

    @Override
    public Set<String> roles() {
      return logged.roles();
    }

    @Override
    public Set<String> authorities() {
      return logged.authorities();
    }

    @Override
    public Set<String> policies() {
      return logged.policies();
    }

    @Override
    public Map<String, @Nullable Object> attributes() {
      return new WatchedMap("principal.attributes", null);
    }
  }
}
