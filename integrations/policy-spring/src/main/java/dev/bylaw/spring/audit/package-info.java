/** The default audit log: one line of JSON a record, without secrets. */
@NullMarked
package dev.bylaw.spring.audit;

import org.jspecify.annotations.NullMarked;
