/**
 * Works out what one version of the policies allows and another does not.
 *
 * <p>Each version becomes a formula over facts, such as "this test is true". The formulas admit
 * every call that can be made, and some that cannot. So where they have no solution, nothing has
 * changed; and a solution counts only once a real call has been built from it, and decided.
 */
@NullMarked
package dev.bylaw.internal.compare;

import org.jspecify.annotations.NullMarked;
