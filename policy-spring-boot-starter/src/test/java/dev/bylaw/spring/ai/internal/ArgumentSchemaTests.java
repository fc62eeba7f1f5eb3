package dev.bylaw.spring.ai.internal;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

class ArgumentSchemaTests {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();
  private static final String GENERATED = JsonSchemaGenerator.generateForType(Input.class);
  private static final String HANDWRITTEN =
      """
      {"type": "object", "additionalProperties": {"type": "integer"},
       "properties": {
         "either": {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/box"}, {"type": "null"}]},
         "nullable": {"type": ["integer", "null"]},
         "anything": true,
         "loop": {"$ref": "#/$defs/loop"},
         "remote": {"$ref": "urn:example:elsewhere"},
         "patterned": {"properties": {"a": {}}, "patternProperties": {"^x-": {}}},
         "none": {"type": "object", "properties": {}, "additionalProperties": false},
         "pair": {"type": "array", "prefixItems": [{"type": "string"}], "items": {"type": "integer"}}},
       "$defs": {"box": {"type": "object", "properties": {"size": {"type": "integer"}}},
                 "loop": {"allOf": [{"$ref": "#/$defs/loop"}]}}}
      """;

  record Input(
      long count,
      boolean force,
      String path,
      BigDecimal price,
      DayOfWeek day,
      UUID id,
      Instant at,
      List<Line> lines,
      Map<String, Object> extras) {}

  record Line(int quantity, List<Line> parts) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'count': 9007199254740993, 'force': true, 'path': '{}', 'price': 10.50, 'day': 'MONDAY'}",
        "{'count': 5.0, 'price': 3, 'path': null, 'at': '2030-01-01T00:00:00Z'}",
        "{'id': '123e4567-e89b-12d3-a456-426614174000'}",
        "{'lines': [{'quantity': 1, 'parts': [{'quantity': 2}]}], 'extras': {'any': [1, 'a']}}"
      })
  void argumentsThatReachTheToolUnchangedPass(String arguments) {
    assertThatCode(() -> check(GENERATED, arguments)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'force': 'True'}                              | arguments.force must be of type "boolean"
          {'force': 1}                                   | arguments.force must be of type "boolean"
          {'count': 100.9}                               | arguments.count must be of type "integer"
          {'count': ' 500'}                              | arguments.count must be of type "integer"
          {'path': 7}                                    | arguments.path must be of type "string"
          {'day': 5}                                     | arguments.day must be one of ["MONDAY",
          {'day': ' SUNDAY'}                             | arguments.day must be one of ["MONDAY",
          {'id': '123E4567-E89B-12D3-A456-426614174000'} | arguments.id must be a UUID in lower case
          {'lines': '[{}]'}                              | arguments.lines must be of type "array"
          {'lines': [{}, {'parts': [{'quantity': '2'}]}]} | arguments.lines[1].parts[0].quantity must be
          {'command': 'ls'}                              | arguments.command is not in the tool's schema
          {'lines': [{'Quantity': 1}]}                   | arguments.lines[0].Quantity is not in the
          {'price': 99.99999999999999999999}             | arguments.price has more digits than a tool
          {'price': 1e999999999}                         | arguments.price has more digits than a tool
          {'extras': {'a': [1e-999999999]}}              | arguments.extras.a[0] has more digits than
          """)
  void argumentsThatAToolWouldConvertOrDropAreRefused(String arguments, String problem) {
    assertThatExceptionOfType(InvalidArgumentsException.class)
        .isThrownBy(() -> check(GENERATED, arguments))
        .withMessageStartingWith("Invalid arguments: " + problem);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'either': 'a', 'nullable': 1, 'other': 2, 'anything': {'a': 1}}",
        "{'either': {'size': 1}, 'loop': 1, 'remote': 'a', 'patterned': {'x-b': 1}}",
        "{'none': {}, 'pair': ['a', 1]}"
      })
  void whatASchemaLeavesOpenPasses(String arguments) {
    assertThatCode(() -> check(HANDWRITTEN, arguments)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'either': 1}",
        "{'either': {'size': '1'}}",
        "{'nullable': '1'}",
        "{'other': '2'}",
        "{'none': {'a': 1}}"
      })
  void referencesAndAlternativesAreFollowed(String arguments) {
    assertThatExceptionOfType(InvalidArgumentsException.class)
        .isThrownBy(() -> check(HANDWRITTEN, arguments));
  }

  @Test
  void aNumberThatOverflowedInTheTransportIsRefused() {
    ArgumentSchema schema = new ArgumentSchema(JSON.readTree("{}"));
    assertThatExceptionOfType(InvalidArgumentsException.class)
        .isThrownBy(() -> schema.check(Map.of("amount", Double.POSITIVE_INFINITY), null));
  }

  private static void check(String schema, String arguments) {
    new ArgumentSchema(JSON.readTree(schema))
        .check(
            JSON.readValue(
                arguments.replace('\'', '"'), new TypeReference<Map<String, Object>>() {}),
            null);
  }
}
