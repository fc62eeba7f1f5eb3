package dev.bylaw.spring.data;

import jakarta.persistence.EntityListeners;
import jakarta.persistence.PostLoad;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.asm.Opcodes;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** Finds the fields that differ from their columns once an entity has been loaded. */
final class LoadCallbacks {
  private LoadCallbacks() {}

  /** Whether a callback of the entity or its listeners assigns the field, or calls its setter. */
  static boolean write(Class<?> entity, String field) {
    List<Class<?>> owners = new ArrayList<>(List.of(entity));
    for (Class<?> type = entity; type != null; type = type.getSuperclass()) {
      EntityListeners listeners = type.getAnnotation(EntityListeners.class);
      owners.addAll(listeners == null ? List.of() : List.<Class<?>>of(listeners.value()));
    }
    return owners.stream()
        .flatMap(owner -> Stream.of(ReflectionUtils.getAllDeclaredMethods(owner)))
        .filter(method -> method.isAnnotationPresent(PostLoad.class))
        .anyMatch(method -> writes(method, field));
  }

  private static boolean writes(Method callback, String field) {
    Set<String> writers =
        Set.of("set" + StringUtils.capitalize(field), "$$_hibernate_write_" + field);
    Map<String, List<Bytecode.Step>> methods = Bytecode.of(callback.getDeclaringClass());
    Set<String> reached = new HashSet<>();
    List<String> called = new ArrayList<>(List.of(callback.getName()));
    while (!called.isEmpty()) {
      String name = called.remove(called.size() - 1);
      for (Map.Entry<String, List<Bytecode.Step>> method : methods.entrySet()) {
        if (method.getKey().startsWith(name + "(") && reached.add(method.getKey())) {
          for (Bytecode.Step step : method.getValue()) {
            String member = step.owner() == null ? "" : String.valueOf(step.operand());
            if (step.opcode() == Opcodes.PUTFIELD
                ? member.equals(field)
                : writers.contains(member)) {
              return true;
            }
            // A constructor that is called fills another object.
            if (!member.equals("<init>")) {
              called.add(member);
            }
          }
        }
      }
    }
    return false;
  }
}
