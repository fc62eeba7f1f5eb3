/** What the starter and the command line both know of an application's configuration. */
@NullMarked
package dev.bylaw.spring.config;

import org.jspecify.annotations.NullMarked;
