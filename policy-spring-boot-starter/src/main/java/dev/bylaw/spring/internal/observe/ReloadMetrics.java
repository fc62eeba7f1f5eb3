package dev.bylaw.spring.internal.observe;

import dev.bylaw.spring.internal.reload.PolicyReloader;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.ObjectProvider;

/** What to alert on, since health stays up when a reload fails. */
final class ReloadMetrics implements MeterBinder {
  private final ObjectProvider<PolicyReloader> reloader;

  /** Takes a provider: binders are made with the registry, which the engine's parts may need. */
  ReloadMetrics(ObjectProvider<PolicyReloader> reloader) {
    this.reloader = reloader;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    FunctionCounter.builder("policy.reloads", reloader, it -> it.getObject().status().reloads())
        .description("New versions of the policies that were put in force")
        .register(registry);
    Gauge.builder(
            "policy.reload.failing",
            reloader,
            it -> it.getObject().status().failure() != null ? 1 : 0)
        .description("1 while the policy files are refused and an older version is in force")
        .register(registry);
  }
}
