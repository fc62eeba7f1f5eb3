package dev.bylaw.internal.compile;

import static org.springframework.util.ResourceUtils.JAR_URL_SEPARATOR;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Tells an application's own files on the class path from its dependencies'. Its own are in
 * folders, among the classes of a fat jar or war, in the jar that was launched, and beside its
 * given classes.
 */
final class ClassPathRoots {
  private static final String FOLDER = "";

  private final Set<String> own = new HashSet<>(Set.of(FOLDER));

  ClassPathRoots(Collection<Class<?>> application) {
    for (Class<?> type : application) {
      URL url = type.getResource(ClassUtils.getClassFileName(type));
      if (url != null) {
        own.add(rootOf(url.toString()));
      }
    }
    String classPath = System.getProperty("java.class.path", "");
    if (!classPath.contains(File.pathSeparator)) {
      own.add(rootOf("jar:" + Path.of(classPath).toUri() + JAR_URL_SEPARATOR));
    }
  }

  boolean isOwn(Resource file) {
    return own.contains(rootOf(file));
  }

  boolean shareOne(List<Resource> files) {
    return files.stream().map(ClassPathRoots::rootOf).distinct().count() == 1;
  }

  private static String rootOf(Resource file) {
    try {
      return rootOf(file.getURL().toString());
    } catch (IOException e) {
      return file.getDescription();
    }
  }

  /** The jar that holds what the URL names, or else {@link #FOLDER}. */
  private static String rootOf(String url) {
    int library = url.lastIndexOf("-INF/lib/");
    int end = library >= 0 ? url.indexOf(".jar", library) : url.lastIndexOf(JAR_URL_SEPARATOR);
    if (end < 0 || (library < 0 && url.contains("-INF/classes"))) {
      return FOLDER;
    }
    String jar = StringUtils.uriDecode(url.substring(0, end), StandardCharsets.UTF_8);
    return StringUtils.cleanPath(jar.replaceFirst(":/+", ":/"));
  }
}
