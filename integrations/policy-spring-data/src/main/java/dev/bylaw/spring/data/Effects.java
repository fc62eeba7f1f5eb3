package dev.bylaw.spring.data;

import jakarta.persistence.Embeddable;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * What a method may do to the fields of an object that is being loaded. It follows every call
 * within the application, and those into a library that could be handed the object. Where it loses
 * sight of the object, any field may have changed.
 */
final class Effects {

  /** The JDK's own ways to reach a field, or code that is not named. */
  private static final Pattern BLIND =
      Pattern.compile(
          "java\\.lang\\.(reflect\\.(Field\\.set.*|Method\\.invoke)|invoke\\.(Var|Method)Handle\\..*)"
              + "|java\\.util\\.function\\.(Bi)?Consumer\\.accept");

  private static final Pattern CHANGES_COLLECTION =
      Pattern.compile(
          "java\\.util\\.\\w*(Collections?|List|Set|Map|Iterator|Queue|Deque|Map\\$Entry)"
              + "\\.(add|remove|retain|clear|put|set|replace|compute|merge|fill|offer|poll).*");

  private static final Pattern LOGS =
      Pattern.compile("org\\.(slf4j|jboss\\.logging|apache\\.(commons\\.)?logging)\\..*");

  private record Body(Class<?> owner, String signature) {}

  private final Class<?> loaded;
  private final Executable entry;
  private final Map<Class<?>, Map<String, List<CodeElement>>> classes = new HashMap<>();
  private final Set<Body> reached = new HashSet<>();
  private final Deque<Body> unread = new ArrayDeque<>();
  private final Set<Field> assigned = new HashSet<>();
  private final Set<Field> read = new HashSet<>();
  private boolean changesCollection;
  private @Nullable String blindAt;

  Effects(Class<?> loaded, Executable entry) {
    this.loaded = loaded;
    this.entry = entry;
    String signature = Bytecode.signatureOf(entry);
    follow(entry.getDeclaringClass(), signature);
    if (entry.getDeclaringClass().isAssignableFrom(loaded)) {
      follow(loaded, signature);
    }
    while (!unread.isEmpty() && blindAt == null) {
      Body body = unread.pop();
      methodsOf(body.owner).getOrDefault(body.signature, List.of()).forEach(it -> note(body, it));
    }
  }

  /** Throws if the field may have changed. Takes what kind of method this is, for the message. */
  void requireUnchanged(Field field, String kind) {
    String name = field.getDeclaringClass().getSimpleName() + "." + field.getName();
    String method = entry.getDeclaringClass().getSimpleName() + "." + entry.getName() + "()";
    if (assigned.contains(field)
        || (changesCollection && read.contains(field) && isCollection(field.getType()))) {
      throw new IllegalArgumentException("%s is changed by %s, %s".formatted(name, kind, method));
    }
    if (blindAt != null) {
      throw new IllegalArgumentException(
          "%s may be changed by %s, %s, which leads to %s()"
              .formatted(name, kind, method, blindAt));
    }
  }

  private void note(Body in, CodeElement step) {
    ClassDesc owner =
        switch (step) {
          case FieldInstruction it -> it.owner().asSymbol();
          case InvokeInstruction it -> it.owner().asSymbol();
          default -> ConstantDescs.CD_Object;
        };
    String source = Bytecode.fieldRead(step);
    String target = Bytecode.fieldAssigned(step);
    if (source != null) {
      read.add(ReflectionUtils.findField(classOf(owner, in), source));
    } else if (target != null) {
      // A constructor fills another object of its class.
      Class<?> filled = classOf(owner, in);
      if (!(in.signature.startsWith(ConstantDescs.INIT_NAME) && filled == in.owner)) {
        assigned.add(ReflectionUtils.findField(filled, target));
      }
    } else if (step instanceof InvokeInstruction call) {
      boolean virtual = call.opcode() != Opcode.INVOKESPECIAL;
      call(in, owner, call.name().stringValue(), call.typeSymbol(), virtual);
    } else if (step instanceof InvokeDynamicInstruction lambda) {
      for (Object argument : lambda.bootstrapArgs()) {
        if (argument instanceof DirectMethodHandleDesc it
            && it.lookupDescriptor().startsWith("(")) {
          call(
              in,
              it.owner(),
              it.methodName(),
              MethodTypeDesc.ofDescriptor(it.lookupDescriptor()),
              true);
        }
      }
    }
  }

  private void call(Body in, ClassDesc on, String name, MethodTypeDesc type, boolean virtual) {
    Class<?> owner = classOf(on, in);
    String method = owner.getName() + "." + name;
    if (method.startsWith("java.") || LOGS.matcher(method).matches()) {
      changesCollection |= CHANGES_COLLECTION.matcher(method).matches();
      blindAt = BLIND.matcher(method).matches() ? method : blindAt;
      return;
    }
    List<Class<?>> parameters =
        type.parameterList().stream().<Class<?>>map(it -> classOf(it, in)).toList();
    boolean handed = parameters.stream().anyMatch(this::mayBeLoaded);
    if (handed
        || mayBeLoaded(owner)
        || isOfTheApplication(owner)
        || parameters.stream().anyMatch(Effects::isCollection)) {
      String signature = name + type.descriptorString();
      boolean overridden = virtual && owner.isAssignableFrom(loaded) && follow(loaded, signature);
      if (!follow(owner, signature) && !overridden && handed) {
        blindAt = method;
      }
    }
  }

  /** Tells whether the class has code for the method, of its own or inherited. */
  private boolean follow(Class<?> type, String signature) {
    Stream<Class<?>> owners =
        Stream.concat(
            Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass),
            ClassUtils.getAllInterfacesForClassAsSet(type).stream());
    Body body =
        owners
            .filter(it -> methodsOf(it).containsKey(signature))
            .map(it -> new Body(it, signature))
            .findFirst()
            .orElse(null);
    if (body != null && reached.add(body)) {
      unread.add(body);
    }
    return body != null;
  }

  private Map<String, List<CodeElement>> methodsOf(Class<?> type) {
    return classes.computeIfAbsent(type, Bytecode::of);
  }

  private boolean mayBeLoaded(Class<?> type) {
    return type.isAssignableFrom(loaded)
        || loaded.isAssignableFrom(type)
        || type.isAnnotationPresent(Embeddable.class);
  }

  private boolean isOfTheApplication(Class<?> type) {
    return Stream.of(loaded, entry.getDeclaringClass())
        .anyMatch(own -> own.getProtectionDomain().equals(type.getProtectionDomain()));
  }

  private static boolean isCollection(Class<?> type) {
    return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }

  /** A primitive or an array has no code, and neither has a class that is absent. */
  private static Class<?> classOf(ClassDesc type, Body in) {
    String name = Bytecode.nameOf(type);
    ClassLoader loader = in.owner.getClassLoader();
    return type.isClassOrInterface() && ClassUtils.isPresent(name, loader)
        ? ClassUtils.resolveClassName(name, loader)
        : Void.class;
  }
}
