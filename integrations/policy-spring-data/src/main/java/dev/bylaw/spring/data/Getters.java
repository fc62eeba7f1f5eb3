package dev.bylaw.spring.data;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.asm.Opcodes;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** A policy reads a getter and a query reads a column, so the one must return just the other. */
final class Getters {
  /** What leaves a collection's content as it is. */
  private static final Set<String> VIEWS =
      Set.of(
          "java/util/List.copyOf",
          "java/util/Set.copyOf",
          "java/util/Map.copyOf",
          "java/util/Collections.unmodifiableList",
          "java/util/Collections.unmodifiableSet",
          "java/util/Collections.unmodifiableMap",
          "java/util/Collections.unmodifiableCollection");

  private static final ClassValue<Set<String>> PLAIN =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          Set<String> getters = new HashSet<>();
          Bytecode.of(type).forEach((method, code) -> addIfPlain(method, code, getters));
          return getters;
        }
      };

  private static final ClassValue<Map<String, Class<?>>> TYPES =
      new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Getters() {}

  /** Returns a property's type, or throws unless it is read as its field has it. */
  static Class<?> plainTypeOf(Class<?> owner, String name) {
    return TYPES.get(owner).computeIfAbsent(name, key -> find(owner, name));
  }

  private static Class<?> find(Class<?> owner, String name) {
    String capital = StringUtils.capitalize(name);
    List<Method> getters =
        Stream.of("get" + capital, "is" + capital, name)
            .map(it -> ClassUtils.getMethodIfAvailable(owner, it, new Class<?>[0]))
            .filter(Objects::nonNull)
            .filter(it -> !Modifier.isStatic(it.getModifiers()))
            .filter(it -> owner.isRecord() || !it.getName().equals(name))
            .toList();
    for (Method getter : getters) {
      if (!PLAIN.get(getter.getDeclaringClass()).contains(getter.getName() + " " + name)) {
        throw new IllegalArgumentException(
            "%s.%s() does more than return the field %s, so a query cannot tell what it returns"
                .formatted(owner.getSimpleName(), getter.getName(), name));
      }
    }
    Field field = ReflectionUtils.findField(owner, name);
    if (field == null) {
      throw new IllegalArgumentException(
          "not every " + owner.getSimpleName() + " has a field " + name);
    }
    if (LoadCallbacks.write(owner, name)) {
      throw new IllegalArgumentException(
          owner.getSimpleName() + "." + name + " is changed by a @PostLoad method");
    }
    if (getters.isEmpty() && !Modifier.isPublic(field.getModifiers())) {
      throw new IllegalArgumentException(
          owner.getSimpleName() + "." + name + " has no public getter for policies to read");
    }
    return field.getType();
  }

  private static void addIfPlain(String method, List<Bytecode.Step> code, Set<String> getters) {
    List<Bytecode.Step> steps =
        code.stream().filter(it -> !VIEWS.contains(it.owner() + "." + it.operand())).toList();
    if (method.contains("()")
        && steps.size() == 3
        && steps.get(0).opcode() == Opcodes.ALOAD
        && steps.get(2).opcode() >= Opcodes.IRETURN
        && steps.get(2).opcode() <= Opcodes.ARETURN) {
      String read = String.valueOf(steps.get(1).operand());
      // In an enhanced class, a method of Hibernate's stands for the field.
      String field = read.replace("$$_hibernate_read_", "");
      if (steps.get(1).opcode() == Opcodes.GETFIELD || !field.equals(read)) {
        getters.add(method.substring(0, method.indexOf('(')) + " " + field);
      }
    }
  }
}
