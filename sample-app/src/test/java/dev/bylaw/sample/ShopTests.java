package dev.bylaw.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors.httpBasic;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.test.web.servlet.assertj.MockMvcTester;

@SpringBootTest
@AutoConfigureMockMvc
class ShopTests {
  @Autowired MockMvcTester mvc;

  @ParameterizedTest
  @CsvSource({
    "customer, /orders/1, 200",
    "customer, /orders/3, 403",
    "customer, /orders/9, 404",
    "customer, /support/orders/1, 403",
    "support, /support/orders/3, 200",
    "globex-support, /support/orders/3, 403",
    "globex-customer, /orders/4, 200",
    "manager, /tenants/acme/sales, 200",
    "support, /tenants/acme/sales, 403",
    "globex-manager, /tenants/acme/sales, 403",
    "operator, /actuator/metrics, 200",
    "manager, /actuator/metrics, 403",
    "stranger, /orders/1, 401"
  })
  void rolesOwnershipAndTenantsDecideWhoSeesWhat(String user, String path, int status) {
    assertThat(mvc.get().uri(path).with(httpBasic(user, "password"))).hasStatus(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          customer        | /orders               | [1,2]   | 2
          support         | /orders               | [1,2,3] | 3
          support         | /orders?size=2&page=1 | [3]     | 3
          globex-customer | /orders?size=1        | [4]     | 1
          operator        | /orders               | []      | 0
          """)
  void eachUserPagesThroughTheOrdersThatTheyMayRead(
      String user, String path, String ids, int total) {
    var page = assertThat(mvc.get().uri(path).with(httpBasic(user, "password"))).bodyJson();

    page.extractingPath("content[*].id").satisfies(found -> assertThat(found).hasToString(ids));
    page.extractingPath("page.totalElements").isEqualTo(total);
  }

  @Test
  void anOrderIsShownAsTheReadmeSays() {
    assertThat(mvc.get().uri("/orders/1").with(httpBasic("customer", "password")))
        .hasBodyTextEqualTo(
            """
            {"id":1,"tenantId":"acme","customer":"customer","item":"Keyboard","total":80,"refunded":0}\
            """);
  }

  @Test
  void theCatalogueIsPublicButLimited() {
    for (int i = 0; i < 10; i++) {
      assertThat(mvc.get().uri("/products")).hasStatusOk();
    }
    assertThat(mvc.get().uri("/products")).hasStatus(429).containsHeader("Retry-After");
  }

  @Test
  void refundsWarnAndThenNeedApprovalAsTheyGrow() {
    assertThat(post("support", "/support/orders/3/refund", "amount", "10"))
        .bodyJson()
        .extractingPath("warnings")
        .asArray()
        .isEmpty();
    assertThat(post("support", "/support/orders/3/refund", "amount", "60"))
        .bodyText()
        .contains("reviewed each week");
    assertThat(post("support", "/support/orders/3/refund", "amount", "200")).hasStatus(403);
    assertThat(post("globex-support", "/support/orders/3/refund", "amount", "10")).hasStatus(403);
    assertThat(post("support", "/support/orders/3/refund", "amount", "-5")).hasStatus(403);
    assertThat(mvc.get().uri("/orders/3").with(httpBasic("manager", "password")))
        .bodyJson()
        .extractingPath("refunded")
        .isEqualTo(70);
  }

  @Test
  void onlyDiagnosticCommandsGetThrough() {
    assertThat(post("support", "/support/exec", "command", "df -h"))
        .bodyText()
        .contains("Would run: df -h");
    assertThat(post("support", "/support/exec", "command", "uptime && rm -rf /")).hasStatus(403);
  }

  @Test
  void aBrowsersPostStillNeedsACsrfToken() {
    assertThat(
            post("support", "/support/exec", "command", "df").header("Origin", "http://localhost"))
        .hasStatus(403);
  }

  private MockMvcTester.MockMvcRequestBuilder post(
      String user, String path, String name, String value) {
    return mvc.post().uri(path).param(name, value).with(httpBasic(user, "password"));
  }
}
