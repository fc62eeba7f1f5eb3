package dev.bylaw.spring.ai.internal;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Refuses arguments that would change on their way into a tool.
 *
 * <p>Tools bind JSON leniently: {@code "True"} becomes true, {@code 100.9} becomes 100, {@code 2}
 * becomes an enum's third constant, a string of JSON becomes an object, and an unknown argument is
 * dropped. Each would let a model show the policies one call and make another. So a value must
 * already have the type that the tool's schema declares.
 *
 * <p>This is no validator. What changes no value, such as a missing argument, a null or a range, is
 * left to the tool. A value is held against all the alternatives of its schema at once, so the work
 * is linear in the arguments whatever the schema. Only references within the schema are followed.
 *
 * <p>A generated schema can be wrong about its tool: Spring AI lists an enum's constants by their
 * Java names, whatever {@code @JsonProperty} says. So what is known to arrive unchanged passes.
 */
final class ArgumentSchema {
  private static final List<String> COMBINATORS = List.of("anyOf", "oneOf", "allOf");
  private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private final JsonNode root;

  ArgumentSchema(JsonNode root) {
    this.root = root;
  }

  /**
   * Throws {@link InvalidArgumentsException} for the first argument that would change.
   *
   * @param read the arguments as the tool gets them, if that is known
   */
  void check(
      Map<String, ? extends @Nullable Object> arguments,
      @Nullable Map<String, ? extends @Nullable Object> read) {
    check(arguments, read, List.of(root), new Place(null, "arguments"));
  }

  private void check(
      @Nullable Object value, @Nullable Object read, List<JsonNode> schemas, Place place) {
    if (value == null) {
      return;
    }
    if (value instanceof Number number && !isWhole(number) && !fitsDouble(number)) {
      throw place.invalid("has more digits than a tool can read");
    }
    List<JsonNode> declared = alternatives(schemas, place);
    List<JsonNode> fitting = declared.stream().filter(schema -> fits(value, schema)).toList();
    boolean unchanged = value instanceof String && value.equals(read);
    if (fitting.isEmpty() && !declared.isEmpty() && !unchanged) {
      throw place.invalid("must be " + describe(declared.get(0)));
    }
    if (value instanceof Map<?, ?> members) {
      Map<?, ?> known = read instanceof Map<?, ?> map ? map : Map.of();
      members.forEach(
          (name, member) -> checkMember(name.toString(), member, known.get(name), fitting, place));
    } else if (value instanceof List<?> items) {
      List<JsonNode> itemSchemas = itemSchemas(fitting);
      // A set gives its items in another order.
      List<?> known = read instanceof List<?> list ? list : List.of();
      Set<?> texts = known.stream().filter(String.class::isInstance).collect(Collectors.toSet());
      for (int i = 0; i < items.size(); i++) {
        Object item = items.get(i);
        Object twin = i < known.size() ? known.get(i) : null;
        twin = item instanceof String && texts.contains(item) ? item : twin;
        check(item, twin, itemSchemas, new Place(place, i));
      }
    }
  }

  private void checkMember(
      String name,
      @Nullable Object value,
      @Nullable Object read,
      List<JsonNode> owners,
      Place owner) {
    Place place = new Place(owner, name);
    List<JsonNode> schemas =
        objects(owners.stream().map(schema -> schema.path("properties").path(name)).toList());
    if (owners.stream().noneMatch(schema -> schema.path("properties").has(name))) {
      if (isClosed(owners)) {
        throw place.invalid("is not in the tool's schema");
      }
      schemas = objects(owners.stream().map(s -> s.path("additionalProperties")).toList());
    }
    check(value, read, schemas, place);
  }

  /** Unlike in JSON Schema, an object that lists its members has no others unless it says so. */
  private static boolean isClosed(List<JsonNode> schemas) {
    boolean closed = false;
    for (JsonNode schema : schemas) {
      JsonNode others = schema.path("additionalProperties");
      if (others.isObject() || others.booleanValue(false) || schema.has("patternProperties")) {
        return false;
      }
      JsonNode members = schema.path("properties");
      closed |= !members.isEmpty() || (members.isObject() && others.isBoolean());
    }
    return closed;
  }

