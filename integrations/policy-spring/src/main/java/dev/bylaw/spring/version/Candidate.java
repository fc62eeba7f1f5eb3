package dev.bylaw.spring.version;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.spring.audit.AuditFormat;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * A second version of the policies, which decides nothing. It is asked about each call, and its
 * {@link Differences} from the version in force are noted. Nothing that goes wrong with it reaches
 * a call, or stops the start.
 */
public final class Candidate {

  static final Log log = LogFactory.getLog("policy.candidate");

  private final PolicyVersions versions;
  private final PolicyLoader loader;
  private final Supplier<List<PolicyRequirement>> requirements;
  private final Differences differences;
  private final InstantSource clock;

  private @Nullable FileStamps seen;
  private @Nullable FileStamps read;

  private volatile @Nullable LoadedPolicies loaded;
  private volatile ReloadStatus.@Nullable Failure failure;
  private volatile @Nullable Pair pair;

  /** The candidate with the stored policies of one version in force, and that version. */
  record Pair(LoadedPolicies inForce, LoadedPolicies loaded, LoadedPolicies candidate) {}

  /** Takes the locations that stand in for those in force, and what any version must satisfy. */
  public Candidate(
      PolicyVersions versions,
      LocationSetting locations,
      Supplier<List<PolicyRequirement>> requirements,
      AuditFormat format,
      InstantSource clock) {
    this.versions = versions;
    this.loader = versions.candidateLoader(locations);
    this.requirements = requirements;
    this.differences = new Differences(format, clock);
    this.clock = clock;
  }

  /** Returns an engine that answers as the given one does, and asks the candidate too. */
  public PolicyEngine beside(PolicyEngine engine) {
    return new ComparingEngine(engine, this);
  }

  /** Reads the files. If they are refused, the candidate stays as it was. */
  public synchronized void load() {
    try {
      read = FileStamps.of(loader.files());
      PolicyReloader.requireRoomFor(
          PolicyReloader.sizeOf(loader.files()), PolicyReloader.sizeOf(versions.inForce().files()));
      LoadedPolicies next = loader.load();
      requirements.get().forEach(requirement -> requirement.check(next));
      loaded = next;
      failure = null;
      log.info(
          "Candidate " + next.policies().version() + " is asked about each call, and decides none");
    } catch (RuntimeException e) {
      failure = new ReloadStatus.Failure(PolicyReloader.describe(e), clock.instant());
      log.error("The candidate was refused:\n" + PolicyReloader.describe(e));
    }
  }

  /** Reads the files if they have changed, and have stood still since the last call. */
  public synchronized void poll() {
    FileStamps stamps = FileStamps.of(loader.files());
    if (stamps.equals(seen) && !stamps.equals(read)) {
      load();
    }
    seen = stamps;
  }

  /** The version of its policies; null until some have loaded. */
  public @Nullable String version() {
    LoadedPolicies current = loaded;
    return current != null ? current.policies().version() : null;
  }

  /** Why its files as they are now were refused, if they were. */
  public ReloadStatus.@Nullable Failure failure() {
    return failure;
  }

  /** What it has answered differently. */
  public Differences differences() {
    return differences;
  }

  @SuppressWarnings("ReferenceEquality") // Versions are immutable, so another one is a change.
  @Nullable Pair pair() {
    LoadedPolicies own = loaded;
    LoadedPolicies inForce = versions.inForce();
    Pair known = pair;
    if (own != null && (known == null || known.loaded != own || known.inForce != inForce)) {
      known = new Pair(inForce, own, versions.withStored(own));
      differences.between(inForce.policies().version(), own.policies().version());
      pair = known;
    }
    return known;
  }
}
