package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.server.firewall.ServerWebExchangeFirewall;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Both forms of Spring Cloud Gateway, in front of a service on Tomcat that trusts them. */
@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith({LoopWatch.class, OutputCaptureExtension.class})
class GatewayTests {

  private static final String FORM = "application/x-www-form-urlencoded";

  /** Denies, unlike allows, are what a spelling can get round. */
  private static final String YAML =
      """
      server.request.header.forwarded: {strategy: framework, naming: x-forwarded, use-prefix: true}
      spring.cloud.gateway.server.webflux.routes:
        - {id: strip, uri: "${orders.uri}", predicates: [Path=/strip/**], filters: [StripPrefix=1]}
        - {id: rewrite, uri: "${orders.uri}", predicates: [Path=/rewrite/**], filters: ['RewritePath=/rewrite/(?<rest>.*), /$\\{rest}']}
        - {id: loose, uri: "${orders.uri}", predicates: [Path=/loose/**], filters: [{name: RewritePath, args: {regexp: /loose/, replacement: /}}]}
        - {id: jail, uri: "${orders.uri}", predicates: [Path=/admin/**], filters: ['RewritePath=/admin/(?<rest>.*), /catalog/$\\{rest}']}
        - {id: files, uri: "${orders.uri}", predicates: [Path=/files*/**], filters: ['RewritePath=/files(?<rest>.*), /catalog/$\\{rest}']}
        - {id: local, uri: "forward:/hello", predicates: [Path=/local]}
      policy.policies:
        - id: edge
          statements:
            - action: /**
            - {action: [/strip/admin/**, /rewrite/admin/**, /loose/admin/**, /loose/catalog/secret, /hello, /typo/**], effect: deny}
            - {action: /strip/profile, effect: deny, condition: request.query.role == 'admin'}
      """;

  private static Server service;
  private static Server gateway;

  @Parameter Stack stack;

  @BeforeParameterizedClassInvocation
  static void start(Stack stack) {
    service = Server.unguarded(Service.class);
    gateway = gateway(stack, YAML, Shop.class, Server.NoCsrf.class, NoFirewall.class);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    gateway.close();
    service.close();
  }

  @Test
  void theManualsRecipeWorks(CapturedOutput output) throws IOException {
    String page = Files.readString(Path.of("../docs/gateway.md"));
    String yaml = page.split("```(yaml)?", -1)[1];
    Pattern row =
        Pattern.compile("\\| (?:Anonymous|`(\\w+)`) \\| `(\\S+)` \\| (\\d+)(?:.*`(\\S+)`)?");
    try (Server recipe = gateway(stack, yaml + "logging.level.policy.report: info\n")) {
      assertThat(row.matcher(page).results())
          .hasSize(6)
          .allSatisfy(it -> {
            HttpResponse<String> answer = recipe.get(it.group(1), it.group(2));
            assertThat(answer.statusCode()).isEqualTo(Integer.parseInt(it.group(3)));
            assertThat(answer.body()).startsWith(Objects.requireNonNullElse(it.group(4), ""));
          });
    }
    assertThat(output).contains("/orders/** (some requests)");
  }

  @Test
  void theReportKnowsWhichPatternsMeetNoRoute(CapturedOutput output) {
    gateway(stack, YAML).close();
    assertThat(output).contains("/typo/**").doesNotContain(": /strip/admin/**");
  }

  @Test
  void plainPathsAreRouted() {
    for (String route : List.of("/strip", "/rewrite", "/loose")) {
      assertThat(gateway.get("ann", route + "/catalog/caf%C3%A9").body())
          .isEqualTo("/catalog/caf%C3%A9");
      assertThat(gateway.status("ann", route + "/admin/keys")).isEqualTo(403);
    }
    assertThat(gateway.get("ann", "/admin/keys").body()).isEqualTo("/catalog/keys");
    assertThat(gateway.get("ann", "/strip/catalog/strip/1").body()).isEqualTo("/catalog/strip/1");
  }

