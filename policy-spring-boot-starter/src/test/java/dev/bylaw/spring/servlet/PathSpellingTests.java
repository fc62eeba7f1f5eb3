package dev.bylaw.spring.servlet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.testing.TestServer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.web.firewall.FirewalledRequest;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Generated spellings of a path, sent over a socket since HTTP clients tidy them. Each denied path
 * has an allowed twin, which shows that the spellings do get through to handlers. The policy allows
 * all else, so a spelling that a deny misses is served.
 */
class PathSpellingTests {
  private static final int SPELLINGS = Integer.getInteger("bylaw.cases", 120);
  private static final List<String> PATHS =
      List.of("/%s", "/%s/report", "/files/%s", "/teams/7/%s", "/legacy/%s");
  private static final String POLICY =
      """
      # Spring throws on some spellings, and Tomcat would log each stack trace.
      logging.level.org.apache.catalina.core.ContainerBase: "off"
      policy.policies:
        - id: site
          statements:
            - action: /**
            - effect: deny
              action: [GET /shut, /shut/**, GET /files/shut, "/teams/{id}/shut", /legacy/shut]
      """;

  enum Setup {
    STRICT_FIREWALL(Handlers.class),
    RELAXED_FIREWALL(Handlers.class, RelaxedFirewall.class),
    RELAXED_FIREWALL_AND_TOMCAT(Handlers.class, RelaxedFirewall.class, RelaxedTomcat.class);

    @SuppressWarnings("ImmutableEnumChecker") // Never written to.
    private final Class<?>[] beans;

    Setup(Class<?>... beans) {
      this.beans = beans;
    }
  }

  @ParameterizedTest
  @EnumSource
  void noSpellingReachesADeniedHandler(Setup setup) throws IOException {
    PathSpellings spellings = new PathSpellings(setup.name().hashCode());
    Map<String, List<String>> served = new LinkedHashMap<>();
    try (TestServer server = TestServer.start(POLICY, setup.beans)) {
      Handlers handlers = server.bean(Handlers.class);
      for (String path : PATHS) {
        for (String name : List.of("open", "shut")) {
          List<String> requests = new ArrayList<>();
          for (int i = 0; i < SPELLINGS; i++) {
            String request = spellings.request(path.formatted(name));
            int before = handlers.runs(name).get();
            send(server, request);
            if (handlers.runs(name).get() > before) {
              requests.add(request);
            }
          }
          served.put(path.formatted(name), requests);
        }
      }
    }

    List<String> allowed = new ArrayList<>();
    for (String path : PATHS) {
      assertThat(served.get(path.formatted("shut"))).as("served despite the deny").isEmpty();
      assertThat(served.get(path.formatted("open"))).as("served for " + path).isNotEmpty();
      allowed.addAll(served.get(path.formatted("open")));
    }
    assertThat(allowed)
        .anyMatch(request -> request.contains("%"))
        .anyMatch(request -> request.startsWith("HEAD"))
        .anyMatch(request -> request.contains("://"));
    assertThat(allowed.stream().anyMatch(request -> request.matches("[^?]*;.*")))
        .as("path parameters are served")
        .isEqualTo(setup != Setup.STRICT_FIREWALL);
  }

  private static void send(TestServer server, String request) throws IOException {
    URI address = server.uri("local.server.port", "/");
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket.setSoTimeout(30_000);
      String head = request + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(head.getBytes(ISO_8859_1));
      assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
          .as(request)
          .startsWith("HTTP/1.1 ");
    }
  }

  /** Counts its runs, since the answer to HEAD has no body that would show one. */
  @RestController
  static class Handlers {
    private final Map<String, AtomicInteger> runs =
        Map.of("open", new AtomicInteger(), "shut", new AtomicInteger());

    AtomicInteger runs(String name) {
      return runs.getOrDefault(name, new AtomicInteger());
    }

    @GetMapping({"/open", "/open/", "/open/report", "/teams/{id}/open"})
    void open() {
      runs("open").incrementAndGet();
    }

    @GetMapping({"/shut", "/shut/**", "/teams/{id}/shut", "/teams/{id}/shut/"})
    void shut() {
      runs("shut").incrementAndGet();
    }

    @GetMapping({"/files/{name}", "/files/{name}/"})
    void file(@PathVariable String name) {
      runs(name).incrementAndGet();
    }

    /** Goes by the path as Tomcat has decoded and normalised it, which MVC does not. */
    @Bean
    ServletRegistrationBean<HttpServlet> legacy() {
      HttpServlet servlet =
          new HttpServlet() {
            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response) {
              runs(String.valueOf(request.getPathInfo()).substring(1)).incrementAndGet();
            }
          };
      return new ServletRegistrationBean<>(servlet, "/legacy/*");
    }
  }

  static class RelaxedFirewall {
    @Bean
    WebSecurityCustomizer firewall() {
      StrictHttpFirewall firewall =
          new StrictHttpFirewall() {
            @Override
            public FirewalledRequest getFirewalledRequest(HttpServletRequest request) {
              // Its setters cannot switch off the check for dot segments.
              return new FirewalledRequest(request) {
                @Override
                public void reset() {}
              };
            }
          };
      return web -> web.httpFirewall(firewall);
    }
  }

  /** Tomcat as applications set it up that have slashes in their ids. */
  static class RelaxedTomcat {
    @Bean
    TomcatConnectorCustomizer slashes() {
      return connector -> {
        connector.setEncodedSolidusHandling("decode");
        connector.setAllowBackslash(true);
        connector.setProperty("relaxedPathChars", "\\");
      };
    }
  }
}
