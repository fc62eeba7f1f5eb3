package dev.bylaw.spring.data;

import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import jakarta.persistence.Tuple;
import jakarta.persistence.criteria.AbstractQuery;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.EmbeddableValuedModelPart;
import org.hibernate.metamodel.mapping.ManagedMappingType;
import org.hibernate.query.criteria.HibernateCriteriaBuilder;
import org.hibernate.query.criteria.JpaCriteriaQuery;
import org.hibernate.query.criteria.JpaCteContainer;
import org.hibernate.query.criteria.JpaCteCriteria;
import org.hibernate.query.criteria.JpaSubQuery;
import org.hibernate.query.sqm.NodeBuilder;

/**
 * Turns a filter into criteria.
 *
 * @param top the statement, which holds the recursive queries
 * @param paths of the statement or subquery that the criteria are for
 */
record Predicates(
    HibernateCriteriaBuilder criteria, ExactText text, Paths paths, JpaCteContainer top)
    implements Filter.Visitor<Predicate> {
  private static final String ID = "granted_id";
  private static final String LEVEL = "granted_level";

  /** Returns the criteria for the filter of a query's entity. */
  static Predicate of(
      Function<Mapping, Filter> filter,
      Root<?> root,
      CriteriaQuery<?> query,
      CriteriaBuilder builder) {
    NodeBuilder unit = (NodeBuilder) builder;
    Mapping entity =
        new Mapping(unit.getMappingMetamodel().getEntityDescriptor(root.getJavaType()));
    HibernateCriteriaBuilder criteria = (HibernateCriteriaBuilder) builder;
    ExactText text =
        new ExactText(criteria, ExactText.Database.of(unit.getQueryEngine().getDialect()));
    Paths paths = new Paths(query, null);
    paths.name(new Field(null, Field.RESOURCE, entity), root);
    return filter
        .apply(entity)
        .accept(new Predicates(criteria, text, paths, (JpaCteContainer) query));
  }

  @Override
  public Predicate and(Filter.And filter) {
    return criteria.and(each(filter.parts()));
  }

  @Override
  public Predicate or(Filter.Or filter) {
    return criteria.or(each(filter.parts()));
  }

  private Predicate[] each(List<Filter> parts) {
    return parts.stream().map(part -> part.accept(this)).toArray(Predicate[]::new);
  }

  @Override
  public Predicate isNull(Filter.Null filter) {
    Field field = filter.field();
    List<Path<?>> columns = new ArrayList<>();
    if (!(field.layout() instanceof Mapping object)) {
      columns.add(paths.of(field));
    } else if (object.isEntity()) {
      columns.add(paths.idOf(field));
    } else {
      addColumns(paths.of(field), object.type(), columns);
    }
    return filter.negated()
        ? criteria.or(columns.stream().map(Path::isNotNull).toArray(Predicate[]::new))
        : criteria.and(columns.stream().map(Path::isNull).toArray(Predicate[]::new));
  }

  /** An embeddable is loaded as null if all of its columns are. */
  private static void addColumns(Path<?> path, ManagedMappingType type, List<Path<?>> columns) {
    for (int i = 0; i < type.getNumberOfAttributeMappings(); i++) {
      AttributeMapping part = type.getAttributeMapping(i);
      if (part instanceof EmbeddableValuedModelPart inner) {
        addColumns(path.get(part.getAttributeName()), inner.getEmbeddableTypeDescriptor(), columns);
      } else {
        columns.add(path.get(part.getAttributeName()));
      }
    }
  }

  @Override
  public Predicate in(Filter.In filter) {
    if (isText(filter.field())) {
      List<String> values = filter.values().stream().map(String.class::cast).toList();
      return text.in(path(filter.field()), values, filter.negated());
    }
    Predicate listed = paths.of(filter.field()).in(filter.values());
    return filter.negated() ? listed.not() : listed;
  }

  @Override
  public Predicate compare(Filter.Compare filter) {
    if (isText(filter.field())) {
      boolean negated = filter.relation() == Filter.Compare.Relation.NOT_EQUAL;
      return text.equal(path(filter.field()), path((Field) filter.other()), negated);
    }
    Expression<Comparable<Object>> one = path(filter.field());
    Expression<Comparable<Object>> other =
        filter.other() instanceof Field field ? path(field) : cast(criteria.value(filter.other()));
    return switch (filter.relation()) {
      case LESS -> criteria.lessThan(one, other);
      case AT_MOST -> criteria.lessThanOrEqualTo(one, other);
      case EQUAL -> criteria.equal(one, other);
      case NOT_EQUAL -> criteria.notEqual(one, other);
      case AT_LEAST -> criteria.greaterThanOrEqualTo(one, other);
      case GREATER -> criteria.greaterThan(one, other);
    };
  }

  @Override
  public Predicate search(Filter.Search filter) {
    return text.search(path(filter.field()), filter);
  }

  @Override
  public Predicate exists(Filter.Exists filter) {
    Subquery<Integer> items = paths.query().subquery(Integer.class);
    Paths inner = new Paths(items, paths);
    Field collection = filter.items();
    Field owner = Objects.requireNonNull(collection.owner());
    Predicate owned = criteria.conjunction();
    if (valueOf(filter.item()).layout() instanceof Mapping item && item.isDeletedSoftly()) {
      // Hibernate cannot join these to a correlated row, so the row is selected once more.
      Field again = new Field(null, owner + " again", owner.layout());
      inner.name(again, items.from(Paths.mappingOf(owner).javaType()));
      owned = criteria.equal(inner.idOf(again), inner.idOf(owner));
      collection = new Field(again, collection.name(), collection.layout());
    }
    inner.name(filter.item(), inner.join(collection));
    items
        .select(criteria.literal(1))
        .where(owned, isLoaded(inner, filter.item()), in(inner, filter.filter()));
    return filter.negated() ? criteria.exists(items).not() : criteria.exists(items);
  }

  /** A collection's table may have rows that Hibernate leaves out: null, or softly deleted. */
  private Predicate isLoaded(Paths query, Field item) {
    Field value = valueOf(item);
    if (!(value.layout() instanceof Mapping object && object.isEntity())) {
      return in(query, new Filter.Null(value, true));
    }
    if (!object.isDeletedSoftly()) {
      return criteria.conjunction();
    }
    Subquery<?> live = query.query().subquery(object.idType());
    return query.idOf(value).in(live.select(live.from(object.javaType()).get(object.id())));
  }

  private static Field valueOf(Field item) {
    return item.layout() instanceof Layout.Entries map
        ? new Field(item, "value", map.value())
        : item;
  }

  /** Goes down from what is granted directly, so its cost follows what the caller may see. */
  @Override
  public Predicate inherited(Filter.Inherited filter) {
    JpaCriteriaQuery<Tuple> direct = criteria.createTupleQuery();
    direct.where(in(select(direct, filter.node(), criteria.literal(0)), filter.direct()));
    JpaCteCriteria<Tuple> granted =
        top.withRecursiveUnionDistinct(direct, above -> below(above, filter));
    Path<?> id = paths.idOf(filter.object());
    JpaSubQuery<?> ids =
        (JpaSubQuery<?>) paths.query().subquery(Paths.mappingOf(filter.node()).idType());
    ids.select(ids.from(granted).get(ID));
    return filter.negated() ? criteria.or(id.isNull(), id.in(ids).not()) : id.in(ids);
  }

  private AbstractQuery<Tuple> below(JpaCteCriteria<Tuple> granted, Filter.Inherited filter) {
    JpaCriteriaQuery<Tuple> next = criteria.createTupleQuery();
    From<?, ?> above = next.from(granted);
    Path<Integer> level = above.get(LEVEL);
    Paths nodes = select(next, filter.node(), criteria.sum(level, criteria.literal(1)));
    Field parent = filter.link();
    if (parent.layout() instanceof Layout.Items items) {
      parent = new Field(null, parent.toString(), items.item());
      nodes.name(parent, nodes.join(filter.link()));
    }
    return next.where(
        criteria.equal(nodes.idOf(parent), above.get(ID)),
        criteria.lt(level, criteria.literal(filter.levels())),
        in(nodes, filter.through()));
  }

  private Paths select(JpaCriteriaQuery<Tuple> query, Field node, Expression<Integer> level) {
    Paths nodes = new Paths(query, null);
    nodes.name(node, query.from(Paths.mappingOf(node).javaType()));
    query.select(
        criteria.tuple(
            nodes.idOf(node).as(Paths.mappingOf(node).idType()).alias(ID), level.alias(LEVEL)));
    return nodes;
  }

  private Predicate in(Paths query, Filter filter) {
    return filter.accept(new Predicates(criteria, text, query, top));
  }

  private static boolean isText(Field field) {
    return field.layout() instanceof Layout.Value value && value.type() == String.class;
  }

  private <T> Expression<T> path(Field field) {
    return cast(paths.of(field));
  }

  @SuppressWarnings("unchecked") // A filter's values have the types of their fields.
  private static <T> Expression<T> cast(Expression<?> expression) {
    return (Expression<T>) expression;
  }
}
