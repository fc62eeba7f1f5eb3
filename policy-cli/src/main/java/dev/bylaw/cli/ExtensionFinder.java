package dev.bylaw.cli;

import dev.bylaw.PolicyExtension;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;

/**
 * Finds an application's extensions without starting it: those listed for the {@link
 * ServiceLoader}, those that {@code @Bean} methods return, and any other class that is one.
 *
 * <p>Annotations are looked for in the bytes of a class, since reflection drops those of a library
 * that is not on the class path.
 */
final class ExtensionFinder {

  private static final String EXTENSION = PolicyExtension.class.getName().replace('.', '/');
  private static final String BEAN = "Lorg/springframework/context/annotation/Bean;";
  private static final Pattern INJECTS =
      Pattern.compile(
          "(factory/annotation/(Autowired|Value)|inject/Inject|jakarta/annotation/(Resource|PostConstruct));");

  /**
   * An extension, and the class or method that it comes from.
   *
   * @param needsBeans whether it was made with nulls, so that only its names can be relied on
   */
  record Found(String origin, PolicyExtension extension, boolean needsBeans) {}

  private final ClassLoader loader;
  private final Consumer<String> warnings;
  private final List<Found> found = new ArrayList<>();

  /** The classes that mention extensions, with their bytes as text. */
  private final Map<String, String> candidates = new TreeMap<>();

  private ExtensionFinder(ClassLoader loader, Consumer<String> warnings) {
    this.loader = loader;
    this.warnings = warnings;
  }

  static List<Found> find(ClassPath classPath, Consumer<String> warnings) {
    ExtensionFinder finder = new ExtensionFinder(classPath.loader(), warnings);
    try {
      for (PolicyExtension listed : ServiceLoader.load(PolicyExtension.class, classPath.loader())) {
        finder.found.add(new Found(listed.getClass().getName(), listed, false));
      }
      for (Path root : classPath.roots()) {
        finder.scan(root);
      }
    } catch (IOException | ServiceConfigurationError | LinkageError e) {
      throw Bylaw.failure("--classpath", "the extensions cannot be read: " + e);
    }
    // Methods first, as they know how to make the classes that they return.
    finder.candidates.forEach(
        (name, bytes) -> finder.attempt(name, () -> finder.addBeans(name, bytes)));
    finder.candidates.forEach(
        (name, bytes) -> finder.attempt(name, () -> finder.addClass(name, bytes)));
    return finder.found;
  }

  private void scan(Path root) throws IOException {
    if (Files.isDirectory(root)) {
      scanFolder(root);
      return;
    }
    try (FileSystem jar = FileSystems.newFileSystem(root)) {
      scanFolder(jar.getPath("/"));
    }
  }

  private void scanFolder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        String name =
            root.relativize(file)
                .toString()
                .replaceAll("[/\\\\]", ".")
                .replaceFirst("\\.class$", "");
        if (!name.startsWith("org.springframework.") && !name.startsWith("dev.bylaw.spring.")) {
          String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
          if (bytes.contains(EXTENSION)) {
            candidates.putIfAbsent(name, bytes);
          }
        }
      }
    }
  }

  private void addBeans(String name, String bytes) throws ReflectiveOperationException {
    if (!bytes.contains(BEAN)) {
      return;
    }
    Class<?> type = Class.forName(name, false, loader);
    Method[] methods = type.getDeclaredMethods();
    Arrays.sort(methods, Comparator.comparing(Method::toString));
    for (Method method : methods) {
      if (PolicyExtension.class.isAssignableFrom(method.getReturnType())
          && !method.isSynthetic()
          && !Modifier.isPrivate(method.getModifiers())) {
        String origin = name + "." + method.getName();
        attempt(origin, () -> addBean(origin, method, bytes));
      }
    }
  }

  private void addBean(String origin, Method method, String bytes)
      throws ReflectiveOperationException {
    Class<?> type = method.getDeclaringClass();
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    method.setAccessible(true);
    Object made =
        method.invoke(isStatic ? null : instantiate(type), blanks(method.getParameterTypes()));
    boolean needsBeans =
        method.getParameterCount() > 0
            || (!isStatic && needsBeans(type, bytes))
            || INJECTS.matcher(candidates.getOrDefault(made.getClass().getName(), "")).find();
    if (!isListed(made.getClass())) {
      found.add(new Found(origin, (PolicyExtension) made, needsBeans));
    }
  }

  private void addClass(String name, String bytes) throws ReflectiveOperationException {
    Class<?> type = Class.forName(name, false, loader);
    if (PolicyExtension.class.isAssignableFrom(type)
        && !Modifier.isAbstract(type.getModifiers())
        && type.getCanonicalName() != null
        && found.stream().noneMatch(it -> it.extension().getClass() == type)) {
      found.add(new Found(name, (PolicyExtension) instantiate(type), needsBeans(type, bytes)));
    }
  }

  private boolean isListed(Class<?> type) {
    return found.stream().anyMatch(it -> it.origin().equals(type.getName()));
  }

  private static boolean needsBeans(Class<?> type, String bytes) {
    return shortestConstructor(type).getParameterCount() > 0 || INJECTS.matcher(bytes).find();
  }

  private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = shortestConstructor(type);
    constructor.setAccessible(true);
    return constructor.newInstance(blanks(constructor.getParameterTypes()));
  }

  private static Constructor<?> shortestConstructor(Class<?> type) {
    return Collections.min(
        List.of(type.getDeclaredConstructors()),
        Comparator.comparingInt(Constructor::getParameterCount));
  }

  /** Null for each type, or the zero of a primitive one. */
  private static Object[] blanks(Class<?>[] types) {
    return Stream.of(types).map(type -> Array.get(Array.newInstance(type, 1), 0)).toArray();
  }

  private interface Step {
    void run() throws ReflectiveOperationException;
  }

  /** A warning will do: a policy that uses an extension that was passed over fails to load. */
  private void attempt(String origin, Step step) {
    try {
      step.run();
    } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
      Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
      warnings.accept(
          cause instanceof ClassNotFoundException
              ? origin
                  + " is passed over, since it needs "
                  + cause.getMessage()
                  + "; add the application's libraries, or name its packaged jar"
              : origin
                  + " is passed over, since it cannot be made without the application's beans ("
                  + cause
                  + "); test the policies that use it in JUnit");
    }
  }
}
