package dev.bylaw.spring.version;

import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.enforce.PolicySetupException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;

/**
 * Loads the policies again when their files have changed and then come to rest.
 *
 * <p>A load counts only if the files stay the same from a poll before it until both it and the
 * quiet period are over, so it never mixes two versions, and it need not wait for that period to
 * begin. The files are polled, since file system events miss a swapped link and most network
 * mounts.
 */
public final class PolicyReloader {
  private static final Log log = LogFactory.getLog(PolicyReloader.class);

  /** A failure may have a cause outside the files, such as a mount that did not answer. */
  static final Duration RETRY = Duration.ofSeconds(10);

  private static final int LONGEST_ERROR = 4000;

  /** The heap that loading needs for each byte of the files, with room for the version in force. */
  private static final int HEAP_PER_BYTE = 40;

  /** No load takes this long, so a look at the files that does is waiting for a mount. */
  static final Duration STALLED = Duration.ofMinutes(2);

  private static final String MORE_HEAP = "Make them smaller, or restart with a larger -Xmx.";

  private final PolicyVersions versions;
  private final List<PolicyRequirement> requirements;
  private final Duration quietPeriod;
  private final InstantSource clock;
  private final List<Consumer<PolicySet>> listeners = new CopyOnWriteArrayList<>();

  /**
   * Null at first, since the files may have changed after the start-up read them. If they have not,
   * the first load compiles nothing.
   */
  private @Nullable FileStamps seen;

  /** When to put the files in force if they stay as seen; null if there is no need. */
  private @Nullable Duration due;

  /** What came of loading the files as seen, until that is due. It accepts or refuses them. */
  private @Nullable Runnable verdict;

  /** Whether the files as seen have had a verdict already, so that there is no hurry. */
  private boolean retrying;

  private long bytesInForce;
  private volatile @Nullable Instant pollingSince;
  private volatile ReloadStatus status = ReloadStatus.INITIAL;

  /** Takes what each new version must satisfy, and how long its files must stand still. */
  public PolicyReloader(
      PolicyVersions versions,
      List<PolicyRequirement> requirements,
      Duration quietPeriod,
      InstantSource clock) {
    this.versions = versions;
    this.requirements = requirements;
    this.quietPeriod = quietPeriod;
    this.clock = clock;
    this.bytesInForce = sizeOf(versions.inForce().files());
  }

  /** Adds one who hears of each new version, once it is in force. */
  public void addListener(Consumer<PolicySet> listener) {
    listeners.add(listener);
  }

  /** How reloading has gone. Never waits for a load. */
  public ReloadStatus status() {
    Instant since = pollingSince;
    return since == null || clock.instant().isBefore(since.plus(STALLED))
        ? status
        : status.failing("Reading the policy files does not end; check their mount", since);
  }

  /**
   * Looks at the files once. Loads them if they have stood still since the last look, and puts them
   * in force if that is due.
   */
  public void poll() {
    poll(() -> Duration.ofNanos(System.nanoTime()));
  }

  /** The ticker reads a clock that never goes back. */
  synchronized void poll(Supplier<Duration> ticker) {
    pollingSince = clock.instant();
    try {
      look(ticker);
    } finally {
      pollingSince = null;
    }
  }

  private void look(Supplier<Duration> ticker) {
    Duration now = ticker.get();
    if (changed(ticker) || due == null) {
      return;
    }
    if (verdict == null && (!retrying || now.compareTo(due) >= 0)) {
      verdict = load();
      // Read first: the files have stood still only until they were last looked at.
      now = ticker.get();
      if (changed(ticker)) {
        return;
      }
    }
    if (verdict != null && now.compareTo(due) >= 0) {
      Runnable reached = verdict;
      verdict = null;
      retrying = true;
      due = now.plus(RETRY);
      reached.run();
    }
  }

  private boolean changed(Supplier<Duration> ticker) {
    FileStamps stamps = FileStamps.of(versions.inForce().files());
    if (stamps.equals(seen)) {
      return false;
    }
    seen = stamps;
    verdict = null;
    retrying = false;
    due = ticker.get().plus(quietPeriod);
    return true;
  }

  private Runnable load() {
    try {
      long bytes = sizeOf(versions.inForce().files());
      requireRoomFor(bytes, bytesInForce);
      LoadedPolicies candidate = versions.loadCandidate();
      requirements.forEach(requirement -> requirement.check(candidate));
      return () -> {
        accept(candidate);
        bytesInForce = bytes;
      };
    } catch (RuntimeException e) {
      return () -> refuse(e);
    } catch (OutOfMemoryError e) {
      return () -> {
        String problem = "The heap ran out while the policy files were loaded.";
        refuse(new PolicySetupException(problem, MORE_HEAP));
        // Each try could make a request run out too, so the next waits for other files.
        due = null;
      };
    }
  }

  /** Running out of heap would hit requests too. What is little more than loaded once is tried. */
  static void requireRoomFor(long bytes, long bytesInForce) {
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap / HEAP_PER_BYTE && bytes > bytesInForce + bytesInForce / 4) {
      throw new PolicySetupException(
          "The policy files have %d MB, and loading them would need about %d MB of this JVM's %d MB of heap."
              .formatted(bytes >> 20, (bytes * HEAP_PER_BYTE) >> 20, heap >> 20),
          MORE_HEAP);
    }
  }

  static long sizeOf(List<Resource> files) {
    long bytes = 0;
    for (Resource file : files) {
      try {
        bytes += file.isFile() ? file.getFile().length() : 0;
      } catch (IOException e) {
        log.trace("Loading will report this file", e);
      }
    }
    return bytes;
  }

  private void accept(LoadedPolicies candidate) {
    String previous = versions.policies().version();
    PolicySet loaded = candidate.policies();
    ReloadStatus before = status;
    // Also when the version is the same: the policies may have moved to other lines.
    versions.promote(candidate);
    due = null;
    if (!loaded.version().equals(previous)) {
      int tools = loaded.toolPolicies().size();
      log.info(
          "Reloaded %d policies and %d tool policies, version %s (was %s)"
              .formatted(loaded.policies().size(), tools, loaded.version(), previous));
      loaded.warnings().forEach(log::warn);
      status = new ReloadStatus(before.reloads() + 1, clock.instant(), null);
      listeners.forEach(listener -> listener.accept(loaded));
    } else if (before.failure() != null) {
      log.info("The policy files load again, as version " + previous);
      status = new ReloadStatus(before.reloads(), before.lastReload(), null);
    }
  }

  /** Says why files were refused, short enough to show. */
  static String describe(RuntimeException cause) {
    String whole = messageOf(cause);
    return whole.length() > LONGEST_ERROR ? whole.substring(0, LONGEST_ERROR) + "..." : whole;
  }

  private static String messageOf(RuntimeException cause) {
    return isExplained(cause) ? String.valueOf(cause.getMessage()) : cause.toString();
  }

  private static boolean isExplained(RuntimeException cause) {
    return cause instanceof PolicyLoadException || cause instanceof PolicySetupException;
  }

  private void refuse(RuntimeException cause) {
    String error = describe(cause);
    ReloadStatus.Failure earlier = status.failure();
    if (earlier == null || !earlier.error().equals(error)) {
      log.error(
          "The policy files were refused, so version %s stays in force:%n%s"
              .formatted(versions.policies().version(), messageOf(cause)),
          isExplained(cause) ? null : cause);
    }
    status = status.failing(error, earlier != null ? earlier.since() : clock.instant());
  }
}
