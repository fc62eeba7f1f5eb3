package dev.bylaw.spring.jdbc;

import static dev.bylaw.spring.cluster.Races.race;
import static dev.bylaw.spring.repository.PolicyRepository.NEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.repository.PolicyRevision;
import dev.bylaw.spring.repository.StaleRevisionException;
import dev.bylaw.spring.version.BareRoles;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two instances on one H2 database. The second polls only when a test says so. */
class PolicyRepositoryTests {
  private static final String CONFIGURED = "{id: base, statements: [{action: 'order:read'}]}";

  private static final TenantBounds BOUNDS =
      TenantBounds.of(List.of("order:*", "a:*", "/reports/**"), List.of("policy:edit"));

  @AutoClose private Database database;
  private Node here;
  private Node there;
  private PolicyRepository repository;

  String newDatabase() {
    return Pools.h2Url();
  }

  @BeforeEach
  void startTwoInstances() {
    database = new Database(Pools.of(newDatabase()), "test", null, false);
    here = new Node(CONFIGURED);
    there = new Node(CONFIGURED);
    repository = here.repository;
  }

  @Test
  void aSavedPolicyAppliesToItsTenantHereAtOnceAndElsewhereAfterAPoll() {
    allow("acme", "own", "order:refund", NEW);

    assertThat(here.permits("acme", "order:refund")).isTrue();
    assertThat(here.permits("globex", "order:refund")).isFalse();
    assertThat(there.permits("acme", "order:refund")).isFalse();
    there.stored.poll();
    assertThat(there.permits("acme", "order:refund")).isTrue();
    assertThat(new Node(CONFIGURED).permits("acme", "order:refund")).isTrue();
  }

  @Test
  void idsAreEachTenantsOwn() {
    allow("acme", "own", "order:refund", NEW);
    PolicyRevision theirs = allow("globex", "own", "order:cancel", NEW);

    repository.delete("acme", "own", 1, "admin");

    assertThat(repository.list("acme")).isEmpty();
    assertThat(repository.list("globex")).containsExactly(theirs);
    assertThat(repository.find("globex", "own")).contains(theirs);
    assertThat(here.permits("acme", "order:refund")).isFalse();
    assertThat(here.permits("globex", "order:cancel")).isTrue();
  }

  @Test
  void tenantsAndIdsAreComparedExactly() {
    List<String> tenants =
        List.of("acme", "ACME", "acmé", "acme ", "ß", "ss", "😀", "😁", "東".repeat(255));
    for (int i = 0; i < tenants.size(); i++) {
      allow(tenants.get(i), "own", "order:" + i, NEW);
      allow(tenants.get(i), "OWN", "a:" + i, NEW);
    }
    Node restarted = new Node(CONFIGURED);

    for (int i = 0; i < tenants.size(); i++) {
      String tenant = tenants.get(i);
      String action = "order:" + i;
      assertThat(repository.list(tenant))
          .extracting(PolicyRevision::tenantId, PolicyRevision::policyId)
          .containsExactly(tuple(tenant, "OWN"), tuple(tenant, "own"));
      assertThat(repository.find(tenant, "own").orElseThrow().text())
          .isEqualTo(text(tenant, "own", action));
      assertThat(repository.find(tenant, "own ")).isEmpty();
      assertThat(tenants)
          .filteredOn(each -> restarted.permits(each, action))
          .containsExactly(tenant);
    }
  }

