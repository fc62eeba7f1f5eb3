/** Reaches the application's database, apart from the application's transactions. */
@NullMarked
package dev.bylaw.spring.jdbc;

import org.jspecify.annotations.NullMarked;
