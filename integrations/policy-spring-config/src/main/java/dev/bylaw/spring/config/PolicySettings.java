package dev.bylaw.spring.config;

import dev.bylaw.load.spi.LocationSetting;
import java.util.Collection;
import java.util.List;
import org.springframework.core.io.support.ResourcePatternResolver;

/** The settings under {@code policy}. A start and {@code bylaw check} both refuse any other. */
public final class PolicySettings {
  /** The keys that may stand beside {@code policies}, {@code tools} and {@code definitions}. */
  public static final List<String> KEYS =
      List.of(
          "mode",
          "locations",
          "expose-reasons",
          "http",
          "principal",
          "audit",
          "approvals",
          "conversations",
          "reload",
          "candidate",
          "console",
          "rate-limit",
          "repository");

  /** The setting that lists the files and folders of further policies. */
  public static final String LOCATIONS = "policy.locations";

  /** What it names until it is set. */
  public static final String DEFAULT_LOCATION = "optional:classpath:policies/";

  private PolicySettings() {}

  /** Describes a value of {@link #LOCATIONS} to the loader. */
  public static LocationSetting locations(
      List<String> value, ResourcePatternResolver resolver, Collection<Class<?>> application) {
    return new LocationSetting(LOCATIONS, DEFAULT_LOCATION, value, resolver, application);
  }
}
