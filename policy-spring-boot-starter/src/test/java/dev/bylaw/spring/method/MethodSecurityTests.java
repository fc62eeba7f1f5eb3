package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInvocation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.security.access.expression.DenyAllPermissionEvaluator;
import org.springframework.security.access.expression.method.DefaultMethodSecurityExpressionHandler;
import org.springframework.security.access.expression.method.MethodSecurityExpressionHandler;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.authorization.method.AuthorizeReturnObject;
import org.springframework.security.authorization.method.HandleAuthorizationDenied;
import org.springframework.security.authorization.method.MethodAuthorizationDeniedHandler;
import org.springframework.security.authorization.method.MethodInvocationResult;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import tools.jackson.databind.json.JsonMapper;

/** The policies behind Spring Security's own annotations, and several checks on one method. */
class MethodSecurityTests {

  private static final Doc OWN = new Doc(1, "alice", false);
  private static final Doc LOCKED = new Doc(2, "alice", true);
  private static final Doc FOREIGN = new Doc(3, "bob", false);

  private final ApplicationContextRunner runner =
      Contexts.with(
              """
              policy.policies:
                - id: docs
                  statements:
                    - {action: 'doc:*', condition: resource.owner == principal.id}
                    - {action: 'doc:*', condition: hasRole('ADMIN')}
                    - {action: 'doc:edit', effect: deny, condition: resource.locked, message: It is locked}
                    - {action: 'account:iban', condition: resource.iban != 'DE00' and hasRole('ADMIN')}
                    - {action: export, condition: {rateLimiter: {permits: 1, per: 1h}}}
              policy.tools.policies:
                - id: tools
                  default: allow
                  rules: [{id: wipe, match: {toolName: wipe}, action: deny, reason: Internal, message: Ask a person}]
              """)
          .withUserConfiguration(Secured.class)
          .withBean(Service.class)
          .withBean(Mask.class);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void hasPermissionIsDecidedChargedAndAudited() {
    runner.run(context -> {
      Service service = context.getBean(Service.class);
      signIn("alice");

      service.edit(OWN);
      assertRefused(() -> service.edit(LOCKED));
      assertRefused(() -> service.edit(null));
      assertThat(context.getBean(AuditTrail.class).lines())
          .containsExactly("doc:edit allow", "doc:edit deny", "doc:edit deny");
      assertThat(service.list()).containsExactly(OWN, LOCKED);
      service.export();
      assertRefused(service::export);
    });
  }

  @ParameterizedTest
  @ValueSource(strings = {"enforce", "audit"})
  void anIdAloneIsNeverEnough(String mode) {
    runner
        .withPropertyValues("policy.mode=" + mode)
        .run(context -> {
          signIn("root", "ROLE_ADMIN");

          assertRefused(() -> context.getBean(Service.class).editById(2));
          assertThat(context.getBean(AuditTrail.class).last().decision().reason())
              .contains("needs the resource itself");
        });
  }

  @Test
  void theEvaluatorJudgesTheCallerThatItIsGiven() {
    runner.run(context -> {
      PermissionEvaluator evaluator = context.getBean(PermissionEvaluator.class);
      Authentication bob = new TestingAuthenticationToken("bob", "", "ROLE_USER");
      signIn("alice");

      assertThat(
              PolicyScope.current()
                  .withSender("alice")
                  .call(() -> evaluator.hasPermission(bob, OWN, "doc:read")))
          .isFalse();
      assertThat(evaluator.hasPermission(bob, FOREIGN, "doc:read")).isTrue();
    });
  }

  @Test
  void anApplicationsOwnEvaluatorOrHandlerWins() {
    for (ApplicationContextRunner own :
        List.of(
            runner.withBean(PermissionEvaluator.class, DenyAllPermissionEvaluator::new),
            runner.withBean(
                MethodSecurityExpressionHandler.class,
                DefaultMethodSecurityExpressionHandler::new))) {
      own.run(context -> {
        signIn("alice");
        assertRefused(() -> context.getBean(Service.class).edit(OWN));
        assertThat(context.getBean(AuditTrail.class).lines()).isEmpty();
      });
    }
  }

  @Test
  void aHandlerMasksAFieldOfAReturnedObject() {
    runner.run(context -> {
      Account account = context.getBean(Service.class).account();

      signIn("alice");
      assertThat(account.getIban()).isEqualTo("***");
      assertThat(JsonMapper.shared().writeValueAsString(account))
          .contains("***")
          .doesNotContain("DE89");
      signIn("root", "ROLE_ADMIN");
      assertThat(account.getIban()).isEqualTo("DE89");
    });
  }

  @Test
  void aHandlerGetsARefusedResultButNoRefusalFromWithin() {
    runner.run(context -> {
      Service service = context.getBean(Service.class);
      signIn("alice");

      assertThat(service.masked(() -> FOREIGN)).isEqualTo(new Doc(3, "***", false));
      assertThat(service.masked(() -> OWN)).isEqualTo(OWN);
      assertRefused(() -> service.masked(() -> service.copy(FOREIGN, OWN)));
    });
  }

