package dev.bylaw.reference;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.json.JsonMapper;

/** The ways to hand the same policies to a loader. */
enum Format {
  YAML,
  JSON,
  /** With dotted and kebab-case keys, beside other settings. */
  APPLICATION_YML,
  PROPERTIES;

  /** Adds what stands under {@code policy:}. */
  PolicyLoader add(PolicyLoader loader, Tree policy) {
    return switch (this) {
      case YAML -> loader.add(new PolicySource("policies.yml", yaml(policy)));
      case JSON -> loader.add(new PolicySource("policies.json", json(Tree.of("policy", policy))));
      case APPLICATION_YML -> {
        Tree settings = Tree.of("server.port", 8080);
        for (Map.Entry<String, Object> entry : policy.entries().entrySet()) {
          settings = settings.and("policy." + entry.getKey(), entry.getValue());
        }
        String text = dump(plain(settings, Format::kebabCase), DumperOptions.FlowStyle.BLOCK);
        yield loader.configuration(new PolicySource("application.yml", text), 1);
      }
      case PROPERTIES -> {
        Map<String, String> properties = new LinkedHashMap<>();
        flatten("policy", policy, properties);
        yield loader.configuration("properties", properties);
      }
    };
  }

  static String yaml(Tree tree) {
    return dump(plain(tree, key -> key), DumperOptions.FlowStyle.AUTO);
  }

  static String json(Tree tree) {
    return JsonMapper.shared().writeValueAsString(plain(tree, key -> key));
  }

  private static String dump(Object plain, DumperOptions.FlowStyle style) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(style);
    options.setWidth(160);
    return new Yaml(options).dump(plain);
  }

  private static Object plain(Object value, UnaryOperator<String> spelling) {
    if (value instanceof Tree tree) {
      Map<String, Object> map = new LinkedHashMap<>();
      tree.entries().forEach((key, item) -> map.put(spelling.apply(key), plain(item, spelling)));
      return map;
    }
    return value instanceof List<?> list
        ? list.stream().map(item -> plain(item, spelling)).toList()
        : value;
  }

  /** Properties cannot spell an empty list, which means the same as none. */
  private static void flatten(String name, Object value, Map<String, String> properties) {
    if (value.equals(new Tree(Map.of()))) {
      properties.put(name, "{}");
    } else if (value instanceof Tree tree) {
      tree.entries().forEach((key, item) -> flatten(name + "." + key, item, properties));
    } else if (value instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        flatten(name + "[" + i + "]", list.get(i), properties);
      }
    } else {
      properties.put(name, value.toString());
    }
  }

  private static String kebabCase(String key) {
    return key.replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
  }
}
