package dev.bylaw.spring.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.bylaw.spring.enforce.PolicySetupException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;

class BootVersionCheckTests {
  @Test
  void bootThreeIsToldThatFourIsNeeded() {
    assertThatExceptionOfType(PolicySetupException.class)
        .isThrownBy(() -> BootVersionCheck.require("3.5.7"))
        .withMessageStartingWith(
            "Bylaw needs Spring Boot 4, but this application runs on Spring Boot 3.5.7.");
    assertThatNoException().isThrownBy(() -> BootVersionCheck.require("4.0.0"));
  }

  @Test
  void everyApplicationIsChecked() {
    assertThat(new SpringApplication().getInitializers())
        .hasAtLeastOneElementOfType(BootVersionCheck.class);
  }
}
