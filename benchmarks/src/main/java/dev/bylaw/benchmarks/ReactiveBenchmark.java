package dev.bylaw.benchmarks;

import dev.bylaw.benchmarks.RouteWorkload.Input;
import dev.bylaw.spring.ReactivePolicyAuthorizationManager;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpMethod;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import org.springframework.security.authorization.AuthorityReactiveAuthorizationManager;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.authorization.ReactiveAuthorizationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.authorization.AuthorizationContext;
import org.springframework.security.web.server.authorization.DelegatingReactiveAuthorizationManager;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcherEntry;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * The reactive manager against Spring Security's reactive rules, on the same routes and exchanges.
 */
@SuppressWarnings("NullAway.Init")
public class ReactiveBenchmark extends Timed {

  @Param({"10", "1000"})
  public int routes;

  private final List<Mono<Authentication>> callers = new ArrayList<>();
  private final List<AuthorizationContext> contexts = new ArrayList<>();
  private final boolean[] expected = new boolean[INPUTS];
  private ReactivePolicyAuthorizationManager policies;
  private ReactiveAuthorizationManager<ServerWebExchange> rules;
  private ConfigurableApplicationContext application;
  private boolean granted;

  @Setup
  public void prepare() {
    RouteWorkload workload = RouteWorkload.of(routes);
    application = Applications.reactive(workload.policy());
    policies = application.getBean(ReactivePolicyAuthorizationManager.class);
    var builder = DelegatingReactiveAuthorizationManager.builder();
    for (Data.Route route : workload.routes()) {
      builder.add(
          new ServerWebExchangeMatcherEntry<>(
              ServerWebExchangeMatchers.pathMatchers(
                  HttpMethod.valueOf(route.method()), route.pattern()),
              AuthorityReactiveAuthorizationManager.hasRole(route.role())));
    }
    rules = builder.build();
    for (Input input : workload.inputs()) {
      expected[callers.size()] = input.allowed();
      callers.add(Mono.just(ServletInputs.password(input)));
      var request =
          MockServerHttpRequest.method(
              HttpMethod.valueOf(input.method()), URI.create(input.path()));
      contexts.add(new AuthorizationContext(MockServerWebExchange.from(request)));
    }
  }

  @TearDown
  public void stop() {
    application.close();
  }

  @Benchmark
  public boolean bylaw() {
    int i = next();
    return answer(policies.authorize(callers.get(i), contexts.get(i)), i);
  }

  @Benchmark
  public boolean springSecurity() {
    int i = next();
    return answer(rules.authorize(callers.get(i), contexts.get(i).getExchange()), i);
  }

  /** Both answer on the subscriber's thread; an answer that came later would count as wrong. */
  private boolean answer(Mono<AuthorizationResult> result, int input) {
    granted = !expected[input];
    result.subscribe(it -> granted = it.isGranted());
    return agree(granted, expected[input], input);
  }
}
