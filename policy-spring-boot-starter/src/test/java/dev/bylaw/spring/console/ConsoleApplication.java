package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.RiskLevel;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ConsoleAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.util.Locale;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * A shop under the context path {@code /shop}. A user's name is {@code role} or {@code
 * role.tenant}.
 */
@ImportAutoConfiguration({ApprovalAutoConfiguration.class, ConsoleAutoConfiguration.class})
@Import(ConsoleApplication.Shop.class)
class ConsoleApplication {
  static final String CONSOLE = "/shop/policy/console";

  static final String YAML =
      """
      server.servlet.context-path: /shop
      logging.level.policy.audit: warn
      policy:
        console.enabled: true
        approvals.max-pending: 50
        policies:
          - id: shop
            statements:
              - {name: pages, action: [/policy/**, GET /products]}
              - {name: console, action: ['console:*', 'approval:*'], condition: hasRole('MANAGER')}
              - {name: inbox, action: ['console:read', 'approval:*'], condition: hasRole('APPROVER')}
              - {name: orders, action: 'GET /orders/{id}', condition: hasRole('ROLE_SUPPORT')}
              - {name: showroom, action: GET /orders/1}
              - name: small-refunds
                action: order:refund
                condition: hasRole('SUPPORT') and resource.total <= 100
              - name: quota
                action: GET /export
                condition: {rateLimiter: {permits: 1, per: 1d}}
          - id: acme-audits
            tenantId: acme
            statements:
              - {action: GET /orders/**, condition: hasRole('ACME_AUDITOR')}
          - id: house-rules
            tenantId: (0)
            statements:
              - {action: GET /orders/7, effect: deny, condition: not hasRole('HOUSEKEEPER')}
        tools:
          policies:
            - id: agents
              default: deny
              rules:
                - {id: staff, match: {toolName: [exec, pay], condition: hasRole('SUPPORT')}, action: allow}
                - {id: no-mysql, match: {toolName: exec, command: mysql}, action: deny, reason: No databases}
                - {id: push, match: {toolName: exec, command: git push}, action: require_approval, reason: Publishes code}
                - {id: payments, match: {toolName: pay}, action: require_approval}
              violations:
                - {id: night, condition: "agentId == 'night'", severity: critical, message: Not at night}
            - id: night-shift
              agents: night
      """;

  static TestServer start() {
    return TestServer.start(YAML, ConsoleApplication.class);
  }

  /** Calls the shop's methods as a user, and returns whether the call ran. */
  static boolean call(TestServer server, String user, Consumer<Shop> call) {
    try {
      return PolicyScope.current()
          .withSender(principal(user))
          .call(() -> {
            call.accept(server.bean(Shop.class));
            return true;
          });
    } catch (PolicyDeniedException refused) {
      return false;
    }
  }

  private static PolicyPrincipal principal(String name) {
    String[] parts = name.split("\\.", 2);
    return PolicyPrincipal.builder(name)
        .roles(parts[0].toUpperCase(Locale.ROOT))
        .tenantId(parts.length > 1 ? parts[1] : null)
        .build();
  }

  @Bean
  PrincipalMapper principals() {
    return authentication -> principal(authentication.getName());
  }

  @Bean
  RoleHierarchy hierarchy() {
    return RoleHierarchyImpl.fromHierarchy("ROLE_MANAGER > ROLE_SUPPORT");
  }

  record Order(int total) {}

  @RestController
  static class Shop {
    @GetMapping({"/products", "/export", "/orders/{id}"})
    public String page() {
      return "page";
    }

    @PolicyCheck(action = "order:refund", resource = "#order")
    public void refund(Order order) {}

    @PolicyCheck
    public void exec(String command) {}

    @PolicyCheck(risk = RiskLevel.HIGH)
    public void pay(long account, String apiKey) {}
  }
}
