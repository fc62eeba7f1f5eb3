package dev.bylaw.spring.released;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.repository.PolicyRepository;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/**
 * The application whose databases are kept in {@code src/test/resources/released}. Each was filled
 * by {@link #main}, compiled against that release and run on it, and dumped with H2's {@code
 * SCRIPT} or {@code pg_dump --inserts --no-owner}. Never edit a dump; add those of a release that
 * changes the tables. The stored digests hold the names of {@link Order} and its members.
 */
@EnableAutoConfiguration
class Warehouse {
  static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  static final String TENANT = "Acmé";

  /** Fills the database at the given URL. Any settings that the release needs come after it. */
  public static void main(String[] arguments) {
    try (ConfigurableApplicationContext context =
        start(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length))) {
      Shipping shipping = context.getBean(Shipping.class);
      Approvals approvals = context.getBean(Approvals.class);
      for (String state : List.of("pending", "approved", "rejected", "used")) {
        String id = ship(shipping, state).orElseThrow();
        if (state.equals("rejected")) {
          as("manager").run(() -> approvals.reject(id, "Not today"));
        } else if (!state.equals("pending")) {
          as("manager").run(() -> approvals.approve(id, "Geprüft ✓"));
        }
      }
      ship(shipping, "used");

      PolicyRepository policies = context.getBean(PolicyRepository.class);
      policies.save(TENANT, "docs", policy("docs", "doc:read"), 0, "zoë");
      policies.save(TENANT, "docs", policy("docs", "doc:edit"), 1, "admin");
      policies.save(TENANT, "gone", policy("gone", "doc:delete"), 0, "admin");
      policies.delete(TENANT, "gone", 1, "auditor");
    }
  }

  static ConfigurableApplicationContext start(String url, String... settings) {
    return new SpringApplicationBuilder(Warehouse.class, Shipping.class)
        .web(WebApplicationType.NONE)
        .registerShutdownHook(false)
        .properties(
            "spring.config.location=classpath:released/application.yml",
            "spring.datasource.url=" + url)
        .run(settings);
  }

  /** Makes the call, and returns the id of its request unless it ran. */
  static Optional<String> ship(Shipping shipping, String note) {
    try {
      as("clerk").run(() -> shipping.ship(order(note), new byte[] {1, 2}));
      return Optional.empty();
    } catch (ApprovalRequiredException e) {
      return Optional.of(e.getApprovalId());
    }
  }

  static PolicyScope as(String user) {
    return PolicyScope.current().withSender(principal(user));
  }

  static PolicyPrincipal principal(String user) {
    return PolicyPrincipal.builder(user).tenantId(TENANT).build();
  }

  static String policy(String id, String action) {
    return "# Für alle\nid: %s\ntenantId: %s\nstatements: [{action: '%s'}]\n"
        .formatted(id, TENANT, action);
  }

  private static Order order(String note) {
    return new Order(
        new UUID(1, 2),
        note,
        new BigDecimal("10.50"),
        LocalDate.of(2030, 12, 25),
        Speed.EXPRESS,
        Set.of("東京", "it's"),
        Map.of("sizes", List.of(1, 2.5, true), "extras", Map.of()),
        Optional.empty());
  }

  @Bean
  Clock clock() {
    return Clock.fixed(NOW, ZoneOffset.UTC);
  }

  enum Speed {
    EXPRESS
  }

  record Order(
      UUID id,
      String note,
      BigDecimal price,
      LocalDate due,
      Speed speed,
      Set<String> labels,
      Map<String, Object> details,
      Optional<String> coupon) {}

  static class Shipping {
    @PolicyCheck
    void ship(Order order, byte[] signature) {}
  }
}
