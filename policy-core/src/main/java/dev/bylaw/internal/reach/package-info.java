/**
 * Finds the paths and hosts that a call names, and holds them to a rule's {@code paths} and {@code
 * hosts}. Neither the file system nor the network is asked.
 */
@NullMarked
package dev.bylaw.internal.reach;

import org.jspecify.annotations.NullMarked;