  @Test
  void revisionsAreKeptThroughADeletionAndCanBeRestored() {
    allow("acme", "own", "order:refund", NEW);
    allow("acme", "own", "order:cancel", 1);
    repository.delete("acme", "own", 2, "auditor");

    repository.restore("acme", "own", 1, NEW, "manager");

    assertThat(repository.history("acme", "own"))
        .extracting(PolicyRevision::revision, PolicyRevision::author)
        .containsExactly(
            tuple(4L, "manager"), tuple(3L, "auditor"), tuple(2L, "admin"), tuple(1L, "admin"));
    assertThat(here.permits("acme", "order:refund")).isTrue();
    assertThat(here.permits("acme", "order:cancel")).isFalse();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> repository.restore("acme", "own", 3, 4, "manager"));
  }

  @Test
  void ofRacingEditsOfOneRevisionOneIsSaved() {
    allow("acme", "own", "order:refund", NEW);

    assertThat(race(8, i -> catchThrowable(() -> allow("acme", "own", "order:" + i, 1))))
        .filteredOn(Objects::nonNull)
        .hasSize(7)
        .allMatch(
            e -> e instanceof StaleRevisionException stale && stale.getCurrentRevision() == 2);
    assertThatThrownBy(() -> allow("acme", "own", "order:refund", NEW))
        .hasMessage(
            "Policy 'own' is at revision 2, but the change assumes that it does not exist."
                + " Read it again.");
  }

  @Test
  void aPollerBesideRacingWritersMissesNoChange() {
    allow("first", "own", "order:refund", NEW);
    race(
        7,
        writer -> {
          for (int i = 0; i < 15; i++) {
            there.stored.poll();
            allow(writer + "-" + i, "own", "order:refund", NEW);
          }
          return writer;
        });
    there.stored.poll();

    assertThat(IntStream.range(0, 7 * 15))
        .allMatch(n -> there.permits(n / 15 + "-" + n % 15, "order:refund"));
  }

  @Test
  void whatWouldNotLoadOrWouldReachBeyondTheTenantIsNotSaved() {
    assertRefused("own", text("acme", "own", "admin/**"), "own (stored):1:");
    assertRefused("own", text("globex", "own", "a:b"), "must be that of its owner");
    assertRefused("own", "{id: own, statements: [{action: '*'}]}", "must be that of its owner");
    assertRefused("own", text("acme", "other", "a:b"), "the text has the id 'other'");
    assertRefused("own", text("acme", "own", "a:b").replace("STAFF", "ROLE_STAFF"), "its prefix");
    assertRefused("base", text("acme", "base", "a:b"), "that of a configured policy");
    assertRefused("own", "{id: own, default: allow, rules: []}", "one policy of statements");
    assertRefused("own", "#".repeat(70_000), "at most 65536 characters");
    for (String tenant : List.of(PolicyPrincipal.PLATFORM_TENANT, "", "a\n", "\ud800")) {
      assertThatIllegalArgumentException().isThrownBy(() -> allow(tenant, "own", "a:b", NEW));
    }
    assertThat(repository.list("acme")).isEmpty();
  }

  @Test
  void anAllowOutsideTheCeilingIsNeitherSavedNorRestored() {
    allow("acme", "own", "order:refund", NEW);
    update(
        "UPDATE bylaw_policy_revision SET policy_text = REPLACE(policy_text, 'order:refund', '*')");

    assertRefused("wide", text("acme", "wide", "*"), "'*' reaches past what a tenant may grant");
    assertThatThrownBy(() -> repository.restore("acme", "own", 1, 1, "admin"))
        .isInstanceOf(PolicyLoadException.class);
    assertThat(repository.history("acme", "own")).hasSize(1);
  }

  @Test
  void aRowThatWasStoredWithoutACeilingLoadsUnderIt() {
    allow("acme", "own", "order:refund", NEW);
    update(
        "UPDATE bylaw_policy_revision SET policy_text = REPLACE(policy_text, 'order:refund', '*')");

    Node restarted = new Node(CONFIGURED);

    assertThat(restarted.stored.lockedOut()).isEmpty();
    assertThat(restarted.permits("acme", "order:refund")).isTrue();
    assertThat(restarted.permits("acme", "tenant:delete")).isFalse();
    assertThat(restarted.permits("acme", "approval:decide")).isFalse();
  }

  @Test
  void aTenantWhosePolicyDoesNotLoadKeepsWhatItMayNotDeny() {
    allow("acme", "own", "order:refund", NEW);
    update("UPDATE bylaw_policy_revision SET policy_text = 'id: ['");

    Node restarted = new Node("{id: base, statements: [{action: ['order:read', 'policy:edit']}]}");

    assertThat(restarted.permits("acme", "order:read")).isFalse();
    assertThat(restarted.permits("acme", "policy:edit")).isTrue();
  }

  @Test
  void aTenantsPoliciesAreBounded() {
    IntStream.range(0, PolicyRepository.MAX_POLICIES)
        .forEach(i -> allow("acme", "p" + i, "a:b", NEW));

    assertRefused("more", text("acme", "more", "a:b"), "at most 100 policies");
    assertThat(allow("acme", "p0", "a:c", 1).revision()).isEqualTo(2);
  }

  @Test
  void aTenantPastItsBudgetIsRefusedBeforeTheCommit() {
    repository.save("acme", "p0", deepPaths("p0"), NEW, "admin");

    assertRefused("p1", deepPaths("p1"), "pass their budget of 16384 KB of memory");
    assertThat(repository.list("acme")).hasSize(1);
    assertThat(repository.save("acme", "p0", deepPaths("p0"), 1, "admin").revision()).isEqualTo(2);
    assertThat(allow("globex", "own", "order:refund", NEW).revision()).isOne();
  }

  @Test
  void racingSavesCannotPassTheBudgetTogether() {
    race(
        4,
        i ->
            catchThrowable(
                () -> repository.save("acme", "p" + i, deepPaths("p" + i), NEW, "admin")));

    assertThat(repository.list("acme")).hasSize(1);
  }

  @Test
  void rowsTooLargeForTheHeapDenyTheirTenantAloneUntilTheyAreDeleted() {
    allow("globex", "own", "order:refund", NEW);
    for (int i = 0; i < 50; i++) {
      allow("acme", "p" + i, "a:b", NEW);
    }
    for (int i = 0; i < 50; i++) {
      String id = "p" + i;
      database.transact(sql ->
          sql.sql("UPDATE bylaw_policy_revision SET policy_text = ? WHERE policy_id = ?")
              .params(deepPaths(id), id)
              .update());
    }

    Node restarted = new Node(CONFIGURED);

    assertThat(restarted.stored.lockedOut()).containsExactly("acme");
    assertThat(restarted.permits("globex", "order:refund")).isTrue();
    assertThat(restarted.repository.list("acme"))
        .hasSize(50)
        .allMatch(it -> deepPaths(it.policyId()).equals(it.text()));
    update(
        "DELETE FROM bylaw_policy_revision WHERE tenant_id = 'acme' AND policy_id NOT IN ('p0', 'p1', 'p2', 'p3')");
    restarted.repository.delete("acme", "p3", 1, "admin");
    assertThat(restarted.stored.lockedOut()).isEmpty();
  }

  @Test
  void aTenantWhosePoliciesLoadSlowlyKeepsNoOtherWaiting() throws Exception {
    CompletableFuture<Boolean> compiling = new CompletableFuture<>();
    CompletableFuture<Boolean> otherSaved = new CompletableFuture<>();
    allow("acme", "own", "a:b", NEW);
    Node node =
        new Node(
            new PolicyLoader()
                .add(new PolicySource("base.yml", CONFIGURED))
                .extension(registry ->
                    registry.condition(
                        "slow",
                        settings -> {
                          compiling.complete(true);
                          otherSaved.join();
                          return context -> true;
                        }))
                .load());
    allow("acme", "own", "a:c", 1);
    update(
        "UPDATE bylaw_policy_revision SET policy_text = '{id: own, tenantId: acme, condition: {slow: {}}}'");
    CompletableFuture<Void> poll =
        CompletableFuture.runAsync(node.stored::poll, task -> new Thread(task).start());
    compiling.get(30, TimeUnit.SECONDS);

    try {
      assertTimeoutPreemptively(
          Duration.ofSeconds(30),
          () ->
              node.repository.save(
                  "globex", "own", text("globex", "own", "order:refund"), NEW, "admin"));
      assertThat(node.permits("globex", "order:refund")).isTrue();
    } finally {
      otherSaved.complete(true);
      poll.join();
    }
  }

  /** Nearly 64 KB, in paths of 480 segments. */
  private static String deepPaths(String id) {
    return IntStream.range(0, 64)
        .mapToObj(i -> "/reports/" + id + i + "/a".repeat(480))
        .collect(
            Collectors.joining(
                ", ", "{id: " + id + ", tenantId: acme, statements: {action: [", "]}}"));
  }

  @Test
  void placeholdersStayText() {
    String text = "{id: own, tenantId: acme, statements: [{name: '${user.home}', action: 'a:b'}]}";
    repository.save("acme", "own", text, NEW, "admin");

    assertThat(here.decide("acme", "a:b").rule()).isEqualTo("${user.home}");
  }

  @Test
  void oneTenantsChangeRecompilesNoOther() {
    allow("acme", "own", "order:refund", NEW);
    Object compiled = here.decide("acme", "order:refund").verifyContext().policy();

    allow("globex", "own", "order:refund", NEW);

    assertThat(here.decide("acme", "order:refund").verifyContext().policy()).isSameAs(compiled);
  }

  @Test
  void aTenantWhosePolicyDoesNotLoadIsDeniedAloneUntilItIsMended() {
    allow("ac\"me", "own", "order:refund", NEW);
    allow("globex", "own", "order:refund", NEW);
    update("UPDATE bylaw_policy_revision SET policy_text = 'id: [' WHERE tenant_id = 'ac\"me'");

    Node restarted = new Node(CONFIGURED);
    assertThat(restarted.decide("ac\"me", "order:read").policyId())
        .isEqualTo(StoredPolicies.LOCK_OUT_ID);
    assertThat(restarted.permits("globex", "order:refund")).isTrue();
    assertThat(restarted.stored.lockedOut()).containsExactly("ac\"me");

    allow("ac\"me", "own", "order:refund", 1);
    restarted.stored.poll();
    assertThat(restarted.permits("ac\"me", "order:read")).isTrue();
    assertThat(restarted.stored.lockedOut()).isEmpty();
  }

  @Test
  void aPolicyConfiguredLaterUnderAStoredIdLeavesBothInForce() {
    allow("acme", "own", "order:refund", NEW);

    Node upgraded = new Node("{id: own, statements: [{action: 'order:ship'}]}");

    assertThat(upgraded.permits("acme", "order:refund")).isTrue();
    assertThat(upgraded.permits("acme", "order:ship")).isTrue();
  }

  @Test
  void whileTheDatabaseFailsTheLastGoodSetServes() {
    allow("acme", "own", "order:refund", NEW);
    update("ALTER TABLE bylaw_policy_revision RENAME TO away");

    here.stored.poll();
    assertThat(here.stored.failure()).isNotNull();
    assertThat(here.permits("acme", "order:refund")).isTrue();

    update("ALTER TABLE away RENAME TO bylaw_policy_revision");
    here.stored.poll();
    assertThat(here.stored.failure()).isNull();
  }

  @Test
  void aDatabaseThatWasSetBackAndWrittenAgainIsReadAfresh() {
    allow("acme", "own", "order:refund", NEW);
    there.stored.poll();
    update("DELETE FROM bylaw_policy_revision");
    allow("globex", "own", "order:refund", NEW);

    there.stored.poll();

    assertThat(there.permits("acme", "order:refund")).isFalse();
    assertThat(there.permits("globex", "order:refund")).isTrue();
  }

  @Test
  void aReloadOfTheConfiguredPoliciesKeepsTheStoredOnesAndTheReverse() {
    allow("acme", "own", "order:refund", NEW);

    here.engine.promote(load("{id: base, statements: [{action: 'order:ship'}]}"));
    allow("globex", "own", "order:refund", NEW);

    assertThat(here.permits("acme", "order:refund")).isTrue();
    assertThat(here.permits("acme", "order:ship")).isTrue();
    assertThat(here.permits("acme", "order:read")).isFalse();
  }

  private PolicyRevision allow(String tenant, String id, String action, long expected) {
    return repository.save(tenant, id, text(tenant, id, action), expected, "admin");
  }

  private void assertRefused(String id, String text, String problem) {
    assertThatThrownBy(() -> repository.save("acme", id, text, NEW, "admin"))
        .isInstanceOf(PolicyLoadException.class)
        .hasMessageContaining(problem);
  }

  private void update(String statement) {
    database.transact(sql -> sql.sql(statement).update());
  }

  private static String text(String tenant, String id, String action) {
    return "{id: %s, type: custom, tenantId: '%s', attachTo: {roles: STAFF},".formatted(id, tenant)
        + " statements: [{action: '%s'}]}".formatted(action);
  }

  private static LoadedPolicies load(String text) {
    return new PolicyLoader().add(new PolicySource("base.yml", text)).load();
  }

  private final class Node {
    final PolicyVersions engine;
    final StoredPolicies stored;
    final PolicyRepository repository;

    Node(String configured) {
      this(load(configured));
    }

    Node(LoadedPolicies configured) {
      engine = new PolicyVersions(configured.withCeiling(BOUNDS));
      stored = StoredPolicies.open(database, InitializeSchema.ALWAYS, engine);
      repository = stored.repository(new BareRoles("ROLE_"), InstantSource.system());
    }

    Decision decide(String tenant, String action) {
      return engine.decide(
          PolicyPrincipal.builder("staff").roles("STAFF").tenantId(tenant).build(),
          new Action(action, null));
    }

    boolean permits(String tenant, String action) {
      return decide(tenant, action).permitted();
    }
  }
}
