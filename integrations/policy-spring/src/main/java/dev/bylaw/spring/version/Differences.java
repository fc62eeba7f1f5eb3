package dev.bylaw.spring.version;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.model.Wording;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.suite.CallSummary;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Where the candidate answers differently: logged, counted, and summed up for each tenant by the
 * two statements or rules that disagree. However many calls there are, it stays small.
 */
public final class Differences {

  private static final int MAX_TENANTS = 1_024;
  private static final int MAX_KINDS = 100;
  private static final int LOGGED_FIRST = 10;
  private static final int LOGGED_EVERY = 100;

  private final AuditFormat format;
  private final InstantSource clock;
  private final Map<Result, LongAdder> totals = new EnumMap<>(Result.class);
  private final Map<String, Tally> tenants = new ConcurrentHashMap<>();

  /** Takes in the tenants past the most, whose differences are still logged and counted. */
  private final Tally others = new Tally();

  private List<String> versions = List.of();

  /** How the candidate's answer compares. */
  public enum Result {
    SAME,
    /** It is more lenient. */
    OPENED,
    /** It is stricter. */
    REFUSED,
    /** It gives a query another filter. */
    FILTERED,
    /** The two could not be compared. */
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One way in which the two disagree. */
  public record Kind(
      Result result, Outcome was, @Nullable String by, Outcome would, @Nullable String wouldBy) {}

  /** How often they have disagreed in that way, and on which call last. */
  public record Difference(
      Kind kind, long count, Instant time, String call, @Nullable String caller) {}

  /** What a tenant's calls have shown, the latest difference first. */
  public record Summary(long compared, long unknown, List<Difference> differences) {}

  private static final class Tally {
    final LongAdder compared = new LongAdder();
    final LongAdder unknown = new LongAdder();
    final SequencedMap<Kind, Difference> kinds = new LinkedHashMap<>();

    synchronized long add(Kind kind, Instant time, String call, @Nullable String caller) {
      Difference earlier = kinds.get(kind);
      long count = earlier != null ? earlier.count() + 1 : 1;
      kinds.putFirst(kind, new Difference(kind, count, time, call, caller));
      if (kinds.size() > MAX_KINDS) {
        kinds.pollLastEntry();
      }
      return count;
    }

    synchronized Summary summary() {
      return new Summary(compared.sum(), unknown.sum(), List.copyOf(kinds.values()));
    }
  }

  Differences(AuditFormat format, InstantSource clock) {
    this.format = format;
    this.clock = clock;
    Stream.of(Result.values()).forEach(result -> totals.put(result, new LongAdder()));
  }

  /** How many comparisons have come to this since the start. */
  public long total(Result result) {
    return Objects.requireNonNull(totals.get(result)).sum();
  }

  /** Sums up a tenant's calls since either version last changed; empty if none was counted. */
  public Optional<Summary> of(String tenantId) {
    return Optional.ofNullable(tenants.get(tenantId)).map(Tally::summary);
  }

  synchronized void between(String inForce, String candidate) {
    if (!versions.equals(List.of(inForce, candidate))) {
      versions = List.of(inForce, candidate);
      tenants.clear();
    }
  }

  void count(String tenantId, Result result) {
    Objects.requireNonNull(totals.get(result)).increment();
    Tally tally = tallyOf(tenantId);
    (result == Result.UNKNOWN ? tally.unknown : tally.compared).increment();
  }

  void note(Result result, PolicyPrincipal principal, Call call, Decision was, Decision would) {
    Kind kind = new Kind(result, was.outcome(), was.by(), would.outcome(), would.by());
    Instant now = clock.instant();
    String caller =
        principal.authenticated() ? Wording.shorten(String.valueOf(principal.id())) : null;
    long count = tallyOf(principal.tenantId()).add(kind, now, brief(call), caller);
    if ((count <= LOGGED_FIRST || count % LOGGED_EVERY == 0) && Candidate.log.isInfoEnabled()) {
      ObjectNode line =
          format.tree(
              new AuditRecord.Decided(now, principal.unwrap(), call, was, was.permitted(), null));
      line.remove("refused");
      line.putObject("candidate")
          .put("change", result.toString())
          .put("outcome", would.outcome().toString())
          .put("by", would.by())
          .put("version", would.version())
          .put("count", count);
      Candidate.log.info(format.line(line));
    }
  }

  private Tally tallyOf(String tenantId) {
    Tally tally = tenants.get(tenantId);
    if (tally != null) {
      return tally;
    }
    return tenants.size() < MAX_TENANTS
        ? tenants.computeIfAbsent(tenantId, _ -> new Tally())
        : others;
  }

  private static String brief(Call call) {
    CallSummary it = CallSummary.of(call);
    Stream<@Nullable String> words =
        call instanceof Request
            ? Stream.of(it.method(), it.path())
            : Stream.of(it.action(), it.resourceType(), it.resourceId());
    return Wording.shorten(words.filter(Objects::nonNull).collect(Collectors.joining(" ")));
  }
}
