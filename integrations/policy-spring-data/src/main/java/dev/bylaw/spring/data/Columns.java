package dev.bylaw.spring.data;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.hibernate.metamodel.mapping.BasicValuedModelPart;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.converter.spi.BasicValueConverter;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Tells whether a column compares as the value that is loaded from it does. */
final class Columns {

  private static final Set<Integer> TEXT =
      Set.of(
          SqlTypes.VARCHAR,
          SqlTypes.NVARCHAR,
          SqlTypes.LONGVARCHAR,
          SqlTypes.LONGNVARCHAR,
          SqlTypes.LONG32VARCHAR,
          SqlTypes.LONG32NVARCHAR);

  /** For each type of column, a value that no converter is expected to write. */
  private static final List<Object> STRANGE =
      List.of("\u0001", '\u0001', (byte) -113, (short) -113, -113, -113L);

  private Columns() {}

  /** Returns the class that a column is loaded as, or throws with the attribute's name. */
  static Class<?> typeOf(BasicValuedModelPart part, String name) {
    JdbcMapping column = part.getJdbcMapping();
    Class<?> loaded = ClassUtils.resolvePrimitiveIfNecessary(part.getJavaType().getJavaTypeClass());
    BasicValueConverter<?, ?> converter = column.getValueConverter();
    if (converter != null) {
      // A flag or an enum is only ever listed, so it does not matter how it is stored.
      if (!loaded.isEnum() && loaded != Boolean.class) {
        throw new IllegalArgumentException(
            name + " has a converter, so its column does not hold what policies read");
      }
      if (!isOneToOne(converter, loaded)) {
        throw new IllegalArgumentException(
            name
                + " has a converter that loads one value from several, as from NULL or an unknown"
                + " code; have it return null for NULL, and throw for what it does not write");
      }
    }
    boolean text = TEXT.contains(column.getJdbcType().getDefaultSqlTypeCode());
    if (loaded == String.class ? !text : text && Number.class.isAssignableFrom(loaded)) {
      throw new IllegalArgumentException(
          name + " is in a column of another type, which does not compare as it does");
    }
    return loaded;
  }

  @SuppressWarnings("unchecked") // It is given values of the types that it names.
  private static boolean isOneToOne(BasicValueConverter<?, ?> any, Class<?> loaded) {
    BasicValueConverter<Object, Object> converter = (BasicValueConverter<Object, Object>) any;
    Class<?> stored = converter.getRelationalJavaType().getJavaTypeClass();
    Object[] values = loaded.isEnum() ? loaded.getEnumConstants() : new Object[] {true, false};
    return load(converter, null) == null
        && STRANGE.stream().filter(stored::isInstance).allMatch(it -> load(converter, it) == null)
        && Stream.of(values)
            .allMatch(it -> Objects.equals(it, load(converter, converter.toRelationalValue(it))));
  }

  private static @Nullable Object load(
      BasicValueConverter<Object, Object> converter, @Nullable Object stored) {
    try {
      return converter.toDomainValue(stored);
    } catch (RuntimeException _) {
      // Such a row cannot be loaded at all.
      return null;
    }
  }
}
