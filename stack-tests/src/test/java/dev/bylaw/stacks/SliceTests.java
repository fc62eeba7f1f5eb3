package dev.bylaw.stacks;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webflux.test.autoconfigure.WebFluxTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.test.context.support.WithMockUser;
import org.springframework.security.test.web.reactive.server.SecurityMockServerConfigurers;
import org.springframework.test.web.reactive.server.WebTestClient;

/** The policies are in force in a test slice, as in production. */
@WebFluxTest(
    properties = {
      "policy.policies[0].id=shop",
      "policy.policies[0].statements[0].action=/quotes/*",
      "policy.policies[0].statements[1].action=order:quote",
      "policy.policies[0].statements[1].condition=hasRole('SUPPORT') and resource.total <= 100"
    })
class SliceTests {

  @Autowired WebTestClient client;

  @Test
  @WithMockUser(roles = "SUPPORT")
  void aMockUserIsTheCaller() {
    client.get().uri("/quotes/80").exchange().expectStatus().isOk();
    client.get().uri("/quotes/500").exchange().expectStatus().isForbidden();
    client.get().uri("/hello").exchange().expectStatus().isForbidden();
  }

  @Test
  void soIsAMockToken() {
    client
        .mutateWith(
            SecurityMockServerConfigurers.mockJwt()
                .authorities(new SimpleGrantedAuthority("ROLE_SUPPORT")))
        .get()
        .uri("/quotes/80")
        .exchange()
        .expectStatus()
        .isOk();
    client.get().uri("/quotes/80").exchange().expectStatus().isUnauthorized();
  }

  @Configuration
  @Import(Shop.class)
  static class Application {}
}
