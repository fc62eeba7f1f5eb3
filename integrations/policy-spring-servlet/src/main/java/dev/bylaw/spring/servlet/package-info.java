/** Enforces the policies on servlet requests. */
@NullMarked
package dev.bylaw.spring.servlet;

import org.jspecify.annotations.NullMarked;
