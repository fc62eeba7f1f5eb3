package dev.bylaw.spring.jdbc;

import static dev.bylaw.spring.jdbc.StoredPolicies.sourceOf;
import static dev.bylaw.spring.jdbc.StoredPolicies.sourcesOf;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.repository.PolicyRevision;
import dev.bylaw.spring.version.BareRoles;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.util.Assert;

/** Checks each change before it is stored, and puts it in force here at once. */
record JdbcPolicyRepository(
    RevisionTable table,
    StoredPolicies stored,
    PolicyVersions versions,
    BareRoles roles,
    InstantSource clock)
    implements PolicyRepository {
  private static final int MAX_NAME_LENGTH = 255;

  @Override
  public PolicyRevision save(
      String tenantId, String policyId, String text, long expectedRevision, String author) {
    requireStorable(tenantId, policyId, text);
    requireName("author", author);
    // The check compiles, so it must not hold the lock on which every tenant's writers take turns.
    Optional<PolicyRevision> saved = Optional.empty();
    while (saved.isEmpty()) {
      List<PolicyRevision> beside = table.inForce(tenantId);
      check(tenantId, policyId, text, beside, expectedRevision == NEW);
      saved = table.append(tenantId, policyId, text, beside, expectedRevision, author, now());
    }
    stored.refreshAfterSave(tenantId);
    return saved.get();
  }

  private void requireStorable(String tenantId, String policyId, String text) {
    requireKey(tenantId, policyId);
    Assert.isTrue(
        !tenantId.equals(PolicyPrincipal.PLATFORM_TENANT),
        "The platform's policies apply to every tenant, so they are configured and not stored");
    if (text.length() > MAX_TEXT_LENGTH) {
      throw error(policyId, "a stored policy has at most " + MAX_TEXT_LENGTH + " characters");
    }
    // Refusing the id of another tenant's policy would tell that there is one.
    if (versions.policies().policies().stream()
        .anyMatch(it -> it.id().equals(policyId) && it.isVisibleTo(tenantId))) {
      throw error(policyId, "the id is that of a configured policy; choose another");
    }
  }

  @Override
  public void check(String tenantId, String policyId, String text) {
    requireStorable(tenantId, policyId, text);
    List<PolicyRevision> beside = table.inForce(tenantId);
    check(
        tenantId,
        policyId,
        text,
        beside,
        beside.stream().noneMatch(it -> it.policyId().equals(policyId)));
  }

  private void check(
      String tenantId, String policyId, String text, List<PolicyRevision> inForce, boolean isNew) {
    List<PolicyRevision> others =
        inForce.stream().filter(it -> !it.policyId().equals(policyId)).toList();
    Policy policy = versions.inForce().check(tenantId, sourceOf(policyId, text), sourcesOf(others));
    roles.require(List.of(policy));
    if (!policy.id().equals(policyId)) {
      throw error(
          policyId, "the text has the id '" + policy.id() + "'; give it '" + policyId + "'");
    }
    if (isNew && others.size() >= MAX_POLICIES) {
      throw error(
          policyId, "a tenant has at most " + MAX_POLICIES + " policies; delete or merge some");
    }
  }

  private static PolicyLoadException error(String policyId, String message) {
    Position whole = new Position(sourceOf(policyId, "").name(), 0, 0);
    return new PolicyLoadException(List.of(new Problem(whole, message)));
  }

  @Override
  public PolicyRevision delete(
      String tenantId, String policyId, long expectedRevision, String author) {
    requireKey(tenantId, policyId);
    Assert.isTrue(expectedRevision != NEW, "Name the revision that is to be deleted");
    requireName("author", author);
    PolicyRevision deletion =
        table.append(tenantId, policyId, null, null, expectedRevision, author, now()).orElseThrow();
    stored.refreshAfterSave(tenantId);
    return deletion;
  }

  @Override
  public PolicyRevision restore(
      String tenantId, String policyId, long revision, long expectedRevision, String author) {
    requireKey(tenantId, policyId);
    String text = table.find(tenantId, policyId, revision).map(PolicyRevision::text).orElse(null);
    Assert.notNull(text, () -> "Policy '" + policyId + "' has no text at revision " + revision);
    return save(tenantId, policyId, text, expectedRevision, author);
  }

  @Override
  public Optional<PolicyRevision> find(String tenantId, String policyId) {
    requireKey(tenantId, policyId);
    return table.inForce(tenantId, policyId);
  }

  @Override
  public List<PolicyRevision> list(String tenantId) {
    requireName("tenantId", tenantId);
    return table.inForce(tenantId).stream()
        .sorted(Comparator.comparing(PolicyRevision::policyId))
        .toList();
  }

  @Override
  public List<PolicyRevision> history(String tenantId, String policyId) {
    requireKey(tenantId, policyId);
    return table.history(tenantId, policyId);
  }

  private Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }

  private static void requireKey(String tenantId, String policyId) {
    requireName("tenantId", tenantId);
    requireName("policyId", policyId);
  }

  /** A driver would send an unpaired surrogate as '?', and so reach another tenant's rows. */
  private static void requireName(String what, String name) {
    Assert.isTrue(
        !name.isBlank()
            && name.length() <= MAX_NAME_LENGTH
            && name.chars().noneMatch(Character::isISOControl)
            && StandardCharsets.UTF_8.newEncoder().canEncode(name),
        () -> what + " must be 1 to " + MAX_NAME_LENGTH + " printable characters");
  }
}
