package dev.bylaw.object;

import dev.bylaw.internal.support.Glob;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Finds the properties of a class: its public fields, getters and record components.
 *
 * <p>Policies read data. What a framework declares is left out unless it is known to be data, so no
 * chain of getters leads to the environment, a connection or a class loader.
 */
final class Members {
  private static final List<String> FRAMEWORKS =
      List.of(
          "java.",
          "javax.",
          "jakarta.",
          "jdk.",
          "sun.",
          "com.sun.",
          "kotlin.reflect.",
          "org.springframework.",
          "org.hibernate.",
          "org.eclipse.persistence.",
          "org.aopalliance.",
          "org.aspectj.",
          "org.apache.catalina.",
          "org.apache.coyote.",
          "org.apache.tomcat.",
          "org.eclipse.jetty.",
          "io.undertow.",
          "io.netty.",
          "reactor.",
          "io.micrometer.",
          "io.modelcontextprotocol.",
          "io.lettuce.",
          "com.zaxxer.",
          "com.fasterxml.",
          "tools.jackson.",
          "ch.qos.logback.");

  private static final List<String> DATA =
      List.of(
          "java.io.File",
          "java.lang.String",
          "java.net.URI",
          "java.net.URL",
          "java.nio.file.Path",
          "java.security.Principal",
          "java.sql.Timestamp",
          "java.time.*",
          "java.util.Collection",
          "java.util.Currency",
          "java.util.Date",
          "java.util.Locale",
          "java.util.Map$Entry",
          "java.util.SequencedCollection",
          "org.springframework.data.domain.*",
          "org.springframework.data.geo.*",
          "org.springframework.data.jpa.domain.*",
          "org.springframework.hateoas.*",
          "org.springframework.samples.*",
          "org.springframework.security.core.GrantedAuthority",
          "org.springframework.security.core.userdetails.UserDetails",
          "org.springframework.security.oauth2.core.*ClaimAccessor",
          "org.springframework.security.oauth2.jwt.JwtClaimAccessor",
          "org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal",
          "org.springframework.web.multipart.MultipartFile");

  private static final ClassValue<Map<String, Member>> MEMBERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Member> computeValue(Class<?> type) {
          return find(type);
        }
      };

  private Members() {}

  /** Leaves out what a proxy class cannot pass on to its target: fields and final getters. */
  static Map<String, Member> of(Class<?> type) {
    return MEMBERS.get(type);
  }

  /** Where several have one name, a later kind wins. */
  private static Map<String, Member> find(Class<?> type) {
    Map<String, Member> members = new HashMap<>();
    boolean proxy = Proxies.isSubclassProxy(type);
    for (Field field : proxy ? new Field[0] : type.getFields()) {
      if (!Modifier.isStatic(field.getModifiers())
          && isData(field.getDeclaringClass())
          && field.trySetAccessible()) {
        String name = field.getName();
        // A field that Hibernate has enhanced is loaded only by the reader that it generates.
        Method loader = ClassUtils.getMethodIfAvailable(type, "$$_hibernate_read_" + name);
        Member member = loader != null ? getter(name, loader, type) : new Member(name, field);
        members.merge(name, member, (ofSubclass, hidden) -> ofSubclass);
      }
    }
    List<Method> methods = getters(type);
    for (String prefix : List.of("get", "is")) {
      methods.stream()
          .filter(method -> method.getName().startsWith(prefix))
          .forEach(method -> add(prefix, method, type, members));
    }
    if (type.isRecord() && isData(type)) {
      for (RecordComponent component : type.getRecordComponents()) {
        members.put(
            component.getName(), getter(component.getName(), component.getAccessor(), type));
      }
    }
    if (proxy) {
      members.values().removeIf(it -> it.source() instanceof Method own && isFinalIn(type, own));
    }
    return members;
  }

  private static void add(
      String prefix, Method method, Class<?> type, Map<String, Member> members) {
    String written = ValueClasses.sourceName(method);
    String name = StringUtils.uncapitalizeAsProperty(written.substring(prefix.length()));
    boolean usual =
        prefix.equals("get")
            || ClassUtils.resolvePrimitiveIfNecessary(method.getReturnType()) == Boolean.class;
    Member getter = getter(usual ? name : written, method, type);
    if (usual) {
      members.put(name, getter);
    }
    if (prefix.equals("is")
        && !name.isEmpty()
        && !Character.isLowerCase(method.getName().charAt(2))) {
      // Kotlin compiles a property isX, of any type, to a method of the same name.
      members.put(written, getter);
    }
  }

  /** The methods that could be getters, each by its most specific declaration among data types. */
  private static List<Method> getters(Class<?> type) {
    Map<String, Method> getters = new HashMap<>();
    for (Class<?> owner : ObjectReader.supertypesOf(type)) {
      for (Method method : isData(owner) ? owner.getDeclaredMethods() : new Method[0]) {
        if (mayBeGetter(method)) {
          getters.merge(method.getName(), method, (first, next) -> first.isBridge() ? next : first);
        }
      }
    }
    return List.copyOf(getters.values());
  }

  private static boolean mayBeGetter(Method method) {
    return Modifier.isPublic(method.getModifiers())
        && !Modifier.isStatic(method.getModifiers())
        && method.getParameterCount() == 0
        && method.getReturnType() != void.class
        // This one opens a connection.
        && !(method.getDeclaringClass() == URL.class && method.getName().equals("getContent"));
  }

  private static boolean isData(Class<?> type) {
    String name = type.getName();
    return !Proxies.isGenerated(type)
        && (FRAMEWORKS.stream().noneMatch(name::startsWith)
            || DATA.stream().anyMatch(glob -> Glob.matches(glob, name)));
  }

  private static boolean isFinalIn(Class<?> proxy, Method getter) {
    Method own = ClassUtils.getMethod(proxy, getter.getName());
    return own.getDeclaringClass() != proxy && Modifier.isFinal(own.getModifiers());
  }

  private static Member getter(String name, Method method, Class<?> type) {
    if (method.trySetAccessible()) {
      return new Member(name, method);
    }
    return new Member(name, ClassUtils.getPubliclyAccessibleMethodIfPossible(method, type));
  }
}
