package dev.bylaw.sample;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class StartupReportTests {

  @Test
  void thePoliciesFitTheShopAndOnlyTheCatalogueIsPublic(CapturedOutput output) {
    SpringApplication.run(ShopApplication.class, "--server.port=0").close();

    assertThat(output.getOut().lines().filter(line -> line.contains("policy.report")))
        .singleElement()
        .asString()
        .contains("INFO");
    assertThat(output.getOut()).containsPattern("anonymous callers:\\R +GET /products .*\\R\\S");
  }
}
