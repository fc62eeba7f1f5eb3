package dev.bylaw.internal.tool;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** How much of a call some allow rules have granted so far. */
final class Grant {
  /** Shared and never changed, so that a call without a command allocates no set. */
  private static final BitSet NO_PARTS = new BitSet(0);

  private BitSet parts = NO_PARTS;
  private boolean whole;

  /** Adds the parts of the command that a rule grants; null for a rule that covers any command. */
  void add(@Nullable BitSet granted) {
    if (granted == null) {
      whole = true;
    } else {
      parts = parts.isEmpty() ? new BitSet() : parts;
      parts.or(granted);
    }
  }

  /** What cannot be read may hold anything, so no list of commands covers it. */
  boolean covers(Command command) {
    return whole || (!parts.isEmpty() && command.unreadable() == null && firstMissing(command) < 0);
  }

  /** The first part that needs a grant and has none, or -1. */
  int firstMissing(Command command) {
    for (int part = parts.nextClearBit(0);
        part < command.parts();
        part = parts.nextClearBit(part + 1)) {
      if (command.needsGrant(part)) {
        return part;
      }
    }
    return -1;
  }
}
