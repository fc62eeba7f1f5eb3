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
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.EmbeddableValuedModelPart;
import org.hibernate.metamodel.mapping.ManagedMappingType;
import org.hibernate.metamodel.mapping.PluralAttributeMapping;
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
record Predicates(NodeBuilder criteria, ExactText text, Paths paths, JpaCteContainer top)
    implements Filter.Visitor<Predicate> {
  private static final String ID = "granted_id";
  private static final String LEVEL = "granted_level";

  /** Returns the criteria for the filter of a query's entity. */
  static Predicate of(
      Function<Mapping, Filter> filter,
      Root<?> root,
      CriteriaQuery<?> query,
      CriteriaBuilder builder) {
    NodeBuilder criteria = (NodeBuilder) builder;
    Mapping entity =
        new Mapping(criteria.getMappingMetamodel().getEntityDescriptor(root.getJavaType()));
    ExactText text =
        new ExactText(criteria, ExactText.Database.of(criteria.getQueryEngine().getDialect()));
    Paths paths = new Paths(criteria, query, null);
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
    if (field.name().equals(Mapping.ITEMS)) {
      Predicate gap = hasGap(Objects.requireNonNull(field.owner()));
      return filter.negated() ? gap.not() : gap;
    }
    List<Expression<?>> columns = new ArrayList<>();
    if (field.name().equals(Mapping.ROW)) {
      columns.add(paths.rowOf(Objects.requireNonNull(field.owner())));
    } else if (!(field.layout() instanceof Mapping object)) {
      columns.add(paths.of(field));
    } else if (object.isEntity()) {
      columns.add(paths.idOf(field));
    } else if (hasCollection(object.type())) {
      columns.add(paths.idOf(Paths.entityAround(field)));
    } else {
      addColumns(paths.path(field), object.type(), columns);
    }
    return filter.negated()
        ? criteria.or(columns.stream().map(Expression::isNotNull).toArray(Predicate[]::new))
        : criteria.and(columns.stream().map(Expression::isNull).toArray(Predicate[]::new));
  }

  /** An embeddable that has a collection is never loaded as null. */
  private static boolean hasCollection(ManagedMappingType type) {
    return IntStream.range(0, type.getNumberOfAttributeMappings())
        .mapToObj(type::getAttributeMapping)
        .anyMatch(it ->
            it instanceof PluralAttributeMapping
                || (it instanceof EmbeddableValuedModelPart inner
                    && hasCollection(inner.getEmbeddableTypeDescriptor())));
  }

  /** Any other is if all of its columns are. */
  private static void addColumns(
      Path<?> path, ManagedMappingType type, List<Expression<?>> columns) {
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
    if (Paths.isText(filter.field())) {
      List<String> values = filter.values().stream().map(String.class::cast).toList();
      return text.in(
          cast(paths.of(filter.field())), path(filter.field()), values, filter.negated());
    }
    Predicate listed = paths.of(filter.field()).in(filter.values());
    return filter.negated() ? listed.not() : listed;
  }

  @Override
  public Predicate compare(Filter.Compare filter) {
    if (Paths.isText(filter.field())) {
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
    Paths inner = new Paths(criteria, items, paths);
    Predicate loaded = joinItems(inner, filter.items(), filter.item());
    where(items.select(criteria.literal(1)), inner, loaded, in(inner, filter.filter()));
    return filter.negated() ? criteria.exists(items).not() : criteria.exists(items);
  }

  private void where(Subquery<?> query, Paths inner, Predicate... tests) {
    Predicate all = criteria.and(tests);
    query.where(
        inner.readsOuterText()
            ? criteria.and(all, text.uncached(criteria.getQueryEngine().getDialect()))
            : all);
  }

  /** Whether a list has fewer rows than its last position calls for. */
  private Predicate hasGap(Field list) {
    Subquery<Number> missing = paths.query().subquery(Number.class);
    Paths inner = new Paths(criteria, missing, paths);
    Field item = new Field(null, list + " item", ((Layout.Items) list.layout()).item());
    Predicate loaded = joinItems(inner, list, item);
    Expression<Integer> position = ((ListJoin<?, ?>) inner.of(item)).index();
    missing.select(criteria.<Number>diff(criteria.max(position), criteria.countDistinct(position)));
    where(missing, inner, loaded);
    int base = Paths.collectionOf(list).getIndexMetadata().getListIndexBase();
    return criteria.ge(criteria.coalesce(missing, criteria.literal(-1)), criteria.literal(base));
  }

  /** Joins a collection's rows in a subquery, and returns which of them are loaded as its items. */
  private Predicate joinItems(Paths inner, Field collection, Field item) {
    Field owner = Objects.requireNonNull(collection.owner());
    Field value = valueOf(item);
    Mapping entity = value.layout() instanceof Mapping it && it.isEntity() ? it : null;
    List<Predicate> tests = new ArrayList<>();
    Field joined = collection;
    if (entity != null && entity.isDeletedSoftly()) {
      // Hibernate cannot join these to a correlated row, so the row is selected once more.
      Field again = new Field(null, owner + " again", owner.layout());
      inner.name(again, inner.query().from(Paths.mappingOf(owner).javaType()));
      tests.add(criteria.equal(inner.idOf(again), inner.idOf(owner)));
      joined = new Field(again, collection.name(), collection.layout());
    }
    From<?, ?> row = inner.nameItems(item, joined);
    tests.add(isLoaded(inner, item));
    PluralAttributeMapping mapping = Paths.collectionOf(collection);
    if (TextKeys.isKeyedByText(mapping)) {
      tests.add(
          text.equal(
              TextKeys.ownerIn(entity == null ? row : inner.rowOf(value), mapping, criteria),
              cast(inner.textIdOf(Paths.entityAround(owner))),
              false));
    }
    return criteria.and(tests.toArray(Predicate[]::new));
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
    Paths first = new Paths(criteria, direct, null);
    select(first, filter.node(), criteria.literal(0));
    direct.where(in(first, filter.direct()));
    JpaCriteriaQuery<Tuple> next = criteria.createTupleQuery();
    Paths others = new Paths(criteria, next, null);
    JpaCteCriteria<Tuple> granted =
        top.withRecursiveUnionDistinct(direct, above -> below(above, filter, first, others));
    Expression<?> id = paths.idOf(filter.object());
    Predicate found = id.in(idsOf(granted, filter, it -> it));
    if (turnsOnSpelling(filter, first, others)) {
      Expression<String> spelt = text.exact(cast(paths.textIdOf(filter.object())));
      found = criteria.and(found, spelt.in(idsOf(granted, filter, it -> text.exact(cast(it)))));
    }
    return filter.negated() ? criteria.or(id.isNull(), found.not()) : found;
  }

  private Subquery<?> idsOf(
      JpaCteCriteria<Tuple> granted, Filter.Inherited filter, UnaryOperator<Expression<?>> form) {
    JpaSubQuery<?> ids =
        (JpaSubQuery<?>) paths.query().subquery(Paths.mappingOf(filter.node()).idType());
    return ids.select(cast(form.apply(ids.from(granted).get(ID))));
  }

  /**
   * What is granted by its id or its collections is not, to a link that spells the id otherwise.
   */
  private static boolean turnsOnSpelling(Filter.Inherited filter, Paths first, Paths others) {
    return first.hasReadTextIdOf(filter.node()) || others.hasReadTextIdOf(filter.node());
  }

  private AbstractQuery<Tuple> below(
      JpaCteCriteria<Tuple> granted, Filter.Inherited filter, Paths first, Paths nodes) {
    JpaCriteriaQuery<Tuple> next = (JpaCriteriaQuery<Tuple>) nodes.query();
    From<?, ?> above = next.from(granted);
    Path<Integer> level = above.get(LEVEL);
    select(nodes, filter.node(), criteria.sum(level, criteria.literal(1)));
    List<Predicate> tests = new ArrayList<>();
    Field parent = filter.link();
    if (parent.layout() instanceof Layout.Items items) {
      parent = new Field(null, parent.toString(), items.item());
      tests.add(joinItems(nodes, filter.link(), parent));
    }
    tests.add(criteria.equal(nodes.idOf(parent), above.get(ID)));
    tests.add(criteria.lt(level, criteria.literal(filter.levels())));
    tests.add(in(nodes, filter.through()));
    if (turnsOnSpelling(filter, first, nodes)) {
      tests.add(text.equal(cast(nodes.textIdOf(parent)), above.get(ID), false));
    }
    return next.where(tests.toArray(Predicate[]::new));
  }

  private void select(Paths nodes, Field node, Expression<Integer> level) {
    JpaCriteriaQuery<Tuple> query = (JpaCriteriaQuery<Tuple>) nodes.query();
    nodes.name(node, query.from(Paths.mappingOf(node).javaType()));
    query.select(
        criteria.tuple(
            nodes.idOf(node).as(Paths.mappingOf(node).idType()).alias(ID), level.alias(LEVEL)));
  }

  private Predicate in(Paths query, Filter filter) {
    return filter.accept(new Predicates(criteria, text, query, top));
  }

  private <T> Expression<T> path(Field field) {
    return cast(paths.loaded(field));
  }

  @SuppressWarnings("unchecked") // A filter's values have the types of their fields.
  private static <T> Expression<T> cast(Expression<?> expression) {
    return (Expression<T>) expression;
  }
}
