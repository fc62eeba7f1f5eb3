package dev.bylaw.spring.internal.report;

import dev.bylaw.internal.syntax.Messages;
import java.util.Collection;

/** The ends of sentences that suggest a fix. */
final class Hints {
  private Hints() {}

  /** Suggests the known word that was probably meant; empty if none is close. */
  static String closest(String word, Collection<String> known) {
    String closest = Messages.closest(word, known);
    return closest == null ? "" : "; did you mean " + Messages.quote(closest) + "?";
  }
}
