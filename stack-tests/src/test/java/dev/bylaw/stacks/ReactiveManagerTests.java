package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.ReactivePolicyAuthorizationManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.authorization.AuthorizationContext;
import reactor.core.publisher.Mono;

/** The reactive manager, as other code asks it and as an application replaces it. */
@ExtendWith(LoopWatch.class)
class ReactiveManagerTests {

  private static final String YAML =
      "policy.policies: [{id: p, statements: [{action: GET /hello}]}]";

  @Test
  void itAnswersOtherCodeWithTheDecisionAndAuditsNothing() {
    try (Server server = Server.start(Stack.REACTIVE, YAML, Shop.class)) {
      var manager = server.bean(ReactivePolicyAuthorizationManager.class);
      assertThat(ask(manager, "/hello").getDecision().by()).isEqualTo("p/0");
      assertThat(ask(manager, "/admin").isGranted()).isFalse();
      assertThat(server.audit().take()).isEmpty();
    }
  }

  @Test
  void anApplicationsOwnIsEnforcedAndAuditedAndItsSilenceRefuses() {
    try (Server server = Server.start(Stack.REACTIVE, YAML, Shop.class, OfficeOnly.class)) {
      assertThat(server.status("ann", "/office")).isEqualTo(200);
      assertThat(server.status("ann", "/hello")).isEqualTo(403);
      assertThat(server.audit().take()).containsExactly("GET /office allow", "GET /hello deny");
    }
  }

  private static PolicyResult ask(ReactivePolicyAuthorizationManager manager, String path) {
    var context =
        new AuthorizationContext(MockServerWebExchange.from(MockServerHttpRequest.get(path)));
    return (PolicyResult) manager.authorize(Mono.empty(), context).block();
  }

  static class OfficeOnly implements ReactivePolicyAuthorizationManager {
    @Override
    public Mono<AuthorizationResult> authorize(
        Mono<Authentication> authentication, AuthorizationContext context) {
      boolean office = context.getExchange().getRequest().getPath().value().equals("/office");
      return office ? Mono.just(new AuthorizationDecision(true)) : Mono.empty();
    }
  }
}
