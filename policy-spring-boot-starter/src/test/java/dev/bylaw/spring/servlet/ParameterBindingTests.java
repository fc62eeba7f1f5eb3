package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Whatever Spring binds to a parameter, a deny on that parameter sees. Each request also goes to an
 * unguarded twin, which shows that it does bind.
 */
class ParameterBindingTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: api
          statements:
            - action: [/**, 'user:edit']
            - {effect: deny, action: [/guarded/**, 'user:edit'], condition: request.query.role == 'admin'}
            - {effect: deny, action: /guarded/**, condition: request.query.flag == 'true'}
            - {effect: deny, action: /guarded/reset, condition: request.query.flag == 'false'}
      """;

  @AutoClose private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.start(POLICIES, Endpoints.class, Forms.class);
  }

  @ParameterizedTest
  @CsvSource({
    "param?role=admin, admin false",
    "param?role%5B%5D=admin, admin false",
    "bean?role%5B%5D=admin, admin false",
    "bean?!role=admin, admin false",
    "bean?Role=admin, admin false",
    "record?!role=admin, admin false",
    "list?role%5B0%5D=admin, admin",
    "param?flag=on, null true",
    "param?flag=yes, null true",
    "param?flag=1, null true",
    "param?flag=TRUE, null true",
    "param?flag=+true, null true",
    "bean?flag=on, null true",
    "reset?_flag=on, false"
  })
  void noOtherNameOrSpellingPassesADeny(String target, String bound) {
    assertThat(server.get("customer", "/twin/" + target).body()).isEqualTo(bound);
    assertThat(server.status("customer", "/guarded/" + target)).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({"bean, Role", "bean, Ro-le", "record, Role"})
  void norDoesAHeaderThatSpringBindsInItsPlace(String handler, String header) {
    assertThat(server.get("customer", "/twin/" + handler, header, "admin").body())
        .isEqualTo("admin false");
    assertThat(server.get("customer", "/guarded/" + handler, header, "admin").statusCode())
        .isEqualTo(403);
    assertThat(server.get("customer", "/guarded/" + handler + "?role=user", header, "admin").body())
        .isEqualTo("user false");
  }

  @Test
  void norDoesAFormField() {
    HttpRequest.Builder form =
        server.request(
            "customer", "/guarded/bean", "Content-Type", "application/x-www-form-urlencoded");

    assertThat(
            server.send(form.POST(HttpRequest.BodyPublishers.ofString("!role=admin"))).statusCode())
        .isEqualTo(403);
    assertThat(
            server.send(form.POST(HttpRequest.BodyPublishers.ofString("role=user"))).statusCode())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/public/action/user:edit?", "/public/forward?to=/guarded/bean&"})
  void namedActionsAndForwardsSeeTheOtherNamesToo(String target) {
    assertThat(server.status("customer", target + "role=user")).isEqualTo(200);
    assertThat(server.status("customer", target + "Role=admin")).isEqualTo(403);
  }

  @Test
  void unrelatedParametersChangeNothing() {
    assertThat(server.get("customer", "/guarded/bean?role=user&roles=admin&flag=off").body())
        .isEqualTo("user false");
  }

  record UserRecord(String role, Boolean flag) {}

  static class UserBean {
    String role;
    boolean flag;

    public void setRole(String role) {
      this.role = role;
    }

    public void setFlag(boolean flag) {
      this.flag = flag;
    }
  }

  record Roles(List<String> role) {}

  @RestController
  @RequestMapping({"/guarded", "/twin"})
  static class Forms {
    @GetMapping("/param")
    String param(
        @RequestParam(required = false) String role,
        @RequestParam(defaultValue = "false") boolean flag) {
      return role + " " + flag;
    }

    @RequestMapping("/bean")
    String bean(@ModelAttribute UserBean user) {
      return user.role + " " + user.flag;
    }

    @GetMapping("/record")
    String record(@ModelAttribute UserRecord user) {
      return user.role() + " " + Boolean.TRUE.equals(user.flag());
    }

    @GetMapping("/list")
    String list(@ModelAttribute Roles user) {
      return String.join(",", user.role());
    }

    @GetMapping("/reset")
    String reset(@ModelAttribute UserRecord user) {
      return String.valueOf(user.flag());
    }

    @Bean
    Customizer<HttpSecurity> withoutCsrf() {
      return http -> http.csrf(csrf -> csrf.ignoringRequestMatchers("/guarded/**"));
    }
  }
}