  private static List<JsonNode> itemSchemas(List<JsonNode> arrays) {
    return objects(
        arrays.stream().filter(a -> !a.has("prefixItems")).map(a -> a.path("items")).toList());
  }

  private static List<JsonNode> objects(List<JsonNode> nodes) {
    return nodes.stream().filter(JsonNode::isObject).toList();
  }

  /** Replaces references and combinators with the schemas that they stand for. */
  private List<JsonNode> alternatives(List<JsonNode> schemas, Place place) {
    List<JsonNode> alternatives = new ArrayList<>();
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<JsonNode> queue = new ArrayList<>(schemas);
    for (int i = 0; i < queue.size(); i++) {
      JsonNode schema = queue.get(i);
      if (!seen.add(schema)) {
        continue;
      }
      int queued = queue.size();
      String reference = schema.path("$ref").stringValue("");
      if (reference.equals("#") || reference.startsWith("#/")) {
        queue.add(root.at(reference.substring(1)));
      }
      if (reference.equals("#")) {
        // Spring AI generates each parameter's schema by itself, so "#" may mean the parameter.
        queue.addAll(objects(List.of(root.path("properties").path(place.argument()))));
      }
      COMBINATORS.forEach(combinator -> schema.path(combinator).forEach(queue::add));
      if (queue.size() == queued || schema.has("type") || schema.has("properties")) {
        alternatives.add(schema);
      }
    }
    return alternatives;
  }

  private static boolean fits(Object value, JsonNode schema) {
    JsonNode type = schema.path("type");
    boolean typed =
        type.isArray()
            ? type.valueStream().anyMatch(one -> hasType(value, one))
            : type.isMissingNode() || hasType(value, type);
    return typed && (!(value instanceof String text) || isSpeltAsDeclared(text, schema));
  }

  private static boolean hasType(Object value, JsonNode type) {
    return switch (type.stringValue("")) {
      case "string" -> value instanceof String;
      case "boolean" -> value instanceof Boolean;
      case "object" -> value instanceof Map;
      case "array" -> value instanceof List;
      case "number" -> value instanceof Number number && fitsDouble(number);
      case "integer" -> value instanceof Number n && (isWhole(n) || n.doubleValue() % 1 == 0);
      case "null" -> false;
      default -> true;
    };
  }

  private static boolean isSpeltAsDeclared(String text, JsonNode schema) {
    if (schema.has("enum")) {
      return schema.path("enum").valueStream().anyMatch(one -> text.equals(one.stringValue(null)));
    }
    return !isUuid(schema) || UUID.matcher(text).matches();
  }

  private static boolean isUuid(JsonNode schema) {
    return schema.path("format").stringValue("").equals("uuid");
  }

  /** Whether the number was written without a fraction or an exponent. */
  private static boolean isWhole(Number number) {
    return !(number instanceof BigDecimal || number instanceof Double);
  }

  /** Spring AI and most MCP servers read a decimal as a double, whatever the parameter's type. */
  private static boolean fitsDouble(Number number) {
    double rounded = number.doubleValue();
    return Double.isFinite(rounded)
        && BigDecimal.valueOf(rounded).compareTo(new BigDecimal(number.toString())) == 0;
  }

  private static String describe(JsonNode schema) {
    if (schema.has("enum")) {
      return "one of " + schema.path("enum");
    }
    return isUuid(schema) ? "a UUID in lower case" : "of type " + schema.path("type");
  }

  /** The path to a value, which is spelt out only when the value is refused. */
  private record Place(@Nullable Place parent, Object step) {

    /** The name of the argument that the value is in. */
    String argument() {
      return parent == null || parent.parent == null ? step.toString() : parent.argument();
    }

    InvalidArgumentsException invalid(String problem) {
      return new InvalidArgumentsException(this + " " + problem);
    }

    @Override
    public String toString() {
      if (parent == null) {
        return step.toString();
      }
      return step instanceof Integer ? parent + "[" + step + "]" : parent + "." + step;
    }
  }
}
