package dev.bylaw.internal.query;

import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Filter.Compare.Relation;
import dev.bylaw.query.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds filters in their simplest form, and rewrites them. */
final class Filters {
  private Filters() {}

  static Filter of(boolean holds) {
    return holds ? Filter.ALL : Filter.NONE;
  }

  static Filter and(Filter... parts) {
    return join(true, List.of(parts));
  }

  static Filter or(Filter... parts) {
    return join(false, List.of(parts));
  }

  /** Lists of values for one field become one, so that the store can look them up together. */
  static Filter join(boolean all, List<Filter> filters) {
    Set<Filter> parts = new LinkedHashSet<>();
    Map<Field, Set<Object>> lists = new LinkedHashMap<>();
    for (Filter filter : filters) {
      for (Filter part : partsOf(all, filter)) {
        if (part.equals(of(!all))) {
          return part;
        }
        if (part instanceof Filter.In in && in.negated() == all) {
          lists.computeIfAbsent(in.field(), field -> new LinkedHashSet<>()).addAll(in.values());
        } else {
          parts.add(part);
        }
      }
    }
    List<Filter> kept = new ArrayList<>();
    lists.forEach((field, values) -> kept.add(in(field, values, all)));
    kept.addAll(parts);
    for (Filter part : parts) {
      if (part instanceof Filter.Null test
          && parts.contains(new Filter.Null(test.field(), !test.negated()))) {
        return of(!all);
      }
    }
    if (all) {
      List<Field> read =
          kept.stream()
              .filter(it -> !(it instanceof Filter.Null))
              .flatMap(Filters::present)
              .toList();
      kept.removeIf(
          it -> it instanceof Filter.Null test && test.negated() && read.contains(test.field()));
    }
    return kept.size() == 1
        ? kept.get(0)
        : all ? new Filter.And(List.copyOf(kept)) : new Filter.Or(List.copyOf(kept));
  }

  private static List<Filter> partsOf(boolean all, Filter filter) {
    return all && filter instanceof Filter.And and
        ? and.parts()
        : !all && filter instanceof Filter.Or or ? or.parts() : List.of(filter);
  }

  /** The fields that are not null wherever a test holds. */
  private static Stream<Field> present(Filter test) {
    Field field =
        test instanceof Filter.In in
            ? in.field()
            : test instanceof Filter.Compare compare
                ? compare.field()
                : test instanceof Filter.Exists exists && !exists.negated() ? exists.items() : null;
    return Stream.iterate(field, Objects::nonNull, Field::owner);
  }

  static Filter isNull(Field field, boolean negated) {
    Field owner = field.owner();
    boolean never =
        owner == null
            || field.layout() instanceof Layout.Items
            || field.layout() instanceof Layout.Entries
            || (field.layout() instanceof Layout.Value value && !value.nullable());
    if (!never) {
      return new Filter.Null(field, negated);
    }
    return owner == null
        ? (field.layout() instanceof Layout.Value value && value.nullable()
            ? new Filter.Null(field, negated)
            : of(negated))
        : isNull(owner, negated);
  }

  static Filter in(Field field, Set<Object> values, boolean negated) {
    if (values.isEmpty()) {
      return negated ? isNull(field, true) : Filter.NONE;
    }
    return new Filter.In(field, Collections.unmodifiableSet(new LinkedHashSet<>(values)), negated);
  }

  static Filter some(Field items, Field item, Filter filter) {
    return filter.equals(Filter.NONE) ? filter : new Filter.Exists(items, item, filter, false);
  }

  static Filter every(Field items, Field item, Filter filter) {
    return not(some(items, item, not(filter)));
  }

  /** Extends a test of every item, or of some, to the nulls that a collection is loaded with. */
  static Filter withNulls(Field items, boolean every, Filter ofStored, Supplier<Filter> ofNull) {
    Field owner = items.owner();
    Filter has =
        owner != null && owner.layout() instanceof Layout.Fields fields
            ? fields.whereAnItemIsNull(items)
            : Filter.NONE;
    if (has.equals(Filter.NONE)) {
      return ofStored;
    }
    return every ? and(ofStored, or(not(has), ofNull.get())) : or(ofStored, and(has, ofNull.get()));
  }

  /** Holds wherever the filter does not, also for nulls. */
  static Filter not(Filter filter) {
    return filter.accept(NOT);
  }

