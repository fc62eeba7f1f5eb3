package dev.bylaw.spring.call;

import dev.bylaw.object.ObjectReader;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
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

  /** The JDK's types whose text says everything about them. */
  private static final List<Class<?>> TEXTUAL =
      List.of(
          CharSequence.class,
          Character.class,
          Number.class,
          UUID.class,
          URI.class,
          URL.class,
          Path.class,
          File.class,
          Locale.class,
          Currency.class,
          ZoneId.class,
          TemporalAccessor.class,
          TemporalAmount.class);

  private final Purpose purpose;
  private final Entities entities;

  /** Whether to name what an entity has not loaded, and what holds it in turn. */
  private final boolean asLoaded;

  /** The entities that hold the value being read, each with its depth. */
  private final IdentityHashMap<Object, Integer> holders = new IdentityHashMap<>();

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

  private CanonicalReader(Purpose purpose, Entities entities, boolean asLoaded) {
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
      return new CanonicalReader(purpose, entities, false).read(name, value, 0);
    } catch (RuntimeException notWhole) {
      return new CanonicalReader(purpose, entities, true).read(name, value, 0);
    }
  }

  private Value read(String name, @Nullable Object given, int depth) {
    Object loaded = asLoaded ? entities.asLoaded(name, given) : given;
    Object value = purpose == Purpose.SHOW_PROPERTIES ? ObjectReader.plain(loaded) : loaded;
    if (depth > MAX_DEPTH) {
      throw new UnreadableException(
          name, "contains itself or is nested more than " + MAX_DEPTH + " levels deep");
    }
    spend(name, 1);
    if (purpose != Purpose.BIND && ++values > MAX_VALUES_SHOWN) {
      throw new UnreadableException(name, "makes the call hold more than 100,000 values");
    }
    if (value == null || value instanceof Boolean) {
      return new Value(value, value + ";");
    } else if (value instanceof String text) {
      return scalar(name, "", text, text);
    } else if (value instanceof Enum<?> constant) {
      String type = constant.getDeclaringClass().getName();
      return scalar(name, type, constant.name(), constant.name());
    } else if (value instanceof JsonNode node) {
      return read(name, JsonMapper.shared().convertValue(node, Object.class), depth);
    } else if (value instanceof Map<?, ?> map && Fields.areOnlyContents(map.getClass())) {
      return map(name, map, depth);
    } else if (value instanceof Collection<?> items && Fields.areOnlyContents(items.getClass())) {
      return sequence(name, items, items instanceof Set, depth);
    } else if (value instanceof byte[] bytes) {
      spend(name, bytes.length);
      String text = Base64.getEncoder().encodeToString(bytes);
      return new Value(text, "bytes" + quote(text));
    } else if (value.getClass().isArray()) {
      return sequence(name, elementsOf(name, value), false, depth);
    } else if (value instanceof Optional<?> optional) {
      Value content = read(name, optional.orElse(null), depth + 1);
      return new Value(content.shown(), "optional " + content.identity());
    } else if (value instanceof Entities.Unloaded unloaded) {
      Value key = read(name, unloaded.key(), depth + 1);
      String shown = "(not loaded: " + unloaded.name() + " of id " + key.shown() + ")";
      return new Value(shown, "unloaded" + quote(unloaded.name()) + key.identity());
    } else if (asLoaded && entities.isEntity(value.getClass())) {
      return entity(name, value, depth);
    }
    return Fields.isJdk(value.getClass()) ? jdkValue(name, value) : object(name, value, depth);
  }

  private List<?> elementsOf(String name, Object array) {
    // Before a huge array of primitives is boxed.
    spend(name, Array.getLength(array));
    return Arrays.asList(ObjectUtils.toObjectArray(array));
  }

  @SuppressWarnings("JavaUtilDate") // Applications pass them.
  private Value jdkValue(String name, Object value) {
    String type = value.getClass().getName();
    if (value instanceof Integer || value instanceof Long || value instanceof BigInteger) {
      // JSON parsers choose among these by size.
      return scalar(name, "integer", value.toString(), value);
    } else if (value instanceof Date date) {
      // Its text has no milliseconds, though that of a Timestamp has nanoseconds.
      return scalar(name, type, date.getTime() + " " + date, date.toString());
    } else if (TEXTUAL.stream().anyMatch(textual -> textual.isInstance(value))) {
      String text = value.toString();
      boolean numeric =
          value instanceof BigDecimal
              || (value instanceof Number number && Double.isFinite(number.doubleValue()));
      return scalar(name, type, text, numeric ? new BigDecimal(text) : text);
    }
    throw notData(name, value);
  }

  private Value scalar(String name, String type, String text, Object shown) {
    spend(name, text.length());
    return new Value(shown, type + quote(text));
  }

  private Value sequence(String name, Collection<?> items, boolean unordered, int depth) {
    Stream<Value> read = items.stream().map(item -> read(name, item, depth + 1));
    List<@Nullable Object> shown = new ArrayList<>();
    StringBuilder identity = new StringBuilder(unordered ? "set[" : "[");
    (unordered ? read.sorted(Comparator.comparing(Value::identity)) : read)
        .forEachOrdered(
            item -> {
              if (showing) {
                shown.add(item.shown());
              }
              identity.append(item.identity());
            });
    return new Value(Collections.unmodifiableList(shown), identity + "]");
  }

  private Value map(String name, Map<?, ?> map, int depth) {
    Members members = new Members(name);
    map.forEach(
        (key, value) -> {
          Value canonicalKey = key(name, key, depth + 1);
          String label = String.valueOf(canonicalKey.shown());
          Value member = read(depth == 0 ? label : name, value, depth + 1);
          members.add(label, member.shown(), canonicalKey.identity() + member.identity());
        });
    return members.toValue();
  }

  /** Keys are shown even for binding, since the entries are ordered by how they look. */
  private Value key(String name, @Nullable Object key, int depth) {
    boolean before = showing;
    showing = true;
    Value read = read(name, key, depth);
    showing = before;
    return read;
  }

  private Value entity(String name, Object entity, int depth) {
    Integer above = holders.putIfAbsent(entity, depth);
    if (above != null) {
      String type = entity.getClass().getSimpleName();
      return new Value("(the " + type + " above)", "above" + (depth - above) + ";");
    }
    Value read = object(name, entity, depth);
    holders.remove(entity);
    return read;
  }

  private Value object(String name, Object value, int depth) {
    Class<?> type = value.getClass();
    if (type.isHidden() || entities.isProxy(value)) {
      throw notData(name, value);
    }
    Members members = new Members(name);
    spend(name, type.getName().length());
    members.add("@type", type.getSimpleName(), "class" + quote(type.getName()));
    Map<String, @Nullable Object> properties = new HashMap<>();
    if (purpose == Purpose.SHOW_PROPERTIES) {
      properties.putAll(ObjectReader.properties(value));
    }
    properties.forEach(
        (property, held) ->
            members.add(
                property,
                Fields.isHidden(type, property) ? HIDDEN : read(name, held, depth + 1).shown(),
                ""));
    ReflectionUtils.doWithFields(
        type,
        field -> {
          if (!Fields.tryToOpen(field)) {
            throw notData(name, value);
          }
          String label = field.getName();
          if (properties.containsKey(label)) {
            if (Objects.deepEquals(properties.get(label), ObjectReader.plain(field.get(value)))) {
              return;
            }
            label += " (field)";
          }
          Value member = read(name, field.get(value), depth + 1);
          spend(name, field.getName().length());
          members.add(
              label,
              Fields.isHidden(type, field.getName()) ? HIDDEN : member.shown(),
              quote(field.getName()) + member.identity());
        },
        field ->
            !Modifier.isStatic(field.getModifiers())
                && !(asLoaded && entities.isBookkeeping(field)));
    return members.toValue();
  }

  private void spend(String name, int amount) {
    size += amount;
    if (size > MAX_SIZE) {
      throw new UnreadableException(name, "makes the call larger than 1 MB");
    }
  }

  /** The entries of a map or the fields of an object, none of which may hide another. */
  private static final class Members {
    private final String name;
    private final Map<String, @Nullable Object> shown = new TreeMap<>();
    private final Map<String, String> identities = new TreeMap<>();

    Members(String name) {
      this.name = name;
    }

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

  private static UnreadableException notData(String name, Object value) {
    return new UnreadableException(
        name, "holds a " + value.getClass().getName() + ", which is not plain data");
  }

  private static String quote(String text) {
    return "'" + text.length() + ":" + text;
  }
}
