package dev.bylaw.query;

import dev.bylaw.object.ObjectReader;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** Plain objects as a store: their layout, and a filter's meaning, written as its Javadoc says. */
final class Rows implements Filter.Visitor<Boolean> {
  private final Map<Field, @Nullable Object> roots = new HashMap<>();

  record Of(Class<?> type) implements Layout.Fields {
    @Override
    public Layout field(String name) {
      if (!ObjectReader.names(type).contains(name)) {
        throw new IllegalArgumentException(type.getSimpleName() + " has no " + name);
      }
      return layoutOf(ObjectReader.typeAt(ResolvableType.forClass(type), List.of(name)), true);
    }
  }

  private static Layout layoutOf(ResolvableType type, boolean nullable) {
    Class<?> raw = type.toClass();
    if (raw == List.class || raw == Map.class) {
      Layout first = layoutOf(type.getGeneric(0), false);
      return raw == List.class
          ? new Layout.Items(first)
          : new Layout.Entries((Layout.Value) first, layoutOf(type.getGeneric(1), false));
    }
    return raw.getName().startsWith("dev.") && !raw.isEnum()
        ? new Of(raw)
        : new Layout.Value(
            ClassUtils.resolvePrimitiveIfNecessary(raw), nullable && !raw.isPrimitive());
  }

  static boolean passes(Filter filter, Object row) {
    return new Rows().with(new Field(null, Field.RESOURCE, new Of(row.getClass())), row, filter);
  }

  private boolean with(Field root, Object value, Filter filter) {
    roots.put(root, value);
    return filter.accept(this);
  }

  private @Nullable Object read(Field field) {
    if (field.owner() == null) {
      return Objects.requireNonNull(roots.get(field), field.name());
    }
    Object owner = read(field.owner());
    return owner == null ? null : ObjectReader.property(owner, field.name());
  }

  private Collection<?> items(Field field) {
    Object value = read(field);
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(it -> Map.of("key", it.getKey(), "value", it.getValue()))
          .toList();
    }
    return value == null
        ? List.of()
        : value instanceof Collection<?> items ? items : List.of(value);
  }

  @SuppressWarnings("unchecked")
  private static int order(Object a, Object b) {
    if (a instanceof OffsetDateTime x) {
      return x.toInstant().compareTo(((OffsetDateTime) b).toInstant());
    }
    return a instanceof Number
        ? new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()))
        : ((Comparable<Object>) a).compareTo(b);
  }

  @Override
  public Boolean and(Filter.And filter) {
    return filter.parts().stream().allMatch(part -> part.accept(this));
  }

  @Override
  public Boolean or(Filter.Or filter) {
    return filter.parts().stream().anyMatch(part -> part.accept(this));
  }

  @Override
  public Boolean isNull(Filter.Null filter) {
    return (read(filter.field()) == null) != filter.negated();
  }

  @Override
  public Boolean in(Filter.In filter) {
    Object value = read(filter.field());
    return value != null
        && filter.values().stream().anyMatch(it -> order(value, it) == 0) != filter.negated();
  }

  @Override
  public Boolean compare(Filter.Compare filter) {
    Object a = read(filter.field());
    Object b = filter.other() instanceof Field other ? read(other) : filter.other();
    return a != null
        && b != null
        && switch (filter.relation()) {
          case LESS -> order(a, b) < 0;
          case AT_MOST -> order(a, b) <= 0;
          case EQUAL -> order(a, b) == 0;
          case NOT_EQUAL -> order(a, b) != 0;
          case AT_LEAST -> order(a, b) >= 0;
          case GREATER -> order(a, b) > 0;
        };
  }

  @Override
  public Boolean search(Filter.Search filter) {
    return read(filter.field()) instanceof String text
        && filter.negated()
            != switch (filter.place()) {
              case START -> text.startsWith(filter.text());
              case END -> text.endsWith(filter.text());
              case ANYWHERE -> text.contains(filter.text());
            };
  }

  @Override
  public Boolean exists(Filter.Exists filter) {
    return items(filter.items()).stream()
            .anyMatch(item -> with(filter.item(), item, filter.filter()))
        != filter.negated();
  }

  @Override
  public Boolean inherited(Filter.Inherited filter) {
    Set<Object> level = new HashSet<>(items(filter.object()));
    for (int links = 0; links <= filter.levels(); links++) {
      Set<Object> next = new HashSet<>();
      for (Object object : level) {
        if (with(filter.node(), object, filter.direct())) {
          return !filter.negated();
        }
        if (with(filter.node(), object, filter.through())) {
          next.addAll(items(filter.link()));
        }
      }
      level = next;
    }
    return filter.negated();
  }
}
