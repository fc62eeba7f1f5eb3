package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.testing.TestServer;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

class StartedResponseTests {
  @RestController
  record Export(PolicyGuard guard) {
    @GetMapping("/export")
    void export(HttpServletResponse response) throws IOException {
      response.setContentType("text/csv;charset=UTF-8");
      response.getWriter().print("id,total\n");
      guard.check("order:export", null);
    }
  }

  @Test
  void aRefusalAfterTheWriterIsTakenKeepsItsStatus() {
    String yaml =
        """
        policy.policies:
          id: p
          statements:
            - action: /export
            - {action: "order:export", condition: {rateLimiter: {permits: 1, per: 1h}}}
        """;
    try (TestServer server = TestServer.start(yaml, Export.class)) {
      assertThat(server.get("customer", "/export").body()).isEqualTo("id,total\n");

      HttpResponse<String> refused = server.get("customer", "/export");

      assertThat(refused.statusCode()).isEqualTo(429);
      assertThat(refused.headers().firstValue("Retry-After")).isPresent();
      assertThat(refused.body()).startsWith("{\"title\":\"Too Many Requests\"").endsWith("}");
    }
  }
}
