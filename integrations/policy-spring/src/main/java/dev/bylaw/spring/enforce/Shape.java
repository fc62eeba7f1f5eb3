package dev.bylaw.spring.enforce;

import dev.bylaw.object.ObjectReader;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
  /** An {@code Optional}, an HTTP entity or another holder that is no collection. */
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
          "org.springframework.hateoas.EntityModel", "getContent",
          "org.springframework.hateoas.mediatype.hal.HalModelBuilder$HalRepresentationModel",
              "getEmbeddeds",
          "org.springframework.hateoas.server.core.EmbeddedWrapper", "getValue");

  /** Unless it is extended, it holds nothing but links. */
  private static final String LINKS_ONLY = "org.springframework.hateoas.RepresentationModel";

  private record Known(Shape shape, List<Method> openers, List<String> ownFields) {}

  private static final ClassValue<Known> KNOWN =
      new ClassValue<>() {
        @Override
        protected Known computeValue(Class<?> type) {
          List<Method> openers = openers(type);
          Shape shape = openers.isEmpty() ? classify(type) : HOLDER;
          return new Known(
              shape, openers, shape == ITEMS || shape == HOLDER ? findOwnFields(type) : List.of());
        }
      };

  /** The shape of a class's instances. */
  public static Shape of(Class<?> type) {
    return KNOWN.get(type).shape();
  }

  /** The content of a {@link #HOLDER}. */
  static List<@Nullable Object> open(Object holder) {
    List<@Nullable Object> content = new ArrayList<>(1);
    if (holder instanceof Optional<?> optional) {
      content.add(optional.orElse(null));
    }
    for (Method opener : KNOWN.get(holder.getClass()).openers()) {
      content.add(ReflectionUtils.invokeMethod(opener, holder));
    }
    return content;
  }

  /** The readable fields that an application's subclass adds to a wrapper. */
  static List<String> ownFields(Class<?> wrapper) {
    return KNOWN.get(wrapper).ownFields();
  }

  private static Shape classify(Class<?> type) {
    if (type == Optional.class || type.getName().equals(LINKS_ONLY)) {
      return HOLDER;
    }
    if (Map.class.isAssignableFrom(type)) {
      return MAP;
    }
    if (ObjectReader.hasKeys(type)) {
      return TREE;
    }
    List<String> names = ObjectReader.supertypesOf(type).stream().map(Class::getName).toList();
    if (Collection.class.isAssignableFrom(type)
        || Object[].class.isAssignableFrom(type)
        || !Collections.disjoint(names, ITEMS_NAMES)) {
      return ITEMS;
    }
    if (!Collections.disjoint(names, OPAQUE_NAMES)
        || OPAQUE_TYPES.stream().anyMatch(opaque -> opaque.isAssignableFrom(type))
        || type == Supplier.class
        || ClassUtils.isLambdaClass(type)) {
      return OPAQUE;
    }
    return type.isArray() || ClassUtils.isSimpleValueType(type) ? VALUE : OBJECT;
  }

  private static List<Method> openers(Class<?> type) {
    List<Method> openers = new ArrayList<>();
    for (Class<?> holder : ObjectReader.supertypesOf(type)) {
      String opener = HOLDERS.get(holder.getName());
      if (opener != null) {
        openers.add(ClassUtils.getMethod(holder, opener));
      }
    }
    openers.forEach(ReflectionUtils::makeAccessible);
    return openers;
  }

  private static List<String> findOwnFields(Class<?> type) {
    Set<String> readable = ObjectReader.names(type);
    return ObjectReader.supertypesOf(type).stream()
        .filter(owner -> !owner.getName().startsWith("java."))
        .filter(owner -> !owner.getName().startsWith("org.springframework."))
        .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
        .map(Field::getName)
        .filter(readable::contains)
        .toList();
  }
}
