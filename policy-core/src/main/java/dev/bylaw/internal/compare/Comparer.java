package dev.bylaw.internal.compare;

import dev.bylaw.analysis.Comparison;
import dev.bylaw.analysis.Comparison.Change;
import dev.bylaw.analysis.Comparison.Kind;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.internal.support.Work;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares two engines. */
public final class Comparer {
  /** The budget of each direction: some seconds. */
  private static final long STEPS = 200_000_000;

  private Comparer() {}

  /** Takes the one tenant whose callers to compare for, or null for all. */
  public static Comparison compare(Engine old, Engine next, @Nullable String tenant) {
    Version before = new Version(old);
    Version after = new Version(next);
    Instant now = next.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    Draft start =
        Draft.EMPTY
            .with(Draft.TIME, now)
            .with(Draft.ID, "user")
            .with(Draft.TENANT, Objects.requireNonNullElse(tenant, Samples.ABSENT));
    Work work = new Work();
    Inquiries inquiries = new Inquiries(before, after, tenant);
    StatementChanges statements =
        new StatementChanges(before, after, inquiries, tenant, start, work);
    List<Change> changes = new ArrayList<>();
    for (Kind kind : List.of(Kind.OPENED, Kind.REFUSED)) {
      boolean opening = kind == Kind.OPENED;
      Search search = new Search(opening ? before : after, opening ? after : before, kind, work);
      work.allowAtLeast(opening ? STEPS : 2 * STEPS);
      try {
        if (old.ignorePathCase() != next.ignorePathCase()) {
          search.unknown("paths in another letter case");
        }
        if (tenant == null) {
          new ToolChanges(before, after, inquiries, start, work).report(search, opening);
        }
        statements.report(search, opening);
      } catch (Work.Spent e) {
        search.unknown("whatever else has changed, which is too much to compare at once");
      }
      changes.addAll(search.changes());
    }
    changes.sort(Comparator.comparing(Change::kind));
    return new Comparison(changes);
  }
}
