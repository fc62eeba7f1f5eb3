package dev.bylaw.benchmarks;

import dev.bylaw.spring.PolicyCheck;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;

/** The same rule on a method, through each annotation's own proxy. Every timed call is allowed. */
@SuppressWarnings("NullAway.Init")
public class MethodBenchmark extends Timed {
  private static final String POLICY =
      """
      id: orders
      statements:
        - action: GET /health
        - action: order:refund
          condition: hasRole('SUPPORT') and resource.total <= 100
      """;

  /** What is refunded. */
  public record Order(long id, int total) {}

  /** Guarded by Bylaw. */
  public static class Checked {
    @PolicyCheck(action = "order:refund", resource = "#order")
    public long refund(Order order) {
      return order.id();
    }
  }

  /** Guarded by Spring Security. */
  public static class Preauthorized {
    @PreAuthorize("hasRole('SUPPORT') and #order.total <= 100")
    public long refund(Order order) {
      return order.id();
    }
  }

  @EnableMethodSecurity
  static class MethodSecurity {}

  private final Order[] orders =
      IntStream.range(0, INPUTS).mapToObj(i -> new Order(i, i % 101)).toArray(Order[]::new);
  private Checked checked;
  private Preauthorized preauthorized;

  @Setup
  public void prepare() {
    ConfigurableApplicationContext context =
        Applications.withoutServer(
            POLICY, MethodSecurity.class, Checked.class, Preauthorized.class);
    checked = context.getBean(Checked.class);
    preauthorized = context.getBean(Preauthorized.class);
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken("support", "", "ROLE_SUPPORT"));
    agree(refuses(checked::refund), true, 0);
    agree(refuses(preauthorized::refund), true, 0);
  }

  private static boolean refuses(Consumer<Order> refund) {
    try {
      refund.accept(new Order(0, 101));
      return false;
    } catch (AccessDeniedException e) {
      return true;
    }
  }

  @Benchmark
  public long policyCheck() {
    return checked.refund(orders[next()]);
  }

  @Benchmark
  public long preAuthorize() {
    return preauthorized.refund(orders[next()]);
  }
}
