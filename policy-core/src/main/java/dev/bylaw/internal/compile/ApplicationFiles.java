package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.Profiles;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.util.StringUtils;

/**
 * Reads {@code application*.yml} files outside Spring, as Spring would: by profile, with
 * placeholders from the files themselves, system properties and the environment.
 */
final class ApplicationFiles {
  private static final Pattern NAME =
      Pattern.compile("application(?:-(.+))?\\.ya?ml", Pattern.CASE_INSENSITIVE);
  private static final String ON_PROFILE = "spring.config.activate.on-profile";

  private record Document(
      ConfigurationDocument content, Path file, boolean named, Map<String, Object> properties) {}

  private final List<Document> documents = new ArrayList<>();
  private final StandardEnvironment environment = new StandardEnvironment();

  /**
   * Takes a file if it is an application's configuration, and not a policy file with such a name.
   *
   * @param named whether the user named this file, which then counts whatever its profile
   */
  boolean offer(Path file, SourceText text, boolean named) {
    if (!NAME.matcher(String.valueOf(file.getFileName())).matches()) {
      return false;
    }
    List<Node.Mapping> roots =
        text.documents(ConfigurationDocument::isUnderPolicy).stream()
            .map(node -> node.mapping("an application's configuration"))
            .toList();
    if (roots.stream()
        .anyMatch(
            root ->
                Stream.of("statements", "rules", "violations", "policies", "tools")
                    .anyMatch(key -> root.get(key) != null))) {
      return false;
    }
    for (Node.Mapping root : roots) {
      Map<String, Object> properties = new LinkedHashMap<>();
      flatten("", root, properties);
      documents.add(new Document(new ConfigurationDocument(root), file, named, properties));
    }
    return true;
  }

  /** Lists of scalars become comma-separated, as Spring also accepts them. */
  private static void flatten(String key, Node node, Map<String, Object> properties) {
    if (node instanceof Node.Mapping mapping) {
      mapping
          .entries()
          .forEach(
              entry ->
                  flatten(
                      key.isEmpty() ? entry.key() : key + "." + entry.key(),
                      entry.value(),
                      properties));
    } else if (node.items().stream().allMatch(Node.Scalar.class::isInstance)) {
      properties.put(key, node.items().stream().map(Node::text).collect(Collectors.joining(",")));
    }
  }

  /** Adds the documents, and returns the files under their {@code policy.locations}. */
  List<Resource> addTo(Documents target, Problems problems) {
    if (documents.isEmpty()) {
      return List.of();
    }
    activate(
        documents.stream()
            .filter(
                document ->
                    profileOf(document.file()) == null
                        && !document.properties().containsKey(ON_PROFILE))
            .toList());
    documents.stream().map(Document::file).distinct().toList().forEach(this::offerActiveSiblings);
    documents.sort(Comparator.comparing(document -> profileOf(document.file()) != null));
    List<Document> active = documents.stream().filter(this::isActive).toList();
    activate(active);
    for (Document document : documents) {
      problems.run(
          () ->
              target.addConfiguration(
                  document.content(),
                  environment::resolveRequiredPlaceholders,
                  active.contains(document)));
    }
    Document first = documents.get(0);
    String locations =
        first
            .content()
            .root()
            .checked(() -> environment.getProperty("policy.locations", Locations.DEFAULT));
    return Locations.ofApplication(
            List.of(StringUtils.tokenizeToStringArray(locations, ",")),
            PolicyFiles.besides(first.file()),
            List.of())
        .checkedFiles(problems);
  }

  /** Naming {@code application.yml} names its active profiles' files too, as it does in Spring. */
  private void offerActiveSiblings(Path file) {
    if (profileOf(file) != null) {
      return;
    }
    String[] profiles =
        environment.getActiveProfiles().length > 0
            ? environment.getActiveProfiles()
            : environment.getDefaultProfiles();
    for (String profile : profiles) {
      for (String extension : List.of(".yaml", ".yml")) {
        Path sibling = file.resolveSibling("application-" + profile + extension);
        if (Files.isRegularFile(sibling)
            && documents.stream().noneMatch(document -> document.file().equals(sibling))) {
          offer(sibling, SourceText.read(new FileSystemResource(sibling)), false);
        }
      }
    }
  }

  private void activate(List<Document> active) {
    Map<String, Object> merged = new HashMap<>();
    active.forEach(document -> merged.putAll(document.properties()));
    MutablePropertySources sources = environment.getPropertySources();
    sources.addLast(new MapPropertySource("files", merged));
  }

  private boolean isActive(Document document) {
    String profile = profileOf(document.file());
    Object expressions = document.properties().get(ON_PROFILE);
    return (profile == null || document.named() || environment.matchesProfiles(profile))
        && (expressions == null
            || document
                .content()
                .root()
                .checked(
                    () ->
                        environment.acceptsProfiles(
                            Profiles.of(
                                StringUtils.tokenizeToStringArray(expressions.toString(), ",")))));
  }

  private static @Nullable String profileOf(Path file) {
    Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
    return name.matches() ? name.group(1) : null;
  }
}
