package dev.bylaw.spring.principal;

import static org.springframework.util.StringUtils.tokenizeToStringArray;

import dev.bylaw.PolicyPrincipal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A claim that holds names. Each dot in its own name may lead into an object or be part of a key,
 * as in {@code https://example.com/org.id}, so every reading is tried.
 *
 * <p>Taking an unclear claim for an absent one would lift the denies of a tenant or a policy. So
 * readings that disagree, and values that cannot be followed, throw: the caller is then denied.
 */
record Claim(String name, boolean skipsNames) {

  /** A claim whose path may leave out the keys of an object that is keyed by name. */
  Claim(String name) {
    this(name, true);
  }

  /**
   * Returns the roles that a claim lists. Its path skips no name, or one client's roles would count
   * for another.
   */
  static Set<String> rolesIn(Map<String, ? extends @Nullable Object> claims, String name) {
    Claim claim = new Claim(name, false);
    return Objects.requireNonNullElse(claim.read(claims, claim::roles), Set.of());
  }

  private Set<String> roles(Object value) {
    if (value instanceof String text && tokenizeToStringArray(text, ", ").length > 1) {
      throw unclear("is text that may be one role or several; send a list");
    }
    if (value instanceof Map) {
      throw unclear("is an object, and no list of roles");
    }
    return Set.copyOf(names(value));
  }

  /** Returns the one tenant that the claim names, or the default tenant if it is absent. */
  String tenantIn(Map<String, ? extends @Nullable Object> claims) {
    if (name.indexOf('.') < 0) {
      Object value = claims.get(name);
      if (value == null) {
        return PolicyPrincipal.DEFAULT_TENANT;
      }
      if (value instanceof String tenant && !tenant.isBlank()) {
        return tenant;
      }
    }
    Set<String> tenants = read(claims, value -> Set.copyOf(names(value)));
    if (tenants == null) {
      return PolicyPrincipal.DEFAULT_TENANT;
    }
    if (tenants.size() != 1 || tenants.iterator().next().isBlank()) {
      throw unclear("does not name one tenant");
    }
    return tenants.iterator().next();
  }

  /** Returns the ids that the claim lists. One text may list several. */
  Set<String> idsIn(Map<String, ? extends @Nullable Object> claims) {
    return Objects.requireNonNullElse(read(claims, this::ids), Set.of());
  }

  private Set<String> ids(Object value) {
    return Set.copyOf(
        value instanceof String text ? List.of(tokenizeToStringArray(text, ", ")) : names(value));
  }

  private @Nullable Set<String> read(Map<?, ?> claims, Function<Object, Set<String>> reader) {
    List<Object> values = new ArrayList<>(1);
    follow(claims, name, values);
    Set<Set<String>> readings = new HashSet<>();
    values.forEach(value -> readings.add(reader.apply(value)));
    if (readings.size() > 1) {
      throw unclear("is there more than once, with different values");
    }
    return readings.isEmpty() ? null : readings.iterator().next();
  }

  /** Adds the value of each reading of the path. */
  private void follow(Object parent, String path, List<Object> values) {
    if (parent instanceof Collection<?> items) {
      followEach(items, path, values);
      return;
    }
    if (!(parent instanceof Map<?, ?> object)) {
      throw unclear("leads through a value that is not an object");
    }
    int before = values.size();
    Object value = object.get(path);
    if (value != null) {
      values.add(value);
    }
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      Object child = object.get(path.substring(0, dot));
      if (child != null) {
        follow(child, path.substring(dot + 1), values);
      }
    }
    if (skipsNames && values.size() == before && !path.equals(name) && isKeyedByName(object)) {
      followEach(object.values(), path, values);
    }
  }

  /** The values of all the items make one list. An item that lacks its value would go unseen. */
  private void followEach(Collection<?> items, String path, List<Object> values) {
    List<Object> found = new ArrayList<>();
    for (Object item : items) {
      List<Object> own = new ArrayList<>(1);
      if (item != null) {
        follow(item, path, own);
      }
      if (Set.copyOf(own).size() != 1) {
        throw unclear("does not have one value in each item");
      }
      found.add(own.get(0));
    }
    values.add(found.size() == 1 ? found.get(0) : found);
  }

  private List<String> names(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().flatMap(item -> names(item).stream()).toList();
    }
    if (value instanceof Object[] items) {
      return names(List.of(items));
    }
    if (value instanceof Map<?, ?> object && (object.isEmpty() || isKeyedByName(object))) {
      return names(object.keySet());
    }
    if (value == null || value instanceof Map<?, ?>) {
      throw unclear("holds something other than names");
    }
    return List.of(value.toString());
  }

  /** Keycloak's form for organizations: {@code {"acme": {"id": "42"}}}. */
  private static boolean isKeyedByName(Map<?, ?> object) {
    return !object.isEmpty() && object.values().stream().allMatch(Map.class::isInstance);
  }

  private IllegalArgumentException unclear(String why) {
    return new IllegalArgumentException("the claim '" + name + "' " + why);
  }
}
