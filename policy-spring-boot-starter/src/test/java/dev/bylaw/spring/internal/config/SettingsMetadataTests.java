package dev.bylaw.spring.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.springframework.mock.env.MockEnvironment;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What an editor offers, and what start-up accepts, are the same settings. */
class SettingsMetadataTests {
  private final Map<String, String> descriptions = new TreeMap<>();

  SettingsMetadataTests() throws IOException {
    Path file = Path.of("target/classes/META-INF/spring-configuration-metadata.json");
    for (JsonNode setting :
        JsonMapper.shared().readTree(Files.readString(file)).path("properties")) {
      descriptions.put(setting.path("name").asString(), setting.path("description").asString(""));
    }
  }

  @Test
  void everyOfferedSettingIsDescribedAndAccepted() {
    MockEnvironment environment = new MockEnvironment();
    descriptions.keySet().forEach(name -> environment.setProperty(name, "value"));

    assertThat(descriptions.values()).isNotEmpty().allMatch(text -> text.endsWith("."));
    assertThatCode(() -> KnownSettings.check(environment)).doesNotThrowAnyException();
  }

  @Test
  void everyAcceptedSettingIsOffered() {
    MockEnvironment misspelt = new MockEnvironment().withProperty("policy.polices", "value");
    String remedy =
        catchThrowableOfType(PolicySetupException.class, () -> KnownSettings.check(misspelt))
            .remedy();

    assertThat(remedy.replaceAll("^.*: |\\.$", "").split(", "))
        .hasSizeGreaterThan(10)
        .allMatch(
            accepted -> descriptions.keySet().stream().anyMatch(name -> name.startsWith(accepted)));
  }
}
