package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.testing.Contexts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.reactivestreams.Publisher;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.SliceImpl;
import org.springframework.data.domain.Window;
import org.springframework.data.web.PagedModel;
import org.springframework.http.HttpEntity;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.context.SecurityContextHolder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Generated policies, documents and wrappers, held against the answers for the bare documents. */
class WrappingLawTests {
  private static final List<String> CONDITIONS =
      List.of(
          "resource.deletedAt != null",
          "resource.deletedAt == null",
          "resource.owner == principal.id",
          "resource.owner != principal.id",
          "resource.level > 1",
          "(resource.level ?: 0) < 2",
          "resource.status == 'OK'",
          "resource.levle != null",
          "resource != null",
          "hasRole('ADMIN')",
          "authenticated");

  /** These lose nothing: what is allowed bare is allowed in them. */
  private static final List<UnaryOperator<Object>> CONTAINERS =
      List.of(
          Optional::of,
          List::of,
          Set::of,
          value -> new Object[] {value},
          ResponseEntity::ok,
          HttpEntity::new,
          AtomicReference::new,
          value -> new PageImpl<>(List.of(value)),
          value -> new SliceImpl<>(List.of(value)),
          value -> new PagedModel<>(new PageImpl<>(List.of(value))),
          value -> Window.from(List.of(value), ScrollPosition::offset),
          value -> Map.of(7L, value),
          value -> Map.of("data", value));

  @SuppressWarnings("FutureReturnValueIgnored") // Each is awaited once it has been checked.
  private static final List<UnaryOperator<Object>> LATER =
      List.of(
          Stream::of,
          value -> (Callable<Object>) () -> value,
          CompletableFuture::completedFuture,
          value -> CompletableFuture.supplyAsync(() -> value),
          Mono::just,
          Flux::just);

  /** These have fields of their own, or cannot be opened, so they may be refused as well. */
  private static final List<UnaryOperator<Object>> ENVELOPES =
      List.of(
          value -> Map.of("status", "OK", "owner", "alice", "data", value),
          value -> Map.of(value, 3),
          value -> List.of(value).iterator(),
          value -> (Supplier<Object>) () -> value);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  static IntStream seeds() {
    return IntStream.range(0, 25);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void wrappingAResultNeverWidensAccess(int seed) {
    Random random = new Random(seed);
    String policies =
        """
        policy.policies:
          - id: docs
            statements:
              - {action: read, condition: "%s or %s"}
              - {action: read, effect: deny, condition: "%s and %s"}
        """
            .formatted(
                pick(CONDITIONS, random),
                pick(CONDITIONS, random),
                pick(CONDITIONS, random),
                pick(CONDITIONS, random));
    signIn("alice");
    Contexts.with(policies)
        .withBean(Service.class)
        .run(context -> {
          Service service = context.getBean(Service.class);
          for (int i = 0; i < 200; i++) {
            List<Doc> docs =
                Stream.generate(() -> doc(random)).limit(1 + random.nextInt(3)).toList();
            boolean bare = docs.stream().allMatch(doc -> isRead(service, doc));
            Object wrapped = docs.size() == 1 ? docs.get(0) : docs;
            boolean enveloped = false;
            for (int depth = random.nextInt(4); depth > 0; depth--) {
              boolean envelope = random.nextInt(6) == 0;
              enveloped |= envelope;
              wrapped = pick(envelope ? ENVELOPES : CONTAINERS, random).apply(wrapped);
            }
            wrapped = random.nextBoolean() ? pick(LATER, random).apply(wrapped) : wrapped;
            assertThat(isRead(service, wrapped))
                .as("%s in %s under%n%s", docs, wrapped, policies)
                .isIn(bare, bare && !enveloped);
          }
        });
  }

  private static boolean isRead(Service service, Object value) {
    Throwable thrown =
        catchThrowable(() -> {
          Object result = service.read(value);
          if (result instanceof Callable<?> callable) {
            callable.call();
          } else if (result instanceof CompletableFuture<?> future) {
            future.join();
          } else if (result instanceof Publisher<?> publisher) {
            Flux.from(publisher).blockLast();
          }
        });
    if (thrown != null) {
      assertThat(NestedExceptionUtils.getMostSpecificCause(thrown))
          .isInstanceOf(PolicyDeniedException.class);
    }
    return thrown == null;
  }

  private static Doc doc(Random random) {
    return new Doc(
        pick(List.of("alice", "alice", "bob"), random),
        pick(Arrays.asList(null, null, "yesterday"), random),
        pick(Arrays.asList(null, 1, 2), random),
        pick(List.of("OK", "DRAFT"), random));
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  public record Doc(String owner, String deletedAt, Integer level, String status) {}

  static class Service {
    @PolicyCheck(action = "read", resource = "#result")
    Object read(Object value) {
      return value;
    }
  }
}
