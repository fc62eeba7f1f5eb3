/** Immutable descriptions of loaded policies, for reports, consoles and checks. */
@NullMarked
package dev.bylaw.model;

import org.jspecify.annotations.NullMarked;
