package dev.bylaw.spring.config;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Finds resources in an application's source folders before the class path. That may hold the
 * application as it was last built, whose files must neither count twice nor stand for the sources.
 */
final class SourcesFirst extends URLClassLoader {

  private static final List<String> CONFIGURATIONS =
      List.of(
          "config/application.yml",
          "config/application.yaml",
          "application.yml",
          "application.yaml");

  SourcesFirst(URL[] sources, @Nullable ClassLoader classPath) {
    super(sources, classPath);
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> found = Collections.list(findResources(name));
    ClassLoader classPath = getParent();
    if (found.isEmpty() || classPath == null) {
      return super.getResources(name);
    }
    Set<String> built = new HashSet<>();
    for (String configuration : CONFIGURATIONS) {
      for (URL url : Collections.list(classPath.getResources(configuration))) {
        built.add(rootOf(url, configuration));
      }
    }
    for (URL url : Collections.list(classPath.getResources(name))) {
      if (!built.contains(rootOf(url, name))) {
        found.add(url);
      }
    }
    return Collections.enumeration(found);
  }

  private static String rootOf(URL resource, String name) {
    String url = StringUtils.uriDecode(resource.toString(), StandardCharsets.UTF_8);
    return url.endsWith(name) ? url.substring(0, url.length() - name.length()) : url;
  }
}
