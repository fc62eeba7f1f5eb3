package dev.bylaw;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stronger or fresher sign-in with which a refused call would be allowed. With nothing set, the
 * policies want more of the token than a challenge can name, such as a method in {@code amr}.
 *
 * @param factors the steps of the sign-in to pass, or to pass again
 * @param acrValues the values of the {@code acr} claim of which any one would do; none if it does
 *     not matter
 * @param maxAge how long ago the {@code auth_time} claim may lie; null if it is recent enough
 */
public record StepUp(List<Factor> factors, List<String> acrValues, @Nullable Duration maxAge) {
  /** Copies the lists. */
  public StepUp {
    factors = List.copyOf(factors);
    acrValues = List.copyOf(acrValues);
  }

  /**
   * A step of the sign-in.
   *
   * @param authority such as {@code FACTOR_OTT}
   * @param validFor how long it counts once it is passed; null if the policies set no bound
   */
  public record Factor(String authority, @Nullable Duration validFor) {}
}
