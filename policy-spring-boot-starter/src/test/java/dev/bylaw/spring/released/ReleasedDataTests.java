package dev.bylaw.spring.released;

import static dev.bylaw.spring.released.Warehouse.NOW;
import static dev.bylaw.spring.released.Warehouse.TENANT;
import static dev.bylaw.spring.released.Warehouse.as;
import static dev.bylaw.spring.released.Warehouse.policy;
import static dev.bylaw.spring.released.Warehouse.ship;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.released.Warehouse.Shipping;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.repository.PolicyRevision;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.json.JsonMapper;

/** What a release stored opens whole, and an approved call still runs once. */
class ReleasedDataTests {
  private static final String GRANTS = "--policy.repository.may-grant=doc:*";

  @ParameterizedTest
  @ValueSource(strings = "0.1.0")
  void onH2(String release) throws Exception {
    assertOpens(DatabaseServer.H2, release + "/h2.sql");
  }

  @NeedsServers
  @ParameterizedTest
  @ValueSource(strings = "0.1.0")
  void onPostgres(String release) throws Exception {
    assertOpens(DatabaseServer.POSTGRESQL, release + "/postgresql.sql");
  }

  @NeedsServers
  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void whatThisReleaseStoresOpensAfterARestart(DatabaseServer server) {
    String url = server.newDatabase();
    Warehouse.main(new String[] {url, GRANTS});
    assertOpens(url);
  }

  private static void assertOpens(DatabaseServer server, String dump) throws Exception {
    String url = server.newDatabase();
    new JdbcTemplate(
            new DriverManagerDataSource(url, server == DatabaseServer.H2 ? "sa" : null, ""))
        .execute(new ClassPathResource("released/" + dump).getContentAsString(UTF_8));
    assertOpens(url);
  }

  private static void assertOpens(String url) {
    try (ConfigurableApplicationContext context = Warehouse.start(url, GRANTS)) {
      assertApprovalsOpen(context.getBean(Approvals.class), context.getBean(Shipping.class));
      assertPoliciesOpen(context);
    }
  }

  private static void assertApprovalsOpen(Approvals approvals, Shipping shipping) {
    ApprovalRequest pending = only(approvals, Status.PENDING);
    ApprovalRequest approved = only(approvals, Status.APPROVED);
    ApprovalRequest used = only(approvals, Status.USED);
    assertThat(only(approvals, Status.REJECTED).comment()).isEqualTo("Not today");
    assertThat(approved)
        .usingRecursiveComparison()
        .ignoringFields("needs", "approvedBy", "call")
        .isEqualTo(
            new ApprovalRequest(
                approved.id(),
                Status.APPROVED,
                TENANT,
                approved.call(),
                "Goods leave",
                NOW,
                NOW.plusSeconds(1_800),
                "manager",
                NOW,
                "Geprüft ✓"));
    assertThat(JsonMapper.shared().writeValueAsString(approved.call()))
        .isEqualTo(
            """
            {"toolName":"ship","command":null,"arguments":{"order":{"@type":"Order","coupon":null,\
            "details":{"extras":{},"sizes":[1,2.5,true]},"due":"2030-12-25",\
            "id":"00000000-0000-0001-0000-000000000002","labels":["東京","it's"],"note":"approved",\
            "price":10.50,"speed":"EXPRESS"},"signature":"AQI="},\
            "senderId":"clerk","agentId":"default","channelId":"internal"}\
            """);

    assertThat(ship(shipping, "approved")).as("it runs").isEmpty();
    assertThat(ship(shipping, "approved")).as("once").isPresent().get().isNotEqualTo(approved.id());
    assertThat(ship(shipping, "used")).isPresent().get().isNotEqualTo(used.id());
    assertThatThrownBy(() -> ship(shipping, "rejected")).hasMessage("Approval was rejected");
    assertThat(ship(shipping, "pending")).contains(pending.id());
    as("manager").run(() -> approvals.approve(pending.id(), null));
    assertThat(ship(shipping, "pending")).isEmpty();
  }

  private static void assertPoliciesOpen(ApplicationContext context) {
    PolicyRepository policies = context.getBean(PolicyRepository.class);
    assertThat(policies.history(TENANT, "docs"))
        .containsExactly(
            new PolicyRevision(TENANT, "docs", 2, policy("docs", "doc:edit"), "admin", NOW),
            new PolicyRevision(TENANT, "docs", 1, policy("docs", "doc:read"), "zoë", NOW));
    assertThat(policies.history(TENANT, "gone"))
        .containsExactly(
            new PolicyRevision(TENANT, "gone", 2, null, "auditor", NOW),
            new PolicyRevision(TENANT, "gone", 1, policy("gone", "doc:delete"), "admin", NOW));
    assertThat(permitted(context)).containsExactly("doc:edit");

    policies.restore(TENANT, "docs", 1, 2, "admin");
    assertThat(permitted(context)).containsExactly("doc:read");
  }

  private static List<String> permitted(ApplicationContext context) {
    PolicyEngine engine = context.getBean(PolicyEngine.class);
    return List.of("doc:read", "doc:edit", "doc:delete").stream()
        .filter(it -> engine.decide(Warehouse.principal("clerk"), new Action(it, null)).permitted())
        .toList();
  }

  private static ApprovalRequest only(Approvals approvals, Status status) {
    List<ApprovalRequest> found = as("manager").call(() -> approvals.list(status, 0, 20)).content();
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}
