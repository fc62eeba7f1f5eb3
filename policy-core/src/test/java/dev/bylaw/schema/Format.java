package dev.bylaw.schema;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.suite.CaseResult;
import dev.bylaw.suite.SuiteRunner;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A kind of file, as its schema sees it and as the loader does. */
enum Format {
  POLICY("policy") {
    @Override
    List<String> read(String yaml) {
      new PolicyLoader()
          .add(new PolicySource("test.yml", yaml))
          .sandbox(InstantSource.system())
          .load();
      return List.of();
    }
  },
  SUITE("suite") {
    @Override
    List<String> read(String yaml) {
      ByteArrayResource besideTheExamples =
          new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8)) {
            @Override
            public File getFile() {
              return new File("src/test/resources/schema/test.yml");
            }
          };
      return new SuiteRunner()
          .run(besideTheExamples).stream()
              .map(CaseResult::failure)
              .filter(Objects::nonNull)
              .toList();
    }
  };

  static final YAMLMapper YAML = new YAMLMapper();

  private final String label;

  @SuppressWarnings("ImmutableEnumChecker") // A schema does not change once it is loaded.
  private final Schema schema;

  Format(String label) {
    this.label = label;
    this.schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(SchemaLocation.of("classpath:bylaw/" + label + ".schema.json"));
  }

  abstract List<String> read(String yaml);

  JsonNode schema() {
    return schema.getSchemaNode();
  }

  JsonNode example() {
    return YAML.readTree(
        PolicySource.read(new ClassPathResource("schema/every-key." + label + ".yml")).text());
  }

  List<String> schemaErrors(JsonNode document) {
    return schema.validate(document).stream().map(Object::toString).toList();
  }

  List<String> loaderErrors(JsonNode document) {
    try {
      return read(YAML.writeValueAsString(document));
    } catch (PolicyLoadException e) {
      return List.of(e.getMessage());
    }
  }
}
