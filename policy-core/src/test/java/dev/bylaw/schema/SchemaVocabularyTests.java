package dev.bylaw.schema;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.Outcome;
import dev.bylaw.RiskLevel;
import dev.bylaw.internal.command.ProgramEntry;
import dev.bylaw.internal.compile.Documents;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.path.PathOptions;
import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.tool.Catalog;
import dev.bylaw.internal.tool.Lift;
import dev.bylaw.internal.tool.RuleReader;
import dev.bylaw.internal.tool.TermsReader;
import dev.bylaw.internal.tool.ToolPolicyReader;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.suite.SuiteKeys;
import java.lang.reflect.Field;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Fails when a key or an enum's value is known to the loader or to a schema, but not to both. */
class SchemaVocabularyTests {
  private static final Map<String, JsonNode> DEFINITIONS = new HashMap<>();

  static {
    for (Format format : Format.values()) {
      format.schema().get("definitions").forEachEntry(DEFINITIONS::put);
    }
  }

  @Test
  void everyObjectHasTheLoadersKeys() {
    Map<String, Collection<String>> loader =
        new HashMap<>(
            Map.ofEntries(
                entry("rooted", List.of("policy")),
                entry("tree", Documents.TREE_KEYS),
                entry("tools", Documents.TOOLS_KEYS),
                entry("policy", PolicyReader.POLICY_KEYS),
                entry("attachment", PolicyReader.ATTACHMENT_KEYS),
                entry("statement", PolicyReader.STATEMENT_KEYS),
                entry("pathOptions", PathOptions.KEYS),
                entry("toolPolicy", ToolPolicyReader.POLICY_KEYS),
                entry("violation", ToolPolicyReader.VIOLATION_KEYS),
                entry("rule", RuleReader.RULE_KEYS),
                entry("limit", TermsReader.LIMIT_KEYS),
                entry("approval", TermsReader.APPROVAL_KEYS),
                entry("match", RuleReader.MATCH_KEYS),
                entry("examples", RuleReader.EXAMPLE_KEYS),
                entry("override", Lift.KEYS),
                entry("program", ProgramEntry.KEYS),
                entry("catalogEntry", Catalog.KEYS)));
    loader.putAll(SuiteKeys.BY_OBJECT);
    addTypes(loader, "actionType", PolicyReader.ACTION_TYPES);
    addTypes(loader, "conditionType", ConditionReader.types());

    assertThat(DEFINITIONS.keySet().stream().filter(name -> !keysOf(name).isEmpty()))
        .containsExactlyInAnyOrderElementsOf(loader.keySet());
    loader.forEach((name, keys) ->
        assertThat(keysOf(name)).as(name).containsExactlyInAnyOrderElementsOf(keys));
  }

  @Test
  void everyKeyOfSeveralWordsMayBeKebabCase() {
    DEFINITIONS.forEach((name, definition) -> {
      Map<String, String> expected = new HashMap<>();
      for (String key : keysOf(name)) {
        if (!SchemaValidationTests.kebabCase(key).equals(key)) {
          expected.put(
              "^" + SchemaValidationTests.kebabCase(key) + "$",
              "#/definitions/" + name + "/properties/" + key);
        }
      }
      Map<String, String> actual = new HashMap<>();
      definition
          .path("patternProperties")
          .forEachEntry((pattern, to) -> actual.put(pattern, to.path("$ref").asString("")));
      actual.remove("^\\$schema$");
      assertThat(actual).as(name).isEqualTo(expected);
    });
  }

  @Test
  void everyEnumHasTheLoadersValuesInAnyLetterCase() throws ReflectiveOperationException {
    Map<String, List<String>> loader =
        Map.ofEntries(
            entry("policyType", labels(Policy.Type.class)),
            entry("effect", labels(Statement.Effect.class)),
            entry("tenantKind", labels(Operator.TenantKind.class)),
            entry("toolDefault", labels(ToolPolicy.Default.class)),
            entry("ruleAction", labels(ToolPolicy.RuleAction.class)),
            entry("exceeded", labels(TermsReader.Exceeded.class)),
            entry("approver", labels(ApprovalNeed.By.class)),
            entry("remember", labels(TermsReader.Remember.class)),
            entry("severity", labels(ToolPolicy.Severity.class)),
            entry("riskLevel", labels(RiskLevel.class)),
            entry("commandSyntax", labels(Class.forName(Catalog.class.getName() + "$Syntax"))),
            entry("day", labels(DayOfWeek.class)),
            entry("method", httpMethods()),
            entry("outcome", labels(Outcome.class)));

    assertThat(DEFINITIONS.keySet().stream().filter(name -> !valuesOf(name).isEmpty()))
        .containsExactlyInAnyOrderElementsOf(loader.keySet());
    loader.forEach((name, values) -> {
      assertThat(valuesOf(name)).as(name).containsExactlyInAnyOrderElementsOf(values);
      String pattern = DEFINITIONS.get(name).at("/anyOf/1/pattern").asString();
      for (String value : values) {
        assertThat(value.toUpperCase(Locale.ROOT)).matches(pattern);
        assertThat(value.toLowerCase(Locale.ROOT).replace('_', '-')).matches(pattern);
        assertThat(value + "x").doesNotMatch(pattern);
      }
    });
  }

  @Test
  void theExamplesUseEveryKey() {
    DEFINITIONS.keySet().stream()
        .flatMap(name -> keysOf(name).stream())
        .forEach(key ->
            assertThat(Stream.of(Format.values()))
                .as(key)
                .anyMatch(format -> format.example().findValue(key) != null));
  }

  /** The values that some definition offers as an enum. */
  static Set<String> enumValues() {
    return Set.copyOf(
        DEFINITIONS.keySet().stream().flatMap(name -> valuesOf(name).stream()).toList());
  }

  /** Adds a matcher's types, and the keys of each under the definition that the schema gives it. */
  private static void addTypes(
      Map<String, Collection<String>> loader, String matcher, Map<String, List<String>> types) {
    loader.put(matcher, types.keySet());
    types.forEach((type, keys) -> {
      if (!keys.isEmpty()) {
        List<String> references =
            DEFINITIONS.get(matcher).path("properties").path(type).findValuesAsString("$ref");
        assertThat(references).as(type).isNotEmpty();
        String name = references.get(references.size() - 1).replace("#/definitions/", "");
        assertThat(loader.computeIfAbsent(name, first -> keys)).as(type).isEqualTo(keys);
      }
    });
  }

  private static Collection<String> keysOf(String definition) {
    return DEFINITIONS.get(definition).path("properties").propertyNames();
  }

  private static List<String> valuesOf(String definition) {
    return DEFINITIONS
        .get(definition)
        .at("/anyOf/0/enum")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }

  private static List<String> labels(Class<?> type) {
    return Arrays.stream(type.getEnumConstants())
        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
        .toList();
  }

  private static List<String> httpMethods() throws ReflectiveOperationException {
    Field names =
        Class.forName("dev.bylaw.internal.statement.HttpMethods").getDeclaredField("NAMES");
    names.setAccessible(true);
    return ((List<?>) names.get(null)).stream().map(String::valueOf).toList();
  }
}
