package dev.bylaw.spring.autoconfigure;

/** The health of a part that still decides safely without its server. */
final class Degraded {
  /**
   * Boot leaves a status that it does not know out of the overall one. {@code DOWN} would take
   * every instance out of its load balancer at once.
   */
  static final String STATUS = "DEGRADED";

  private Degraded() {}
}
