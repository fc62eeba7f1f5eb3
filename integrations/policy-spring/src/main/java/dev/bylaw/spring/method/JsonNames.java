package dev.bylaw.spring.method;

import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.ToolPolicy;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;

/** Finds a rule that reads a tool's argument by a Java name, which its JSON never has. */
final class JsonNames {
  private JsonNames() {}

  /** Throws for such a rule: as a deny, it would never match. */
  static void requireIn(ToolPolicy.Rule rule, Method method, ToolInput.Parameters input) {
    ConditionSummary condition = rule.condition();
    for (String name : condition != null ? condition.names() : Set.<String>of()) {
      List<String> steps = List.of(name.split("\\.", -1));
      boolean nested = steps.size() > 2 && steps.get(0).equals("arguments");
      Type declared = nested ? input.types().get(steps.get(1)) : null;
      JavaType type = declared == null ? null : JsonMapper.shared().constructType(declared);
      String renamed = type == null ? null : renamed(type, steps.subList(2, steps.size()));
      if (renamed != null) {
        throw CheckedMethod.invalid(
            method,
            "shows rules its arguments as JSON, which has no %s for rule '%s'"
                .formatted(name, rule.id()),
            "Use the JSON name, '" + renamed + "'.");
      }
    }
  }

  /** The JSON name of the first step that is only a Java name. */
  private static @Nullable String renamed(JavaType type, List<String> steps) {
    if (steps.isEmpty()) {
      return null;
    }
    List<String> rest = steps.subList(1, steps.size());
    if (type.isReferenceType() || type.isContainerType()) {
      return renamed(type.getContentType(), type.isReferenceType() ? steps : rest);
    }
    String renamed = null;
    for (BeanPropertyDefinition property : ToolJson.properties(type)) {
      if (property.getName().equals(steps.get(0))) {
        return renamed(property.getPrimaryType(), rest);
      }
      if (property.getInternalName().equals(steps.get(0))) {
        renamed = property.getName();
      }
    }
    return renamed;
  }
}
