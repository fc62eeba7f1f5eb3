package dev.bylaw.internal.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;

/** Lists the policy files under folders and Spring resource locations, by file name. */
final class PolicyFiles {
  private static final String CLASSPATH = "classpath:";
  private static final Pattern POLICY_FILE =
      Pattern.compile("[^.].*\\.(ya?ml|json)", Pattern.CASE_INSENSITIVE);
  private static final Comparator<Resource> BY_NAME =
      Comparator.comparing((Resource file) -> String.valueOf(file.getFilename()))
          .thenComparing(Resource::getDescription);

  private PolicyFiles() {}

  /** The files at a location. One on the class path may be in several roots, and all are listed. */
  static List<Resource> at(String location, ResourcePatternResolver resolver) throws IOException {
    boolean pattern = location.contains("*");
    Resource whole =
        pattern || location.startsWith(CLASSPATH) ? null : resolver.getResource(location);
    if (whole != null && whole.isFile()) {
      // A folder that may not be looked into is not known to be absent, so reading it must fail.
      Path path = whole.getFile().toPath();
      return Files.notExists(path) ? List.of() : under(path);
    }
    String everywhere =
        isSearched(location) ? location.replaceFirst(CLASSPATH, "classpath*:") : location;
    boolean folder =
        !location.replaceFirst("^[a-z]+\\*:", "").contains("*") && !namesAFile(location);
    return policyFiles(
        resolver.getResources(folder ? everywhere.replaceFirst("/?$", "/") + "**/*" : everywhere));
  }

  /** Whether a location names a folder or pattern on the class path, and not its root. */
  static boolean isSearched(String location) {
    return location.startsWith(CLASSPATH) && (location.contains("*") || !namesAFile(location));
  }

  private static boolean namesAFile(String location) {
    return POLICY_FILE.matcher(location.replaceFirst(".*[/:]", "")).matches();
  }

  /** Equal for two resources that are one file. */
  static Object identityOf(Resource file) {
    try {
      return file.isFile() ? file.getFile().toPath().toAbsolutePath().normalize() : file.getURI();
    } catch (IOException e) {
      return file;
    }
  }

  private static List<Resource> policyFiles(Resource[] resources) {
    return Arrays.stream(resources)
        .filter(file -> POLICY_FILE.matcher(String.valueOf(file.getFilename())).matches())
        .filter(Resource::exists)
        .sorted(BY_NAME)
        .toList();
  }

  /**
   * A file itself, or the policy files under a folder. Hidden folders are skipped: Kubernetes keeps
   * a second copy of each mounted file in them.
   */
  static List<Resource> under(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(new FileSystemResource(path));
    }
    List<Resource> files = new ArrayList<>();
    collect(path, files, new HashSet<>());
    return files.stream().sorted(BY_NAME).toList();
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
        } else if (!name.contains(".") && Files.isSymbolicLink(child) && !Files.exists(child)) {
          throw new NoSuchFileException(child.toString(), null, "the link leads nowhere");
        }
      }
    }
  }
}
