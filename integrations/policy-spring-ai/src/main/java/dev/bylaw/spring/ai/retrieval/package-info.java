/** Filters the searches of Spring AI's vector stores. */
@NullMarked
package dev.bylaw.spring.ai.retrieval;

import org.jspecify.annotations.NullMarked;
