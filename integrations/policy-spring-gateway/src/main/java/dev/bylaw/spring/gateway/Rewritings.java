package dev.bylaw.spring.gateway;

import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.http.ProxiedPaths;
import java.net.URI;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Refuses a request whose path a route's filters have made into one that was not decided. */
final class Rewritings {

  private Rewritings() {}

  /** Takes the URIs that a request had before each rewriting filter; null if nothing is wrong. */
  static @Nullable String faultAmong(Collection<?> earlier, String rewritten) {
    for (Object each : earlier) {
      String fault =
          each instanceof URI uri
              ? ProxiedPaths.faultOfRewriting(uri.getRawPath(), rewritten)
              : null;
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  /** Audits the fault as the thread's caller's, and throws unless the mode is audit. */
  static Decision refuse(Enforcement enforcement, String fault) {
    CallContext context = enforcement.callers().capture();
    Attempt attempt = new Attempt.Denied(Objects.requireNonNull(context.request()), fault);
    return enforcement.enforcer().authorize(context, attempt).orThrow();
  }
}
