/** Request paths, the patterns that match them, and the tree that finds those patterns. */
@NullMarked
package dev.bylaw.internal.path;

import org.jspecify.annotations.NullMarked;
