package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternResolver;

/** Lists the policy files under folders and Spring resource locations, by file name. */
public final class Locations {
  static final String DEFAULT = "optional:classpath:policies/";

  private static final String OPTIONAL = "optional:";
  private static final String CLASSPATH = "classpath:";
  private static final Pattern POLICY_FILE =
      Pattern.compile("[^.].*\\.(ya?ml|json)", Pattern.CASE_INSENSITIVE);
  private static final Comparator<Resource> BY_NAME =
      Comparator.comparing((Resource file) -> String.valueOf(file.getFilename()))
          .thenComparing(Resource::getDescription);

  private Locations() {}

  public static List<Resource> resolve(
      List<String> locations, ResourcePatternResolver resolver, Problems problems) {
    List<Resource> files = new ArrayList<>();
    for (String written : locations) {
      boolean optional = written.startsWith(OPTIONAL);
      String location = optional ? written.substring(OPTIONAL.length()) : written;
      Position position = new Position(written, 0, 0);
      try {
        List<Resource> found = find(location, resolver);
        if (found.isEmpty() && !optional) {
          problems.error(
              position,
              "no policy file is at this location; add one, correct policy.locations, or write optional:"
                  + location);
        }
        found.stream().sorted(BY_NAME).forEach(files::add);
      } catch (IOException | UncheckedIOException e) {
        problems.error(position, "the location cannot be read: " + e);
      }
    }
    return files;
  }

  private static List<Resource> find(String location, ResourcePatternResolver resolver)
      throws IOException {
    boolean pattern = location.contains("*");
    Resource whole =
        pattern || location.startsWith(CLASSPATH) ? null : resolver.getResource(location);
    if (whole != null && whole.isFile()) {
      return whole.exists() ? under(whole.getFile().toPath()) : List.of();
    }
    if (pattern || POLICY_FILE.matcher(location.replaceFirst(".*[/:]", "")).matches()) {
      return policyFiles(resolver.getResources(location));
    }
    // A folder on the class path may exist in several roots, as main and test resources do.
    String folder =
        location.replaceFirst("^" + CLASSPATH, ResourcePatternResolver.CLASSPATH_ALL_URL_PREFIX);
    return policyFiles(resolver.getResources(folder.replaceFirst("/?$", "/") + "**/*"));
  }

  private static List<Resource> policyFiles(Resource[] resources) {
    return Arrays.stream(resources)
        .filter(
            file ->
                POLICY_FILE.matcher(String.valueOf(file.getFilename())).matches() && file.exists())
        .toList();
  }

  /**
   * A file itself, or the policy files under a folder. Hidden folders are skipped: Kubernetes keeps
   * a second copy of each mounted file in them.
   */
  public static List<Resource> under(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(new FileSystemResource(path));
    }
    List<Resource> files = new ArrayList<>();
    collect(path, files, new HashSet<>());
    files.sort(BY_NAME);
    return files;
  }

  private static void collect(Path folder, List<Resource> files, Set<Path> visited)
      throws IOException {
    if (!visited.add(folder.toRealPath())) {
      return;
    }
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        String name = child.getFileName().toString();
        if (Files.isDirectory(child)) {
          if (!name.startsWith(".")) {
            collect(child, files, visited);
          }
        } else if (POLICY_FILE.matcher(name).matches()) {
          files.add(new FileSystemResource(child));
        }
      }
    }
  }

  /** Resolves locations as if the folder of a configuration file were the class path. */
  static ResourcePatternResolver besides(Path configuration) {
    try {
      URL root = configuration.toAbsolutePath().resolveSibling("").toUri().toURL();
      ClassLoader classPath =
          new URLClassLoader(new URL[] {root}, Locations.class.getClassLoader());
      return new PathMatchingResourcePatternResolver(new DefaultResourceLoader(classPath));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
