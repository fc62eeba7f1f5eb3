package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ReactivePolicyGuard;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.aopalliance.intercept.MethodInvocation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.reactivestreams.Publisher;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.authorization.method.HandleAuthorizationDenied;
import org.springframework.security.authorization.method.MethodAuthorizationDeniedHandler;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;

/** Methods that return a publisher, and the guard for reactive code. */
@ExtendWith(LoopWatch.class)
class ReactiveMethodTests {

  private static final String YAML =
      """
      policy:
        policies:
          - id: docs
            statements:
              - action: /**
              - {name: own, action: "doc:*", condition: resource.owner == principal.id}
              - {action: "doc:*", effect: deny, condition: "request.header['X-Away'] == 'yes'"}
        tools.policies:
          - {id: tools, default: deny, rules: [{id: ann, match: {toolName: purge, condition: "principal.id == 'ann'"}, action: allow}]}
      """;

  record Doc(String owner) {}

  record Envelope(Doc data) {}

  private static final Doc ANNS = new Doc("ann");
  private static final Doc BOBS = new Doc("bob");

  private static Server server;
  private static Docs docs;
  private static ReactivePolicyGuard guard;

  @BeforeAll
  static void start() {
    server =
        Server.start(Stack.REACTIVE, YAML, Docs.class, Store.class, Handlers.class, Stars.class);
    docs = server.bean(Docs.class);
    guard = server.bean(ReactivePolicyGuard.class);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void forget() {
    server.audit().take();
    docs.runs().set(0);
  }

  @Test
  void eachSubscriptionIsCheckedAsItsOwnCallerBeforeTheMethodRuns() {
    Mono<String> edit = docs.edit(ANNS);
    assertThat(server.audit().take()).isEmpty();
    assertThat(as("bob", edit)).containsExactly("refused");
    assertThat(docs.runs()).hasValue(0);
    assertThat(as("ann", edit)).containsExactly("edited");
    assertThat(as("ann", edit)).containsExactly("edited");
    assertThat(docs.runs()).hasValue(2);
    assertThatThrownBy(edit::block).isInstanceOf(PolicyDeniedException.class);
  }

  @Test
  void theThreadThatAssembledAPublisherAnswersOnlyIfTheContextNamesNobody() {
    SecurityContextHolder.getContext().setAuthentication(user("ann"));
    Mono<String> edit = docs.edit(ANNS);
    SecurityContextHolder.clearContext();
    assertThat(as("bob", edit)).containsExactly("refused");
    assertThat(edit.block()).isEqualTo("edited");
  }

  @Test
  void aScopeInTheContextNamesTheSender() {
    PolicyScope job = PolicyScope.current().withSender("ann");
    assertThat(docs.edit(ANNS).contextWrite(Context.of(PolicyScope.class, job)).block())
        .isEqualTo("edited");
  }

  @Test
  void eachValueIsCheckedAndTheFirstRefusalEndsThem() {
    assertThat(as("ann", docs.all(ANNS, BOBS, ANNS))).containsExactly(ANNS, "refused");
    assertThat(server.audit().take()).containsExactly("doc:read allow", "doc:read deny");
    assertThat(as("ann", docs.all())).isEmpty();
    assertThat(as("ann", docs.wrapped(ANNS, BOBS))).containsExactly(new Envelope(ANNS), "refused");
    assertThat(as("ann", docs.wrapped())).isEmpty();
    assertThat(as("ann", docs.missing())).containsExactly("refused");
  }

  @Test
  void aFilterLeavesOutValuesAndTheItemsInThem() {
    assertThat(as("ann", docs.readable(BOBS, ANNS, BOBS))).containsExactly(ANNS);
    assertThat(as("bob", docs.readableList())).containsExactly(List.of(BOBS));
  }

  @Test
  void aLookupMayBeReactiveAndSeesTheSubscribersContext() {
    assertThat(as("ann", docs.delete().contextWrite(Context.of("owner", "ann"))))
        .containsExactly("deleted");
    assertThat(as("ann", docs.delete().contextWrite(Context.of("owner", "bob"))))
        .containsExactly("refused");
    assertThat(as("ann", docs.delete())).as("nothing found").containsExactly("refused");
  }

  @Test
  void aHandlerAnswersInTheMethodsPlace() {
    assertThat(as("bob", docs.secret(ANNS))).containsExactly("***");
  }

  @Test
  void aToolIsDecidedWithoutWhatTheFrameworkSupplies() {
    assertThat(server.get("ann", "/purge").body()).isEqualTo("purged");
    assertThat(server.status("bob", "/purge")).isEqualTo(403);
  }

  @Test
  void anActionSeesItsRequestOnAnyThread() {
    for (String path : List.of("/edit", "/blocking", "/function")) {
      assertThat(server.status("ann", path)).as(path).isEqualTo(200);
      assertThat(server.status("ann", path, "X-Away", "yes")).as(path).isEqualTo(403);
      assertThat(server.status("bob", path)).as(path).isEqualTo(403);
      assertThat(server.status(null, path)).as(path).isEqualTo(401);
    }
  }

  @Test
  void aThreadCarriesTheCallerNoLongerThanTheHandlerRuns() {
    assertThat(server.status("ann", "/afterwards")).isEqualTo(403);
  }

  @Test
  void theGuardAnswersForTheSubscriber() {
    assertThat(as("ann", guard.check("doc:read", ANNS).map(Decision::by)))
        .containsExactly("docs/own");
    assertThat(as("bob", guard.check("doc:read", ANNS))).containsExactly("refused");
    assertThat(as("bob", guard.checkOrNotFound("doc:read", ANNS))).containsExactly("hidden");
    assertThat(as("bob", guard.filter("doc:read", List.of(ANNS, BOBS))))
        .containsExactly(List.of(BOBS));
    assertThat(as("ann", guard.permitted(ANNS, "doc:read", "user:ban")))
        .containsExactly(Set.of("doc:read"));
    assertThat(as("ann", guard.reachable("doc:read", "user:ban", "/edit", "//edit")))
        .containsExactly(Set.of("doc:read", "/edit"));
    assertThat(as("bob", guard.checkTool("purge", Map.of()))).containsExactly("refused");
    assertThat(as("ann", docs.why(ANNS, guard))).containsExactly("docs/own");
  }

  private static Authentication user(String name) {
    return new TestingAuthenticationToken(name, "", "ROLE_USER");
  }

  /** Subscribes on a thread that must not block, and names a refusal in place of throwing it. */
  private static List<Object> as(String user, Publisher<?> publisher) {
    return Flux.<Object>from(publisher)
        .onErrorResume(
            PolicyDeniedException.class, e -> Mono.just(e.isNotFound() ? "hidden" : "refused"))
        .contextWrite(ReactiveSecurityContextHolder.withAuthentication(user(user)))
        .subscribeOn(Schedulers.parallel())
        .collectList()
        .block();
  }

  static class Docs {

    private final AtomicInteger runs = new AtomicInteger();

    AtomicInteger runs() {
      return runs;
    }

    @PolicyCheck(action = "doc:edit", resource = "#doc")
    Mono<String> edit(Doc doc) {
      runs.incrementAndGet();
      return Mono.just("edited");
    }

    @PolicyCheck(action = "doc:edit", resource = "#doc")
    String editNow(Doc doc) {
      return "edited";
    }

    @PolicyCheck(action = "doc:read", resource = "#result")
    Flux<Doc> all(Doc... found) {
      return Flux.just(found).delayElements(Duration.ofMillis(1));
    }

    @PolicyCheck(action = "doc:read", resource = "#result.data")
    Flux<Envelope> wrapped(Doc... found) {
      return Flux.just(found).map(Envelope::new);
    }

    @PolicyCheck(action = "doc:read", resource = "#result.data")
    Mono<Envelope> missing() {
      return Mono.empty();
    }

    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    Flux<Doc> readable(Doc... found) {
      return Flux.just(found);
    }

    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    Mono<List<Doc>> readableList() {
      return Mono.just(List.of(ANNS, BOBS));
    }

    @PolicyCheck(action = "doc:delete", resource = "@store.find()")
    Mono<String> delete() {
      return Mono.just("deleted");
    }

    @PolicyCheck(action = "doc:read", resource = "#doc")
    @HandleAuthorizationDenied(handlerClass = Stars.class)
    Mono<String> secret(Doc doc) {
      return Mono.just("secret");
    }

    @PolicyCheck(action = "doc:read", resource = "#doc")
    Mono<String> why(Doc doc, ReactivePolicyGuard guard) {
      return Mono.delay(Duration.ofMillis(1))
          .flatMap(_ -> guard.currentDecision())
          .map(Decision::by);
    }
  }

  @Component("store")
  static class Store {
    public Mono<Doc> find() {
      return Mono.deferContextual(
              it -> Mono.justOrEmpty(it.<String>getOrEmpty("owner").map(Doc::new)))
          .delayElement(Duration.ofMillis(1));
    }
  }

  static class Stars implements MethodAuthorizationDeniedHandler {
    @Override
    public Object handleDeniedInvocation(MethodInvocation call, AuthorizationResult refusal) {
      return "***";
    }
  }

  @RestController
  static class Handlers {

    private final Docs docs;
    private final ReactivePolicyGuard guard;

    Handlers(Docs docs, ReactivePolicyGuard guard) {
      this.docs = docs;
      this.guard = guard;
    }

    @GetMapping("/edit")
    Mono<String> edit() {
      return Mono.delay(Duration.ofMillis(1)).flatMap(_ -> docs.edit(ANNS));
    }

    @GetMapping("/blocking")
    Mono<String> blocking() {
      return guard.blocking(() -> docs.editNow(ANNS));
    }

    @GetMapping("/afterwards")
    Mono<String> afterwards() {
      return Mono.fromSupplier(() -> docs.editNow(ANNS));
    }

    @GetMapping("/purge")
    @PolicyCheck
    Mono<String> purge(ServerWebExchange exchange) {
      return Mono.just("purged");
    }

    @Bean
    static RouterFunction<ServerResponse> function(Docs docs) {
      return RouterFunctions.route()
          .GET("/function", _ -> ServerResponse.ok().bodyValue(docs.editNow(ANNS)))
          .build();
    }
  }
}
