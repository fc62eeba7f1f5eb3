package dev.bylaw.spring.call;

import static java.lang.reflect.Modifier.isStatic;

import dev.bylaw.object.ObjectReader;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads a value whole, down to the {@link Fields} of its objects, and refuses what cannot be read
 * so. Stored digests rest on each byte of an identity.
 */
final class CanonicalReader {
  static final int MAX_SIZE = 1 << 20;
  private static final int MAX_DEPTH = 32;

  /** Each value that is shown takes about a hundred bytes, however short its text. */
  private static final int MAX_VALUES_SHOWN = 100_000;

  private static final String HIDDEN = "(hidden)";

  private final Purpose purpose;
  private final Entities entities;

  /** Whether to name what an entity has not loaded, and what holds it in turn. */
  private final boolean asLoaded;

  /** The entities that hold the value being read, each with its depth. */
  private final IdentityHashMap<Object, Integer> holders = new IdentityHashMap<>();

  /** The argument being read, for errors. */
  private String name;

  private boolean showing;
  private long size;
  private int values;

  private enum Purpose {
    BIND,
    SHOW_FIELDS,
    SHOW_PROPERTIES
  }

  /**
   * A value in the two forms that an approval needs.
   *
   * @param shown nested maps, lists, strings, numbers and booleans
   * @param identity equal for equal values, whatever the order of their maps and sets, and never
   *     for different ones: every part is tagged with its type, and every text with its length
   */
  private record Value(@Nullable Object shown, String identity) {}

  private CanonicalReader(Purpose purpose, String name, Entities entities, boolean asLoaded) {
    this.name = name;
    this.purpose = purpose;
    this.entities = entities;
    this.asLoaded = asLoaded;
    this.showing = purpose != Purpose.BIND;
  }

  /** Returns a value's identity, without the cost and the limit of showing it. */
  static String identity(String name, @Nullable Object value, Entities entities) {
    return read(Purpose.BIND, name, value, entities).identity();
  }

  /** Shows each object of a value by its fields. The name is for errors. */
  static @Nullable Object fields(String name, @Nullable Object value, Entities entities) {
    return read(Purpose.SHOW_FIELDS, name, value, entities).shown();
  }

  /** Shows each object with the properties that policies read, beside its fields. */
  static @Nullable Object asPoliciesRead(String name, @Nullable Object value, Entities entities) {
    try {
      return read(Purpose.SHOW_PROPERTIES, name, value, entities).shown();
    } catch (RuntimeException e) {
      // A getter fails or leads to something that is no data. The fields still tell all.
      return fields(name, value, entities);
    }
  }

  /**
   * Reads the value whole if it can, so that its identity does not depend on what happens to be
   * loaded. Entities may lead back to each other, or on through the whole database, and those are
   * read only as far as they are loaded.
   */
  private static Value read(
      Purpose purpose, String name, @Nullable Object value, Entities entities) {
    try {
      return new CanonicalReader(purpose, name, entities, false).read(value, 0);
    } catch (RuntimeException notWhole) {
      return new CanonicalReader(purpose, name, entities, true).read(value, 0);
    }
  }

  private Value read(@Nullable Object given, int depth) {
    Object loaded = asLoaded ? entities.asLoaded(name, given) : given;
    Object value = purpose == Purpose.SHOW_PROPERTIES ? ObjectReader.plain(loaded) : loaded;
    if (depth > MAX_DEPTH) {
      throw new UnreadableException(
          name, "contains itself or is nested more than " + MAX_DEPTH + " levels deep");
    }
    spend(1);
    if (purpose != Purpose.BIND && ++values > MAX_VALUES_SHOWN) {
      throw new UnreadableException(name, "makes the call hold more than 100,000 values");
    }
    if (value == null || value instanceof Boolean) {
      return new Value(value, value + ";");
    } else if (value instanceof String text) {
      return scalar("", text, text);
    } else if (value instanceof Enum<?> constant) {
      String type = constant.getDeclaringClass().getName();
      return scalar(type, constant.name(), constant.name());
    } else if (value instanceof JsonNode node) {
      return read(JsonMapper.shared().convertValue(node, Object.class), depth);
    } else if (value instanceof Map<?, ?> map && Fields.areOnlyContents(map.getClass())) {
      return map(map, depth);
    } else if (value instanceof Collection<?> items && Fields.areOnlyContents(items.getClass())) {
      return sequence(items, items instanceof Set, depth);
    } else if (value instanceof byte[] bytes) {
      spend(bytes.length);
      String text = Base64.getEncoder().encodeToString(bytes);
      return new Value(text, "bytes" + quote(text));
    } else if (value.getClass().isArray()) {
      spend(Array.getLength(value)); // Before a huge array of primitives is boxed.
      return sequence(Objects.requireNonNull(ObjectReader.items(value)), false, depth);
    } else if (value instanceof Optional<?> optional) {
      Value content = read(optional.orElse(null), depth + 1);
      return new Value(content.shown(), "optional " + content.identity());
    } else if (value instanceof Entities.Unloaded unloaded) {
      Value key = read(unloaded.key(), depth + 1);
      String shown = "(not loaded: " + unloaded.name() + " of id " + key.shown() + ")";
      return new Value(shown, "unloaded" + quote(unloaded.name()) + key.identity());
    } else if (asLoaded && entities.isEntity(value.getClass())) {
      return entity(value, depth);
    }
    return Fields.isJdk(value.getClass()) ? jdkValue(value) : object(value, depth);
  }

