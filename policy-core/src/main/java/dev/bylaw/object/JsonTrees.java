package dev.bylaw.object;

import java.lang.reflect.Method;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * Shows the nodes of Jackson's trees as maps, lists and single values, without copying an object.
 * Jackson 2 and 3 share these methods but no type, and an application may have either or both.
 */
final class JsonTrees {
  private final Class<?> type;
  private final Method kind;
  private final Method size;
  private final Method member;
  private final Method item;
  private final Method properties;
  private final Method text;
  private final Method number;
  private final Method flag;

  JsonTrees(Class<?> type) {
    Class<?> node = Objects.requireNonNull(nodeType(type));
    this.type = type;
    this.kind = ClassUtils.getMethod(node, "getNodeType");
    this.size = ClassUtils.getMethod(node, "size");
    this.member = ClassUtils.getMethod(node, "get", String.class);
    this.item = ClassUtils.getMethod(node, "get", int.class);
    this.properties = ClassUtils.getMethod(node, "properties");
    this.text = ClassUtils.getMethod(node, "asText", new Class<?>[0]);
    this.number = ClassUtils.getMethod(node, "numberValue");
    this.flag = ClassUtils.getMethod(node, "booleanValue", new Class<?>[0]);
  }

  static boolean isNode(Class<?> type) {
    return nodeType(type) != null;
  }

  private static @Nullable Class<?> nodeType(Class<?> type) {
    Class<?> node = Proxies.supertype(type, "tools.jackson.databind.JsonNode");
    return node != null ? node : Proxies.supertype(type, "com.fasterxml.jackson.databind.JsonNode");
  }

  @Nullable Object plain(@Nullable Object node) {
    return switch (String.valueOf(Member.call(kind, node))) {
      case "OBJECT" -> asMap(Objects.requireNonNull(node));
      case "ARRAY" -> asList(Objects.requireNonNull(node));
      case "NUMBER" -> Member.call(number, node);
      case "BOOLEAN" -> Member.call(flag, node);
      case "NULL", "MISSING" -> null;
      case "POJO" -> ObjectReader.plain(Member.call(ClassUtils.getMethod(type, "getPojo"), node));
      default -> Member.call(text, node);
    };
  }

  private Map<String, Object> asMap(Object node) {
    return new AbstractMap<>() {

      @Override
      public @Nullable Object get(Object key) {
        return key instanceof String ? Member.call(member, node, key) : null;
      }

      @Override
      public boolean containsKey(Object key) {
        return get(key) != null;
      }

      @Override
      @SuppressWarnings("unchecked")
      public Set<Entry<String, Object>> entrySet() {
        return (Set<Entry<String, Object>>) Objects.requireNonNull(Member.call(properties, node));
      }
    };
  }

  private List<Object> asList(Object node) {
    return new AbstractList<>() {

      @Override
      public Object get(int index) {
        return Objects.requireNonNull(Member.call(item, node, Objects.checkIndex(index, size())));
      }

      @Override
      public int size() {
        return (Integer) Objects.requireNonNull(Member.call(size, node));
      }
    };
  }
}
