package dev.bylaw.spring.http;

import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.analysis.Route;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.enforce.RoutedRequest;
import dev.bylaw.spring.enforce.VersionAliases;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways to read a request, all of which the policies must allow. Most requests have one. */
public final class PathReadings {

  private final PolicyEngine engine;
  private volatile @Nullable Known known;

  private record Known(String policies, VersionSpellings spellings) {}

  /** Creates an instance that follows the engine's reloads. */
  public PathReadings(PolicyEngine engine) {
    this.engine = engine;
  }

  /**
   * Returns the request as the policies spell its API version, then as it was sent, and then as a
   * gateway may pass it on. Only the first is to be charged, so that no spelling gets a limiter's
   * bucket of its own.
   */
  public List<Request> of(Request sent, SentPath path) {
    VersionedPath versioned = path.versioned();
    List<String> proxied = ProxiedPaths.otherReadings(path);
    if (versioned == null && proxied.isEmpty()) {
      return List.of(sent);
    }
    Set<String> paths = new LinkedHashSet<>();
    VersionAliases aliases = null;
    if (versioned != null) {
      VersionSpellings spellings = spellings();
      paths.addAll(spellings.writtenOrPlain(versioned));
      aliases = spellings.aliases(versioned);
    }
    paths.add(path.value());
    paths.addAll(proxied);
    List<Request> readings = new ArrayList<>();
    for (String each : paths) {
      readings.add(
          new RoutedRequest(
              sent, each, sent.ignoresPathCase(), readings.isEmpty() ? aliases : null));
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
