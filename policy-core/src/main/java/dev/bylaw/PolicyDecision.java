package dev.bylaw;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decision in five fields, for callers that report it that way.
 *
 * @param allowed true also while approval is pending; guard calls with {@link Decision#permitted}
 */
public record PolicyDecision(
    boolean allowed,
    @Nullable String reason,
    List<String> warnings,
    boolean requiresApproval,
    List<String> appliedRules) {}
