package dev.bylaw.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.spring.config.PolicySettings;
import dev.bylaw.spring.enforce.PolicySetupException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.ByteArrayResource;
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
    assertThatCode(() -> SettingsCheck.check(environment)).doesNotThrowAnyException();
  }

  @Test
  void theCommandLineTakesTheSettingsThatAreBoundAndNoOthers() {
    assertThat(
            descriptions.keySet().stream()
                .filter(name -> name.startsWith("policy."))
                .map(name -> name.split("\\.", 3)[1])
                .distinct())
        .filteredOn(key -> !List.of("policies", "tools", "definitions").contains(key))
        .containsExactlyInAnyOrderElementsOf(PolicySettings.KEYS);
  }

  @Test
  void theManualsExamplesHoldNoUnknownSetting() throws IOException {
    MockEnvironment environment = new MockEnvironment();
    Pattern block = Pattern.compile("(?s)```yaml\n(.*?)```");
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      for (Path page :
          Stream.concat(Stream.of(Path.of("../README.md")), docs)
              .filter(it -> it.toString().endsWith(".md"))
              .toList()) {
        for (MatchResult yaml : block.matcher(Files.readString(page)).results().toList()) {
          if (!yaml.group(1).contains("cases:")) {
            new YamlPropertySourceLoader()
                .load(
                    page + " at " + yaml.start(),
                    new ByteArrayResource(yaml.group(1).getBytes(StandardCharsets.UTF_8)))
                .forEach(environment.getPropertySources()::addLast);
          }
        }
      }
    }

    assertThat(environment.containsProperty("policy.reload.enabled")).isTrue();
    assertThatCode(() -> SettingsCheck.check(environment)).doesNotThrowAnyException();
  }

  @Test
  void everyAcceptedSettingIsOffered() {
    MockEnvironment misspelt = new MockEnvironment().withProperty("policy.polices", "value");
    String remedy =
        catchThrowableOfType(PolicySetupException.class, () -> SettingsCheck.check(misspelt))
            .remedy();

    assertThat(remedy.replaceAll("^.*: |\\.$", "").split(", "))
        .hasSizeGreaterThan(10)
        .allMatch(
            accepted -> descriptions.keySet().stream().anyMatch(name -> name.startsWith(accepted)));
  }
}