  @Test
  void noSpellingReachesWhatItsPlainFormMayNot() {
    List<String> paths =
        new ArrayList<>(List.of("/%61dmin/keys", "/admin;x/keys", "/files../admin/keys"));
    for (String route : List.of("/strip", "/rewrite", "/loose")) {
      Stream.of(
              "/%61dmin/keys",
              "/admin;x/keys",
              "/admin%3Bx/keys",
              "/admin%2Fkeys",
              "//admin/keys",
              "/./admin/keys",
              "/catalog/../admin/keys",
              "/catalog/%2e%2e/admin/keys",
              "/catalog/..;/admin/keys",
              "/catalog/..%3B/admin/keys",
              "/catalog;%2F..%2Fadmin/keys",
              "/catalog%2F..%2Fadmin/keys",
              "/catalog/%252e%252e/admin/keys",
              "/%2561dmin/keys",
              "/admin%5Ckeys",
              ";x/admin/keys")
          .forEach(path -> paths.add(route + path));
    }
    paths.add("/loose/catalog/loose/secret");
    assertThat(paths)
        .allSatisfy(path -> assertThat(gateway.status("ann", path)).as(path).isIn(400, 401, 403));
  }

  @Test
  void aForwardedPrefixLeadsNowhereElse() {
    assertThat(gateway.status("ann", "/strip/keys", "X-Forwarded-Prefix", "/strip/catalog"))
        .isEqualTo(200);
    assertThat(gateway.status("ann", "/strip/keys", "X-Forwarded-Prefix", "/strip/admin"))
        .isEqualTo(403);
  }

  @Test
  void aForwardWithinTheGatewayIsDecidedAtItsTarget() {
    gateway.audit().take();
    assertThat(gateway.status("ann", "/local")).isEqualTo(403);
    assertThat(gateway.audit().take()).containsExactly("GET /local allow", "GET /hello deny");
  }

  @Test
  void aFormIsJudgedAndStillReachesTheService() {
    String multipart = "multipart/form-data; boundary=X";
    assertThat(gateway.post("ann", "/strip/profile", FORM, "role=user").body())
        .isEqualTo("/profile user");
    assertThat(gateway.post("ann", "/strip/profile", FORM, "role=admin").statusCode())
        .isEqualTo(403);
    assertThat(
            gateway
                .post("ann", "/strip/profile", multipart, RequestTests.parts("role", "admin"))
                .statusCode())
        .isEqualTo(403);
    HttpRequest.Builder put =
        gateway
            .request("ann", "/strip/profile", "Content-Type", FORM)
            .PUT(HttpRequest.BodyPublishers.ofString("role=admin"));
    assertThat(Server.send(put).statusCode()).isEqualTo(403);

    assertThat(
            gateway
                .post("ann", "/strip/upload", multipart, RequestTests.parts("role", "any"))
                .body())
        .isEqualTo("/upload any");
    HttpResponse<String> harmless =
        gateway.post("ann", "/strip/profile", multipart, RequestTests.parts("role", "user"));
    assertThat(harmless.statusCode()).isEqualTo(stack == Stack.REACTIVE ? 200 : 403);
    assertThat(harmless.body().equals("/profile user")).isEqualTo(stack == Stack.REACTIVE);
  }

  private static Server gateway(Stack stack, String yaml, Class<?>... beans) {
    String own =
        stack == Stack.SERVLET
            ? yaml.replace("server.webflux", "server.webmvc")
                + "spring.servlet.multipart.enabled: false\n"
            : yaml;
    return Server.start(stack, own + "orders.uri: " + service.address(), beans);
  }

  @RestController
  static class Service {
    @RequestMapping("/**")
    String echo(HttpServletRequest request) {
      String role = request.getParameter("role");
      return request.getRequestURI() + (role != null ? " " + role : "");
    }
  }

  /** Gateways relax it for services that put an encoded slash or a semicolon in their paths. */
  static class NoFirewall {

    @Bean
    HttpFirewall servletFirewall() {
      StrictHttpFirewall firewall = new StrictHttpFirewall();
      firewall.getEncodedUrlBlocklist().clear();
      firewall.getDecodedUrlBlocklist().clear();
      return firewall;
    }

    @Bean
    ServerWebExchangeFirewall reactiveFirewall() {
      return ServerWebExchangeFirewall.INSECURE_NOOP;
    }
  }
}
