package dev.bylaw.spring.config;

import dev.bylaw.load.spi.ConfigurationFormat;
import dev.bylaw.load.spi.LocationSetting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Reads {@code application*.yml} files outside Spring Boot, as Boot would: by profile, with
 * placeholders from the files themselves, system properties and the environment.
 */
public final class BootConfigurationFormat implements ConfigurationFormat {
  private static final String ON_PROFILE = "spring.config.activate.on-profile";

  @Override
  public LocationSetting load(List<Document> found, Function<Path, List<Document>> reader) {
    StandardEnvironment environment = new StandardEnvironment();
    List<Document> general = found.stream().filter(it -> profileOf(it).isEmpty()).toList();
    activate(
        general.stream().filter(it -> !it.properties().containsKey(ON_PROFILE)).toList(),
        environment);

    List<Document> documents = new ArrayList<>(found);
    for (Document document : general) {
      for (Path sibling : activeSiblings(document.file(), environment)) {
        if (documents.stream().noneMatch(it -> it.file().equals(sibling))) {
          documents.addAll(reader.apply(sibling));
        }
      }
    }
    documents.sort(Comparator.comparing(it -> !profileOf(it).isEmpty()));
    List<Document> active = documents.stream().filter(it -> isActive(it, environment)).toList();
    activate(active, environment);
    for (Document document : documents) {
      document.load(
          PolicySettings.KEYS, environment::resolveRequiredPlaceholders, active.contains(document));
    }

    Document first = documents.get(0);
    String locations =
        first.checked(() ->
            environment.getProperty(PolicySettings.LOCATIONS, PolicySettings.DEFAULT_LOCATION));
    return PolicySettings.locations(List.of(split(locations)), besides(first.file()), List.of());
  }

  /** Naming {@code application.yml} names its active profiles' files too, as it does in Boot. */
  private static List<Path> activeSiblings(Path file, Environment environment) {
    String[] active = environment.getActiveProfiles();
    return Stream.of(active.length > 0 ? active : environment.getDefaultProfiles())
        .flatMap(profile -> Stream.of(profile + ".yaml", profile + ".yml"))
        .map(ending -> file.resolveSibling("application-" + ending))
        .filter(Files::isRegularFile)
        .toList();
  }

  private static void activate(List<Document> documents, StandardEnvironment environment) {
    Map<String, Object> merged = new HashMap<>();
    documents.forEach(document -> merged.putAll(document.properties()));
    environment.getPropertySources().addLast(new MapPropertySource("files", merged));
  }

  /** A file that the user names counts whatever its profile. */
  private static boolean isActive(Document document, Environment environment) {
    String profile = profileOf(document);
    Object expressions = document.properties().get(ON_PROFILE);
    return (profile.isEmpty() || document.named() || environment.matchesProfiles(profile))
        && (expressions == null
            || document.checked(() -> environment.matchesProfiles(split(expressions.toString()))));
  }

  /** What follows {@code application-} in the file's name, if anything does. */
  private static String profileOf(Document document) {
    return String.valueOf(document.file().getFileName())
        .replaceAll("(?i)^application-?|\\.ya?ml$", "");
  }

  private static String[] split(String list) {
    return StringUtils.tokenizeToStringArray(list, ",");
  }

  /** Resolves locations as if the folder of a configuration file came first on the class path. */
  private static ResourcePatternResolver besides(Path configuration) {
    try {
      Path folder = configuration.toAbsolutePath().normalize().resolveSibling("");
      List<URL> roots = new ArrayList<>(List.of(folder.toUri().toURL()));
      // Boot also finds a configuration in the class path's config folder.
      if (folder.endsWith("config")) {
        roots.add(folder.resolveSibling("").toUri().toURL());
      }
      return new PathMatchingResourcePatternResolver(
          new SourcesFirst(roots.toArray(URL[]::new), ClassUtils.getDefaultClassLoader()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
