package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringBootVersion;

/** The manual's advice on proxies. The test's client stands for the proxy, on 127.0.0.1. */
class ProxyTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: api
          statements:
            - {action: /office, condition: hasIpAddress('192.0.2.0/24')}
      """;

  private static final String STRATEGY =
      SpringBootVersion.getVersion().matches("4\\.[01]\\..*")
          ? "forward-headers-strategy: native"
          : "request.header.forwarded.strategy: web-server";

  private static final String SAFE =
      """
      server:
        %s
        tomcat.remoteip.internal-proxies: '%s'
      """;

  @Test
  void behindTheNamedProxyACallerCannotChooseItsAddress() {
    try (TestServer server = start(SAFE.formatted(STRATEGY, "127\\.0\\.0\\.1"))) {
      assertThat(status(server, "192.0.2.7")).isEqualTo(200);
      assertThat(status(server, "192.0.2.7, 203.0.113.9")).isEqualTo(403);
      assertThat(status(server, "192.0.2.7, 10.1.2.3")).isEqualTo(403);
    }
  }

  @Test
  void aCallerThatIsNotTheNamedProxyIsNotBelieved() {
    try (TestServer server = start(SAFE.formatted(STRATEGY, "10\\.0\\.0\\.5"))) {
      assertThat(status(server, "192.0.2.7")).isEqualTo(403);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "server.forward-headers-strategy: framework, 203.0.113.9",
    "server.forward-headers-strategy: native, 10.1.2.3",
    "spring.main.cloud-platform: kubernetes, 10.1.2.3"
  })
  void theSettingsThatTheManualRulesOutDoBelieveTheCaller(String setting, String caller) {
    try (TestServer server = start(setting)) {
      assertThat(status(server, "192.0.2.7, " + caller)).isEqualTo(200);
    }
  }

  private static TestServer start(String settings) {
    return TestServer.start(POLICIES + settings, Endpoints.class);
  }

  private static int status(TestServer server, String forwardedFor) {
    return server.get("customer", "/office", "X-Forwarded-For", forwardedFor).statusCode();
  }
}
