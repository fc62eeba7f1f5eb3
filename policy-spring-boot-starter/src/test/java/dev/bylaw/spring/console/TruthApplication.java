package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ConsoleAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * A desk whose endpoints meet every kind of later check. A user's name is {@code role} or {@code
 * role-n}.
 */
@ImportAutoConfiguration({ApprovalAutoConfiguration.class, ConsoleAutoConfiguration.class})
@Import({TruthApplication.Desk.class, TruthApplication.Ledger.class, TruthApplication.Mailer.class})
class TruthApplication {

  static final String YAML =
      """
      logging.level.policy: {audit: warn, report: 'off'}
      policy:
        console.enabled: true
        http.include: [/desk/**, /policy/**]
        policies:
          - id: routes
            statements:
              - {name: console, action: [/policy/**, 'console:*', 'approval:*'], condition: hasRole('MANAGER')}
              - {name: front, action: GET /desk/hours}
              - name: signed-in
                action: [/desk/orders/**, /desk/close, /desk/notify, /desk/lookup, /desk/routed]
                condition: authenticated
              - {name: beta, action: GET /desk/beta, condition: "request.cookie['beta'] == 'on'"}
              - {name: rota, action: [GET /desk/rota, GET /desk/keys], condition: hasRole('SUPPORT')}
              - {name: leaver, effect: deny, action: GET /desk/rota, condition: "principal.id == 'support-2'"}
              - {name: own, action: 'order:read', condition: resource.owner == principal.id}
              - {name: staff, action: ['order:*', 'mail:send'], condition: "hasAnyRole('SUPPORT', 'MANAGER')"}
              - {name: close, action: 'desk:close', condition: "hasRole('MANAGER') and request.query['sure'] == 'yes'"}
          - id: keyholder
            type: system
            attachTo: {principals: customer-2}
            statements: {action: GET /desk/keys}
        tools.policies:
          - id: agents
            default: deny
            rules:
              - {id: staff, match: {toolName: [refund, shred], condition: hasRole('SUPPORT')}, action: allow}
              - {id: large, match: {toolName: refund, condition: arguments.amount > 100}, action: require_approval}
              - {id: intern, match: {toolName: shred, senderIds: support-2}, action: deny}
      """;

  static TestServer start() {
    return TestServer.start(YAML, TruthApplication.class);
  }

  static String roleOf(String user) {
    return user.replaceFirst("-.*", "").toUpperCase(Locale.ROOT);
  }

  @Bean
  PrincipalMapper principals() {
    return it -> PolicyPrincipal.builder(it.getName()).roles(roleOf(it.getName())).build();
  }

  @Bean
  RouterFunction<ServerResponse> routed(Refunds refunds) {
    return RouterFunctions.route()
        .GET("/desk/routed", _ -> ServerResponse.ok().body(refunds.refund(1)))
        .build();
  }

  record Order(String owner) {}

  record Notice() {}

  interface Refunds {
    String refund(int amount);
  }

  static class Ledger implements Refunds {

    @Override
    @PolicyCheck
    public String refund(int amount) {
      return "refunded";
    }

    @PolicyCheck
    public void shred() {}
  }

  static class Mailer {

    @EventListener
    @PolicyCheck(action = "mail:send")
    public void send(Notice notice) {}
  }

  @RestController
  static class Desk {

    private final Refunds refunds;
    private final PolicyGuard guard;
    private final ApplicationEventPublisher events;

    Desk(Refunds refunds, PolicyGuard guard, ApplicationEventPublisher events) {
      this.refunds = refunds;
      this.guard = guard;
      this.events = events;
    }

    @GetMapping({
      "/desk/hours",
      "/desk/beta",
      "/desk/rota",
      "/desk/keys",
      "/desk/orders/summary",
      "/outside"
    })
    public String page() {
      return "page";
    }

    @GetMapping("/desk/orders")
    @PolicyCheck(action = "order:audit", resource = "#result", filter = true)
    public List<Order> orders() {
      return List.of(new Order("customer"));
    }

    @GetMapping("/desk/orders/{id}")
    @PolicyCheck(action = "order:read", resource = "#result")
    public Order order(@PathVariable("id") int id) {
      return new Order(id == 1 ? "customer" : "wholesaler");
    }

    @GetMapping("/desk/orders/{id}/refund")
    public String refund(@RequestParam("amount") int amount) {
      return Optional.of(amount).map(this::pay).orElseThrow();
    }

    @GetMapping("/desk/close")
    @PolicyCheck(action = "desk:close")
    public void close() {}

    @GetMapping("/desk/notify")
    public void notifyOwner() {
      events.publishEvent(new Notice());
    }

    @GetMapping("/desk/lookup")
    public void lookUp() {
      guard.check("order:read", new Order("customer"));
    }

    private String pay(int amount) {
      return refunds.refund(amount);
    }
  }
}
