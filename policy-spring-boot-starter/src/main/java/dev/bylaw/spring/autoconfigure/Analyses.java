package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyEngine;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyVersions;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Finds the analysis of the version that an engine decides by. */
final class Analyses {

  private Analyses() {}

  /** Asks only the holders that exist, since one that the engine does not use must not load. */
  static @Nullable PolicyAnalysis of(PolicyEngine engine, ConfigurableListableBeanFactory beans) {
    for (String name : beans.getBeanNamesForType(PolicyEngine.class, false, false)) {
      if (beans.getSingleton(name) instanceof PolicyVersions holder && holder.feeds(engine)) {
        return holder.inForce().analysis();
      }
    }
    return engine instanceof LoadedPolicies loaded ? loaded.analysis() : null;
  }
}
