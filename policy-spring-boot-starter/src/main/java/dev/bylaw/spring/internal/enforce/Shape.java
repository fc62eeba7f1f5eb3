package dev.bylaw.spring.internal.enforce;

import dev.bylaw.internal.object.ObjectReader;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** How a value of some class holds resources. Optional libraries' types are known by name. */
public enum Shape {
  /** Text, a number, a date and the like. */
  VALUE,
  /**
   * A record or bean. An application's own wrapper is one too: it lacks the properties of its
   * content, so conditions on them are undecided.
   */
  OBJECT,
  MAP,
  /** A node of a Jackson tree, which stands for a map, a list or a value. */
  TREE,
  /** A collection, an array, or Spring Data's page, slice or window. */
  ITEMS,
  /** An {@code Optional}, an HTTP entity or another holder of one value. */
  HOLDER,
  /** Has its content only later or only once, so it cannot be read in place. */
  OPAQUE;

  private static final List<Class<?>> OPAQUE_TYPES =
      List.of(
          BaseStream.class,
          Iterator.class,
          Enumeration.class,
          Spliterator.class,
          Future.class,
          CompletionStage.class,
          Callable.class,
          Flow.Publisher.class);

  private static final Set<String> OPAQUE_NAMES =
      Set.of(
          "org.reactivestreams.Publisher",
          "org.springframework.web.context.request.async.DeferredResult",
          "org.springframework.web.context.request.async.WebAsyncTask",
          "org.springframework.web.servlet.ModelAndView",
          "org.springframework.web.servlet.function.ServerResponse",
          "org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter",
          "org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody",
          "kotlin.sequences.Sequence",
          "kotlinx.coroutines.Deferred",
          "kotlinx.coroutines.flow.Flow");

  private static final Set<String> ITEMS_NAMES =
      Set.of(
          "org.springframework.data.util.Streamable",
          "org.springframework.hateoas.CollectionModel");

  /** The method that opens each kind of holder. */
  private static final Map<String, String> HOLDERS =
      Map.of(
          "java.util.concurrent.atomic.AtomicReference", "get",
          "org.springframework.http.HttpEntity", "getBody",
          "org.springframework.http.codec.ServerSentEvent", "data",
          "org.springframework.data.web.PagedModel", "getContent",
          "org.springframework.hateoas.EntityModel", "getContent");

  private record Known(Shape shape, @Nullable Method opener) {}

  private static final ClassValue<Known> KNOWN =
      new ClassValue<>() {
        @Override
        protected Known computeValue(Class<?> type) {
          Method opener = opener(type);
          return new Known(opener != null ? HOLDER : classify(type), opener);
        }
      };

  /** The shape of a class's instances. */
  public static Shape of(Class<?> type) {
    return KNOWN.get(type).shape();
  }

  /** The content of a {@link #HOLDER}. */
  static @Nullable Object open(Object holder) {
    Method opener = KNOWN.get(holder.getClass()).opener();
    return opener != null
        ? ReflectionUtils.invokeMethod(opener, holder)
        : ((Optional<?>) holder).orElse(null);
  }

  private static Shape classify(Class<?> type) {
    if (type == Optional.class) {
      return HOLDER;
    }
    if (Map.class.isAssignableFrom(type)) {
      return MAP;
    }
    if (ObjectReader.hasKeys(type)) {
      return TREE;
    }
    if (Collection.class.isAssignableFrom(type)
        || Object[].class.isAssignableFrom(type)
        || supertypes(type).map(Class::getName).anyMatch(ITEMS_NAMES::contains)) {
      return ITEMS;
    }
    if (supertypes(type).map(Class::getName).anyMatch(OPAQUE_NAMES::contains)
        || OPAQUE_TYPES.stream().anyMatch(opaque -> opaque.isAssignableFrom(type))
        || type == Supplier.class
        || ClassUtils.isLambdaClass(type)) {
      return OPAQUE;
    }
    return type.isArray() || ClassUtils.isSimpleValueType(type) ? VALUE : OBJECT;
  }

  private static @Nullable Method opener(Class<?> type) {
    return supertypes(type)
        .filter(holder -> HOLDERS.containsKey(holder.getName()))
        .map(
            holder ->
                ClassUtils.getMethod(holder, Objects.requireNonNull(HOLDERS.get(holder.getName()))))
        .findFirst()
        .orElse(null);
  }

  private static Stream<Class<?>> supertypes(Class<?> type) {
    Stream<Class<?>> direct =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), direct.flatMap(Shape::supertypes));
  }
}
