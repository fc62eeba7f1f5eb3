package dev.bylaw.spring.data;

import dev.bylaw.query.Field;
import dev.bylaw.query.Layout;
import jakarta.persistence.criteria.AbstractQuery;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a filter's fields in a statement or a subquery. Only single objects are joined to a row,
 * and with outer joins, so no row is dropped or repeated.
 */
final class Paths {
  private final AbstractQuery<?> query;
  private final @Nullable Paths outer;

  /** The rows and items of this query, and what is joined to them. */
  private final Map<Field, From<?, ?>> own = new HashMap<>();

  private final Map<Field, From<?, ?>> correlated = new HashMap<>();

  Paths(AbstractQuery<?> query, @Nullable Paths outer) {
    this.query = query;
    this.outer = outer;
  }

  AbstractQuery<?> query() {
    return query;
  }

  void name(Field root, From<?, ?> from) {
    own.put(root, from);
  }

  Path<?> of(Field field) {
    Field owner = field.owner();
    if (owner == null || isEntry(owner)) {
      From<?, ?> item = declared(field.root());
      return owner != null && field.name().equals("key") ? ((MapJoin<?, ?, ?>) item).key() : item;
    }
    return field.name().equals(mappingOf(owner).id()) ? idOf(owner) : path(owner).get(field.name());
  }

  /** An entity's id, from the foreign key where there is one, which an index can then serve. */
  Path<?> idOf(Field entity) {
    String id = mappingOf(entity).id();
    if (id == null) {
      throw new IllegalStateException(entity + " has no single id for a query to follow");
    }
    Field owner = entity.owner();
    return owner != null && !isEntry(owner) && mappingOf(owner).holdsIdOf(entity.name())
        ? path(owner).get(entity.name()).get(id)
        : path(entity).get(id);
  }

  /** Joins a collection's items to the rows of this query. */
  From<?, ?> join(Field items) {
    Field owner = Objects.requireNonNull(items.owner());
    return (isEmbedded(owner) ? join(owner) : local(owner)).join(items.name());
  }

  private Path<?> path(Field object) {
    return isEmbedded(object)
        ? path(Objects.requireNonNull(object.owner())).get(object.name())
        : mappingOf(object).isEntity() ? local(object) : declared(object);
  }

  /** Unless it is correlated, Hibernate makes an enclosing query's outer join an inner one. */
  private From<?, ?> local(Field object) {
    From<?, ?> from = declared(object);
    if (own.containsKey(object.root()) || !(query instanceof Subquery<?> inner)) {
      return from;
    }
    return correlated.computeIfAbsent(
        object,
        key ->
            from instanceof Root<?> root
                ? inner.correlate(root)
                : inner.correlate((Join<?, ?>) from));
  }

  /** As the query that has the object's row or item knows it. */
  private From<?, ?> declared(Field object) {
    if (!own.containsKey(object.root())) {
      return Objects.requireNonNull(outer, object.name()).declared(object);
    }
    Field owner = object.owner();
    From<?, ?> from = own.get(owner == null || isEntry(owner) ? object.root() : object);
    if (from == null) {
      from = declared(Objects.requireNonNull(owner)).join(object.name(), JoinType.LEFT);
      own.put(object, from);
    }
    return from;
  }

  private static boolean isEmbedded(Field object) {
    return object.owner() != null && !isEntry(object.owner()) && !mappingOf(object).isEntity();
  }

  private static boolean isEntry(Field field) {
    return field.layout() instanceof Layout.Entries;
  }

  static Mapping mappingOf(Field object) {
    return (Mapping) object.layout();
  }
}
