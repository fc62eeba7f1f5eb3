package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors.jwt;

import dev.bylaw.spring.PolicyCheck;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.MediaType;
import org.springframework.security.test.context.support.WithMockUser;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.assertj.MockMvcTester;

@WebMvcTest(
    properties = {
      "policy.policies[0].id=api",
      "policy.policies[0].statements[0].action=/public/**",
      "policy.policies[0].statements[1].action=/orders",
      "policy.policies[0].statements[1].condition=hasRole('SUPPORT') or tenantId == 'acme'"
    })
class WebMvcSliceTests {
  @Autowired MockMvcTester mvc;
  @MockitoBean Service mockThatMustNotFailTheStart;

  @Test
  void anonymousCallersMeetThePolicies() {
    assertThat(mvc.get().uri("/public/hello")).hasStatusOk();
    assertThat(mvc.get().uri("/orders").accept(MediaType.APPLICATION_JSON)).hasStatus(401);
    assertThat(
            mvc.options()
                .uri("/cors")
                .header("Origin", "https://shop.example")
                .header("Access-Control-Request-Method", "PUT"))
        .hasStatusOk();
  }

  @Test
  @WithMockUser(roles = "SUPPORT")
  void aMockUserMeetsThePoliciesAndTheAnnotation() {
    assertThat(mvc.get().uri("/orders")).hasStatusOk();
    assertThat(mvc.get().uri("/admin")).hasStatus(403);
    assertThat(mvc.get().uri("/public/tool")).hasStatus(403);
  }

  @Test
  void aMockTokensClaimsCount() {
    assertThat(mvc.get().uri("/orders").with(jwt().jwt(token -> token.claim("tenantId", "acme"))))
        .hasStatusOk();
    assertThat(mvc.get().uri("/orders").with(jwt())).hasStatus(403);
  }

  static class Service {
    @PolicyCheck
    void run() {}
  }

  @Configuration(proxyBeanMethods = false)
  @Import(Endpoints.class)
  static class Application {}
}
