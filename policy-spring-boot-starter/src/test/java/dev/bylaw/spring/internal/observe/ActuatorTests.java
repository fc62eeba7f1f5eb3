package dev.bylaw.spring.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.autoconfigure.PolicyObservationAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.health.autoconfigure.actuate.endpoint.HealthEndpointAutoConfiguration;
import org.springframework.boot.health.autoconfigure.contributor.HealthContributorAutoConfiguration;
import org.springframework.boot.health.autoconfigure.registry.HealthContributorRegistryAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.micrometer.metrics.autoconfigure.MetricsAutoConfiguration;
import org.springframework.boot.micrometer.metrics.autoconfigure.MetricsEndpointAutoConfiguration;
import org.springframework.boot.micrometer.metrics.autoconfigure.export.simple.SimpleMetricsExportAutoConfiguration;
import org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration;
import org.springframework.boot.servlet.autoconfigure.actuate.web.ServletManagementContextAutoConfiguration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What an operator sees of a real server. */
class ActuatorTests {
  private static final String ROUTES =
      """
      id: routes
      statements:
        - {name: operations, action: GET /actuator/**, condition: hasRole('ADMIN')}
        - {name: closed, effect: deny, action: /closed/**, except: /closed/door}
      """;

  @TempDir static Path folder;
  private static TestServer server;

  @BeforeAll
  static void start() throws IOException {
    Files.writeString(folder.resolve("routes.yml"), ROUTES);
    server =
        TestServer.start(
            """
            management.endpoints.web.exposure.include: health, metrics, policies
            management.endpoint.health.show-details: always
            hook.key: s3cret
            policy:
              locations: file:%s
              reload: {enabled: true, poll-interval: 20ms, quiet-period: 60ms}
              policies:
                - id: hooks
                  tenantId: acme
                  statements: {action: hook:call, condition: "request.header.Key == '${hook.key}'"}
              tools.policies:
                - id: coder
                  agents: coder
                  default: deny
                  rules:
                    - {id: keyed, match: {toolName: exec, condition: "arguments.key == '${hook.key}'"}, action: allow}
                  violations: {id: risky, condition: riskLevel > 'high', severity: critical, message: Too risky}
            """
                .formatted(folder),
            Actuator.class);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theEndpointShowsTheVersionAndThePoliciesButNoSecret() {
    JsonNode body = get("/actuator/policies");

    assertThat(body.get("version").asString())
        .isEqualTo(server.bean(PolicyEngine.class).policies().version());
    assertThat(body.at("/policies/0/tenantId").asString()).isEqualTo("acme");
    assertThat(body.at("/policies/0/statements/0/conditional").asBoolean()).isTrue();
    assertThat(body.at("/policies/1/statements/1"))
        .isEqualTo(
            JsonMapper.shared()
                .readTree(
                    """
                    {"name": "closed", "effect": "deny", "actions": ["/closed/**"], "except": ["/closed/door"],
                     "conditional": false, "source": "%s:4:5"}
                    """
                        .formatted(folder.resolve("routes.yml"))));
    assertThat(body.at("/toolPolicies/0/defaultAction").asString()).isEqualTo("deny");
    assertThat(body.at("/toolPolicies/0/rules/0/tools/0").asString()).isEqualTo("exec");
    assertThat(body.at("/toolPolicies/0/violations/0/severity").asString()).isEqualTo("critical");
    assertThat(body.toString()).doesNotContain("s3cret");
  }

  @Test
  void thePoliciesGuardTheEndpoint() {
    assertThat(server.status(null, "/actuator/policies")).isEqualTo(401);
    assertThat(server.status("customer", "/actuator/policies")).isEqualTo(403);
  }

  @Test
  void eachDecisionIsCountedOnce() {
    server.get("customer", "/closed/1");
    server.get("customer", "/closed/2");

    assertThat(metric("policy.decisions?tag=kind:request&tag=outcome:deny&tag=policy:routes"))
        .isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {id: routes, statements: {efect: deny, action: /**}} | routes.yml:1:27:
          {id: routes, statements: {action: 'order:read'}}     | No statement covers HTTP
          """)
  void refusedFilesShowInHealthWhileTheInstanceStaysUp(String policy, String error)
      throws IOException {
    String version = get("/actuator/health/policies").at("/details/version").asString();
    double reloads = metric("policy.reloads");

    Files.writeString(folder.resolve("routes.yml"), policy);
    await().until(() -> metric("policy.reload.failing") == 1);

    JsonNode health = get("/actuator/health");
    assertThat(health.get("status").asString()).isEqualTo("UP");
    assertThat(health.at("/components/policies/status").asString()).isEqualTo("UP");
    assertThat(health.at("/components/policies/details/version").asString()).isEqualTo(version);
    assertThat(health.at("/components/policies/details/reload/error").asString()).contains(error);

    Files.writeString(folder.resolve("routes.yml"), ROUTES + "  - action: /added/" + reloads);
    await().until(() -> metric("policy.reloads") == reloads + 1);

    assertThat(get("/actuator/policies").get("reload").propertyNames())
        .containsExactly("state", "lastReload");
    assertThat(get("/actuator/health/policies").at("/details/version").asString())
        .isNotEqualTo(version);
    assertThat(server.status(null, "/added/" + reloads)).isEqualTo(404);
  }

  private static double metric(String query) {
    return get("/actuator/metrics/" + query).at("/measurements/0/value").asDouble();
  }

  private static JsonNode get(String path) {
    HttpResponse<String> response = server.get("admin", path);
    assertThat(response.statusCode()).as(path).isEqualTo(200);
    return JsonMapper.shared().readTree(response.body());
  }

  @ImportAutoConfiguration({
    ReloadAutoConfiguration.class,
    PolicyObservationAutoConfiguration.class,
    JacksonAutoConfiguration.class,
    EndpointAutoConfiguration.class,
    WebEndpointAutoConfiguration.class,
    ManagementContextAutoConfiguration.class,
    ServletManagementContextAutoConfiguration.class,
    HealthContributorAutoConfiguration.class,
    HealthContributorRegistryAutoConfiguration.class,
    HealthEndpointAutoConfiguration.class,
    ObservationAutoConfiguration.class,
    MetricsAutoConfiguration.class,
    SimpleMetricsExportAutoConfiguration.class,
    MetricsEndpointAutoConfiguration.class
  })
  static class Actuator {}
}
