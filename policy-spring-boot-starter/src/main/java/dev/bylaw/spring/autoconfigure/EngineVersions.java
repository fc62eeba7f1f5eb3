package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.spring.enforce.PolicySetupException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Finds the holder behind the application's engine, for the features that change the policies. An
 * engine that the application has loaded itself could never change, so a holder takes its place.
 */
final class EngineVersions implements BeanPostProcessor {
  private final List<PolicyVersions> holders = new CopyOnWriteArrayList<>();

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    Object changeable = bean instanceof LoadedPolicies first ? new PolicyVersions(first) : bean;
    if (changeable instanceof PolicyVersions holder) {
      holders.add(holder);
    }
    return changeable;
  }

  /** Returns the holder whose changes the engine sees, or throws for the feature that needs one. */
  PolicyVersions behind(PolicyEngine engine, String feature) {
    engine.policies(); // An engine may look its holder up only when it is asked.
    for (PolicyVersions holder : holders) {
      if (holder.feeds(engine)) {
        return holder;
      }
    }
    throw new PolicySetupException(
        feature
            + " is enabled, but the application has its own PolicyEngine, which would never see a change.",
        "Have that bean delegate to the PolicyVersions bean, policies() included, or disable %s."
            .formatted(feature));
  }
}
