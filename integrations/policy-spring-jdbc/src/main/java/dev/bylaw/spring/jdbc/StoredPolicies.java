package dev.bylaw.spring.jdbc;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.TenantPolicies;
import dev.bylaw.spring.jdbc.RevisionTable.Change;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.repository.PolicyRevision;
import dev.bylaw.spring.support.Digests;
import dev.bylaw.spring.version.BareRoles;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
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
public final class StoredPolicies implements AutoCloseable {
  private static final Schema SCHEMA =
      new Schema("repository", 1, "set policy.repository.enabled=false");
  private static final Log log = LogFactory.getLog(StoredPolicies.class);

  /** The policy that stands in for a tenant's own when they do not load. */
  static final String LOCK_OUT_ID = "bylaw-stored-policies-do-not-load";

  private final Database database;
  private final RevisionTable table;
  private final PolicyVersions versions;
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

  private StoredPolicies(Database database, PolicyVersions versions) {
    this.database = database;
    this.table = new RevisionTable(database);
    this.versions = versions;
  }

  /**
   * Takes over the database, and puts every tenant's policies in force, or throws.
   *
   * @param versions must have a ceiling
   */
  public static StoredPolicies open(
      Database database, InitializeSchema mode, PolicyVersions versions) {
    try {
      SCHEMA.prepare(database, mode);
      StoredPolicies stored = new StoredPolicies(database, versions);
      stored.loadAll();
      return stored;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  /** Returns the repository through which tenants change these policies. */
  public PolicyRepository repository(BareRoles roles, InstantSource clock) {
    return new JdbcPolicyRepository(table, this, versions, roles, clock);
  }

  @Override
  public void close() {
    database.close();
  }

  /** For the start, when nothing is being saved. */
  private synchronized void loadAll() {
    position = table.lastChange().orElse(null);
    List<TenantPolicies> compiled = new ArrayList<>();
    var byTenant = table.inForce().stream().collect(groupingBy(PolicyRevision::tenantId));
    for (var own : byTenant.entrySet()) {
      String tenantId = own.getKey();
      List<PolicySource> sources = sourcesOf(own.getValue());
      compiled.add(compile(tenantId, sources));
      tenants.computeIfAbsent(tenantId, key -> new Tenant()).digest = digestOf(sources);
    }
    versions.store(compiled);
  }

  /** Puts new changes in force. If the database fails, what is in force stays. */
  public synchronized void poll() {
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
  public @Nullable String failure() {
    return failure;
  }

  /** The tenants whose policies do not load. */
  public List<String> lockedOut() {
    return List.copyOf(lockedOut);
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
      List<Change> unseen = changes.subList(seen == null ? 0 : 1, changes.size());
      unseen.stream().map(Change::tenantId).distinct().forEach(this::refresh);
      position = changes.get(changes.size() - 1);
    }
  }

  private void refresh(String tenantId) {
    Tenant tenant = tenants.computeIfAbsent(tenantId, key -> new Tenant());
    synchronized (tenant) {
      List<PolicySource> sources = sourcesOf(table.inForce(tenantId));
      String digest = digestOf(sources);
      if (!digest.equals(tenant.digest)) {
        versions.store(List.of(compile(tenantId, sources)));
        tenant.digest = digest;
      }
    }
  }

  /**
   * Names it for errors. The suffix keeps an id that ends in {@code .json} from choosing the
   * parser.
   */
  static PolicySource sourceOf(String policyId, String text) {
    return new PolicySource(PolicyRevision.sourceName(policyId), text);
  }

  static List<PolicySource> sourcesOf(List<PolicyRevision> revisions) {
    return revisions.stream()
        .sorted(Comparator.comparing(PolicyRevision::policyId))
        .map(row -> sourceOf(row.policyId(), Objects.requireNonNullElse(row.text(), "")))
        .toList();
  }

  private static String digestOf(List<PolicySource> sources) {
    Stream<String> each = sources.stream().map(PolicySource::text).map(Digests::sha256);
    return Digests.sha256(each.collect(joining()));
  }

  /**
   * Text that was valid when saved may not load here, as when an extension has gone. Skipping it
   * could drop a deny, and an older version may lack one, so the tenant is denied all that its
   * policies could have denied.
   */
  private TenantPolicies compile(String tenantId, List<PolicySource> sources) {
    try {
      TenantPolicies policies = versions.inForce().compile(tenantId, sources);
      lockedOut.remove(tenantId);
      return policies;
    } catch (PolicyLoadException e) {
      log.error("Tenant '" + tenantId + "' is denied until its stored policies load", e);
      lockedOut.add(tenantId);
      return versions.inForce().compile(tenantId, List.of(denyAll(tenantId)));
    }
  }

  private static PolicySource denyAll(String tenantId) {
    var statements = List.of(Map.of("effect", "deny", "action", "*"));
    var policy = Map.of("id", LOCK_OUT_ID, "tenantId", tenantId, "statements", statements);
    return new PolicySource(LOCK_OUT_ID + ".json", JsonMapper.shared().writeValueAsString(policy));
  }
}
