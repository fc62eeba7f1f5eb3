/** Tenants' own policies, kept in the database and changed at run time. */
@NullMarked
package dev.bylaw.spring.repository;

import org.jspecify.annotations.NullMarked;
