/** A small order service for two tenants, with the tools of a support agent. */
@NullMarked
package dev.bylaw.sample;

import org.jspecify.annotations.NullMarked;
