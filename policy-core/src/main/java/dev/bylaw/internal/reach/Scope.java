package dev.bylaw.internal.reach;

import dev.bylaw.internal.shell.SimpleCommand;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A rule's {@code paths} and {@code hosts}. An empty list says nothing. */
public final class Scope {
  private final List<PathPattern> paths;
  private final List<String> hosts;
  private final @Nullable Stems stems;

  public Scope(List<PathPattern> paths, List<String> hosts) {
    this.paths = paths;
    this.hosts = hosts;
    this.stems = Stems.of(paths);
  }

  public List<PathPattern> paths() {
    return paths;
  }

  public List<String> hosts() {
    return hosts;
  }

  public boolean hasHosts() {
    return !hosts.isEmpty();
  }

  public boolean isSameAs(@Nullable Scope other) {
    return other != null && paths.equals(other.paths) && hosts.equals(other.hosts);
  }

  /** False if a look at a command's texts shows that none of its steps touches this. */
  public boolean mayBeTouchedBy(List<String> texts, Targets call) {
    return stems == null || stems.mayBeIn(texts) || stems.mayBeIn(call.folders);
  }

  /** Whether every path and host of the step is surely listed, as a grant needs it. */
  public boolean contains(SimpleCommand step, Targets call) {
    return contains(call.of(step), call);
  }

  /** Likewise for the files among a tool's arguments. */
  public boolean containsArguments(Targets call) {
    Reach reach = call.ofArguments();
    return !paths.isEmpty()
        && hosts.isEmpty()
        && isInside(reach.mentions, call)
        && contains(reach, call);
  }

  private boolean contains(Reach reach, Targets call) {
    return (paths.isEmpty() || (!reach.misleading && isInside(reach.places, call)))
        && (hosts.isEmpty()
            || (!reach.anyHost
                && !reach.unnamedHosts
                && reach.hosts.stream().allMatch(this::lists)));
  }

  private boolean isInside(List<Place> places, Targets call) {
    for (Place place : places) {
      if (place.open()
          || !any(false, place, call, false, pattern -> pattern.surelyHolds(place))
          || any(true, place, call, true, pattern -> pattern.mayHold(place))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether a path of the step, and a host of it, is listed or may be, as a restriction needs it.
   */
  public boolean isTouchedBy(SimpleCommand step, Targets call) {
    return isTouchedBy(call.of(step), call);
  }

  /** Likewise for the files among a tool's arguments. */
  public boolean isTouchedByArguments(Targets call) {
    return isTouchedBy(call.ofArguments(), call);
  }

  private boolean isTouchedBy(Reach reach, Targets call) {
    return (paths.isEmpty()
            || touches(reach.places, true, call)
            || touches(reach.mentions, false, call))
        && (hosts.isEmpty()
            || reach.anyHost
            || reach.hosts.stream().anyMatch(this::lists)
            || reach.mentionedHosts.stream().anyMatch(this::lists));
  }

  /** A mention that cannot be resolved counts only by the names that it spells. */
  private boolean touches(List<Place> places, boolean certain, Targets call) {
    for (Place place : places) {
      boolean counts = certain || !place.open();
      if (any(false, place, call, counts, it -> (counts || it.floats()) && it.mayHold(place))
          && !any(true, place, call, false, pattern -> pattern.surelyHolds(place))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Tests the exceptions, or else the other items.
   *
   * @param unresolved the answer for a relative item, where there is no working directory
   */
  private boolean any(
      boolean exceptions,
      Place place,
      Targets call,
      boolean unresolved,
      Predicate<PathPattern> test) {
    call.work.spend((long) paths.size() * (place.names().size() + 1));
    for (PathPattern item : paths) {
      if (item.excepts() == exceptions
          && (!item.isRelative()
              ? test.test(item)
              : call.folders.isEmpty()
                  ? unresolved
                  : test.test(item.from(call.folders.getFirst())))) {
        return true;
      }
    }
    return false;
  }

  private boolean lists(String host) {
    return hosts.stream().anyMatch(listed -> Hosts.covers(listed, host));
  }
}
