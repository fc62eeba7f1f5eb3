package dev.bylaw.suite;

import dev.bylaw.object.ObjectReader;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * A resource's type and id. Nothing else of it is read, and no {@code toString} of the
 * application's is called, since either could show the rest.
 */
record ResourceName(@Nullable String type, @Nullable String id) {

  private static final String ID = "id";
  private static final String HIBERNATE_PROXY = "org.hibernate.proxy.HibernateProxy";
  private static final Set<String> ID_ANNOTATIONS =
      Set.of(
          "jakarta.persistence.Id",
          "jakarta.persistence.EmbeddedId",
          "org.springframework.data.annotation.Id");

  /** A class's name, and what reads the parts of an instance's id. */
  private record Kind(String type, Function<Object, Stream<?>> id) {}

  private static final ClassValue<Kind> KINDS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          return new Kind(nameOf(type), idReader(type));
        }
      };

  static ResourceName of(@Nullable Object resource) {
    String type = null;
    try {
      Object plain = ObjectReader.plain(resource);
      if (plain == null) {
        return new ResourceName(null, null);
      }
      Kind kind = KINDS.get(plain.getClass());
      type = kind.type();
      String id =
          kind.id()
              .apply(plain)
              .filter(ResourceName::isSimple)
              .map(ResourceName::spell)
              .collect(Collectors.joining(","));
      return new ResourceName(type, id.isEmpty() ? null : id);
    } catch (RuntimeException | LinkageError unreadable) {
      // The refusal and its record matter more than the id.
      return new ResourceName(type, null);
    }
  }

  private static String nameOf(Class<?> type) {
    if (Map.class.isAssignableFrom(type)) {
      return "Map";
    }
    if (Collection.class.isAssignableFrom(type)) {
      return "List";
    }
    Class<?> declared = declared(type);
    return declared.isAnonymousClass() ? declared.getName() : declared.getSimpleName();
  }

  private static Class<?> declared(Class<?> type) {
    if (Proxy.isProxyClass(type)) {
      return type.getInterfaces()[0];
    }
    return ObjectReader.isProxy(type) ? declared(type.getSuperclass()) : type;
  }

  private static Function<Object, Stream<?>> idReader(Class<?> type) {
    // Text on its own may be anything, such as a token or a message.
    if (type == Long.class || type == Integer.class || type == UUID.class) {
      return Stream::of;
    }
    for (Class<?> supertype : ObjectReader.supertypesOf(type)) {
      if (supertype.getName().equals(HIBERNATE_PROXY)) {
        Method initializer = ClassUtils.getMethod(supertype, "getHibernateLazyInitializer");
        Method id = ClassUtils.getMethod(initializer.getReturnType(), "getInternalIdentifier");
        return proxy ->
            parts(
                ReflectionUtils.invokeMethod(id, ReflectionUtils.invokeMethod(initializer, proxy)));
      }
    }
    List<Function<Object, @Nullable Object>> marked = markedIds(type);
    if (!marked.isEmpty()) {
      return entity -> marked.stream().flatMap(id -> parts(id.apply(entity)));
    }
    if (!ObjectReader.hasKeys(type) && !ObjectReader.names(type).contains(ID)) {
      return other -> Stream.empty();
    }
    return resource -> {
      Object id = ObjectReader.property(resource, ID);
      return id instanceof Record ? parts(id) : Stream.ofNullable(id);
    };
  }

  /** Reads what persistence annotations mark as the id. */
  private static List<Function<Object, @Nullable Object>> markedIds(Class<?> type) {
    List<Function<Object, @Nullable Object>> ids = new ArrayList<>();
    ReflectionUtils.doWithFields(
        type,
        field -> ids.add(entity -> read(field, ObjectReader.unproxied(entity))),
        field -> marksId(field.getAnnotations()));
    if (ids.isEmpty()) {
      Stream.of(declared(type).getMethods())
          .filter(getter -> getter.getParameterCount() == 0 && marksId(getter.getAnnotations()))
          .sorted(Comparator.comparing(Method::getName))
          .forEach(getter -> {
            ReflectionUtils.makeAccessible(getter);
            ids.add(entity -> ReflectionUtils.invokeMethod(getter, entity));
          });
    }
    return ids;
  }

  private static boolean marksId(Annotation[] annotations) {
    return Stream.of(annotations)
        .anyMatch(it -> ID_ANNOTATIONS.contains(it.annotationType().getName()));
  }

  /** A key of several columns, or one in a type of its own, stands for its fields. */
  private static Stream<?> parts(@Nullable Object id) {
    if (id == null || isSimple(id)) {
      return Stream.ofNullable(id);
    }
    // An entity that is part of another's key has more fields than its id.
    if (!id.getClass().isRecord() && !markedIds(id.getClass()).isEmpty()) {
      return Stream.ofNullable(of(id).id());
    }
    return Stream.of(id.getClass().getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .flatMap(field -> Stream.ofNullable(read(field, id)));
  }

  private static @Nullable Object read(Field field, Object owner) {
    ReflectionUtils.makeAccessible(field);
    return ReflectionUtils.getField(field, owner);
  }

  private static boolean isSimple(Object value) {
    return value instanceof String
        || value instanceof Number
        || value instanceof UUID
        || value instanceof Temporal
        || (value instanceof Enum && !(value instanceof ObjectReader.Lack))
        || value.getClass().getName().equals("org.bson.types.ObjectId");
  }

  private static String spell(Object value) {
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }
}
