package dev.bylaw.spring.method;

import dev.bylaw.spring.enforce.Shape;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ResolvableType;

/** Tells from a method's signature what its resource will be, and whether that can be judged. */
final class ResourceTypes {

  private static final List<String> NOTHING = List.of("void", "java.lang.Void", "kotlin.Unit");

  private ResourceTypes() {}

  /** The type of the resources within a declared type. */
  static ResolvableType content(ResolvableType declared) {
    List<ResolvableType> layers = layers(declared);
    return layers.get(layers.size() - 1);
  }

  /** Throws if the expression names something whose content could not be judged. */
  static void requireJudgeable(Method method, MethodExpression resource) {
    Class<?> returned = method.getReturnType();
    boolean atOnce = Delivery.of(method) == Delivery.AT_ONCE;
    String content = content(ResolvableType.forMethodReturnType(method)).toClass().getName();
    if (resource.readsResult()
        && (NOTHING.contains(content) || (atOnce && KotlinDetector.isSuspendingFunction(method)))) {
      throw CheckedMethod.invalid(
          method,
          "reads #result, but the method has none when it returns",
          "Check a parameter, or call PolicyGuard in the method.");
    }
    if (atOnce
        && resource.readsResult()
        && !resource.isResult()
        && LaterResults.follows(returned)) {
      throw CheckedMethod.invalid(
          method,
          "computes its resource from a " + returned.getSimpleName() + ", which has no content yet",
          "Write resource = \"#result\", or call PolicyGuard in the method.");
    }
    // A result's wrapper can be replaced by one that checks, unless it is part of another object.
    boolean replaceable = resource.isResult();
    for (ResolvableType layer :
        layers(replaceable ? Delivery.valueType(method) : resource.type(method))) {
      Class<?> type = layer.toClass();
      boolean replaced = type == Stream.class || LaterResults.follows(type);
      if (Shape.of(type) == Shape.OPAQUE && !(replaceable && replaced)) {
        throw CheckedMethod.invalid(
            method,
            "cannot judge the content of a " + type.getSimpleName() + " in that place",
            "Use a List or a single object, or call PolicyGuard in the method.");
      }
      replaceable &= type != Stream.class && (replaced || LaterResults.isResponse(type));
    }
  }

  /** A type, what it wraps, what that wraps, and so on. */
  private static List<ResolvableType> layers(ResolvableType declared) {
    List<ResolvableType> layers = new ArrayList<>(List.of(declared));
    ResolvableType type = declared;
    // A class may be declared as a list of itself.
    while (layers.size() < 16 && isWrapper(type)) {
      if (type.isArray()) {
        type = type.getComponentType();
      } else {
        ResolvableType items = type.as(Iterable.class);
        type = (items.resolve() != null ? items : type).getGeneric();
      }
      layers.add(type);
    }
    return layers;
  }

  private static boolean isWrapper(ResolvableType type) {
    return switch (Shape.of(type.toClass())) {
      case ITEMS, HOLDER, OPAQUE -> true;
      case VALUE, MAP, TREE -> false;
      case OBJECT -> type.toClass() == Iterable.class;
    };
  }
}