  @SuppressWarnings("JavaUtilDate") // Applications pass them.
  private Value jdkValue(Object value) {
    String type = value.getClass().getName();
    if (value instanceof Integer || value instanceof Long || value instanceof BigInteger) {
      // JSON parsers choose among these by size.
      return scalar("integer", value.toString(), value);
    } else if (value instanceof Date date) {
      // Its text has no milliseconds, though that of a Timestamp has nanoseconds.
      return scalar(type, date.getTime() + " " + date, date.toString());
    } else if (Fields.areToldByText(value)) {
      String text = value.toString();
      boolean numeric =
          value instanceof BigDecimal
              || (value instanceof Number number && Double.isFinite(number.doubleValue()));
      return scalar(type, text, numeric ? new BigDecimal(text) : text);
    }
    throw notData(value);
  }

  private Value scalar(String type, String text, Object shown) {
    spend(text.length());
    return new Value(shown, type + quote(text));
  }

  private Value sequence(Collection<?> items, boolean unordered, int depth) {
    Stream<Value> read = items.stream().map(item -> read(item, depth + 1));
    List<@Nullable Object> shown = new ArrayList<>();
    StringBuilder identity = new StringBuilder(unordered ? "set[" : "[");
    (unordered ? read.sorted(Comparator.comparing(Value::identity)) : read)
        .forEachOrdered(item -> {
          if (showing) {
            shown.add(item.shown());
          }
          identity.append(item.identity());
        });
    return new Value(Collections.unmodifiableList(shown), identity + "]");
  }

  private Value map(Map<?, ?> map, int depth) {
    Members members = new Members();
    String own = name;
    map.forEach((key, value) -> {
      Value canonicalKey = key(key, depth + 1);
      String label = String.valueOf(canonicalKey.shown());
      name = depth == 0 ? label : own;
      Value member = read(value, depth + 1);
      name = own;
      members.add(label, member.shown(), canonicalKey.identity() + member.identity());
    });
    return members.toValue();
  }

  /** Keys are shown even for binding, since the entries are ordered by how they look. */
  private Value key(@Nullable Object key, int depth) {
    boolean before = showing;
    showing = true;
    Value read = read(key, depth);
    showing = before;
    return read;
  }

  private Value entity(Object entity, int depth) {
    Integer above = holders.putIfAbsent(entity, depth);
    if (above != null) {
      String type = entity.getClass().getSimpleName();
      return new Value("(the " + type + " above)", "above" + (depth - above) + ";");
    }
    Value read = object(entity, depth);
    holders.remove(entity);
    return read;
  }

  @SuppressWarnings("ReferenceEquality") // Only a proxy is replaced, and equals would load it.
  private Value object(Object value, int depth) {
    Class<?> type = value.getClass();
    // A lambda has no name to bind, and a proxy has only empty fields.
    if (type.isHidden() || entities.asLoaded(name, value) != value) {
      throw notData(value);
    }
    Members members = new Members();
    spend(type.getName().length());
    members.add("@type", type.getSimpleName(), "class" + quote(type.getName()));
    Map<String, @Nullable Object> properties = new HashMap<>();
    if (purpose == Purpose.SHOW_PROPERTIES) {
      properties.putAll(ObjectReader.properties(value));
    }
    for (Map.Entry<String, @Nullable Object> property : properties.entrySet()) {
      boolean hidden = Fields.isHidden(type, property.getKey());
      members.add(
          property.getKey(), hidden ? HIDDEN : read(property.getValue(), depth + 1).shown(), "");
    }
    ReflectionUtils.doWithFields(
        type,
        field -> {
          if (!Fields.tryToOpen(field)) {
            throw notData(value);
          }
          String label = field.getName();
          if (properties.containsKey(label)) {
            if (Objects.deepEquals(properties.get(label), ObjectReader.plain(field.get(value)))) {
              return;
            }
            label += " (field)";
          }
          Value member = read(field.get(value), depth + 1);
          spend(field.getName().length());
          Object shown = Fields.isHidden(type, field.getName()) ? HIDDEN : member.shown();
          members.add(label, shown, quote(field.getName()) + member.identity());
        },
        field -> !isStatic(field.getModifiers()) && !(asLoaded && entities.isBookkeeping(field)));
    return members.toValue();
  }

  private void spend(int amount) {
    size += amount;
    if (size > MAX_SIZE) {
      throw new UnreadableException(name, "makes the call larger than 1 MB");
    }
  }

  /** The entries of a map or the fields of an object, none of which may hide another. */
  private final class Members {
    private final Map<String, @Nullable Object> shown = new TreeMap<>();
    private final Map<String, String> identities = new TreeMap<>();

    void add(String label, @Nullable Object value, String identity) {
      if (identities.put(label, identity) != null) {
        throw new UnreadableException(name, "has two members that would be shown under one name");
      }
      shown.put(label, value);
    }

    Value toValue() {
      return new Value(
          Collections.unmodifiableMap(shown), "{" + String.join("", identities.values()) + "}");
    }
  }

  private UnreadableException notData(Object value) {
    return new UnreadableException(
        name, "holds a " + value.getClass().getName() + ", which is not plain data");
  }

  private static String quote(String text) {
    return "'" + text.length() + ":" + text;
  }
}
