/** Regexes with a budget, and the prefilter that spares most of them from running. */
@NullMarked
package dev.bylaw.internal.regex;

import org.jspecify.annotations.NullMarked;
