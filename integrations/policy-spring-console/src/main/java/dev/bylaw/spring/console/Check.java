package dev.bylaw.spring.console;

import dev.bylaw.spring.method.GuardedMethod;

/**
 * A check that a call may meet after the guard in front of it has let it through. Its place is the
 * class and method where it stands.
 */
sealed interface Check {

  /**
   * A method's named action.
   *
   * @param certain whether every call meets it; otherwise the code may never get there
   * @param hasResource whether it is decided on an object that only the real call has
   */
  record OfAction(String name, boolean hasResource, String place, boolean certain)
      implements Check {}

  /** A method that is decided as a tool. */
  record OfTool(String name, GuardedMethod method, String place, boolean certain)
      implements Check {}

  /** Leaves out the rows that the caller may not have, and refuses nobody. */
  record Filtering(String place) implements Check {}

  /** Code that cannot be followed, and so may hold any check. */
  record Unknown() implements Check {}

  /** Something that may refuse, and of which the policies cannot be asked beforehand. */
  record Opaque(String what, String place) implements Check {}
}
