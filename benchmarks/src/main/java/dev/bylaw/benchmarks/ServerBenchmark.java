package dev.bylaw.benchmarks;

import dev.bylaw.benchmarks.RouteWorkload.Input;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Tomcat on loopback behind {@code permitAll()}, with and without the starter and 1,000 statements.
 * The handler, the sign-in and the client do next to nothing, so nothing dilutes the policies'
 * cost.
 */
@SuppressWarnings("NullAway.Init")
public class ServerBenchmark extends TakingTurns {
  @RestController
  static class Application {
    @RequestMapping("/**")
    String handle() {
      return "ok";
    }

    @Bean
    SecurityFilterChain chain(HttpSecurity http) {
      Map<String, Authentication> users =
          WORKLOAD.inputs().stream()
              .collect(Collectors.toMap(Input::user, ServletInputs::password));
      Filter signIn =
          (request, response, chain) -> {
            SecurityContextHolder.getContext()
                .setAuthentication(users.get(((HttpServletRequest) request).getHeader("X-User")));
            chain.doFilter(request, response);
          };
      return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
          .csrf(csrf -> csrf.disable())
          .sessionManagement(
              sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
          .addFilterBefore(signIn, AnonymousAuthenticationFilter.class)
          .build();
    }
  }

  /** The two servers, which the client threads share. */
  @State(Scope.Benchmark)
  public static class Servers {
    private ConfigurableApplicationContext open;
    private ConfigurableApplicationContext guarded;

    @Setup
    public void start() {
      open = Applications.withServer(null, Application.class);
      guarded = Applications.withServer(WORKLOAD.policy(), Application.class);
    }

    @TearDown
    public void stop() {
      open.close();
      guarded.close();
    }
  }

  @Setup
  public void connect(Servers servers) throws IOException {
    connect(servers.open, servers.guarded);
  }
}
