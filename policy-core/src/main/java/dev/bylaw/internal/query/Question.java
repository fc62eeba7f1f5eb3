package dev.bylaw.internal.query;

import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A call of {@code permitted} that is being translated, and may lead to itself again. */
final class Question {
  /** What the filter calls the object that is asked about. */
  final Field node;

  private final String action;
  private final boolean truth;

  /** How many levels of {@code permitted} one link takes. */
  private int levelsALink = 1;

  Question(String action, Field node, boolean truth) {
    this.action = action;
    this.node = node;
    this.truth = truth;
  }

  boolean is(String other, Field object) {
    return action.equals(other) && node.layout().equals(object.layout());
  }

  /** Returns what stands for the answer about another object, until the filter is complete. */
  Filter askedAgain(Field object, boolean sought, int levels) {
    if (sought != truth) {
      throw new IllegalArgumentException("permitted('" + action + "') turns on its own negation");
    }
    levelsALink = Math.max(levelsALink, levels);
    return again(object);
  }

  private Filter again(Field object) {
    return new Filter.Inherited(object, node, Filter.NONE, node, Filter.NONE, 0, false);
  }

  private boolean isAskedBy(Filter filter) {
    return filter instanceof Filter.Inherited it && it.node().equals(node);
  }

  /** Turns the filter of the node into one of the object that was asked about. */
  Filter close(Filter open, Field object, int levelsLeft, List<Question> outer) {
    // A question that leads back to the very object is undecided.
    Filter filter = Filters.rewrite(open, it -> it.equals(again(node)) ? Filter.NONE : null);
    Set<Filter> asks =
        Filters.within(filter).filter(it -> linkOf(it) != null).collect(Collectors.toSet());
    Set<Field> links =
        asks.stream().map(it -> Objects.requireNonNull(linkOf(it))).collect(Collectors.toSet());
    Filter direct = Filters.rewrite(filter, it -> asks.contains(it) ? Filter.NONE : null);
    boolean nested =
        !asks.isEmpty()
            && Filters.within(filter)
                .anyMatch(it -> outer.stream().anyMatch(other -> other.isAskedBy(it)));
    if (links.size() > 1 || nested || Filters.within(direct).anyMatch(this::isAskedBy)) {
      throw new IllegalArgumentException(
          "a query can follow permitted('"
              + action
              + "') along one link: one field, or under an allow, any item of one list");
    }
    if (asks.isEmpty() || direct.equals(Filter.NONE) || direct.equals(Filter.ALL)) {
      return Filters.moved(direct, node, object);
    }
    ((Layout.Fields) node.layout()).requireInheritable();
    Filter through = Filters.rewrite(filter, it -> asks.contains(it) ? Filter.ALL : null);
    return new Filter.Inherited(
        object, node, direct, links.iterator().next(), through, levelsLeft / levelsALink, false);
  }

  /** The field along which a filter asks the question again; null if it does anything else. */
  private @Nullable Field linkOf(Filter filter) {
    Field link =
        filter instanceof Filter.Exists it && !it.negated() && it.filter().equals(again(it.item()))
            ? it.items()
            : filter instanceof Filter.Inherited it && it.equals(again(it.object()))
                ? it.object()
                : null;
    return link != null && link.root().equals(node) ? link : null;
  }
}
