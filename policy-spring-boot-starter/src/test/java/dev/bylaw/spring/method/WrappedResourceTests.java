package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import dev.bylaw.spring.testing.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.data.domain.Page;
import org.springframework.http.ResponseEntity;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** A resource is judged whatever it is wrapped in. */
class WrappedResourceTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: docs
          statements:
            - {action: 'doc:read', condition: resource.owner == principal.id}
            - {action: 'doc:*', effect: deny, condition: resource.deletedAt != null}
            - {action: 'doc:list', condition: {rateLimiter: {permits: 2, per: 1h}}}
            - {action: 'doc:print', condition: {groupedRateLimiter: {part: resource.owner, permits: 1, per: 1h}}}
            - {action: 'doc:purge', condition: hasRole('ADMIN')}
            - {action: 'move', condition: resource.from.owner == principal.id}
            - {action: 'notify', condition: resource.contains(principal.id)}
      """;
  private static final Doc LIVE = new Doc("alice", null);
  private static final Doc DELETED = new Doc("alice", "yesterday");

  @BeforeEach
  void asAlice() {
    signIn("alice");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aThousandRowsAreOnePermitAndOneRecordAndARefusedPageIsFree() {
    run((service, audit) -> {
      List<Doc> rows = new ArrayList<>();
      IntStream.range(0, 1000).forEach(i -> rows.add(new Doc("user" + i, null)));
      service.list(rows);
      rows.add(DELETED);
      assertRefused(() -> service.list(rows));
      assertThat(((Action) audit.last().call()).resource()).isEqualTo(DELETED);
      rows.remove(DELETED);
      service.list(rows);
      assertRefused(() -> service.list(rows));
      assertThat(audit.lines())
          .containsExactly(
              "doc:list allow", "doc:list deny", "doc:list allow", "doc:list rate_limited");
    });
  }

  @Test
  void noElementEscapesItsOwnLimiterBehindAnother() {
    runner()
        .run(context -> {
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          Doc second = new Doc("bob", null);
          Doc third = new Doc("carol", null);
          guard.check("doc:print", List.of(LIVE, second, second));
          assertRefused(() -> guard.check("doc:print", List.of(third, second)));
          guard.check("doc:print", third);
        });
  }

  @Test
  void aJsonArrayIsJudgedItemByItem() {
    run((service, audit) -> {
      service.read(JsonMapper.shared().valueToTree(List.of(LIVE, LIVE)));
      service.read(JsonMapper.shared().valueToTree(LIVE));
      assertRefused(() -> service.list(JsonMapper.shared().valueToTree(List.of(LIVE, DELETED))));
      assertRefused(() -> service.list(JsonMapper.shared().valueToTree(Map.of("data", DELETED))));
    });
  }

  @Test
  void anEmptyResultHoldsNothingToRefuse() {
    run((service, audit) -> {
      for (Object empty :
          Arrays.asList(
              null,
              Optional.empty(),
              List.of(),
              Map.of(),
              Page.empty(),
              ResponseEntity.notFound().build())) {
        assertThat(service.read(empty)).isSameAs(empty);
      }
      assertThat(((Mono<?>) service.read(Mono.empty())).block()).isNull();
      assertThat(audit.lines()).hasSize(7).containsOnly("doc:read allow");
    });
  }

  @Test
  void anEmptyResultIsRefusedToACallerWhomNoContentCouldGetThrough() {
    run((service, audit) -> assertRefused(service::purge));
  }

  @Test
  void aMethodDoesNotRunOnAResourceThatIsMissing() {
    run((service, audit) -> {
      assertRefused(() -> service.take(Optional.empty()));
      assertRefused(() -> service.take(List.of()));
      assertRefused(() -> service.take(Arrays.asList(LIVE, null)));
      assertRefused(() -> service.readOwner(new Doc(null, null)));
    });
  }

  @Test
  void everyElementOfAParameterIsJudged() {
    run((service, audit) -> {
      service.take(List.of(LIVE, Optional.of(LIVE)));
      service.take(Map.of(1L, LIVE));
      assertRefused(() -> service.take(List.of(LIVE, DELETED)));
      assertRefused(() -> service.take(new Doc[] {LIVE, DELETED}));
      assertRefused(() -> service.take(Map.of("owner", "alice", "doc", DELETED)));
    });
  }

  @Test
  void theGuardJudgesEveryElement() {
    runner()
        .run(context -> {
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          guard.check("doc:read", List.of(LIVE));
          assertRefused(() -> guard.check("doc:list", List.of(LIVE, DELETED)));
          assertRefused(() -> guard.check("doc:list", Map.of("a", LIVE, "b", DELETED)));
          assertRefused(() -> guard.check("doc:list", Stream.of(LIVE)));
          assertThat(guard.permitted(List.of(LIVE), "doc:read")).hasSize(1);
          assertThat(guard.permitted(List.of(LIVE, DELETED), "doc:list")).isEmpty();
        });
  }

  @Test
  void aMapOrAListOfValuesIsStillAResourceOfItsOwn() {
    runner()
        .run(context -> {
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          Doc foreign = new Doc("bob", null);
          context
              .getBean(Service.class)
              .read(Map.of("owner", "alice", "address", Map.of("zip", 1)));
          guard.check("doc:read", Map.of("owner", "alice"));
          guard.check("move", Map.of("from", LIVE, "to", foreign));
          guard.check("notify", List.of("bob", "alice"));
          assertRefused(() -> guard.check("move", Map.of("from", foreign, "to", LIVE)));
        });
  }

  @Test
  void whatCannotBeJudgedIsRefusedAtRunTime() {
    run((service, audit) -> {
      Object deep = LIVE;
      for (int i = 0; i < 100; i++) {
        deep = List.of(deep);
      }
      for (Object opaque :
          List.of(
              new DeferredResult<>(), List.of(LIVE).iterator(), List.of(Mono.just(LIVE)), deep)) {
        assertRefused(() -> service.list(opaque));
        assertThat(audit.last().decision().reason()).startsWith("Could not read the resource");
      }
    });
  }

  @Test
  void aListThatContainsItselfIsReadOnce() {
    run((service, audit) -> {
      List<Object> cycle = new ArrayList<>(List.of(LIVE));
      cycle.add(List.of(cycle, cycle));
      assertThat((Object) service.read(cycle)).isSameAs(cycle);
    });
  }

  @Test
  void aFluxEndsAtItsFirstRefusedElement() {
    run((service, audit) -> {
      List<Object> seen = new ArrayList<>();
      Flux<?> docs = (Flux<?>) service.read(Flux.just(LIVE, DELETED, LIVE));
      assertRefused(() -> docs.doOnNext(seen::add).blockLast());
      assertThat(seen).containsExactly(LIVE);
    });
  }

  @Test
  void aCachedFutureIsJudgedForEachCallerAndAnAsyncOneOnce() {
    runner()
        .withUserConfiguration(Infrastructure.class)
        .run(context -> {
          Service service = context.getBean(Service.class);
          signIn("bob");
          assertThatThrownBy(() -> service.later().join())
              .hasCauseInstanceOf(PolicyDeniedException.class);
          assertRefused(() -> service.cached().block());
          signIn("alice");
          assertThat(service.later().join()).isEqualTo(LIVE);
          assertThat(service.cached().block()).isEqualTo(LIVE);
          signIn("bob");
          assertRefused(() -> service.cached().block());
          assertThat(context.getBean(AuditTrail.class).lines())
              .containsExactly(
                  "doc:read deny",
                  "doc:read deny",
                  "doc:read allow",
                  "doc:read allow",
                  "doc:read deny");
        });
  }

  @Test
  void overHttpADeletedDocumentIsForbiddenInEachWrapper() {
    String policies =
        POLICIES
            + """
                  - {action: /**, condition: authenticated}
                  - {action: 'doc:read', effect: deny, condition: "request.query.mode == 'closed'"}
            """;
    try (TestServer server = TestServer.start(policies, Controller.class)) {
      for (String path :
          List.of("/entity", "/list", "/stream", "/callable", "/future", "/mono", "/flux")) {
        assertThat(server.get("alice", path).body()).as(path).contains("\"owner\":\"alice\"");
        assertThat(server.status("alice", path + "?deletedAt=1")).as(path).isEqualTo(403);
        assertThat(server.status("alice", path + "?mode=closed")).as(path).isEqualTo(403);
      }
    }
  }

  private static ApplicationContextRunner runner() {
    return Contexts.with(POLICIES).withBean(Service.class);
  }

  private static void run(BiConsumer<Service, AuditTrail> test) {
    runner()
        .run(context ->
            test.accept(context.getBean(Service.class), context.getBean(AuditTrail.class)));
  }

  private static void assertRefused(Runnable call) {
    assertThatThrownBy(call::run).isInstanceOf(PolicyDeniedException.class);
  }

  public record Doc(String owner, String deletedAt) {}

  @EnableAsync
  @EnableCaching
  static class Infrastructure {
    @Bean
    CacheManager caches() {
      return new ConcurrentMapCacheManager();
    }
  }

  static class Service {
    @PolicyCheck(action = "doc:read", resource = "#result")
    Object read(Object value) {
      return value;
    }

    @PolicyCheck(action = "doc:list", resource = "#result")
    Object list(Object value) {
      return value;
    }

    @PolicyCheck(action = "doc:read", resource = "#result.owner")
    Doc readOwner(Doc doc) {
      return doc;
    }

    @PolicyCheck(action = "doc:purge", resource = "#result")
    List<Doc> purge() {
      return List.of();
    }

    @PolicyCheck(action = "doc:read", resource = "#docs")
    void take(Object docs) {}

    @Async
    @PolicyCheck(action = "doc:read", resource = "#result")
    public CompletableFuture<Doc> later() {
      return CompletableFuture.completedFuture(LIVE);
    }

    @Cacheable("docs")
    @PolicyCheck(action = "doc:read", resource = "#result")
    public Mono<Doc> cached() {
      return Mono.just(LIVE);
    }
  }

  @RestController
  @PolicyCheck(action = "doc:read", resource = "#result")
  static class Controller {

    @GetMapping("/entity")
    ResponseEntity<Doc> entity(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return ResponseEntity.ok(doc);
    }

    @GetMapping("/list")
    List<Doc> list(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return List.of(LIVE, doc);
    }

    @GetMapping("/stream")
    Stream<Doc> stream(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return Stream.of(LIVE, doc);
    }

    @GetMapping("/callable")
    Callable<Doc> callable(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return () -> doc;
    }

    @GetMapping("/future")
    CompletableFuture<ResponseEntity<Doc>> future(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return CompletableFuture.supplyAsync(() -> ResponseEntity.ok(doc));
    }

    @GetMapping("/mono")
    Mono<Doc> mono(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return Mono.just(doc).delayElement(Duration.ofMillis(20));
    }

    @GetMapping("/flux")
    ResponseEntity<Flux<Doc>> flux(String deletedAt) {
      Doc doc = new Doc("alice", deletedAt);
      return ResponseEntity.ok(Flux.just(LIVE, doc));
    }
  }
}