  @Test
  void everyRepeatedCheckMustAllow() {
    runner.run(context -> {
      Service service = context.getBean(Service.class);
      signIn("alice");

      assertThat(service.copy(LOCKED, OWN)).isEqualTo(OWN);
      assertThat(context.getBean(AuditTrail.class).lines())
          .containsExactly("doc:read allow", "doc:edit allow");
      assertRefused(() -> service.copy(FOREIGN, OWN));
      assertThatThrownBy(() -> service.copy(OWN, LOCKED)).hasMessage("It is locked");
      assertThat(service.stream(OWN)).containsExactly(OWN);
      assertRefused(() -> service.stream(LOCKED));
      assertThat(service.later(OWN).call()).isEqualTo(OWN);
      assertThatThrownBy(service.later(LOCKED)::call).hasMessage("It is locked");
      assertThat(context.getBean(CheckedMethods.class).all())
          .filteredOn(it -> it.method().getName().equals("copy"))
          .extracting(GuardedMethod::action)
          .containsExactly("doc:read", "doc:edit");
    });
  }

  @Test
  void aModelIsToldARulesMessageAndNotItsReason() {
    runner.run(context -> {
      signIn("alice");

      PolicyDeniedException refusal =
          catchThrowableOfType(
              PolicyDeniedException.class,
              () -> context.getBean(PolicyGuard.class).checkTool("wipe", Map.of()));

      assertThat(ToolCalls.describe(refusal)).isEqualTo("{\"error\":\"Ask a person\"}");
      assertThat(refusal.getAction()).isEqualTo("wipe");
    });
  }

  @Test
  void whatCannotWorkFailsTheStart() {
    Map.of(
            SecondIsWrong.class,
            "reads #missing",
            TwoTools.class,
            "describes its tool more than once",
            NoHandler.class,
            "is not one bean")
        .forEach((type, cause) ->
            Contexts.with("")
                .withBean(type)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(cause)));
  }

  private static void assertRefused(Runnable call) {
    assertThatThrownBy(call::run).isInstanceOf(AccessDeniedException.class);
  }

  public record Doc(long id, String owner, boolean locked) {}

  public static class Account {

    @PolicyCheck(action = "account:iban", resource = "#this")
    @HandleAuthorizationDenied(handlerClass = Mask.class)
    public String getIban() {
      return "DE89";
    }
  }

  static class Mask implements MethodAuthorizationDeniedHandler {

    @Override
    public Object handleDeniedInvocation(MethodInvocation invocation, AuthorizationResult result) {
      return "***";
    }

    @Override
    public Object handleDeniedInvocationResult(
        MethodInvocationResult returned, AuthorizationResult result) {
      return new Doc(((Doc) returned.getResult()).id(), "***", false);
    }
  }

  @EnableMethodSecurity
  static class Secured {}

  static class Service {

    @PreAuthorize("hasPermission(#doc, 'doc:edit')")
    void edit(Doc doc) {}

    @PreAuthorize("hasPermission(#id, 'Doc', 'doc:edit')")
    void editById(long id) {}

    @PreAuthorize("hasPermission(null, 'export')")
    void export() {}

    @PostFilter("hasPermission(filterObject, 'doc:read')")
    List<Doc> list() {
      return new ArrayList<>(List.of(OWN, LOCKED, FOREIGN));
    }

    @AuthorizeReturnObject
    Account account() {
      return new Account();
    }

    @PolicyCheck(action = "doc:read", resource = "#result")
    @HandleAuthorizationDenied(handlerClass = Mask.class)
    Doc masked(Supplier<Doc> source) {
      return source.get();
    }

    @PolicyCheck(action = "doc:read", resource = "#from")
    @PolicyCheck(action = "doc:edit", resource = "#to")
    Doc copy(Doc from, Doc to) {
      return to;
    }

    @PolicyCheck(action = "doc:read", resource = "#result")
    @PolicyCheck(action = "doc:edit", resource = "#result")
    Stream<Doc> stream(Doc doc) {
      return Stream.of(doc);
    }

    @PolicyCheck(action = "doc:read", resource = "#result")
    @PolicyCheck(action = "doc:edit", resource = "#result")
    Callable<Doc> later(Doc doc) {
      return () -> doc;
    }
  }

  static class SecondIsWrong {

    @PolicyCheck(action = "a")
    @PolicyCheck(action = "b", resource = "#missing")
    void run() {}
  }

  static class TwoTools {

    @PolicyCheck(tool = "a")
    @PolicyCheck(tool = "b")
    void run() {}
  }

  static class NoHandler {

    @PolicyCheck(action = "a")
    @HandleAuthorizationDenied(handlerClass = Mask.class)
    void run() {}
  }
}
