package dev.bylaw.cli;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StringUtils;

/**
 * The application's classes and resources that {@code --classpath} names. While it is open it is
 * the thread's class loader, by which suites and configuration find {@code classpath:} locations.
 */
final class ClassPath implements AutoCloseable {

  private static final List<String> PACKAGED = List.of("BOOT-INF", "WEB-INF");

  private final List<Path> roots = new ArrayList<>();
  private final List<Path> unpacked = new ArrayList<>();
  private final ClassLoader outer = Thread.currentThread().getContextClassLoader();
  private final URLClassLoader loader;

  /** Opens entries that are spelt as for {@code java -cp}. */
  ClassPath(List<String> entries) {
    List<URL> urls = new ArrayList<>();
    try {
      for (String entry : entries) {
        for (String one : StringUtils.tokenizeToStringArray(entry, File.pathSeparator)) {
          add(one);
        }
      }
      for (Path root : roots) {
        urls.add(root.toAbsolutePath().normalize().toUri().toURL());
      }
    } catch (IOException e) {
      deleteUnpacked();
      throw Bylaw.failure("--classpath", "an entry cannot be read: " + e);
    }
    loader = new URLClassLoader(urls.toArray(URL[]::new), ClassPath.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
  }

  /** The folders and jars. */
  List<Path> roots() {
    return roots;
  }

  ClassLoader loader() {
    return loader;
  }

  private void add(String entry) throws IOException {
    if (entry.endsWith("*")) {
      addJarsIn(Path.of(entry.substring(0, entry.length() - 1)));
    } else if (Files.isDirectory(Path.of(entry))) {
      roots.add(Path.of(entry));
    } else {
      addJar(Path.of(entry));
    }
  }

  private void addJarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(roots::add);
    }
  }

  /**
   * No class loader of Java's reads the jars within an application that Spring Boot has packaged.
   */
  private void addJar(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      String inside =
          PACKAGED.stream()
              .filter(
                  name -> jar.stream().anyMatch(it -> it.getName().startsWith(name + "/classes/")))
              .findFirst()
              .orElse(null);
      if (inside == null) {
        roots.add(file);
        return;
      }
      Path folder = Files.createTempDirectory("bylaw");
      unpacked.add(folder);
      for (JarEntry entry : Collections.list(jar.entries())) {
        Path target = folder.resolve(entry.getName()).normalize();
        if (!entry.isDirectory() && target.startsWith(folder.resolve(inside))) {
          Files.createDirectories(target.getParent());
          Files.copy(jar.getInputStream(entry), target);
        }
      }
      roots.add(Files.createDirectories(folder.resolve(inside).resolve("classes")));
      addJarsIn(Files.createDirectories(folder.resolve(inside).resolve("lib")));
    }
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(outer);
    try {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deleteUnpacked();
    }
  }

  private void deleteUnpacked() {
    unpacked.forEach(folder -> FileSystemUtils.deleteRecursively(folder.toFile()));
  }
}
