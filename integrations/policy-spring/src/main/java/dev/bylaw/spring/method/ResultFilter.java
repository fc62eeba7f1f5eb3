package dev.bylaw.spring.method;

import dev.bylaw.object.ObjectReader;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.enforce.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Filters the result of one invocation, in two steps. The items are judged right behind the method,
 * where their lazy parts can load. They are left out only outside all other advice, so that a cache
 * keeps the whole result for the next caller.
 */
final class ResultFilter {
  private static final Set<Class<?>> CONTAINERS =
      Set.of(List.class, Set.class, Collection.class, Iterable.class, Stream.class, Optional.class);
  private static final Set<String> PAGES =
      Set.of(
          "org.springframework.data.domain.Slice",
          "org.springframework.data.domain.Window",
          "org.springframework.data.web.PagedModel");

  private final Method method;
  private final UnaryOperator<List<@Nullable Object>> sieve;
  private volatile @Nullable Judged judged;

  private record Judged(List<@Nullable Object> items, List<@Nullable Object> kept) {
    @SuppressWarnings("ReferenceEquality") // Equal entities may differ in what policies read.
    boolean isOf(List<@Nullable Object> others) {
      return items.size() == others.size()
          && IntStream.range(0, items.size()).allMatch(i -> items.get(i) == others.get(i));
    }
  }

  ResultFilter(Method method, UnaryOperator<List<@Nullable Object>> sieve) {
    this.method = method;
    this.sieve = sieve;
  }

  /** Throws if the action cannot filter what the method is declared to return. */
  static void requireFilterable(Method method, CheckedAction action, int checksOfResult) {
    if (!action.checksWholeResult()) {
      throw CheckedMethod.invalid(
          method, "can filter only the result itself", "Write resource = \"#result\".");
    }
    if (action.notFound() || checksOfResult > 1) {
      throw CheckedMethod.invalid(
          method,
          "filters its result, and so can have neither notFound nor another check of #result",
          "Remove that, or call PolicyGuard in the method.");
    }
    Class<?> returned = Delivery.valueType(method).toClass();
    boolean itself = Delivery.of(method) != Delivery.AT_ONCE && isItem(returned);
    if (!itself && !CONTAINERS.contains(returned) && !Object[].class.isAssignableFrom(returned)) {
      throw unfilterable(method, returned);
    }
  }

  /** Judges the items, and returns the result with all of them. */
  @Nullable Object judge(@Nullable Object result) {
    List<@Nullable Object> items = itemsOf(result);
    judged = new Judged(items, sieve.apply(items));
    return result instanceof Stream ? items.stream() : result;
  }

  /** Returns a copy with the allowed items. Those of a cache or other advice are judged now. */
  @Nullable Object apply(@Nullable Object result) {
    List<@Nullable Object> items = itemsOf(result);
    Judged earlier = judged;
    List<@Nullable Object> kept =
        earlier != null && earlier.isOf(items) ? earlier.kept() : sieve.apply(items);
    if (result == null) {
      return null;
    }
    if (result instanceof Stream) {
      return kept.stream();
    }
    if (result instanceof Optional) {
      return kept.isEmpty() ? Optional.empty() : result;
    }
    if (result instanceof Object[]) {
      return kept.toArray((Object[]) Array.newInstance(result.getClass().getComponentType(), 0));
    }
    return result instanceof Set && method.getReturnType() != List.class
        ? new LinkedHashSet<>(kept)
        : kept;
  }

  /** Filters one value of a publisher: the items in it, or else the value itself. */
  @Nullable Object applyToValue(Object value) {
    if (!isItem(value.getClass())) {
      return apply(value);
    }
    return sieve.apply(Collections.singletonList(value)).isEmpty() ? null : value;
  }

  private static boolean isItem(Class<?> type) {
    return switch (Shape.of(type)) {
      case VALUE, OBJECT, MAP, TREE -> type != Iterable.class;
      case ITEMS, HOLDER, OPAQUE -> false;
    };
  }

  private List<@Nullable Object> itemsOf(@Nullable Object result) {
    List<@Nullable Object> items = new ArrayList<>();
    if (result instanceof Stream<?> stream) {
      try (stream) {
        stream.forEachOrdered(items::add);
      }
    } else if (result instanceof Optional<?> optional) {
      optional.ifPresent(items::add);
    } else if (result instanceof Object[] array) {
      Collections.addAll(items, array);
    } else if (result instanceof Collection<?> collection) {
      items.addAll(collection);
    } else if (result instanceof Iterable<?> iterable && !isPage(result.getClass())) {
      iterable.forEach(items::add);
    } else if (result != null) {
      throw unfilterable(method, result.getClass());
    }
    return items;
  }

  private static PolicySetupException unfilterable(Method method, Class<?> type) {
    return isPage(type)
        ? CheckedMethod.invalid(
            method,
            "cannot filter a "
                + type.getSimpleName()
                + ": pages would be short, and the total false",
            "Filter in the query, with PolicySpecifications.")
        : CheckedMethod.invalid(
            method,
            "cannot filter a " + type.getSimpleName(),
            "Return a List, Set, Collection, Iterable, array, Stream, Optional, Mono or Flux, or call PolicyGuard.filter in the method.");
  }

  private static boolean isPage(Class<?> type) {
    return ObjectReader.supertypesOf(type).stream().map(Class::getName).anyMatch(PAGES::contains);
  }
}
