/** The default audit log: one line of JSON a record, without secrets. */
@NullMarked
package dev.bylaw.spring.internal.audit;

import org.jspecify.annotations.NullMarked;
