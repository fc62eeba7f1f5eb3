/** Enforces the policies on servlet requests. */
@NullMarked
package dev.bylaw.spring.internal.web;

import org.jspecify.annotations.NullMarked;
