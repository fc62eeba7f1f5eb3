package dev.bylaw.spring.internal.repository;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.load.TenantPolicies;
import dev.bylaw.model.Policy;
import dev.bylaw.spring.internal.config.ActivePolicies;
import dev.bylaw.spring.internal.repository.RevisionTable.Change;
import dev.bylaw.spring.repository.PolicyRevision;
import dev.bylaw.spring.support.Digests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps the engine in step with the table. Decisions read only the engine, so they never wait here.
 *
 * <p>The position in the log is read before the policies, so the policies are at least as new as
 * the position, and it advances only once they are in force. Each tenant is read and compiled under
 * a lock of its own: an older version never replaces a newer one, and no save waits for another
 * tenant's policies.
 */
final class StoredPolicies {
  private static final Log log = LogFactory.getLog(StoredPolicies.class);

  /** The policy that stands in for a tenant's own when they do not load. */
  static final String LOCK_OUT_ID = "bylaw-stored-policies-do-not-load";

  private final RevisionTable table;
  private final ActivePolicies active;
  private final TenantBounds bounds;
  private final Map<String, Tenant> tenants = new ConcurrentHashMap<>();
  private final Set<String> lockedOut = new ConcurrentSkipListSet<>();
  private @Nullable Change position;
  private volatile @Nullable String failure;

  /**
   * A tenant's lock, and a digest of what is in force, so that a poll does not compile it again.
   */
  private static final class Tenant {
    String digest = "";
  }

  StoredPolicies(RevisionTable table, ActivePolicies active, TenantBounds bounds) {
    this.table = table;
    this.active = active;
    this.bounds = bounds;
  }

  /** Checks a policy that is about to be stored beside the others. */
  Policy check(String tenantId, PolicySource source, List<PolicyRevision> others) {
    return active.current().check(tenantId, source, sourcesOf(others), bounds);
  }

  boolean isConfigured(String policyId) {
    return active.policies().policies().stream().anyMatch(policy -> policy.id().equals(policyId));
  }

  /**
   * Puts every tenant's policies in force, or throws. For the start, when nothing is being saved.
   */
  synchronized void loadAll() {
    position = table.lastChange().orElse(null);
    List<TenantPolicies> compiled = new ArrayList<>();
    table.inForce().stream()
        .collect(Collectors.groupingBy(PolicyRevision::tenantId))
        .forEach(
            (tenantId, revisions) -> {
              List<PolicySource> sources = sourcesOf(revisions);
              compiled.add(compile(tenantId, sources));
              tenants.computeIfAbsent(tenantId, key -> new Tenant()).digest = digestOf(sources);
            });
    active.store(compiled);
  }

  /** Puts new changes in force. If the database fails, what is in force stays. */
  synchronized void poll() {
    try {
      catchUp();
      if (failure != null) {
        log.info("Stored policies are up to date again");
      }
      failure = null;
    } catch (RuntimeException e) {
      failed(e);
    }
  }

  /** Puts a committed change in force here. If that fails, a later poll does it. */
  void refreshAfterSave(String tenantId) {
    try {
      refresh(tenantId);
    } catch (RuntimeException e) {
      failed(e);
    }
  }

  private void failed(RuntimeException cause) {
    if (failure == null) {
      log.warn("Cannot read stored policies; those last read stay in force", cause);
    }
    failure = cause.toString();
  }

  /** Why the last poll failed, if it did. */
  @Nullable String failure() {
    return failure;
  }

  /** The tenants whose policies do not load. */
  Set<String> lockedOut() {
    return lockedOut;
  }

  private void catchUp() {
    Change seen = position;
    List<Change> changes = table.changesFrom(seen == null ? 0 : seen.number());
    if (seen != null && (changes.isEmpty() || !changes.get(0).equals(seen))) {
      log.warn("The stored policies have been set back, as by a restore; reading them all again");
      Change last = table.lastChange().orElse(null);
      Set<String> all = new HashSet<>(tenants.keySet());
      all.addAll(table.tenants());
      all.forEach(this::refresh);
      position = last;
    } else if (!changes.isEmpty()) {
      changes.stream()
          .skip(seen == null ? 0 : 1)
          .map(Change::tenantId)
          .distinct()
          .forEach(this::refresh);
      position = changes.get(changes.size() - 1);
    }
  }

  private void refresh(String tenantId) {
    Tenant tenant = tenants.computeIfAbsent(tenantId, key -> new Tenant());
    synchronized (tenant) {
      List<PolicySource> sources = sourcesOf(table.inForce(tenantId));
      String digest = digestOf(sources);
      if (!digest.equals(tenant.digest)) {
        active.store(List.of(compile(tenantId, sources)));
        tenant.digest = digest;
      }
    }
  }

  private static List<PolicySource> sourcesOf(List<PolicyRevision> revisions) {
    return revisions.stream()
        .sorted(Comparator.comparing(PolicyRevision::policyId))
        .map(row -> StoredText.source(row.policyId(), Objects.requireNonNullElse(row.text(), "")))
        .toList();
  }

  private static String digestOf(List<PolicySource> sources) {
    return Digests.sha256(
        sources.stream()
            .map(source -> Digests.sha256(source.text()))
            .collect(Collectors.joining()));
  }

  /**
   * Text that was valid when saved may not load here, as when an extension has gone. Skipping it
   * could drop a deny, and an older version may lack one, so the tenant is denied all that its
   * policies could have denied.
   */
  private TenantPolicies compile(String tenantId, List<PolicySource> sources) {
    try {
      TenantPolicies policies = active.current().compile(tenantId, sources, bounds);
      lockedOut.remove(tenantId);
      return policies;
    } catch (PolicyLoadException e) {
      log.error("Tenant '" + tenantId + "' is denied until its stored policies load", e);
      lockedOut.add(tenantId);
      return active.current().compile(tenantId, List.of(denyAll(tenantId)), bounds);
    }
  }

  private static PolicySource denyAll(String tenantId) {
    Map<String, Object> policy =
        Map.of(
            "id", LOCK_OUT_ID,
            "tenantId", tenantId,
            "statements", List.of(Map.of("effect", "deny", "action", "*")));
    return new PolicySource(LOCK_OUT_ID + ".json", JsonMapper.shared().writeValueAsString(policy));
  }
}
