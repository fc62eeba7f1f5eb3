package dev.bylaw.benchmarks;

import dev.bylaw.benchmarks.RouteWorkload.Input;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.web.server.SecurityWebFiltersOrder;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.savedrequest.NoOpServerRequestCache;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/**
 * Spring Cloud Gateway on WebFlux behind {@code permitAll()}, with and without the starter and
 * 1,000 statements. It has one route, to a service on loopback that does next to nothing.
 */
@Warmup(iterations = 16, time = 5)
@SuppressWarnings("NullAway.Init")
public class GatewayBenchmark extends TakingTurns {

  static class Application {

    @Bean
    SecurityWebFilterChain chain(ServerHttpSecurity http) {
      Map<String, Authentication> users =
          WORKLOAD.inputs().stream()
              .collect(Collectors.toMap(Input::user, ServletInputs::password));
      WebFilter signIn =
          (exchange, chain) ->
              chain
                  .filter(exchange)
                  .contextWrite(
                      ReactiveSecurityContextHolder.withAuthentication(
                          Objects.requireNonNull(
                              users.get(exchange.getRequest().getHeaders().getFirst("X-User")))));
      return http.authorizeExchange(exchanges -> exchanges.anyExchange().permitAll())
          .csrf(csrf -> csrf.disable())
          .requestCache(cache -> cache.requestCache(NoOpServerRequestCache.getInstance()))
          .addFilterAt(signIn, SecurityWebFiltersOrder.AUTHENTICATION)
          .build();
    }
  }

  /** The service and the two gateways, which the client threads share. */
  @State(Scope.Benchmark)
  public static class Servers {

    private DisposableServer service;
    private ConfigurableApplicationContext open;
    private ConfigurableApplicationContext guarded;

    @Setup
    public void start() {
      service =
          HttpServer.create()
              .host("127.0.0.1")
              .handle((_, response) -> response.sendString(Mono.just("ok")))
              .bindNow();
      open = Applications.gateway(null, service.port(), Application.class);
      guarded = Applications.gateway(WORKLOAD.policy(), service.port(), Application.class);
    }

    @TearDown
    public void stop() {
      open.close();
      guarded.close();
      service.disposeNow();
    }
  }

  @Setup
  public void connect(Servers servers) throws IOException {
    connect(servers.open, servers.guarded);
  }
}
