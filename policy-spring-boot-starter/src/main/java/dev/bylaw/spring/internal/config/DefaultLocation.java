package dev.bylaw.spring.internal.config;

/** The folder that {@code policy.locations} names until it is set. */
public final class DefaultLocation {
  /** The setting's default. */
  public static final String VALUE = "optional:classpath:policies/";

  private DefaultLocation() {}
}
