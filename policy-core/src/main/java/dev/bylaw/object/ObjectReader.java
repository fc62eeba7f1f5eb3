package dev.bylaw.object;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * The one reader of an application's objects: maps, lists, arrays, Jackson trees, records, getters
 * and public fields, also behind proxies.
 */
public final class ObjectReader {
  /** In a path of {@link #findMissing}, stands for any item of a list or value of a map. */
  public static final String EACH = "*";

  /** Why a name has no value. */
  public enum Lack {
    /** A map has no such key, or a list no such index, which is usual for them. */
    NO_KEY,
    /** Any other object has no such property, so the name is misspelt or meant for another type. */
    NO_PROPERTY
  }

  /** A property that a class does not have. */
  public record Missing(Class<?> owner, String name) {}

  private static final ClassValue<UnaryOperator<@Nullable Object>> UNWRAPPERS =
      new ClassValue<>() {
        @Override
        protected UnaryOperator<@Nullable Object> computeValue(Class<?> type) {
          return unwrapperOf(type);
        }
      };

  private ObjectReader() {}

  /** Like {@link #plain}, but a Kotlin value class keeps its box, and so its properties. */
  @SuppressWarnings("ReferenceEquality") // Only what was unwrapped can have been a box.
  public static @Nullable Object resource(@Nullable Object value) {
    Object plain = plain(value);
    return value != null && plain != value && ValueClasses.is(value.getClass()) ? value : plain;
  }

  /** Takes off what only wraps a value: an {@code Optional}, a JSON node, an authorizing proxy. */
  public static @Nullable Object plain(@Nullable Object value) {
    boolean bare =
        value instanceof String
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Record;
    return value == null || bare ? value : UNWRAPPERS.get(value.getClass()).apply(value);
  }

  /**
   * Reads a key, an index or a property of a {@linkplain #plain plain} value.
   *
   * @return a plain value, or a {@link Lack}
   * @throws IllegalStateException if the application's code throws
   */
  public static @Nullable Object property(Object target, String name) {
    if (target instanceof Map<?, ?> map) {
      Object value = map.get(name);
      return value != null ? plain(value) : lackingEntry(map, name);
    }
    return member(target, name);
  }

  private static @Nullable Object member(Object target, String name) {
    Member member = Members.of(target.getClass()).get(name);
    if (member != null) {
      return plain(member.read(target));
    }
    if (isIndex(name) && items(target) instanceof List<?> list) {
      int index = Integer.parseInt(name);
      return index < list.size() ? plain(list.get(index)) : Lack.NO_KEY;
    }
    // Only now, since this loads a lazy entity, which reading its id does not.
    Object real = unproxied(target);
    return real.getClass() == target.getClass() ? Lack.NO_PROPERTY : property(real, name);
  }

  /** Reads every property of a record or bean, by name. */
  public static Map<String, @Nullable Object> properties(Object target) {
    Object real = unproxied(target);
    Map<String, @Nullable Object> properties = new TreeMap<>();
    for (Map.Entry<String, Member> entry : Members.of(real.getClass()).entrySet()) {
      if (entry.getKey().equals(entry.getValue().name())) {
        properties.put(entry.getKey(), plain(entry.getValue().read(real)));
      }
    }
    return properties;
  }

  /** The names of the properties that can be read on instances of a class. */
  public static Set<String> names(Class<?> type) {
    return Collections.unmodifiableSet(Members.of(type).keySet());
  }

  /** Follows a path through declared types, as {@link #property} would through their instances. */
  public static Optional<Missing> findMissing(ResolvableType declared, List<String> path) {
    for (int i = 0; i < path.size(); i++) {
      ResolvableType owner = typeAt(declared, path.subList(0, i));
      Class<?> raw = owner.toClass();
      boolean subtypeMayHaveIt =
          Modifier.isAbstract(raw.getModifiers()) && !Modifier.isFinal(raw.getModifiers());
      if (typeOf(owner, path.get(i)) == null) {
        boolean open = raw == Object.class || hasKeys(raw) || subtypeMayHaveIt;
        return open ? Optional.empty() : Optional.of(new Missing(raw, path.get(i)));
      }
    }
    return Optional.empty();
  }

