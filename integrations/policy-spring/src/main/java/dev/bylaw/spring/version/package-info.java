/** What a version of the policies must satisfy, and how changed files become the next one. */
@NullMarked
package dev.bylaw.spring.version;

import org.jspecify.annotations.NullMarked;
