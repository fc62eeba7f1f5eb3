package dev.bylaw.spring.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One instance on an H2 file, with nothing in the URL but the file. */
class H2CrashTests {

  @Test
  void whatWasSpentOrSavedStaysSoWhenTheInstanceIsKilled(@TempDir Path folder) throws Exception {
    try (Instance shop =
        new Instance(
            "--spring.datasource.url=jdbc:h2:file:" + folder.resolve("shop"),
            "--policy.approvals.initialize-schema=always",
            "--policy.repository.enabled=true",
            "--policy.repository.may-grant=*",
            "--policy.repository.initialize-schema=always")) {
      shop.awaitStarted();
      String id = shop.get("support@shop", "/shop/refund/50").approvalId();
      shop.client.post("manager@shop", "/policy/approvals/" + id + "/approve", "");
      assertThat(shop.get("admin@ops", save("warm")).status()).isEqualTo(200);
      Thread.sleep(1_000); // H2 writes all that by itself, and would write the rest later.

      assertThat(shop.get("admin@ops", save("acme")).status()).isEqualTo(200);
      assertThat(shop.get("support@shop", "/shop/refund/50").status()).isEqualTo(200);
      shop.close();
      shop.start();
      shop.awaitStarted();

      assertThat(shop.get("support@shop", "/shop/refund/50").status()).isEqualTo(403);
      assertThat(shop.get("manager@shop", "/policy/approvals/" + id).body()).contains("USED");
      assertThat(shop.get("staff@acme", "/reports").status()).isEqualTo(200);
    }
  }

  private static String save(String tenant) {
    String text = "{id: own, tenantId: %s, statements: [{action: /reports}]}".formatted(tenant);
    return "/shop/policy/" + tenant + "/own?text=" + URLEncoder.encode(text, UTF_8);
  }
}
