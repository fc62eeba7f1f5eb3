package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.support.Work;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What most decisions never need to remember. Allocating a decision's state is a good part of its
 * time, so these are kept out of it until one of them is set.
 */
final class Notes {
  /** Another reading of a name, which stands in for its value while a test is tried on it. */
  record Supposition(Expr name, String value) {}

  @Nullable String cause;
  @Nullable RuntimeException failure;
  @Nullable Duration retryAfter;
  @Nullable Instant now;
  @Nullable Unknowns unknowns;
  @Nullable Inquiry inquiry;
  @Nullable Supposition supposition;
  Lists.@Nullable Binding binding;
  History.@Nullable Source history;
  boolean extensionReadCall;
  @Nullable Work work;
  @Nullable Work tenantsWork;
}
