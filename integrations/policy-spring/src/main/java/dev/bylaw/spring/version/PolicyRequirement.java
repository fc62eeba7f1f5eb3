package dev.bylaw.spring.version;

import dev.bylaw.PolicyEngine;

/** What the application needs of any version of its policies: at start-up, and before a reload. */
@FunctionalInterface
public interface PolicyRequirement {

  /** Throws, saying why, if the application must not run on these policies. */
  void check(PolicyEngine candidate);
}
