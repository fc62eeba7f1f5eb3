package dev.bylaw.spring.cluster;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Three JVMs on one PostgreSQL, under a budget of 200 a day for each tenant. */
@NeedsServers
class SharedBudgetTests {

  @AutoClose private static Postgres postgres;
  @AutoClose private static Instance first;
  @AutoClose private static Instance second;
  @AutoClose private static Instance third;
  private static List<Instance> all;

  @BeforeAll
  static void start() throws Exception {
    postgres = new Postgres();
    first = instance();
    second = instance();
    third = instance();
    all = List.of(first, second, third);
    all.forEach(Instance::awaitStarted);
  }

  private static Instance instance() throws IOException {
    return new Instance(
        "--spring.datasource.url=" + postgres.url(),
        "--policy.approvals.initialize-schema=always",
        "--spring.config.location=classpath:shop/budget.yml");
  }

  @Test
  void racingRefundsNeverPassTheBudgetNorDoesACrashRenewIt() throws Exception {
    List<Integer> statuses =
        race(
            200, i -> all.get(i % 3).get("support" + i % 5 + "@budget", "/shop/refund/7").status());
    assertThat(statuses).isSubsetOf(200, 429);
    assertThat(Collections.frequency(statuses, 200)).isEqualTo(28);

    first.close();
    postgres.crash();
    assertThat(second.get("support@budget", "/shop/refund/1").status()).isEqualTo(403);
    assertThat(second.get("support@budget", "/shop/open").status()).isEqualTo(200);
    postgres.start();
    first.start();
    first.awaitStarted();

    assertThat(first.get("support@budget", "/shop/refund/5").status()).isEqualTo(429);
    assertThat(first.get("support@budget", "/shop/refund/4").status()).isEqualTo(200);
  }
}
