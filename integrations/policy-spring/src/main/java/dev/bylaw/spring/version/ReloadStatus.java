package dev.bylaw.spring.version;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How reloading has gone.
 *
 * @param reloads how many new versions have been put in force
 * @param lastReload when the last of them was
 * @param failure why the files as they are now are not in force, if they were refused
 */
public record ReloadStatus(long reloads, @Nullable Instant lastReload, @Nullable Failure failure) {
  static final ReloadStatus INITIAL = new ReloadStatus(0, null, null);

  /**
   * Why the files were refused.
   *
   * @param since the first refusal since files were last accepted
   */
  public record Failure(String error, Instant since) {}

  ReloadStatus failing(String error, Instant since) {
    return new ReloadStatus(reloads, lastReload, new Failure(error, since));
  }

  /** Describes the status for an operator. */
  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("state", failure == null ? "current" : "failed");
    if (lastReload != null) {
      details.put("lastReload", lastReload.toString());
    }
    if (failure != null) {
      details.put("failingSince", failure.since().toString());
      details.put("error", failure.error());
    }
    return details;
  }
}
