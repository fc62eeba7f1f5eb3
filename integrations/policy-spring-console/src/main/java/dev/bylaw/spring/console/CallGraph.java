package dev.bylaw.spring.console;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the methods that one method may call, by reading the application's class files. It follows
 * lambdas, each bean that a call could land on, and published events. It takes every branch, so it
 * finds too much rather than too little; what is called by reflection it cannot see.
 *
 * <p>The application is its beans, and whatever shares the first two parts of its package name with
 * the method where the search begins.
 */
final class CallGraph {

  private static final int MAX_METHODS = 5_000;
  private static final Pattern FRAMEWORK =
      Pattern.compile("(java|jakarta|kotlin|org\\.springframework)\\..*");
  private static final Pattern ROOT = Pattern.compile("^((?:[^.]+\\.){0,2}).*");

  private final List<Class<?>> beans;
  private final String root;
  private final Predicate<Class<?>> isEnd;
  private final Map<Class<?>, ClassModel> models = new HashMap<>();
  private final Set<Code> seen = new HashSet<>();
  private final Deque<Code> open = new ArrayDeque<>();
  private final Set<Reached> reached = new LinkedHashSet<>();

  /**
   * A method that may be called.
   *
   * @param type the class or interface on which it is called
   * @param from the class whose code calls it
   */
  record Reached(Class<?> type, Method method, Class<?> from) {}

  private record Code(Class<?> type, String name, MethodTypeDesc descriptor) {}

  private CallGraph(Class<?> start, List<Class<?>> beans, Predicate<Class<?>> isEnd) {
    this.beans = beans.stream().filter(bean -> !isFramework(bean)).toList();
    this.root = ROOT.matcher(start.getName()).replaceFirst("$1");
    this.isEnd = isEnd;
  }

  /**
   * Returns what a method may call; empty if its code cannot be read, as in a native image, or is
   * too much.
   *
   * @param isEnd tells the types whose methods are listed, and not looked into
   */
  static Optional<Set<Reached>> from(
      Method start, List<Class<?>> beans, Predicate<Class<?>> isEnd) {
    CallGraph graph = new CallGraph(start.getDeclaringClass(), beans, isEnd);
    try {
      graph.follow(start);
      while (!graph.open.isEmpty() && graph.seen.size() <= MAX_METHODS) {
        graph.read(graph.open.remove());
      }
    } catch (IOException | IllegalArgumentException | TypeNotPresentException | LinkageError _) {
      return Optional.empty();
    }
    return graph.open.isEmpty() ? Optional.of(graph.reached) : Optional.empty();
  }

  private void read(Code code) throws IOException {
    for (MethodModel method : modelOf(code.type()).methods()) {
      if (method.methodName().equalsString(code.name())
          && method.methodTypeSymbol().equals(code.descriptor())) {
        method.code().ifPresent(body -> body.forEach(element -> read(element, code.type())));
      }
    }
  }

  private void read(CodeElement element, Class<?> from) {
    switch (element) {
      case InvokeInstruction call -> {
        boolean virtual =
            call.opcode() == Opcode.INVOKEVIRTUAL || call.opcode() == Opcode.INVOKEINTERFACE;
        call(call.owner().asSymbol(), call.name().stringValue(), call.typeSymbol(), virtual, from);
      }
      case InvokeDynamicInstruction lambda -> {
        for (var argument : lambda.bootstrapArgs()) {
          if (argument instanceof DirectMethodHandleDesc handle
              && handle.lookupDescriptor().startsWith("(")) {
            var descriptor = MethodTypeDesc.ofDescriptor(handle.lookupDescriptor());
            call(handle.owner(), handle.methodName(), descriptor, true, from);
          }
        }
      }
      case NewObjectInstruction made -> {
        // A library may call any method of it, as of a task or a callback.
        Class<?> type = load(made.className().asSymbol(), from);
        if (isApplication(type) && (type.isAnonymousClass() || type.getInterfaces().length > 0)) {
          Stream.of(type.getDeclaredMethods()).forEach(this::follow);
        }
      }
      default -> {}
    }
  }

  private void call(
      ClassDesc named, String name, MethodTypeDesc descriptor, boolean virtual, Class<?> from) {
    Class<?> owner = named.isArray() ? Object.class : load(named, from);
    if (name.equals("<init>")) {
      if (isApplication(owner)) {
        follow(new Code(owner, name, descriptor));
      }
      return;
    }
    if (ApplicationEventPublisher.class.isAssignableFrom(owner) && name.equals("publishEvent")) {
      beans.forEach(bean -> listeners(bean).forEach(method -> reach(bean, method, from)));
    }
    List<Class<?>> targets = new ArrayList<>(List.of(owner));
    if (virtual && owner != Object.class && !isEnd.test(owner)) {
      beans.stream().filter(owner::isAssignableFrom).forEach(targets::add);
    }
    targets.removeIf(target -> target.getName().startsWith("java."));
    for (Class<?> target : targets) {
      Class<?>[] parameters =
          MethodType.fromMethodDescriptorString(
                  descriptor.descriptorString(), from.getClassLoader())
              .parameterArray();
      Method method = ReflectionUtils.findMethod(target, name, parameters);
      if (method != null) {
        reach(target, method, from);
      }
    }
  }

  private void reach(Class<?> type, Method method, Class<?> from) {
    reached.add(new Reached(type, method, from));
    if (isApplication(type) && !isFramework(method.getDeclaringClass())) {
      follow(method);
    }
  }

  private void follow(Method method) {
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    follow(
        new Code(
            method.getDeclaringClass(),
            method.getName(),
            MethodTypeDesc.ofDescriptor(type.descriptorString())));
  }

  private void follow(Code code) {
    if (seen.add(code)) {
      open.add(code);
    }
  }

  private static Stream<Method> listeners(Class<?> bean) {
    return Stream.of(ReflectionUtils.getUniqueDeclaredMethods(bean))
        .filter(method ->
            AnnotatedElementUtils.hasAnnotation(method, EventListener.class)
                || (ApplicationListener.class.isAssignableFrom(bean)
                    && method.getName().equals("onApplicationEvent")));
  }

  private boolean isApplication(Class<?> type) {
    return !isFramework(type)
        && !isEnd.test(type)
        && !type.isHidden()
        && !Proxy.isProxyClass(type)
        && (type.getName().startsWith(root) || beans.contains(type));
  }

  private static boolean isFramework(Class<?> type) {
    return FRAMEWORK.matcher(type.getName()).matches();
  }

  private static Class<?> load(ClassDesc type, Class<?> from) {
    String descriptor = type.descriptorString();
    String name = descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
    return ClassUtils.resolveClassName(name, from.getClassLoader());
  }

  private ClassModel modelOf(Class<?> type) throws IOException {
    ClassModel model = models.get(type);
    if (model == null) {
      var file = new ClassPathResource(ClassUtils.getClassFileName(type), type);
      model = ClassFile.of().parse(file.getContentAsByteArray());
      models.put(type, model);
    }
    return model;
  }
}
