package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.model.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;

/**
 * The locations that a setting lists. Each file that one could take for being in force is loaded,
 * or is named under {@code ignore:}, or is reported as left out.
 */
public final class Locations {
  private static final String OPTIONAL = "optional:";
  private static final String IGNORE = "ignore:";

  private final LocationSetting setting;
  private final List<String> locations;
  private final ClassPathRoots roots;

  /** The optional locations that had files when they were last there. */
  private final Set<String> filled = ConcurrentHashMap.newKeySet();

  /** A file that looks as if it were loaded, since it is under this location. */
  private record Expected(Resource file, String location) {}

  public Locations(LocationSetting setting) {
    this.setting = setting;
    this.locations = List.copyOf(setting.locations());
    this.roots = new ClassPathRoots(setting.application());
  }

  /** The files to load now. */
  List<Resource> files() {
    return locations.stream()
        .filter(written -> !written.startsWith(IGNORE))
        .flatMap(written -> taken(written, find(written, new Problems())).stream())
        .toList();
  }

  /** The files to load now. It reports what is missing, has vanished or is left out. */
  List<Resource> checkedFiles(Problems problems) {
    List<Resource> files = new ArrayList<>();
    List<Resource> ignored = new ArrayList<>();
    List<Expected> expected = new ArrayList<>();
    for (String written : locations) {
      int errors = problems.errorCount();
      List<Resource> found = find(written, problems);
      if (written.startsWith(IGNORE)) {
        ignored.addAll(found);
        continue;
      }
      List<Resource> taken = taken(written, found);
      files.addAll(taken);
      found.forEach(file -> expected.add(new Expected(file, bare(written))));
      if (!taken.isEmpty()) {
        filled.add(written);
      } else if (problems.errorCount() == errors) {
        checkMayBeEmpty(written, problems);
      }
    }
    if (setting.defaultLocation() != null) {
      String folder = bare(setting.defaultLocation());
      find(folder.replace("classpath:", "classpath*:"), problems)
          .forEach(file -> expected.add(new Expected(file, folder)));
    }
    Set<Object> seen = new HashSet<>();
    Stream.concat(files.stream(), ignored.stream()).map(PolicyFiles::identityOf).forEach(seen::add);
    expected.removeIf(one -> !seen.add(PolicyFiles.identityOf(one.file())));
    if (!expected.isEmpty()) {
      reportLeftOut(expected, files, problems);
    }
    return files;
  }

  private List<Resource> find(String written, Problems problems) {
    try {
      return PolicyFiles.at(bare(written), setting.resolver());
    } catch (IOException | UncheckedIOException e) {
      problems.error(new Position(written, 0, 0), "the location cannot be read: " + e);
      return List.of();
    }
  }

  /** A dependency's files count only where a location that must exist can mean no others. */
  private List<Resource> taken(String written, List<Resource> found) {
    boolean all =
        !PolicyFiles.isSearched(bare(written))
            || (!written.startsWith(OPTIONAL) && roots.shareOne(found));
    return all ? found : found.stream().filter(roots::isOwn).toList();
  }

  private void checkMayBeEmpty(String written, Problems problems) {
    Position position = new Position(written, 0, 0);
    if (!written.startsWith(OPTIONAL)) {
      String message =
          "no policy file is at this location; add one, correct %s, or write optional:%s";
      problems.error(position, message.formatted(setting.name(), written));
    } else if (filled.contains(written)) {
      String folderOrFile =
          bare(written).replace("classpath*:", "classpath:").replaceFirst("[^/:]*\\*.*", "");
      if (setting.resolver().getResource(folderOrFile).exists()) {
        filled.remove(written);
      } else {
        problems.error(
            position,
            "the location had policies, and has vanished; bring it back, as an empty folder to drop them, or restart");
      }
    }
  }

  private static String bare(String written) {
    String prefix =
        written.startsWith(OPTIONAL) ? OPTIONAL : written.startsWith(IGNORE) ? IGNORE : "";
    return written.substring(prefix.length());
  }

  /**
   * A file that may restrict something fails the load. One that can only grant is a warning, since
   * without it less is allowed. An identical copy among the loaded files stands for it.
   */
  private void reportLeftOut(List<Expected> leftOut, List<Resource> loaded, Problems problems) {
    Set<String> copies = new HashSet<>();
    loaded.forEach(file -> problems.run(() -> copies.add(SourceText.read(file).text())));
    for (Expected one : leftOut) {
      SourceText text = problems.attempt(() -> SourceText.read(one.file()));
      if (text != null && !copies.contains(text.text())) {
        report(one, text, problems);
      }
    }
  }

  private void report(Expected one, SourceText text, Problems problems) {
    String everywhere = one.location().replace("classpath:", "classpath*:");
    String why =
        roots.isOwn(one.file())
            ? "%2$s leaves out this file of %1$s, as setting it replaces its default; add %1$s to the list, or ignore:%1$s to do without it"
                .formatted(one.location(), setting.name())
            : "this file is in a dependency, which %s does not reach; list %2$s to load every dependency's too, or ignore:%2$s to do without them"
                .formatted(one.location(), everywhere);
    Position position = new Position(text.name(), 0, 0);
    if (mayRestrict(text)) {
      problems.error(position, why);
    } else {
      problems.warn(position, why);
    }
  }

  /** It errs towards yes: what cannot be read may restrict, and so may any tool policy. */
  private static boolean mayRestrict(SourceText text) {
    Problems unread = new Problems();
    Documents documents = new Documents(unread);
    unread.run(() -> documents.addFile(text, SourceText.Limit.FILE));
    return unread.errorCount() > 0
        || !documents.toolPolicies.isEmpty()
        || !documents.catalog.isEmpty()
        || documents.policies.stream().anyMatch(Locations::mayRestrict);
  }

  private static boolean mayRestrict(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries().stream()
          .anyMatch(it ->
              it.key().toLowerCase(Locale.ROOT).contains("limiter") || mayRestrict(it.value()));
    }
    return node instanceof Node.Sequence sequence
        ? sequence.values().stream().anyMatch(Locations::mayRestrict)
        : node instanceof Node.Scalar scalar && scalar.value().equalsIgnoreCase("deny");
  }
}
