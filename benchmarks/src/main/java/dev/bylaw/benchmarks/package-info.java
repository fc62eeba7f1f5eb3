/** JMH benchmarks of Bylaw and its peers. {@link dev.bylaw.benchmarks.Main} runs them all. */
@NullMarked
package dev.bylaw.benchmarks;

import org.jspecify.annotations.NullMarked;
