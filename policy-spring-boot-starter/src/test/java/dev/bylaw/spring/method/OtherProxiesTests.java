package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.test.web.client.match.MockRestRequestMatchers.requestTo;
import static org.springframework.test.web.client.response.MockRestResponseCreators.withSuccess;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.Advisor;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.annotation.AnnotationMatchingPointcut;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Import;
import org.springframework.resilience.annotation.EnableResilientMethods;
import org.springframework.resilience.annotation.Retryable;
import org.springframework.retry.annotation.Backoff;
import org.springframework.retry.annotation.EnableRetry;
import org.springframework.security.authorization.method.AuthorizeReturnObject;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.test.web.client.MockRestServiceServer;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.annotation.PostExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Checks on the proxies that Spring makes for HTTP clients, returned objects and retries. */
class OtherProxiesTests {
  private final ApplicationContextRunner runner =
      Contexts.with(
          """
          policy.policies:
            - id: docs
              statements: [{action: 'doc:*', condition: resource.owner == principal.id}]
          """);

  @BeforeEach
  void asAlice() {
    signIn("alice");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void anHttpClientIsCheckedBeforeItSends() {
    RestClient.Builder builder = RestClient.builder();
    MockRestServiceServer remote = MockRestServiceServer.bindTo(builder).build();
    remote.expect(requestTo("/docs")).andRespond(withSuccess());
    HttpServiceProxyFactory clients =
        HttpServiceProxyFactory.builderFor(RestClientAdapter.create(builder.build())).build();
    runner
        .withBean(DocClient.class, () -> clients.createClient(DocClient.class))
        .run(context -> {
          DocClient client = context.getBean(DocClient.class);
          Client<Doc> generic = client;
          assertRefused(() -> client.post(new Doc("bob")));
          assertRefused(() -> generic.post(new Doc("bob")));
          client.post(new Doc("alice"));
          remote.verify();
        });
  }

  @Test
  void aGetterOfAnAuthorizedReturnObjectIsChecked() {
    runner
        .withUserConfiguration(Accounts.class)
        .run(context -> {
          Accounts accounts = context.getBean(Accounts.class);
          assertThat(accounts.of("alice").getIban()).isEqualTo("iban");
          Account foreign = accounts.of("bob");
          assertThat(foreign.getOwner()).isEqualTo("bob");
          assertRefused(foreign::getIban);
          assertThatThrownBy(() -> JsonMapper.shared().writeValueAsString(foreign))
              .hasRootCauseInstanceOf(PolicyDeniedException.class);
          assertThat(context.getBean(AuditTrail.class).lines())
              .containsExactly("doc:iban allow", "doc:iban deny", "doc:iban deny");
        });
  }

  @ParameterizedTest
  @ValueSource(classes = {FrameworkRetries.class, SpringRetries.class})
  void aRefusalIsNotRetriedThoughAFailureIs(Class<?> type) {
    runner
        .withUserConfiguration(type)
        .run(context -> {
          Flaky flaky = context.getBean(Flaky.class);
          assertRefused(() -> flaky.read("bob"));
          assertThat(flaky.runs()).isEqualTo(2);
          assertRefused(flaky::askTheGuard);
          assertThat(flaky.runs()).isEqualTo(4);
          assertThat(flaky.read("alice").owner()).isEqualTo("alice");
          assertThat(context.getBean(AuditTrail.class).lines())
              .containsExactly("doc:read deny", "doc:read deny", "doc:read allow");
        });
  }

  @Test
  void aRefusalInsideAnotherExceptionIsNotRetried() {
    runner
        .withUserConfiguration(FrameworkRetries.class)
        .run(context -> {
          Flaky flaky = context.getBean(Flaky.class);
          assertThatThrownBy(flaky::join).hasCauseInstanceOf(PolicyDeniedException.class);
          assertThat(flaky.runs()).isEqualTo(2);
        });
  }

  @Test
  void aRefusalThatAMonoSignalsIsNotRetriedThoughAFailureIs() {
    runner
        .withUserConfiguration(FrameworkRetries.class)
        .run(context -> {
          Flaky flaky = context.getBean(Flaky.class);
          assertRefused(flaky.later("bob")::block);
          assertThat(flaky.runs()).isEqualTo(2);
          assertThat(flaky.later("alice").block()).isEqualTo("alice");
        });
  }

  @Test
  void anyOtherAdviceThatTriesAgainDoesNotReachTheMethod() {
    MethodInterceptor again =
        invocation -> {
          for (int i = 0; i < 5; i++) {
            assertThatThrownBy(((ProxyMethodInvocation) invocation).invocableClone()::proceed);
          }
          return new Doc("alice");
        };
    runner
        .withBean(Flaky.class)
        .withBean(
            Advisor.class,
            () ->
                new DefaultPointcutAdvisor(
                    AnnotationMatchingPointcut.forMethodAnnotation(PolicyCheck.class), again))
        .run(context -> {
          assertRefused(() -> context.getBean(Flaky.class).read("bob"));
          assertThat(context.getBean(Flaky.class).runs()).isEqualTo(2);
        });
  }

  private static void assertRefused(Runnable call) {
    assertThatThrownBy(call::run).isInstanceOf(PolicyDeniedException.class);
  }

  public record Doc(String owner) {}

  public interface Client<T> {
    @PostExchange("/docs")
    void post(@RequestBody T body);
  }

  public interface DocClient extends Client<Doc> {
    @Override
    @PostExchange("/docs")
    @PolicyCheck(action = "doc:post", resource = "#doc")
    void post(@RequestBody Doc doc);
  }

  public static class Account {
    private final String owner;

    Account(String owner) {
      this.owner = owner;
    }

    public String getOwner() {
      return owner;
    }

    @PolicyCheck(action = "doc:iban", resource = "#this")
    public String getIban() {
      return "iban";
    }
  }

  @EnableMethodSecurity
  static class Accounts {
    @AuthorizeReturnObject
    public Account of(String owner) {
      return new Account(owner);
    }
  }

  /** Fails every other time. */
  static class Flaky {
    @Autowired PolicyGuard guard;
    private int runs;

    public int runs() {
      return runs;
    }

    @PolicyCheck(action = "doc:read", resource = "#result")
    @Retryable(delay = 1)
    @org.springframework.retry.annotation.Retryable(backoff = @Backoff(1))
    public Doc read(String owner) {
      attempt();
      return new Doc(owner);
    }

    @Retryable(delay = 1)
    @org.springframework.retry.annotation.Retryable(backoff = @Backoff(1))
    public int askTheGuard() {
      attempt();
      guard.check("doc:read", new Doc("bob"));
      return runs;
    }

    @Retryable(delay = 1)
    public void join() {
      attempt();
      CompletableFuture.runAsync(() -> guard.check("doc:read", new Doc("bob")), Runnable::run)
          .join();
    }

    @Retryable(delay = 1)
    public Mono<String> later(String owner) {
      return Mono.fromSupplier(() -> {
        attempt();
        PolicyScope.current()
            .withSender("alice")
            .run(() -> guard.check("doc:read", new Doc(owner)));
        return owner;
      });
    }

    private void attempt() {
      if (++runs % 2 == 1) {
        throw new IllegalStateException("Try again");
      }
    }
  }

  @EnableResilientMethods
  @Import(Flaky.class)
  static class FrameworkRetries {}

  @EnableRetry
  @Import(Flaky.class)
  static class SpringRetries {}
}
