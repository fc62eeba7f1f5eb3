package dev.bylaw.object;

import org.jspecify.annotations.Nullable;

/**
 * Reads one name of any object, as {@link ObjectReader#property} does, and remembers where the last
 * class had it. Thread-safe.
 */
public final class Property {
  private record Found(Class<?> type, Member member) {}

  private final String name;

  /** Threads may race, and then each has a right answer. */
  private @Nullable Found last;

  /** Creates a reader of this name. */
  public Property(String name) {
    this.name = name.intern();
  }

  /** The name, interned. */
  public String name() {
    return name;
  }

  /** Reads it of a {@linkplain ObjectReader#plain plain} value that is no map. */
  public @Nullable Object of(Object target) {
    Found found = last;
    if (found == null || found.type != target.getClass()) {
      Member member = Members.of(target.getClass()).get(name);
      if (member == null) {
        return ObjectReader.property(target, name);
      }
      found = new Found(target.getClass(), member);
      last = found;
    }
    return ObjectReader.plain(found.member.read(target));
  }
}
