package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.security.test.web.servlet.setup.SecurityMockMvcConfigurers.springSecurity;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.cluster.Client;
import dev.bylaw.spring.cluster.Client.Reply;
import dev.bylaw.spring.servlet.ApprovalController;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.web.context.WebApplicationContext;
import tools.jackson.databind.JsonNode;

class ApprovalEndpointTests extends ShopFixture {
  private static final String TYPE = "Content-Type";
  private static final String FORM = "application/x-www-form-urlencoded";

  private Client client;
  private String path;

  @BeforeEach
  void queueARefund(@LocalServerPort int port) throws Exception {
    client = new Client(port);
    Reply refused = client.get(user("support"), "/shop/refund/50");
    assertThat(refused.status()).isEqualTo(403);
    assertThat(refused.body()).doesNotContain("Moves money");
    path = "/policy/approvals/" + refused.approvalId();
  }

  @Test
  void curlListsAndApprovesWithoutAToken() throws Exception {
    JsonNode listed = client.get(user("manager"), "/policy/approvals").json().at("/content/0");
    assertThat(listed.at("/call/arguments/amount").asInt()).isEqualTo(50);
    assertThat(listed.path("reason").asString()).isEqualTo("Moves money");
    assertThat(client.get(user("manager"), path).json()).isEqualTo(listed);

    assertThat(client.post(user("manager"), path + "/approve", "").status()).isEqualTo(200);

    assertThat(client.get(user("support"), "/shop/refund/50").status()).isEqualTo(200);
    assertThat(client.get(user("manager"), "/policy/approvals?status=used").body())
        .contains(listed.path("id").asString());
  }

  @ParameterizedTest
  @CsvSource({"application/json,{\"comment\": \"No\"}", FORM + ",comment=No"})
  void aCommentComesAsJsonOrAsAForm(String type, String body) throws Exception {
    JsonNode answer = client.post(user("manager"), path + "/reject", body, TYPE, type).json();

    assertThat(answer.path("status").asString()).isEqualTo("REJECTED");
    assertThat(answer.path("comment").asString()).isEqualTo("No");
  }

  @Test
  void eachMistakeHasItsStatus() throws Exception {
    String manager = user("manager");
    assertThat(client.post(user("support"), path + "/approve", "").status()).isEqualTo(403);
    assertThat(client.post("manager@other", path + "/approve", "").status()).isEqualTo(404);
    assertThat(client.post(manager, "/policy/approvals/x/approve", "").status()).isEqualTo(404);
    assertThat(client.get(manager, path + "/approve").status()).isEqualTo(405);
    assertThat(client.get(manager, "/policy/approvals?size=101").status()).isEqualTo(400);
    assertThat(client.get(manager, "/policy/approvals?page=-1").status()).isEqualTo(400);
    assertThat(client.get(manager, "/policy/approvals?status=x").body()).contains("PENDING");
    assertThat(client.post(manager, path + "/approve", "{", TYPE, "application/json").status())
        .isEqualTo(400);

    assertThat(client.post(manager, path + "/approve", "", TYPE, "application/json").status())
        .isEqualTo(200);
    assertThat(client.post(manager, path + "/reject", "").status()).isEqualTo(409);
  }

  @ParameterizedTest
  @CsvSource({"Cookie,JSESSIONID=1", "Origin,null", "Sec-Fetch-Site,same-origin"})
  void aBrowserNeedsItsCsrfToken(String header, String value) throws Exception {
    assertThat(client.post(user("manager"), path + "/approve", "", header, value).status())
        .isNotEqualTo(200);

    assertThat(client.get(user("manager"), path).body()).contains("PENDING");
  }

  @Test
  void aBrowserSessionApprovesWithItsToken(@Autowired WebApplicationContext context) {
    MockMvcTester browser =
        MockMvcTester.from(context, builder -> builder.apply(springSecurity()).build());

    assertThat(
            browser
                .post()
                .uri(path + "/approve")
                .header("Sec-Fetch-Site", "same-origin")
                .with(SecurityMockMvcRequestPostProcessors.user(user("manager")))
                .with(SecurityMockMvcRequestPostProcessors.csrf()))
        .hasStatusOk();
  }

  @ParameterizedTest
  @CsvSource({
    "Sec-Fetch-Site,cross-site,",
    "Sec-Fetch-Site,same-site," + FORM,
    "Origin,https://elsewhere.example,multipart/form-data",
    "Origin,null,text/plain"
  })
  void aFormFromAnotherOriginIsRefusedEvenWithoutCsrfProtection(
      String header, String value, String type) {
    MockHttpServletRequest request = new MockHttpServletRequest("POST", path + "/approve");
    request.addHeader(header, value);
    request.setContentType(type);

    assertThatThrownBy(() -> approveAsManager(request)).isInstanceOf(AccessDeniedException.class);

    request.setContentType("application/json");
    assertThat(approveAsManager(request).comment()).isNull();
  }

  private ApprovalRequest approveAsManager(MockHttpServletRequest request) {
    String id = path.substring(path.lastIndexOf('/') + 1);
    return as(
        "manager",
        () ->
            ReflectionTestUtils.invokeMethod(
                new ApprovalController(approvals), "answer", id, "approve", request));
  }
}
