package dev.bylaw.stacks;

/** The web stacks, each on its usual server. */
enum Stack {
  SERVLET,
  REACTIVE
}
