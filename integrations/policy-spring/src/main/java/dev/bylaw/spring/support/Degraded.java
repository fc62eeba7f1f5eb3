package dev.bylaw.spring.support;

/** The health of a part that still decides safely without its server. */
public final class Degraded {
  /**
   * Boot leaves a status that it does not know out of the overall one. {@code DOWN} would take
   * every instance out of its load balancer at once.
   */
  public static final String STATUS = "DEGRADED";

  private Degraded() {}
}
