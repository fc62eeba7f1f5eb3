package dev.bylaw.spring.data;

import jakarta.persistence.EntityListeners;
import jakarta.persistence.PostLoad;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.mapping.ManagedMappingType;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * A policy reads a getter and a query reads a column, so nothing may change the value on its way
 * from the one to the other: no setter, constructor or callback, nor the getter itself.
 */
final class Accessors {

  /** What hands on the value, or the content of the collection, that it is given. */
  private static final Set<String> TRANSPARENT =
      Set.of(
          "java/util/Objects.requireNonNull",
          "java/util/List.copyOf",
          "java/util/Set.copyOf",
          "java/util/Map.copyOf",
          "java/util/Collections.unmodifiableList",
          "java/util/Collections.unmodifiableSet",
          "java/util/Collections.unmodifiableMap",
          "java/util/Collections.unmodifiableCollection");

  /** The fields that have passed, by their class, and then by the entity around it and the name. */
  private static final ClassValue<Map<List<String>, Field>> PLAIN =
      new ClassValue<>() {
        @Override
        protected Map<List<String>, Field> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Accessors() {}

  /** Returns a property's field, or throws unless a policy reads it as it was loaded. */
  static Field plainField(ManagedMappingType type, String name) {
    EntityMappingType entity = type.findContainingEntityMapping();
    return PLAIN
        .get(classOf(type))
        .computeIfAbsent(
            List.of(entity == null ? "" : entity.getEntityName(), name), _ -> find(type, name));
  }

  private static Field find(ManagedMappingType type, String name) {
    Class<?> owner = classOf(type);
    Field field = ReflectionUtils.findField(owner, name);
    if (field == null) {
      throw new IllegalArgumentException(
          "%s.%s is no mapped attribute with a field in every %1$s"
              .formatted(owner.getSimpleName(), name));
    }
    requirePlainGetters(owner, field);
    requirePlainSetters(type, field);
    List<Class<?>> loaded = new ArrayList<>(List.of(owner));
    EntityMappingType around = type.findContainingEntityMapping();
    if (around != null && !(type instanceof EntityMappingType)) {
      loaded.add(classOf(around));
      around.getSubMappingTypes().forEach(it -> loaded.add(classOf(it)));
    }
    for (Class<?> object : loaded) {
      callbacksOf(object)
          .forEach(it -> new Effects(object, it).requireUnchanged(field, "a @PostLoad method"));
    }
    return field;
  }

  private static void requirePlainGetters(Class<?> owner, Field field) {
    String name = field.getName();
    String capital = StringUtils.capitalize(name);
    List<Method> getters =
        Stream.of("get" + capital, "is" + capital, name)
            .map(it -> ClassUtils.getMethodIfAvailable(owner, it, new Class<?>[0]))
            .filter(Objects::nonNull)
            .filter(it -> !Modifier.isStatic(it.getModifiers()))
            .filter(it -> owner.isRecord() || !it.getName().equals(name))
            .toList();
    for (Method getter : getters) {
      List<CodeElement> steps = stepsOf(getter);
      if (!(steps.size() == 3
          && steps.getFirst() instanceof LoadInstruction
          && name.equals(Bytecode.fieldRead(steps.get(1)))
          && steps.getLast() instanceof ReturnInstruction)) {
        throw new IllegalArgumentException(
            "%s.%s() does more than return the field %s, so a query cannot tell what it returns"
                .formatted(owner.getSimpleName(), getter.getName(), name));
      }
    }
    if (getters.isEmpty() && !Modifier.isPublic(field.getModifiers())) {
      throw new IllegalArgumentException(
          owner.getSimpleName() + "." + name + " has no public getter for policies to read");
    }
  }

  /** Hibernate fills a record through its constructor, and with property access calls setters. */
  private static void requirePlainSetters(ManagedMappingType type, Field field) {
    Class<?> owner = classOf(type);
    Map<String, Executable> setters = new HashMap<>();
    if (owner.isRecord()) {
      setters.put(field.getName(), BeanUtils.getResolvableConstructor(owner));
    }
    List<AttributeMapping> attributes = new ArrayList<>();
    type.getAttributeMappings().forEach(it -> attributes.add(it));
    if (type instanceof EntityMappingType entity
        && entity.getIdentifierMapping() instanceof AttributeMapping id) {
      attributes.add(id);
    }
    for (AttributeMapping it : owner.isRecord() ? List.<AttributeMapping>of() : attributes) {
      var writer = it.getPropertyAccess().getSetter();
      Method setter = writer == null ? null : writer.getMethod();
      if (setter != null) {
        setters.put(it.getAttributeName(), ClassUtils.getMostSpecificMethod(setter, owner));
      }
    }
    setters.forEach((attribute, setter) -> {
      if (!attribute.equals(field.getName())) {
        new Effects(owner, setter).requireUnchanged(field, "a setter that loads another attribute");
      } else if (!justAssigns(stepsOf(setter), attribute)) {
        throw new IllegalArgumentException(
            "%s.%s is loaded through %s, which does more than assign it"
                .formatted(
                    owner.getSimpleName(),
                    attribute,
                    owner.isRecord() ? "the constructor" : setter.getName() + "()"));
      }
    });
  }

  /** Whether code that returns has assigned the field once, with a parameter as it came. */
  private static boolean justAssigns(List<CodeElement> steps, String field) {
    int[] at =
        IntStream.range(0, steps.size())
            .filter(i -> field.equals(Bytecode.fieldAssigned(steps.get(i))))
            .toArray();
    return at.length == 1
        && steps.get(at[0] - 1) instanceof LoadInstruction value
        && steps.stream()
            .noneMatch(it -> it instanceof StoreInstruction store && store.slot() == value.slot())
        && steps.subList(0, at[0]).stream().noneMatch(ReturnInstruction.class::isInstance)
        && steps.subList(at[0], steps.size()).stream().noneMatch(LabelTarget.class::isInstance);
  }

  private static List<CodeElement> stepsOf(Executable code) {
    return Bytecode.of(code).stream().filter(it -> !isTransparent(it)).toList();
  }

  private static boolean isTransparent(CodeElement step) {
    return switch (step) {
      case InvokeInstruction call ->
          call.typeSymbol().parameterCount() == 1
              && TRANSPARENT.contains(call.owner().asInternalName() + "." + call.name());
      case TypeCheckInstruction check -> check.opcode() == Opcode.CHECKCAST;
      default -> false;
    };
  }

  private static Stream<Method> callbacksOf(Class<?> loaded) {
    Stream<Class<?>> listeners =
        Stream.<Class<?>>iterate(loaded, Objects::nonNull, Class::getSuperclass)
            .map(it -> it.getAnnotation(EntityListeners.class))
            .filter(Objects::nonNull)
            .flatMap(it -> Stream.<Class<?>>of(it.value()));
    return Stream.concat(Stream.of(loaded), listeners)
        .flatMap(owner -> Stream.of(ReflectionUtils.getAllDeclaredMethods(owner)))
        .filter(method -> method.isAnnotationPresent(PostLoad.class));
  }

  private static Class<?> classOf(ManagedMappingType type) {
    return type.getJavaType().getJavaTypeClass();
  }
}
