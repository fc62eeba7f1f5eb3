package dev.bylaw.spring;

import dev.bylaw.Call;
import dev.bylaw.Decision;

/**
 * Receives every decision, and every step of an approval. All beans of this type are called, on the
 * caller's thread, beside the default sink that writes to the logger {@code policy.audit}. A sink
 * that throws is logged, and changes no decision.
 */
@FunctionalInterface
public interface AuditSink {

  /** Takes a record. Its values are live and unmasked: copy what is to be kept, and mask it. */
  void record(AuditRecord record);

  /** Whether to be told of this decision. When no sink wants it, no record is made. */
  default boolean wants(Call call, Decision decision) {
    return true;
  }
}
