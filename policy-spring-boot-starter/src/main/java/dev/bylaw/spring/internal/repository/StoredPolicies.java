package dev.bylaw.spring.internal.repository;

import static java.util.stream.Collectors.groupingBy;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.load.TenantPolicies;
import dev.bylaw.model.Policy;
import dev.bylaw.spring.internal.config.ActivePolicies;
import dev.bylaw.spring.internal.repository.RevisionTable.Change;
import dev.bylaw.spring.repository.PolicyRevision;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps the engine in step with the table. Decisions read only the engine, so they never wait here.
 *
 * <p>The position in the log is read before the policies, so the policies are at least as new as
 * the position, and it advances only once they are in force.
 */
final class StoredPolicies {
  private static final Log log = LogFactory.getLog(StoredPolicies.class);

  /** The policy that stands in for a tenant's own when they do not load. */
  static final String LOCK_OUT_ID = "bylaw-stored-policies-do-not-load";

  private final RevisionTable table;
  private final ActivePolicies active;
  private final TenantBounds bounds;
  private final Set<String> tenants = new HashSet<>();
  private final Set<String> lockedOut = new ConcurrentSkipListSet<>();
  private @Nullable Change position;

  private volatile @Nullable String failure;

  StoredPolicies(RevisionTable table, ActivePolicies active, TenantBounds bounds) {
    this.bounds = bounds;
    this.table = table;
    this.active = active;
  }

  /** Checks a policy that is about to be stored. */
  Policy check(String tenantId, PolicySource source) {
    return active.current().check(tenantId, source, bounds);
  }

  boolean isConfigured(String policyId) {
    return active.policies().policies().stream().anyMatch(policy -> policy.id().equals(policyId));
  }

  /** Puts every tenant's policies in force, or throws. */
  synchronized void loadAll() {

    Change last = table.lastChange().orElse(null);
    Map<String, List<PolicyRevision>> changed =
        new HashMap<>(table.inForce().stream().collect(groupingBy(PolicyRevision::tenantId)));
    tenants.forEach(tenant -> changed.putIfAbsent(tenant, List.of()));
    apply(changed);
    position = last;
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
      if (failure == null) {
        log.warn("Cannot read stored policies; those last read stay in force", e);
      }
      failure = e.toString();
    }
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
    if (position == null) {
      if (!tenants.isEmpty() || table.lastChange().isPresent()) {
        loadAll();
      }
      return;
    }
    List<Change> changes = table.changesFrom(position);
    if (changes.isEmpty() || !changes.get(0).equals(position)) {
      log.warn("The stored policies have been set back, as by a restore; reading them all again");
      loadAll();
    } else if (changes.size() > 1) {
      Map<String, List<PolicyRevision>> changed = new HashMap<>();
      for (Change change : changes.subList(1, changes.size())) {
        changed.computeIfAbsent(change.tenantId(), table::inForce);
      }
      apply(changed);
      position = changes.get(changes.size() - 1);
    }
  }

  private void apply(Map<String, List<PolicyRevision>> changed) {
    List<TenantPolicies> compiled = new ArrayList<>();
    changed.forEach((tenant, revisions) -> compiled.add(compile(tenant, revisions)));
    active.store(compiled);
    changed.forEach(
        (tenant, revisions) -> {
          if (revisions.isEmpty()) {
            tenants.remove(tenant);
          } else {
            tenants.add(tenant);
          }
        });
  }

  /**
   * Text that was valid when saved may not load here, as when an extension has gone. Skipping it
   * could drop a deny, and an older version may lack one, so the tenant is denied all that its
   * policies could have denied.
   */
  private TenantPolicies compile(String tenantId, List<PolicyRevision> revisions) {
    List<PolicySource> sources =
        revisions.stream()
            .sorted(Comparator.comparing(PolicyRevision::policyId))
            .map(
                row ->
                    StoredText.source(row.policyId(), Objects.requireNonNullElse(row.text(), "")))
            .toList();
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
