package dev.bylaw.spring.enforce;

import dev.bylaw.object.ObjectReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The resources in a value, out of their wrappers.
 *
 * <p>A map can be a resource, a wrapper, or both. With text for keys it is a resource, unless it is
 * a result that holds nothing but objects. The objects in a result's map are handed out, so each
 * must be allowed. Before a call, such a map usually names the parts of one resource, as {@code
 * {from: #a, to: #b}} does, so its objects are only {@linkplain #parts parts}. So is each map
 * within such a map, and a wrapper with fields of the application's own, along with what those
 * hold.
 */
final class Contents {
  private static final int MAX_DEPTH = 32;

  private final boolean result;
  private final List<@Nullable Object> resources = new ArrayList<>();
  private final List<Object> parts = new ArrayList<>();
  private final Set<Object> opened = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Object, Boolean> searched = new IdentityHashMap<>();

  /**
   * Reads a value, or throws if some of it cannot be read.
   *
   * @param result whether it is what a method returns, which alone may hold nothing
   */
  Contents(@Nullable Object value, boolean result) {
    this.result = result;
    add(outOfTree(value), 0);
    if (!result && resources.isEmpty()) {
      resources.add(null);
    }
  }

  /** What must each be allowed. Null stands for a resource that is missing. */
  List<@Nullable Object> resources() {
    return resources;
  }

  /** What refuses the call if the policies can judge it by itself, and refuse it. */
  List<Object> parts() {
    return parts;
  }

  private void add(@Nullable Object value, int depth) {
    if (value == null) {
      if (!result) {
        resources.add(null);
      }
      return;
    }
    Shape shape = shape(value, depth);
    if (shape == Shape.VALUE || shape == Shape.OBJECT) {
      resources.add(value);
    } else if (opened.add(value)) {
      if (value instanceof Map<?, ?> map) {
        addMap(map, depth);
      } else {
        addChildren(value, shape, depth);
      }
    }
  }

  private void addChildren(Object wrapper, Shape shape, int depth) {
    addOwnFields(wrapper, depth);
    List<@Nullable Object> children = children(wrapper, shape);
    if (!result
        && shape == Shape.ITEMS
        && children.stream().anyMatch(Objects::nonNull)
        && children.stream().allMatch(Contents::isValue)) {
      // Conditions read ids or names as one list, as in resource.contains(principal.id).
      resources.add(wrapper);
    } else {
      children.forEach(child -> add(child, depth + 1));
    }
  }

  private void addOwnFields(Object wrapper, int depth) {
    List<String> fields = Shape.ownFields(wrapper.getClass());
    if (!fields.isEmpty()) {
      parts.add(wrapper);
      fields.forEach(name -> search(ObjectReader.property(wrapper, name), parts, depth + 1));
    }
  }

  private void addMap(Map<?, ?> map, int depth) {
    List<@Nullable Object> members = children(map, Shape.MAP);
    if (!map.keySet().stream().allMatch(String.class::isInstance)) {
      // Such keys are ids rather than names of fields, so the map is an index.
      members.stream().filter(child -> !isValue(child)).forEach(child -> add(child, depth + 1));
      if (map.keySet().stream().allMatch(Contents::isValue)
          && members.stream().anyMatch(Contents::isValue)) {
        resources.add(map);
      }
      return;
    }
    List<Object> objects = new ArrayList<>();
    boolean onlyObjects = true;
    for (Object member : members) {
      onlyObjects &= search(member, objects, depth + 1);
    }
    if (!result || !onlyObjects) {
      resources.add(map);
    }
    if (!result) {
      parts.addAll(objects);
      return;
    }
    resources.addAll(objects);
    if (!onlyObjects && members.stream().noneMatch(Contents::isValue)) {
      // Without a field of its own, it may just as well be rows by name.
      members.forEach(member -> add(member, depth + 1));
    }
  }

  /**
   * Collects the objects in a value that no earlier search has, and tells whether it holds nothing
   * else.
   */
  private boolean search(@Nullable Object value, List<Object> objects, int depth) {
    Shape shape = value == null ? Shape.VALUE : shape(value, depth);
    if (value == null || shape == Shape.VALUE) {
      return false;
    }
    if (shape == Shape.OBJECT) {
      objects.add(value);
      return true;
    }
    Boolean known = searched.putIfAbsent(value, true);
    if (known != null) {
      return known;
    }
    if (shape == Shape.MAP) {
      parts.add(value);
    } else {
      addOwnFields(value, depth);
    }
    boolean onlyObjects = true;
    for (Object child : children(value, shape)) {
      onlyObjects &= search(child, objects, depth + 1);
    }
    searched.put(value, onlyObjects);
    return onlyObjects;
  }

  private static List<@Nullable Object> children(Object wrapper, Shape shape) {
    List<@Nullable Object> children = new ArrayList<>();
    if (shape == Shape.HOLDER) {
      children.addAll(Shape.open(wrapper));
    } else if (wrapper instanceof Map<?, ?> map) {
      map.keySet().stream().filter(key -> !isValue(key)).forEach(children::add);
      children.addAll(map.values());
    } else if (wrapper instanceof Object[] array) {
      Collections.addAll(children, array);
    } else {
      ((Iterable<?>) wrapper).forEach(children::add);
    }
    children.replaceAll(Contents::outOfTree);
    return children;
  }

  private static @Nullable Object outOfTree(@Nullable Object value) {
    return value != null && Shape.of(value.getClass()) == Shape.TREE
        ? ObjectReader.plain(value)
        : value;
  }

  private static Shape shape(Object value, int depth) {
    Shape shape = Shape.of(value.getClass());
    if (shape == Shape.OPAQUE) {
      throw new IllegalArgumentException(
          "the content of a " + value.getClass().getName() + " cannot be judged here");
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("it is nested more than " + MAX_DEPTH + " levels deep");
    }
    return shape;
  }

  private static boolean isValue(@Nullable Object value) {
    return value == null || Shape.of(value.getClass()) == Shape.VALUE;
  }
}
