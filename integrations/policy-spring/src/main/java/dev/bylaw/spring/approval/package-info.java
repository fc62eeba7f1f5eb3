/** Tool calls that wait for a person: reading and answering their requests. */
@NullMarked
package dev.bylaw.spring.approval;

import org.jspecify.annotations.NullMarked;
