package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallOriginResolver;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.core.context.SecurityContextHolder;

class PolicyCheckTests {
  private static final String POLICIES =
      """
      policy:
        policies:
          - id: orders
            statements:
              - {name: own, action: 'order:*', condition: resource.owner == principal.id}
              - {name: staff, action: 'report:read', condition: hasRole('SUPPORT')}
        tools:
          policies:
            - id: tools
              default: deny
              rules:
                - {id: ls, match: {toolName: exec, commandPattern: ls}, action: allow}
                - {id: docs, match: {toolName: readFile, condition: "isUnder(arguments.path, '/docs')"}, action: allow}
                - {id: careful, match: {toolName: readFile}, action: warn, reason: Files may be stale}
                - {id: rest, match: {toolName: [ship, ping]}, action: allow}
      """;

  private static final Order OWN = new Order("customer");
  private static final Order FOREIGN = new Order("other");

  @BeforeEach
  void asCustomer() {
    signIn("customer");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void anActionIsDecidedOnItsResource() {
    withService((service, audit) -> {
      assertThat(service.refund(OWN)).isEqualTo("refunded");
      assertThatExceptionOfType(PolicyDeniedException.class)
          .isThrownBy(() -> service.refund(FOREIGN))
          .withMessage("Access denied")
          .isInstanceOf(AccessDeniedException.class)
          .satisfies(
              refusal -> assertThat(refusal.getDecision().outcome()).isEqualTo(Outcome.DENY));
      assertThat(audit.lines()).containsExactly("order:refund allow", "order:refund deny");
    });
  }

  @Test
  void expressionsMayUseBeansAndPositionsAndDenyWhenTheyFail() {
    withService((service, audit) -> {
      service.cancel("customer");
      assertRefused(() -> service.cancel("other"));
      service.first(List.of(OWN));
      assertRefused(() -> service.first(List.of()));
      assertThat(audit.last().decision().reason()).startsWith("Could not evaluate the resource");
    });
  }

  @Test
  void aToolIsDecidedOnItsCommandAndRisk() {
    withService((service, audit) -> {
      service.run("ls");
      assertThat((ToolCall) audit.last().call())
          .isEqualTo(
              ToolCall.of("default", "exec", new ToolCall.Sender("internal", "customer"))
                  .withCommand("ls")
                  .withRiskLevel(RiskLevel.MEDIUM)
                  .withArguments(Map.of("line", "ls")));
      assertRefused(() -> service.run("reboot"));
    });
  }

  @Test
  void aBareAnnotationMakesAToolWhoseCodeCanReadTheDecision() {
    withService((service, audit) -> {
      assertThat(service.readFile("/docs/a")).containsExactly("Files may be stale");
      assertRefused(() -> service.readFile("/docs/../etc/passwd"));
    });
  }

  @Test
  void withAToolAndAnActionBothMustAllow() {
    withService((service, audit) -> {
      service.ship(OWN);
      assertRefused(() -> service.ship(FOREIGN));
      assertRefused(() -> service.shred(OWN));
      assertThat(audit.lines())
          .containsExactly("ship allow", "order:ship allow", "order:ship deny", "shred deny");
    });
  }

  @Test
  void withNoAuthenticationAndNoScopeEverythingIsDenied() {
    SecurityContextHolder.clearContext();
    withService((service, audit) -> {
      assertRefused(service::ping);
      assertThat(audit.last().decision().reason()).startsWith("No Authentication");
      assertRefused(() -> PolicyScope.current().withAgent("nightly").run(service::ping));

      PolicyScope.current().withSender("job").withChannel("batch").run(service::ping);
      assertThat(((ToolCall) audit.last().call()).sender())
          .isEqualTo(new ToolCall.Sender("batch", "job"));
      assertRefused(service::ping);
    });
  }

  @Test
  void theAnnotationOutranksTheScopeWhichOutranksTheResolver() {
    runner(Service.class)
        .withBean(
            CallOriginResolver.class,
            () -> principal -> new CallOriginResolver.CallOrigin("resolved", "chat"))
        .run(context -> {
          Service service = context.getBean(Service.class);
          Supplier<String> origin =
              () -> {
                ToolCall call = (ToolCall) context.getBean(AuditTrail.class).last().call();
                return call.agentId() + " " + call.sender().channelId();
              };
          service.ping();
          assertThat(origin.get()).isEqualTo("resolved chat");
          PolicyScope.current().withAgent("scoped").run(service::ping);
          assertThat(origin.get()).isEqualTo("scoped chat");
          PolicyScope.current().withAgent("scoped").run(service::pingAsOps);
          assertThat(origin.get()).isEqualTo("ops pager");
        });
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        FromInterface.class,
        FromGenericSuperclass.class,
        FromUnrelatedSuperclass.class,
        FromMetaAnnotation.class
      })
  @SuppressWarnings("unchecked")
  void theAnnotationIsInherited(Class<?> type) {
    runner(type)
        .run(context -> {
          Consumer<Order> bean = context.getBean(Consumer.class);
          bean.accept(OWN);
          assertRefused(() -> bean.accept(FOREIGN));
        });
  }

