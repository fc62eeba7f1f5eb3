package dev.bylaw.spring.data;

import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Path;
import org.hibernate.dialect.function.SqlColumn;
import org.hibernate.metamodel.mapping.BasicEntityIdentifierMapping;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.mapping.PluralAttributeMapping;
import org.hibernate.query.sqm.NodeBuilder;
import org.hibernate.query.sqm.tree.SqmTypedNode;
import org.hibernate.type.BasicType;

/**
 * A collation lets the foreign key {@code ANN} refer to the id {@code ann}, and Hibernate then
 * tells the two apart. An associated object has the id that the foreign key spells, an item of a
 * join table has its own, and a collection has only the rows that spell its owner's id exactly.
 */
final class TextKeys {

  private TextKeys() {}

  static boolean isKeyedByText(PluralAttributeMapping collection) {
    return collection.getKeyDescriptor().getTargetPart() instanceof BasicEntityIdentifierMapping id
        && id.getJavaType().getJavaTypeClass() == String.class;
  }

  /** The owner's id as a collection's row spells it. Takes any other column of that row. */
  static Expression<String> ownerIn(
      Path<?> row, PluralAttributeMapping collection, NodeBuilder criteria) {
    String column =
        collection.getKeyDescriptor().getKeyPart().getSelectable(0).getSelectionExpression();
    BasicType<String> text = criteria.getTypeConfiguration().getBasicTypeForJavaType(String.class);
    return new SqlColumn(column, text)
        .generateSqmExpression((SqmTypedNode<?>) row, text, criteria.getQueryEngine());
  }

  /** An id as the entity's own table spells it, where criteria would read the join table. */
  static Expression<String> ownId(
      Expression<?> key, EntityMappingType entity, NodeBuilder criteria) {
    BasicEntityIdentifierMapping id = (BasicEntityIdentifierMapping) entity.getIdentifierMapping();
    return criteria.sql(
        "(select own_.%s from %s own_ where own_.%1$s = ?)"
            .formatted(id.getSelectionExpression(), id.getContainingTableExpression()),
        String.class,
        key);
  }
}
