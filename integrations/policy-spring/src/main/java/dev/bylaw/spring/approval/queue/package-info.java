/** Queues, stores and spends approvals. */
@NullMarked
package dev.bylaw.spring.approval.queue;

import org.jspecify.annotations.NullMarked;
