/** Reads an application's objects, so that policies, approvers and logs see the same values. */
@NullMarked
package dev.bylaw.object;

import org.jspecify.annotations.NullMarked;
