package dev.bylaw.spring.internal.config;

import dev.bylaw.spring.enforce.PolicySetupException;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Stops a start on an older Spring Boot, before a missing class does so with a riddle. It uses only
 * what Boot 3 has too.
 */
final class BootVersionCheck
    implements ApplicationContextInitializer<ConfigurableApplicationContext> {

  @Override
  public void initialize(ConfigurableApplicationContext context) {
    require(String.valueOf(SpringBootVersion.getVersion()));
  }

  static void require(String version) {
    if (version.matches("[1-3]\\..*")) {
      throw new PolicySetupException(
          "Bylaw needs Spring Boot 4, but this application runs on Spring Boot " + version + ".",
          "Upgrade to Spring Boot 4, or remove policy-spring-boot-starter.");
    }
  }
}
