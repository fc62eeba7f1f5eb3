package dev.bylaw.spring.data;

import dev.bylaw.query.Field;
import dev.bylaw.query.Layout;
import jakarta.persistence.criteria.AbstractQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.mapping.PluralAttributeMapping;
import org.hibernate.query.sqm.NodeBuilder;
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

  /** The items that this query has reached through a join table. */
  private final Set<Field> linked = new HashSet<>();

  /** The rows and items of this query whose ids of text are read as they are spelt. */
  private final Set<Field> spelt = new HashSet<>();

  private final NodeBuilder criteria;
  private boolean readsOuterText;

  Paths(NodeBuilder criteria, AbstractQuery<?> query, @Nullable Paths outer) {
    this.criteria = criteria;
    this.query = query;
    this.outer = outer;
  }

  AbstractQuery<?> query() {
    return query;
  }

  void name(Field root, From<?, ?> from) {
    own.put(root, from);
  }

  /** Joins a collection's items to the rows of this query, under a name. */
  From<?, ?> nameItems(Field item, Field items) {
    From<?, ?> from = join(items);
    name(item, from);
    if (collectionOf(items).getCollectionDescriptor().isManyToMany()) {
      linked.add(item);
    }
    return from;
  }

  /** A field as it is loaded, which for an id may not be how a join table spells it. */
  Expression<?> loaded(Field field) {
    if (isText(field)) {
      readTextOf(field);
    }
    Field owner = field.owner();
    return owner != null
            && owner.layout() instanceof Mapping object
            && field.name().equals(object.id())
            && object.idType() == String.class
        ? textIdOf(owner)
        : of(field);
  }

  /** See {@link TextKeys}. */
  Expression<?> textIdOf(Field entity) {
    Field owner = entity.owner();
    Field item = owner != null && isEntry(owner) ? owner : entity;
    Paths home = readTextOf(item);
    home.spelt.add(item);
    return home.linked.contains(item)
        ? TextKeys.ownId(idOf(entity), (EntityMappingType) mappingOf(entity).type(), criteria)
        : idOf(entity);
  }

  /** Returns the query that has the field's row or item, and tells those within it of the read. */
  private Paths readTextOf(Field field) {
    if (own.containsKey(field.root())) {
      return this;
    }
    readsOuterText = true;
    return Objects.requireNonNull(outer).readTextOf(field);
  }

  boolean readsOuterText() {
    return readsOuterText;
  }

  boolean hasReadTextIdOf(Field row) {
    return spelt.contains(row);
  }

  /** What is null unless the entity's own row is found. */
  Path<?> rowOf(Field entity) {
    return path(entity).get(mappingOf(entity).someId());
  }

  Expression<?> of(Field field) {
    Field owner = field.owner();
    if (owner == null || isEntry(owner)) {
      From<?, ?> item = declared(field.root());
      return owner != null && field.name().equals("key") ? ((MapJoin<?, ?, ?>) item).key() : item;
    }
    return field.name().equals(mappingOf(owner).id()) ? idOf(owner) : path(owner).get(field.name());
  }

  /** An entity's id, from the foreign key where there is one, which an index can then serve. */
  Expression<?> idOf(Field entity) {
    Field owner = entity.owner();
    Mapping mapping = mappingOf(entity);
    if (owner == null
        || isEntry(owner)
        || mapping.id() == null
        || !mappingOf(owner).holdsIdOf(entity.name())) {
      return rowOf(entity);
    }
    Path<?> reference = path(owner).get(entity.name());
    if (!mapping.mayBeHidden()) {
      return reference.get(mapping.someId());
    }
    // Hibernate would join the row to see whether it is hidden. It takes a generic key for Object.
    Expression<?> key = criteria.fk(reference);
    return key.getJavaType() == mapping.idType() ? key : criteria.sql("?", mapping.idType(), key);
  }

  private From<?, ?> join(Field items) {
    Field owner = Objects.requireNonNull(items.owner());
    return (isEmbedded(owner) ? join(owner) : local(owner)).join(items.name());
  }

  Path<?> path(Field object) {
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

  /** The object itself, or else the entity that it is embedded in. */
  static Field entityAround(Field object) {
    return isEmbedded(object) ? entityAround(Objects.requireNonNull(object.owner())) : object;
  }

  static PluralAttributeMapping collectionOf(Field items) {
    return mappingOf(Objects.requireNonNull(items.owner())).collection(items.name());
  }

  private static boolean isEmbedded(Field object) {
    return object.owner() != null && !isEntry(object.owner()) && !mappingOf(object).isEntity();
  }

  static boolean isText(Field field) {
    return field.layout() instanceof Layout.Value value && value.type() == String.class;
  }

  private static boolean isEntry(Field field) {
    return field.layout() instanceof Layout.Entries;
  }

  static Mapping mappingOf(Field object) {
    return (Mapping) object.layout();
  }
}