  @Test
  void itAlsoHoldsBehindAJdkProxyWithoutBootsAopSupport() {
    runner(FromInterface.class)
        .withPropertyValues("spring.aop.auto=false")
        .run(context -> {
          assertThat(AopUtils.isJdkDynamicProxy(context.getBean(Archive.class))).isTrue();
          assertRefused(() -> context.getBean(Archive.class).accept(FOREIGN));
        });
  }

  @Test
  void onATypeItGuardsEveryMethodWithoutItsOwn() {
    runner(Reports.class)
        .run(context -> {
          Reports reports = context.getBean(Reports.class);
          assertRefused(reports::daily);
          reports.of(OWN);
          assertThat(reports).hasToString("reports");
          signIn("support", "ROLE_SUPPORT");
          reports.daily();
        });
  }

  private static ApplicationContextRunner runner(Class<?> bean) {
    return Contexts.with(POLICIES).withUserConfiguration(bean).withBean("orders", Orders.class);
  }

  private static void withService(BiConsumer<Service, AuditTrail> test) {
    runner(Service.class)
        .run(context ->
            test.accept(context.getBean(Service.class), context.getBean(AuditTrail.class)));
  }

  private static void assertRefused(Runnable call) {
    assertThatExceptionOfType(PolicyDeniedException.class).isThrownBy(call::run);
  }

  public record Order(String owner) {}

  public static class Orders {
    public Optional<Order> of(String owner) {
      return Optional.of(new Order(owner));
    }
  }

  static class Service {
    @Autowired PolicyGuard guard;

    @PolicyCheck(action = "order:refund", resource = "#order")
    String refund(Order order) {
      return "refunded";
    }

    @PolicyCheck(action = "order:cancel", resource = "@orders.of(#owner)")
    void cancel(String owner) {}

    @PolicyCheck(action = "order:read", resource = "#p0[0]")
    void first(List<Order> orders) {}

    @PolicyCheck(tool = "exec", command = "#line", risk = RiskLevel.MEDIUM)
    void run(String line) {}

    @PolicyCheck
    List<String> readFile(String path) {
      return guard.currentDecision().orElseThrow().warnings();
    }

    @PolicyCheck(tool = "ship", action = "order:ship", resource = "#order")
    void ship(Order order) {}

    @PolicyCheck(action = "order:shred", resource = "#order", risk = RiskLevel.HIGH)
    void shred(Order order) {}

    @PolicyCheck
    void ping() {}

    @PolicyCheck(tool = "ping", agent = "ops", channel = "pager")
    void pingAsOps() {}
  }

  interface Archive extends Consumer<Order> {
    @Override
    @PolicyCheck(action = "order:archive", resource = "#order")
    void accept(Order order);
  }

  static class FromInterface implements Archive {
    @Override
    public void accept(Order renamed) {}
  }

  abstract static class Handler<T> implements Consumer<T> {
    @Override
    @PolicyCheck(action = "order:handle", resource = "#item")
    public abstract void accept(T item);
  }

  static class FromGenericSuperclass extends Handler<Order> {
    @Override
    public void accept(Order order) {}
  }

  static class Unrelated {
    public void accept(Order order) {}
  }

  static class FromUnrelatedSuperclass extends Unrelated implements Archive {}

  @Retention(RetentionPolicy.RUNTIME)
  @PolicyCheck(action = "order:own", resource = "#order")
  @interface OwnerOnly {}

  static class FromMetaAnnotation implements Consumer<Order> {
    @Override
    @OwnerOnly
    public void accept(Order order) {}
  }

  @PolicyCheck(action = "report:read")
  static class Reports {
    void daily() {}

    @OwnerOnly
    void of(Order order) {}

    @Override
    public String toString() {
      return "reports";
    }
  }
}
