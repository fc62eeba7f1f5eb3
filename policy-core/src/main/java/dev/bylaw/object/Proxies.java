package dev.bylaw.object;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * Knows the proxies that frameworks put in an object's place. A proxy that is a generated subclass
 * has fields of its own, all empty, and lacks whatever a subclass of its target's would add.
 */
final class Proxies {
  private static final String AUTHORIZATION_PROXY =
      "org.springframework.security.authorization.method.AuthorizationProxy";

  /** An interface that marks a proxy, and the getters that lead from it to its target. */
  private record Kind(String marker, List<String> getters) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "org.hibernate.proxy.HibernateProxy",
              List.of("getHibernateLazyInitializer", "getImplementation")),
          new Kind(
              "org.springframework.data.mongodb.core.convert.LazyLoadingProxy",
              List.of("getTarget")),
          new Kind(
              "org.springframework.aop.framework.Advised",
              List.of("getTargetSource", "getTarget")));

  private static final ClassValue<List<Method>> PATHS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return isSubclassProxy(type) ? pathToTarget(type) : List.of();
        }
      };

  private Proxies() {}

  static boolean isGenerated(Class<?> type) {
    return Proxy.isProxyClass(type) || isSubclassProxy(type);
  }

  static boolean isSubclassProxy(Class<?> type) {
    return ClassUtils.getUserClass(type) != type || type.getName().contains("$HibernateProxy");
  }

  /** The value itself, unless it is a generated subclass whose target can be reached. */
  static Object targetOf(Object value) {
    Object target = value;
    for (Method getter : PATHS.get(value.getClass())) {
      target = Member.call(getter, target);
      if (target == null) {
        return value;
      }
    }
    return target.getClass() == value.getClass() ? value : targetOf(target);
  }

  /**
   * The method that takes off a proxy of {@code @AuthorizeReturnObject}, if this is one. Read
   * through it, a field that the caller may not see would be masked, and a deny on it would lapse.
   */
  static @Nullable Method authorizedTarget(Class<?> type) {
    Class<?> marker = isGenerated(type) ? supertype(type, AUTHORIZATION_PROXY) : null;
    return marker == null ? null : ClassUtils.getMethod(marker, "toAuthorizedTarget");
  }

  /** The class or interface of this name that the type is or extends, without loading any. */
  static @Nullable Class<?> supertype(Class<?> type, String name) {
    return ObjectReader.supertypesOf(type).stream()
        .filter(it -> it.getName().equals(name))
        .findFirst()
        .orElse(null);
  }

  private static List<Method> pathToTarget(Class<?> type) {
    List<Method> path = new ArrayList<>();
    for (Kind kind : KINDS) {
      Class<?> owner = supertype(type, kind.marker());
      if (owner != null) {
        for (String name : kind.getters()) {
          Method getter = ClassUtils.getMethod(owner, name);
          path.add(getter);
          owner = getter.getReturnType();
        }
        break;
      }
    }
    return path;
  }
}