  private static final Filter.Visitor<Filter> NOT =
      new Filter.Visitor<>() {
        @Override
        public Filter and(Filter.And filter) {
          return join(false, filter.parts().stream().map(Filters::not).toList());
        }

        @Override
        public Filter or(Filter.Or filter) {
          return join(true, filter.parts().stream().map(Filters::not).toList());
        }

        @Override
        public Filter isNull(Filter.Null filter) {
          return new Filter.Null(filter.field(), !filter.negated());
        }

        @Override
        public Filter in(Filter.In filter) {
          return orNull(
              filter.field(), new Filter.In(filter.field(), filter.values(), !filter.negated()));
        }

        @Override
        public Filter compare(Filter.Compare filter) {
          Relation opposite =
              switch (filter.relation()) {
                case LESS -> Relation.AT_LEAST;
                case AT_MOST -> Relation.GREATER;
                case EQUAL -> Relation.NOT_EQUAL;
                case NOT_EQUAL -> Relation.EQUAL;
                case AT_LEAST -> Relation.LESS;
                case GREATER -> Relation.AT_MOST;
              };
          Filter test =
              orNull(filter.field(), new Filter.Compare(filter.field(), opposite, filter.other()));
          return filter.other() instanceof Field other ? orNull(other, test) : test;
        }

        @Override
        public Filter search(Filter.Search filter) {
          return orNull(
              filter.field(),
              new Filter.Search(filter.field(), filter.place(), filter.text(), !filter.negated()));
        }

        @Override
        public Filter exists(Filter.Exists it) {
          return new Filter.Exists(it.items(), it.item(), it.filter(), !it.negated());
        }

        @Override
        public Filter inherited(Filter.Inherited it) {
          return new Filter.Inherited(
              it.object(),
              it.node(),
              it.direct(),
              it.link(),
              it.through(),
              it.levels(),
              !it.negated());
        }

        private Filter orNull(Field field, Filter test) {
          return Filters.or(Filters.isNull(field, false), test);
        }
      };

  /** This filter and all within it, apart from those that an inherited grant has of its own. */
  static Stream<Filter> within(Filter filter) {
    List<Filter> parts =
        filter instanceof Filter.And and
            ? and.parts()
            : filter instanceof Filter.Or or
                ? or.parts()
                : filter instanceof Filter.Exists exists ? List.of(exists.filter()) : List.of();
    return Stream.concat(Stream.of(filter), parts.stream().flatMap(Filters::within));
  }

  /** Replaces each part for which the function has another. */
  static Filter rewrite(Filter filter, Function<Filter, @Nullable Filter> replacement) {
    Filter other = replacement.apply(filter);
    if (other != null) {
      return other;
    }
    if (filter instanceof Filter.Exists it) {
      Filter some = some(it.items(), it.item(), rewrite(it.filter(), replacement));
      return it.negated() ? not(some) : some;
    }
    boolean all = filter instanceof Filter.And;
    return all || filter instanceof Filter.Or
        ? join(all, partsOf(all, filter).stream().map(part -> rewrite(part, replacement)).toList())
        : filter;
  }

  /** The same filter of another object, which is known not to be null. */
  static Filter moved(Filter filter, Field from, Field to) {
    UnaryOperator<Field> move = field -> moved(field, from, to);
    return rewrite(
        filter,
        part -> {
          if (part instanceof Filter.Null it) {
            return new Filter.Null(move.apply(it.field()), it.negated());
          }
          if (part instanceof Filter.In it) {
            return new Filter.In(move.apply(it.field()), it.values(), it.negated());
          }
          if (part instanceof Filter.Compare it) {
            return new Filter.Compare(
                move.apply(it.field()),
                it.relation(),
                it.other() instanceof Field other ? move.apply(other) : it.other());
          }
          if (part instanceof Filter.Search it) {
            return new Filter.Search(move.apply(it.field()), it.place(), it.text(), it.negated());
          }
          if (part instanceof Filter.Exists it) {
            return new Filter.Exists(
                move.apply(it.items()), it.item(), moved(it.filter(), from, to), it.negated());
          }
          return part instanceof Filter.Inherited it
              ? new Filter.Inherited(
                  move.apply(it.object()),
                  it.node(),
                  it.direct(),
                  it.link(),
                  it.through(),
                  it.levels(),
                  it.negated())
              : null;
        });
  }

  private static Field moved(Field field, Field from, Field to) {
    Field owner = field.owner();
    return field.equals(from)
        ? to
        : owner == null ? field : new Field(moved(owner, from, to), field.name(), field.layout());
  }
}
