package dev.bylaw.spring.method;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bylaw.ToolCall;
import java.io.File;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.introspect.ClassIntrospector;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** Converts between a tool's Java values and the JSON values that rules read. */
public final class ToolJson {

  /** Reads with the settings of Spring AI's own mapper, and writes all that an object holds. */
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .annotationIntrospector(new NothingLeftOut())
          .findAndAddModules()
          .addModule(
              new SimpleModule()
                  .addSerializer(Path.class, ToStringSerializer.instance)
                  .addSerializer(File.class, ToStringSerializer.instance))
          .enable(DeserializationFeature.ACCEPT_EMPTY_STRING_AS_NULL_OBJECT)
          .build();

  private static final JsonMapper WRITER =
      JSON.rebuild()
          .changeDefaultVisibility(
              known -> known.withFieldVisibility(JsonAutoDetect.Visibility.ANY))
          // A getter that only computes something is no part of what a model sends.
          .enable(MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private ToolJson() {}

  /** Returns what a parameter of this type gets for a JSON value, or throws a JacksonException. */
  static @Nullable Object bind(@Nullable Object sent, Type type) {
    if (sent == null) {
      return null;
    }
    JavaType target = JSON.constructType(type);
    if (sent instanceof String text && !(type instanceof Class)) {
      // For a generic type, Spring AI takes a text that is JSON itself for that JSON.
      try {
        return JSON.readValue(text, target);
      } catch (JacksonException notJson) {
        return JSON.convertValue(text, target);
      }
    }
    return JSON.convertValue(sent, target);
  }

  /** Returns a value as maps, lists, text, numbers and booleans, or throws a JacksonException. */
  static @Nullable Object write(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Long) {
      return value;
    }
    // Through text, since only a generator limits the depth of an object that refers to itself.
    return WRITER.readValue(WRITER.writeValueAsString(value), Object.class);
  }

  /** Returns a call with its arguments as JSON values, or throws a JacksonException. */
  public static ToolCall withJsonArguments(ToolCall call) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    call.arguments().forEach((name, value) -> json.put(name, write(value)));
    return call.withArguments(json);
  }

  /** The properties that {@link #write} gives a type. */
  static List<BeanPropertyDefinition> properties(JavaType type) {
    SerializationConfig config = WRITER.serializationConfig();
    ClassIntrospector classes = config.classIntrospectorInstance().forOperation(config);
    return classes
        .introspectForSerialization(type, classes.introspectClassAnnotations(type))
        .findProperties();
  }

  /** A tool acts on write-only and default values too, so rules must see them. */
  private static final class NothingLeftOut extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public JsonProperty.@Nullable Access findPropertyAccess(
        MapperConfig<?> config, Annotated member) {
      JsonProperty.Access access = super.findPropertyAccess(config, member);
      return access == JsonProperty.Access.WRITE_ONLY ? JsonProperty.Access.READ_WRITE : access;
    }

    @Override
    public JsonIgnoreProperties.Value findPropertyIgnoralByName(
        MapperConfig<?> config, Annotated member) {
      JsonIgnoreProperties.Value ignored = super.findPropertyIgnoralByName(config, member);
      return ignored.getAllowSetters() ? ignored.withAllowGetters() : ignored;
    }

    @Override
    public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated member) {
      return JsonInclude.Value.empty();
    }
  }
}
