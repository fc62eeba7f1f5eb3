package dev.bylaw.schema;

import static dev.bylaw.schema.Format.YAML;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The schemas accept what loads, and refuse the usual slips as the loader does. */
class SchemaValidationTests {

  @ParameterizedTest
  @EnumSource
  void isItselfAValidSchema(Format format) {
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(SchemaLocation.of(format.schema().get("$schema").asString()))
                .validate(format.schema()))
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void acceptsEverySpellingThatLoads(Format format) {
    JsonNode example = format.example();
    Set<String> enums = SchemaVocabularyTests.enumValues();
    UnaryOperator<String> same = UnaryOperator.identity();

    assertBothAccept(format, example);
    assertBothAccept(format, respell(example, SchemaValidationTests::kebabCase, node -> node));
    assertBothAccept(
        format,
        respell(example, same, node -> node.isArray() && node.size() == 1 ? node.get(0) : node));
    assertBothAccept(
        format,
        respell(
            example,
            same,
            node -> node.isContainer() ? node : StringNode.valueOf(node.asString())));
    assertBothAccept(
        format,
        respell(
            example,
            same,
            node ->
                node.isString() && enums.contains(node.asString())
                    ? StringNode.valueOf(mixedCase(node.asString()))
                    : node));
  }

  @ParameterizedTest
  @EnumSource
  void refusesAnyKeyThatIsMisspeltOrHasNoValue(Format format) {
    JsonNode example = format.example();
    eachObject(
        example,
        object -> {
          for (String key : List.copyOf(object.propertyNames())) {
            JsonNode value = object.remove(key);
            object.set(key + "z", value);
            assertThat(format.schemaErrors(example)).as("%sz in %s", key, object).isNotEmpty();
            object.remove(key + "z");
            object.putNull(key);
            assertThat(format.schemaErrors(example)).as("no %s in %s", key, object).isNotEmpty();
            object.set(key, value);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{$schema: policy.schema.json, id: p, statements: []}",
        "{$schema: policy.schema.json, id: p, rules: {id: r, match: {}, action: WARN}}",
        "{$schema: policy.schema.json, policies: {id: p}}",
        "{tools: {catalog: {name: exec}}}",
        "{id: 1, statements: {action: 'get, Post /a', condition: true}}",
        "{id: p, statements: {action: ['* /a', [order:read]], condition: {all: {}}}}",
        "{id: p, statements: {action: {all: {method: 'put, delete'}}, except: {all: {method: '*'}}}}",
        "{id: p, statements: {action: /a, condition: {time: {daysOfWeek: [Mon, TUE], to: '24:00'}}}}"
      })
  void acceptsOtherFormsOfPolicy(String yaml) {
    assertBothAccept(Format.POLICY, YAML.readTree(yaml));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{statements: [{action: /a}]}",
        "{id: p, statements: [{effect: deny}]}",
        "{id: p, statements: [{action: /a, effect: forbid}]}",
        "{id: p, statements: [{action: admin/**}]}",
        "{id: p, statements: [{action: 'order:read, order:refund'}]}",
        "{id: p, statements: [{action: []}]}",
        "{id: p, statements: [{action: {path: {pattern: /a, method: FETCH}}}]}",
        "{id: p, statements: [], rules: []}",
        "{id: p, attachTo: {roles: SUPPORT}}",
        "{id: p, type: Global, attach-to: {roles: SUPPORT}}",
        "{id: p, type: custom}",
        "{id: p, condition: ''}",
        "{id: p, condition: {}}",
        "{id: p, condition: [authenticated]}",
        "{id: p, condition: {authenticated: true, inRole: {value: SUPPORT}}}",
        "{id: p, condition: {ognl: {expression: 'true'}}}",
        "{id: p, condition: {bool: {or: []}}}",
        "{id: p, condition: {eq: {part: principal.id, value: [a, b]}}}",
        "{id: p, condition: {inRole: {value: SUPPORT, negate: yes}}}",
        "{id: p, condition: {time: {zone: UTC}}}",
        "{id: p, condition: {time: {from: 9am}}}",
        "{id: p, condition: {rateLimiter: {permits: 5}}}",
        "{id: p, condition: {rateLimiter: {permitsPerSecond: 0}}}",
        "{id: p, condition: {rateLimiter: {permitsPerSecond: 1, permits: 5, per: 1m}}}",
        "{id: p, condition: {rateLimiter: {permits: 5, per: minute}}}",
        "{id: p, agents: a, channels: c}",
        "{id: p, agents: '*'}",
        "{id: p, rules: [{id: r, action: deny}]}",
        "{id: p, rules: [{id: r, match: {riskLevel: critcal}, action: deny}]}",
        "{id: p, rules: [{id: r, match: {}, action: block}]}",
        "{policy: {mode: audit}}"
      })
  void refusesTypicalMistakesInAPolicy(String yaml) {
    assertBothRefuse(Format.POLICY, YAML.readTree(yaml));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "{request: GET /a}",
        "{expect: deny}",
        "{request: /a, expect: deny}",
        "{request: GET /a, expect: denied}",
        "{request: GET /a, tool: {toolName: exec}, expect: deny}",
        "{request: GET /a, resource: {total: 1}, expect: deny}",
        "{request: GET /a, time: tomorrow, expect: deny}"
      })
  void refusesTypicalMistakesInACase(String yaml) {
    assertBothRefuse(Format.SUITE, YAML.readTree("{policy: {id: p}, cases: " + yaml + "}"));
  }

  private static void assertBothAccept(Format format, JsonNode document) {
    assertThat(format.loaderErrors(document)).as("the loader's errors").isEmpty();
    assertThat(format.schemaErrors(document)).as("the schema's errors").isEmpty();
  }

  private static void assertBothRefuse(Format format, JsonNode document) {
    assertThat(format.loaderErrors(document)).as("the loader's errors").isNotEmpty();
    assertThat(format.schemaErrors(document)).as("the schema's errors").isNotEmpty();
  }

  static String kebabCase(String key) {
    return key.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  private static String mixedCase(String value) {
    return value.substring(0, 1).toLowerCase(Locale.ROOT)
        + value.substring(1).toUpperCase(Locale.ROOT).replace('_', '-');
  }

  private static JsonNode respell(
      JsonNode node, UnaryOperator<String> keys, UnaryOperator<JsonNode> values) {
    if (node.isObject()) {
      ObjectNode copy = YAML.createObjectNode();
      node.forEachEntry((key, value) -> copy.set(keys.apply(key), respell(value, keys, values)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = YAML.createArrayNode();
      node.forEach(item -> copy.add(respell(item, keys, values)));
      return values.apply(copy);
    }
    return values.apply(node);
  }

  private static void eachObject(JsonNode node, Consumer<ObjectNode> action) {
    node.forEach(child -> eachObject(child, action));
    if (node instanceof ObjectNode object) {
      action.accept(object);
    }
  }
}
