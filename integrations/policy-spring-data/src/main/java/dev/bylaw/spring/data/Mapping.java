package dev.bylaw.spring.data;

import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.hibernate.engine.FetchTiming;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.BasicValuedModelPart;
import org.hibernate.metamodel.mapping.CompositeIdentifierMapping;
import org.hibernate.metamodel.mapping.EmbeddableValuedModelPart;
import org.hibernate.metamodel.mapping.EntityAssociationMapping;
import org.hibernate.metamodel.mapping.EntityIdentifierMapping;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.mapping.EntityValuedModelPart;
import org.hibernate.metamodel.mapping.ForeignKeyDescriptor;
import org.hibernate.metamodel.mapping.ManagedMappingType;
import org.hibernate.metamodel.mapping.ModelPart;
import org.hibernate.metamodel.mapping.PluralAttributeMapping;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/** The layout of an entity or an embeddable, as Hibernate maps it. */
record Mapping(ManagedMappingType type) implements Layout.Fields {
  /** Names a part of an entity that is null unless its row is found. */
  static final String ROW = "(row)";

  /** Names a part of a list that is null if any of its items is. */
  static final String ITEMS = "(items)";

  private static final Layout MARK = new Layout.Value(Object.class, true);

  @Override
  public Layout field(String name) {
    Class<?> read = Accessors.plainField(type, name).getType();
    if (type instanceof EntityMappingType entity) {
      entity.getSubMappingTypes().forEach(it -> Accessors.plainField(it, name));
    }
    ModelPart part = type.findSubPart(name, null);
    if (part == null) {
      throw new IllegalArgumentException(nameOf(name) + " is no mapped attribute");
    }
    if (!(part instanceof PluralAttributeMapping plural)) {
      return layoutOf(
          name, part, !read.isPrimitive() && !(part instanceof EntityIdentifierMapping));
    }
    Layout item = layoutOf(name, plural.getElementDescriptor(), false);
    if (item instanceof Mapping object && object.isEntity()) {
      requireJoinable(plural, object);
    }
    if (!Map.class.isAssignableFrom(read)) {
      return new Layout.Items(item);
    }
    if (layoutOf(name, plural.getIndexDescriptor(), false) instanceof Layout.Value key) {
      return new Layout.Entries(key, item);
    }
    throw new IllegalArgumentException(nameOf(name) + " has objects for keys");
  }

  private void requireJoinable(PluralAttributeMapping collection, Mapping item) {
    String name = nameOf(collection.getAttributeName());
    if (item.isDeletedSoftly() && (id() == null || item.id() == null)) {
      throw new IllegalArgumentException(
          name + " has items that are deleted softly, which takes a single id on both sides");
    }
    if (TextKeys.isKeyedByText(collection)
        && collection.getCollectionDescriptor().isOneToMany()
        && item.persister().hasMultipleTables()) {
      throw new IllegalArgumentException(
          name
              + " has a key of text, which a query cannot check in items that span several tables");
    }
  }

  /** A lazy reference to a row that is hidden is not null. It tells its id, and fails otherwise. */
  @Override
  public Filter whereReadable(Field object, String name) {
    return mayBeHidden() && !name.equals(id())
        ? new Filter.Null(new Field(object, ROW, MARK), true)
        : Filter.ALL;
  }

  /** Hibernate loads a gap in an order column as null. */
  @Override
  public Filter whereAnItemIsNull(Field items) {
    return items.layout() instanceof Layout.Items
            && collection(items.name()).getIndexDescriptor() != null
        ? new Filter.Null(new Field(items, ITEMS, MARK), false)
        : Filter.NONE;
  }

  @Override
  public void requireInheritable() {
    String name = javaType().getSimpleName();
    if (!(type instanceof EntityMappingType entity)
        || entity.getIdentifierMapping() instanceof CompositeIdentifierMapping) {
      throw new IllegalArgumentException(
          name + " has no id of one column for a recursive query to follow");
    }
    // The recursive query would be filtered, and the reference to a parent is not.
    Stream.<Class<?>>iterate(javaType(), Objects::nonNull, Class::getSuperclass)
        .flatMap(it -> Stream.of(it.getAnnotationsByType(org.hibernate.annotations.Filter.class)))
        .map(it -> persister().getFactory().getFilterDefinition(it.name()))
        .filter(it -> !it.isAppliedToLoadByKey())
        .findFirst()
        .ifPresent(it -> {
          throw new IllegalArgumentException(
              "%s has the @Filter %s, which a recursive query obeys and a reference does not; set applyToLoadByKey"
                  .formatted(name, it.getFilterName()));
        });
  }

  private Layout layoutOf(String name, ModelPart part, boolean nullable) {
    if (part instanceof EntityValuedModelPart entity) {
      return new Mapping(entity.getEntityMappingType());
    }
    if (part instanceof EmbeddableValuedModelPart embedded) {
      return new Mapping(embedded.getEmbeddableTypeDescriptor());
    }
    if (!(part instanceof BasicValuedModelPart basic)) {
      throw new IllegalArgumentException(
          nameOf(name) + " is mapped in a way that no query follows");
    }
    return new Layout.Value(Columns.typeOf(basic, nameOf(name)), nullable);
  }

  /** The attribute that identifies an entity; null for an embeddable, or where several do. */
  @Nullable String id() {
    return type instanceof EntityMappingType entity
        ? entity.getIdentifierMapping().getAttributeName()
        : null;
  }

  /** An entity's id, or the first attribute of several: what no row of it lacks. */
  String someId() {
    String id = id();
    return id != null
        ? id
        : ((CompositeIdentifierMapping) persister().getIdentifierMapping())
            .getPartMappingType()
            .getAttributeMapping(0)
            .getAttributeName();
  }

  /** As it is stored, which a generic superclass does not tell. */
  Class<?> idType() {
    return ((EntityMappingType) type).getIdentifierMapping().getJavaType().getJavaTypeClass();
  }

  boolean isDeletedSoftly() {
    return type instanceof EntityMappingType entity && entity.getSoftDeleteMapping() != null;
  }

  boolean isEntity() {
    return type instanceof EntityMappingType;
  }

  boolean mayBeHidden() {
    return isEntity()
        && (persister().hasWhereRestrictions() || persister().hasFilterForLoadByKey());
  }

  /** Whether the associated object is there exactly if a column of this one holds its id. */
  boolean holdsIdOf(String association) {
    return type.findSubPart(association, null) instanceof EntityAssociationMapping it
        && it.getSideNature() == ForeignKeyDescriptor.Nature.KEY
        && it.isReferenceToPrimaryKey()
        && (it.isFkOptimizationAllowed() || isProxied(it));
  }

  /** Whether a reference is made without a look at the row, which may be hidden. */
  private static boolean isProxied(EntityAssociationMapping reference) {
    EntityMappingType target = reference.getAssociatedEntityMappingType();
    return reference instanceof AttributeMapping it
        && it.getMappedFetchOptions().getTiming() == FetchTiming.DELAYED
        && !target.isConcreteProxy()
        && new Mapping(target).mayBeHidden()
        && new Mapping(target).id() != null;
  }

  PluralAttributeMapping collection(String name) {
    return (PluralAttributeMapping) type.findSubPart(name, null);
  }

  private EntityPersister persister() {
    return ((EntityMappingType) type).getEntityPersister();
  }

  Class<?> javaType() {
    return type.getJavaType().getJavaTypeClass();
  }

  private String nameOf(String attribute) {
    return javaType().getSimpleName() + "." + attribute;
  }
}
