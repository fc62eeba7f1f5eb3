/** What is left of the policies once the caller is known, for a store to filter its rows by. */
@NullMarked
package dev.bylaw.query;

import org.jspecify.annotations.NullMarked;
