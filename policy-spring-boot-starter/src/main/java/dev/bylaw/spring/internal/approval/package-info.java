/** Queues, stores and spends approvals. */
@NullMarked
package dev.bylaw.spring.internal.approval;

import org.jspecify.annotations.NullMarked;
