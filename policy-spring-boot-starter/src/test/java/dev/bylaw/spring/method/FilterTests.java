package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.security.core.context.SecurityContextHolder;

class FilterTests {
  private static final Doc ANNS = new Doc("ann", false);
  private static final Doc BOBS = new Doc("bob", false);
  private static final List<Doc> ALL = List.of(BOBS, ANNS, new Doc("ann", true));

  private final ApplicationContextRunner runner =
      Contexts.with(
              """
              policy.policies:
                - id: docs
                  statements:
                    - {action: "doc:read", condition: resource.owner == principal.id}
                    - {action: "doc:*", effect: deny, condition: resource.deleted}
                    - action: doc:export
                      condition:
                        bool:
                          and: [resource.owner == principal.id, rateLimiter: {permits: 2, per: 1h}]
              """)
          .withBean(ConcurrentMapCacheManager.class)
          .withUserConfiguration(Caching.class)
          .withBean(Docs.class);

  @BeforeEach
  void asAnn() {
    signIn("ann");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void anItemStaysExactlyWhenACheckWouldAllowIt() {
    List<Object> items =
        Arrays.asList(
            BOBS,
            ANNS,
            null,
            "ann",
            Optional.of(ANNS),
            Optional.empty(),
            List.of(ANNS, BOBS),
            List.of(ANNS, ANNS),
            List.of(),
            Stream.of(ANNS),
            Map.of("owner", "ann"),
            Map.of("owner", "ann", "deleted", false),
            Map.of("owner", "ann", "deleted", false, "copyOf", BOBS),
            ANNS);
    runner.run(context -> {
      PolicyGuard guard = context.getBean(PolicyGuard.class);

      assertThat(guard.filter("doc:read", items))
          .hasSize(5)
          .isEqualTo(
              items.stream().filter(it -> !guard.permitted(it, "doc:read").isEmpty()).toList());
      assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("doc:read allow");
    });
  }

  @Test
  void aListCostsOnePermitAndIsRefusedPastTheLimit() {
    runner.run(context -> {
      PolicyGuard guard = context.getBean(PolicyGuard.class);

      assertThat(guard.filter("doc:export", List.of(ANNS, BOBS, ANNS))).hasSize(2);
      assertThat(guard.filter("doc:export", List.of(ANNS, ANNS))).hasSize(2);
      assertThatThrownBy(() -> guard.filter("doc:export", ALL)).hasMessage("Too many requests");
      assertThat(context.getBean(AuditTrail.class).lines()).hasSize(3);
    });
  }

  @Test
  void aCallerWhoMayHaveNothingGetsAnEmptyListButAnUnknownOneIsRefused() {
    runner.run(context -> {
      PolicyGuard guard = context.getBean(PolicyGuard.class);

      assertThat(guard.filter("doc:read", List.of(BOBS))).isEmpty();
      assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("doc:read deny");
      assertThat(guard.filter("doc:read", List.of())).isEmpty();
      signOut();
      assertThatThrownBy(() -> guard.filter("doc:read", ALL)).hasMessage("Access denied");
      assertThatThrownBy(() -> guard.filter("doc:read", List.of())).hasMessage("Access denied");
      assertThatThrownBy(context.getBean(Docs.class)::set).hasMessage("Access denied");
    });
  }

  @Test
  void auditModeFiltersNothingAndRecordsWhatWouldBeLeftOut() {
    runner
        .withPropertyValues("policy.mode=audit")
        .run(context -> {
          assertThat(context.getBean(Docs.class).cached()).isEqualTo(ALL);
          assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("doc:read deny");
        });
  }

  @Test
  void eachKindOfResultIsFilteredAndAuditedOnce() {
    runner.run(context -> {
      Docs docs = context.getBean(Docs.class);

      assertThat(docs.set()).containsExactly(ANNS);
      assertThat(docs.array()).containsExactly(ANNS);
      assertThat(docs.stream()).containsExactly(ANNS);
      assertThat(docs.iterable(ALL)).containsExactly(ANNS);
      assertThat(docs.iterable(null)).isNull();
      assertThat(docs.optional(ANNS)).contains(ANNS);
      assertThat(docs.optional(BOBS)).isEmpty();
      assertThat(context.getBean(AuditTrail.class).lines()).hasSize(7);
    });
  }

  @Test
  void aCacheKeepsTheWholeResultAndEachCallerGetsTheirOwnPart() {
    runner.run(context -> {
      Docs docs = context.getBean(Docs.class);

      assertThat(docs.cached()).containsExactly(ANNS);
      signIn("bob");
      assertThat(docs.cached()).containsExactly(BOBS);
      var cache = context.getBean(ConcurrentMapCacheManager.class).getCache("docs");
      assertThat(cache.get("all").get()).isEqualTo(ALL);
      assertThat(context.getBean(AuditTrail.class).lines()).hasSize(2);
    });
  }

  @Test
  void aPageThatTheSignatureHidesIsRefusedAtTheCall() {
    runner.run(context ->
        assertThatThrownBy(() -> context.getBean(Docs.class).iterable(new PageImpl<>(ALL)))
            .hasMessageContaining("pages would be short"));
  }

  @Test
  void whatCannotBeFilteredFailsTheStart() {
    Map.of(
            Paged.class, "pages would be short",
            Single.class, "cannot filter a Doc",
            OfParameter.class, "can filter only the result itself",
            CheckedTwice.class, "another check of #result",
            Hidden.class, "private method")
        .forEach((type, problem) ->
            runner
                .withBean(type)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(problem)));
  }

  record Doc(String owner, boolean deleted) {}

  @EnableCaching
  static class Caching {}

  @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
  static class Docs {
    @Cacheable(cacheNames = "docs", key = "'all'")
    public List<Doc> cached() {
      return new ArrayList<>(ALL);
    }

    Set<Doc> set() {
      return Set.copyOf(ALL);
    }

    Doc[] array() {
      return ALL.toArray(Doc[]::new);
    }

    Stream<Doc> stream() {
      return ALL.stream();
    }

    Iterable<Doc> iterable(Iterable<Doc> docs) {
      return docs;
    }

    Optional<Doc> optional(Doc doc) {
      return Optional.of(doc);
    }
  }

  static class Paged {
    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    Page<Doc> find() {
      return Page.empty();
    }
  }

  static class Single {
    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    Doc find() {
      return ANNS;
    }
  }

  static class OfParameter {
    @PolicyCheck(action = "doc:read", resource = "#docs", filter = true)
    List<Doc> find(List<Doc> docs) {
      return docs;
    }
  }

  static class CheckedTwice {
    @PolicyCheck(action = "doc:export", resource = "#result")
    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    List<Doc> find() {
      return ALL;
    }
  }

  static class Hidden {
    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    @SuppressWarnings("UnusedMethod")
    private List<Doc> find() {
      return ALL;
    }
  }
}
