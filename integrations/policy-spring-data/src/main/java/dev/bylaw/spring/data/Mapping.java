package dev.bylaw.spring.data;

import dev.bylaw.query.Layout;
import java.util.Map;
import java.util.Set;
import org.hibernate.metamodel.mapping.BasicValuedModelPart;
import org.hibernate.metamodel.mapping.EmbeddableValuedModelPart;
import org.hibernate.metamodel.mapping.EntityAssociationMapping;
import org.hibernate.metamodel.mapping.EntityIdentifierMapping;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.mapping.EntityValuedModelPart;
import org.hibernate.metamodel.mapping.ForeignKeyDescriptor;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.metamodel.mapping.ManagedMappingType;
import org.hibernate.metamodel.mapping.ModelPart;
import org.hibernate.metamodel.mapping.PluralAttributeMapping;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** The layout of an entity or an embeddable, as Hibernate maps it. */
record Mapping(ManagedMappingType type) implements Layout.Fields {
  private static final Set<Integer> TEXT =
      Set.of(
          SqlTypes.VARCHAR,
          SqlTypes.NVARCHAR,
          SqlTypes.LONGVARCHAR,
          SqlTypes.LONGNVARCHAR,
          SqlTypes.LONG32VARCHAR,
          SqlTypes.LONG32NVARCHAR);

  @Override
  public Layout field(String name) {
    ModelPart part = type.findSubPart(name, null);
    if (part == null) {
      throw new IllegalArgumentException(nameOf(name) + " is no mapped attribute");
    }
    Class<?> read = Getters.plainTypeOf(javaType(), name);
    if (type instanceof EntityMappingType entity) {
      entity
          .getSubMappingTypes()
          .forEach(it -> Getters.plainTypeOf(it.getJavaType().getJavaTypeClass(), name));
    }
    if (!(part instanceof PluralAttributeMapping plural)) {
      return layoutOf(
          name, part, !read.isPrimitive() && !(part instanceof EntityIdentifierMapping));
    }
    Layout item = layoutOf(name, plural.getElementDescriptor(), false);
    if (!Map.class.isAssignableFrom(read)) {
      return new Layout.Items(item);
    }
    if (layoutOf(name, plural.getIndexDescriptor(), false) instanceof Layout.Value key) {
      return new Layout.Entries(key, item);
    }
    throw new IllegalArgumentException(nameOf(name) + " has objects for keys");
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
    JdbcMapping column = basic.getJdbcMapping();
    Class<?> loaded =
        ClassUtils.resolvePrimitiveIfNecessary(basic.getJavaType().getJavaTypeClass());
    // A flag or an enum is only ever listed, so it does not matter how it is stored.
    if (column.getValueConverter() != null && !loaded.isEnum() && loaded != Boolean.class) {
      throw new IllegalArgumentException(
          nameOf(name) + " has a converter, so its column does not hold what policies read");
    }
    boolean text = TEXT.contains(column.getJdbcType().getDefaultSqlTypeCode());
    if (loaded == String.class ? !text : text && Number.class.isAssignableFrom(loaded)) {
      throw new IllegalArgumentException(
          nameOf(name) + " is in a column of another type, which does not compare as it does");
    }
    return new Layout.Value(loaded, nullable);
  }

  /** The attribute that identifies an entity; null for an embeddable, or where several do. */
  @Nullable String id() {
    return type instanceof EntityMappingType entity
        ? entity.getIdentifierMapping().getAttributeName()
        : null;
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

  /** Whether a column of this object holds the id of the associated one, which then exists. */
  boolean holdsIdOf(String association) {
    return type.findSubPart(association, null) instanceof EntityAssociationMapping it
        && it.getSideNature() == ForeignKeyDescriptor.Nature.KEY
        && it.isReferenceToPrimaryKey()
        && it.isFkOptimizationAllowed();
  }

  Class<?> javaType() {
    return type.getJavaType().getJavaTypeClass();
  }

  private String nameOf(String attribute) {
    return javaType().getSimpleName() + "." + attribute;
  }
}