  /** The declared type at the end of such a path; one of {@code Object} if it cannot be told. */
  public static ResolvableType typeAt(ResolvableType declared, List<String> path) {
    ResolvableType type = declared.toClass() == Optional.class ? declared.getGeneric() : declared;
    ResolvableType next = path.isEmpty() ? null : typeOf(type, path.get(0));
    if (next == null) {
      return path.isEmpty() ? type : ResolvableType.NONE;
    }
    return typeAt(next, path.subList(1, path.size()));
  }

  private static @Nullable ResolvableType typeOf(ResolvableType owner, String name) {
    if (hasKeys(owner.toClass())) {
      return name.equals(EACH) ? owner.asMap().getGeneric(1) : null;
    }
    if (owner.isArray() && (isIndex(name) || name.equals(EACH))) {
      return owner.getComponentType();
    }
    if (name.equals(EACH) && !Collection.class.isAssignableFrom(owner.toClass())) {
      return owner;
    }
    if (isIndex(name) || name.equals(EACH)) {
      return owner.asCollection().getGeneric();
    }
    Member member = Members.of(owner.toClass()).get(name);
    return member == null ? null : member.typeIn(owner);
  }

  /** The type, its superclasses, and then their interfaces: for knowing optional types by name. */
  public static Set<Class<?>> supertypesOf(Class<?> type) {
    List<Class<?>> types = new ArrayList<>();
    for (Class<?> next = type; next != null; next = next.getSuperclass()) {
      types.add(next);
    }
    for (int i = 0; i < types.size(); i++) {
      types.addAll(List.of(types.get(i).getInterfaces()));
    }
    return new LinkedHashSet<>(types);
  }

  /** Whether instances may have any property, so that no name can be called misspelt. */
  public static boolean hasKeys(Class<?> type) {
    return Map.class.isAssignableFrom(type) || JsonTrees.isNode(type);
  }

  /** Whether a class is a generated subclass, whose instances stand in for other objects. */
  public static boolean isProxy(Class<?> type) {
    return Proxies.isSubclassProxy(type);
  }

  /** The object that a class-based proxy stands for, which is loaded if need be. */
  public static Object unproxied(Object value) {
    return Proxies.targetOf(value);
  }

  /** The items of a collection or array, which are not yet plain; null for anything else. */
  public static @Nullable Collection<? extends @Nullable Object> items(@Nullable Object value) {
    if (value instanceof Collection<?> collection) {
      return collection;
    }
    if (value == null || !value.getClass().isArray()) {
      return null;
    }
    // A view, since a copy would box a large array of bytes on each read.
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int index) {
        return Array.get(value, index);
      }

      @Override
      public int size() {
        return Array.getLength(value);
      }
    };
  }

  private static @Nullable Object lackingEntry(Map<?, ?> map, String name) {
    if (map.containsKey(name)) {
      return null;
    }
    // Keys such as enums, ids and UUIDs are named by their text, as they are in JSON.
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = entry.getKey();
      if (key instanceof String) {
        break;
      }
      if (name.equals(key instanceof Enum<?> constant ? constant.name() : String.valueOf(key))) {
        return plain(entry.getValue());
      }
    }
    return Lack.NO_KEY;
  }

  private static boolean isIndex(String name) {
    return !name.isEmpty()
        && name.length() <= 9
        && name.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private static UnaryOperator<@Nullable Object> unwrapperOf(Class<?> type) {
    if (type == Optional.class) {
      return value -> value instanceof Optional<?> it ? plain(it.orElse(null)) : null;
    }
    if (type == OptionalInt.class) {
      return value -> value instanceof OptionalInt it && it.isPresent() ? it.getAsInt() : null;
    }
    if (type == OptionalLong.class) {
      return value -> value instanceof OptionalLong it && it.isPresent() ? it.getAsLong() : null;
    }
    if (type == OptionalDouble.class) {
      return value ->
          value instanceof OptionalDouble it && it.isPresent() ? it.getAsDouble() : null;
    }
    if (JsonTrees.isNode(type)) {
      return new JsonTrees(type)::plain;
    }
    Method unbox = ValueClasses.unboxing(type);
    Method unwrap = unbox != null ? unbox : Proxies.authorizedTarget(type);
    return unwrap == null ? value -> value : value -> plain(Member.call(unwrap, value));
  }
}
