/** Stores tenants' policies and keeps the engine in step with them. */
@NullMarked
package dev.bylaw.spring.internal.repository;

import org.jspecify.annotations.NullMarked;
