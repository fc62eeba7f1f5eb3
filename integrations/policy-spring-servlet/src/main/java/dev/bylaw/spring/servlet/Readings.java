package dev.bylaw.spring.servlet;

import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.analysis.Route;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.enforce.RoutedRequest;
import dev.bylaw.spring.enforce.VersionAliases;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways to read a request, all of which the policies must allow. Most requests have one. */
public final class Readings {
  private final PolicyEngine engine;
  private final Routing routing;
  private volatile @Nullable Known known;

  private record Known(String policies, VersionSpellings spellings) {}

  /** Creates an instance that follows the engine's reloads. */
  public Readings(PolicyEngine engine, Routing routing) {
    this.engine = engine;
    this.routing = routing;
  }

  Routing routing() {
    return routing;
  }

  /** Returns the first reading of the request that this thread is serving, if any. */
  public @Nullable Request current() {
    HttpServletRequest request = ServletRequestView.currentRequest();
    return request != null ? of(request).get(0) : null;
  }

  /**
   * Returns the request as the policies spell its API version, and then as it was sent. Only the
   * first is to be charged, so that no spelling gets a limiter's bucket of its own.
   */
  List<Request> of(HttpServletRequest request) {
    Request sent = new ServletRequestView(request, routing);
    VersionedPath versioned = routing.versionedPath(request);
    if (versioned == null) {
      return List.of(sent);
    }
    VersionSpellings spellings = spellings();
    Set<String> paths = new LinkedHashSet<>(spellings.writtenOrPlain(versioned));
    paths.add(sent.path());
    List<Request> readings = new ArrayList<>();
    for (String path : paths) {
      VersionAliases aliases = readings.isEmpty() ? spellings.aliases(versioned) : null;
      readings.add(new RoutedRequest(sent, path, sent.ignoresPathCase(), aliases));
    }
    return List.copyOf(readings);
  }

  private VersionSpellings spellings() {
    PolicySet policies = engine.policies();
    Known current = known;
    if (current == null || !current.policies().equals(policies.version())) {
      List<String> patterns = Route.allOf(policies).stream().map(Route::path).toList();
      current = new Known(policies.version(), new VersionSpellings(patterns));
      known = current;
    }
    return current.spellings();
  }
}
