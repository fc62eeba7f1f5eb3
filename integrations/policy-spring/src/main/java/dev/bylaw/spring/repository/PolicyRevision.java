package dev.bylaw.spring.repository;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a tenant's stored policy.
 *
 * @param revision counts from 1 for each policy, and goes on counting after a deletion
 * @param text the policy as it was saved, or null if this revision deleted it
 */
public record PolicyRevision(
    String tenantId,
    String policyId,
    long revision,
    @Nullable String text,
    String author,
    Instant savedAt) {

  /** What errors and decisions call a stored policy, in place of a file's name. */
  public static String sourceName(String policyId) {
    return policyId + " (stored)";
  }
}
