package dev.bylaw.spring.conversation;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.jdbc.InitializeSchema;
import dev.bylaw.spring.jdbc.JdbcConversationStore;
import dev.bylaw.spring.jdbc.Pools;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Three engines on one database, which started together and all tried to create the tables. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConversationStoreContract {

  private static final String POLICY =
      """
      tools:
        catalog: [{name: fetch, labels: untrusted}]
        policies:
          - id: p
            rules:
              - {id: few, match: {toolName: ping, condition: history.size() >= 20}, action: deny}
              - {id: leak, match: {toolName: send, condition: "history.any(c, c.labels.contains('untrusted'))"}, action: deny}
              - id: quoted
                match: {toolName: pay, condition: "not history.any(c, c.succeeded and c.result.offer.price == arguments.amount and c.result.offer.for == 'é😀')"}
                action: deny
            limits:
              - {id: own, match: {toolName: refund}, by: principal.id, sum: arguments.amount, max: 100, per: 1d}
              - {id: all, match: {toolName: refund}, sum: arguments.amount, max: 150.5, per: 1d}
      """;

  private volatile Instant now = Instant.parse("2027-01-01T12:00:00Z");
  private List<JdbcConversationStore> stores;
  private List<PolicyEngine> engines;
  private JdbcTemplate sql;
  private String tenant;

  abstract DatabaseServer server();

  @BeforeAll
  void start() {
    String url = server().newDatabase();
    sql = new JdbcTemplate(new DriverManagerDataSource(url));
    stores =
        race(
            3,
            i -> {
              var store =
                  new JdbcConversationStore(
                      new Database(Pools.of(url), "test-" + i, null, false),
                      InitializeSchema.ALWAYS,
                      64 * 60_000);
              store.prepare();
              return store;
            });
    engines =
        stores.stream()
            .<PolicyEngine>map(store ->
                new PolicyLoader()
                    .clock(() -> now)
                    .conversationStore(() -> store, Duration.ofDays(2))
                    .add(new PolicySource("p.yml", POLICY))
                    .load())
            .toList();
  }

  @BeforeEach
  void takeATenant() {
    tenant = UUID.randomUUID().toString();
  }

  @AfterAll
  void stop() {
    stores.forEach(JdbcConversationStore::close);
  }

  @Test
  void racingCallsFillTwoBudgetsExactly() {
    List<Decision> decisions =
        race(
            60,
            i -> decide(i, "user" + i % 2, call("user" + i % 2, "refund", new BigDecimal("7.5"))));
    assertThat(decisions).filteredOn(Decision::permitted).hasSize(20);
    assertThat(decisions).extracting(Decision::outcome).doesNotContain(Outcome.DENY);
  }

  @Test
  void racingCallsEachSeeThoseBeforeThem() {
    List<Decision> decisions = race(45, i -> decide(i, "ann", call("ann", "ping", 0)));
    assertThat(decisions)
        .filteredOn(it -> !it.permitted())
        .hasSize(25)
        .allMatch(it -> "few".equals(it.by()));
  }

  @Test
  void whatOneInstanceKeepsAnotherReadsUntilItExpires() {
    Evaluation quote =
        engines.getFirst().evaluate(principal("ann"), List.of(call("ann", "fetch", 0)));
    quote.charge();
    assertThat(decide(1, "ann", call("ann", "send", 0)).by()).isEqualTo("leak");
    quote.finish(
        true, () -> Map.of("offer", Map.of("price", 0.1, "for", "é😀", "secret", "hunter2")));

    assertThat(decide(2, "ann", call("ann", "pay", new BigDecimal("0.10"))).permitted()).isTrue();
    assertThat(sql.queryForList("SELECT call_json FROM bylaw_past_call", String.class))
        .noneMatch(it -> it.contains("hunter2"));

    now = now.plus(Duration.ofDays(2));
    assertThat(decide(1, "ann", call("ann", "send", 0)).permitted()).isTrue();
    assertThat(decide(2, "ann", call("ann", "pay", new BigDecimal("0.10"))).permitted()).isFalse();

    now = now.plus(Duration.ofDays(2));
    stores.getFirst().deleteExpired(now);
    assertThat(sql.queryForObject("SELECT COUNT(*) FROM bylaw_past_call", int.class)).isZero();
  }

  @Test
  void aSenderWhoFillsItsShareIsRefusedAndOthersAreNot() {
    int chats = 0;
    while (decide(0, "ann", call("ann", "fetch", 0).withConversationId("chat" + chats))
        .permitted()) {
      chats++;
    }
    assertThat(chats).isBetween(30, 100);
    assertThat(decide(1, "ann", call("ann", "fetch", 0)).reason())
        .contains("the sender has used its share");
    assertThat(decide(1, "bob", call("bob", "fetch", 0)).permitted()).isTrue();
  }

  private Decision decide(int instance, String user, ToolCall call) {
    return engines.get(instance % engines.size()).decide(principal(user), call);
  }

  private PolicyPrincipal principal(String user) {
    return PolicyPrincipal.builder(user).tenantId(tenant).build();
  }

  private static ToolCall call(String user, String tool, Object amount) {
    return ToolCall.of("agent", tool, new ToolCall.Sender("chat", user))
        .withArguments(Map.of("amount", amount));
  }
}
