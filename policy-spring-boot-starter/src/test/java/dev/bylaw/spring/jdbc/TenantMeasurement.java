package dev.bylaw.spring.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Postgres;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.version.BareRoles;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/cluster.md. Its name keeps it out of the ordinary test run. */
@NeedsServers
class TenantMeasurement {
  private static final int TENANTS = 10_000;
  private static final Duration POLL = Duration.ofMillis(500);
  private static final String POLICY =
      """
      id: own
      type: custom
      tenantId: TENANT
      attachTo: {roles: STAFF}
      statements:
        - action: GET /orders/**
        - action: /users/{id}/orders/**
          condition: request.path.var.id == principal.id
        - action: order:refund
          condition: resource.total <= 100
        - action: order:cancel
          condition: hasRole('MANAGER')
        - effect: deny
          action: /admin/**
          condition: not hasIpAddress('192.0.2.0/24')
      """;

  @AutoClose private Repeater poller;

  @Test
  void measure() throws Exception {
    try (Postgres postgres = new Postgres();
        Database database = new Database(Pools.of(postgres.url()), "measure", null, false)) {
      open(database, newEngine());
      fill(database);

      PolicyVersions engine = newEngine();
      long heap = usedHeap();
      List<StoredPolicies> opened = new ArrayList<>();
      time("first load, cold JVM", 1, i -> opened.add(open(database, engine)));
      StoredPolicies reader = opened.get(0);
      System.out.printf("heap: %.1f MB%n", (usedHeap() - heap) / 1e6);
      time("idle poll", 2_000, i -> reader.poll());

      List<PolicyPrincipal> staff = IntStream.range(0, TENANTS).mapToObj(i -> staff(i)).toList();
      Action refund = new Action("order:refund", Map.of("total", 50));
      for (int spread : new int[] {1, TENANTS}) {
        time(
            "10,000 decisions over " + spread + " tenants",
            300,
            round -> {
              int allowed = 0;
              for (int i = 0; i < TENANTS; i++) {
                allowed += engine.decide(staff.get(i * 7919 % spread), refund).permitted() ? 1 : 0;
              }
              assertThat(allowed).isEqualTo(TENANTS);
            });
      }

      PolicyRepository repository =
          open(database, newEngine()).repository(new BareRoles("ROLE_"), InstantSource.system());
      time("save", 300, i -> repository.save("t" + i, "own", text(i), 1, "admin"));

      poller = new Repeater("measure", POLL, reader::poll);
      poller.start();
      time(
          "save just after a poll, until in force elsewhere",
          20,
          i -> {
            repository.save("t" + i, "own", text(i).replace("100", "10"), 2, "admin");
            while (engine.decide(staff.get(i), refund).permitted()) {
              LockSupport.parkNanos(1_000_000);
            }
          });
    }
  }

  private static void fill(Database database) {
    database.transact(sql ->
        sql.sql(
                """
                INSERT INTO bylaw_policy_revision
                SELECT n + 1, 't' || n, 'own', 1, replace(?, 'TENANT', 't' || n), TRUE, 'admin', 0
                FROM generate_series(0, ?) n\
                """)
            .params(POLICY, TENANTS - 1)
            .update());
  }

  private static PolicyVersions newEngine() {
    PolicySource base = new PolicySource("base", "{id: base, statements: [{action: /health}]}");
    return new PolicyVersions(
        new PolicyLoader().add(base).load().withCeiling(TenantBounds.of(List.of("*"), List.of())));
  }

  private static StoredPolicies open(Database database, PolicyVersions engine) {
    return StoredPolicies.open(database, InitializeSchema.ALWAYS, engine);
  }

  private static PolicyPrincipal staff(int tenant) {
    return PolicyPrincipal.builder("staff").roles("STAFF").tenantId("t" + tenant).build();
  }

  private static String text(int tenant) {
    return POLICY.replace("TENANT", "t" + tenant);
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static void time(String what, int runs, IntConsumer work) {
    double[] millis =
        IntStream.range(0, runs)
            .mapToDouble(i -> {
              long start = System.nanoTime();
              work.accept(i);
              return (System.nanoTime() - start) / 1e6;
            })
            .sorted()
            .toArray();
    System.out.printf(
        "%s: median %.2f ms, most %.2f ms%n", what, millis[runs / 2], millis[runs - 1]);
  }
}
