package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.model.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.Resource;

/**
 * The locations that a setting lists. Each file that one could take for being in force is loaded,
 * or is named under {@code ignore:}, or is reported by {@link LeftOutFiles}.
 */
public final class Locations {
  private static final String OPTIONAL = "optional:";
  private static final String IGNORE = "ignore:";

  private final LocationSetting setting;
  private final List<String> locations;
  private final ClassPathRoots roots;

  /** The optional locations that had files when they were last there. */
  private final Set<String> filled = ConcurrentHashMap.newKeySet();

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
    LeftOutFiles leftOut = new LeftOutFiles(setting.name(), roots, problems);
    for (String written : locations) {
      int errors = problems.errorCount();
      List<Resource> found = find(written, problems);
      if (written.startsWith(IGNORE)) {
        leftOut.ignore(found);
        continue;
      }
      List<Resource> taken = taken(written, found);
      files.addAll(taken);
      leftOut.expect(found, bare(written));
      if (!taken.isEmpty()) {
        filled.add(written);
      } else if (problems.errorCount() == errors) {
        checkMayBeEmpty(written, problems);
      }
    }
    if (setting.defaultLocation() != null) {
      String folder = bare(setting.defaultLocation());
      leftOut.expect(find(folder.replace("classpath:", "classpath*:"), problems), folder);
    }
    leftOut.report(files);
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
      problems.error(
          position,
          "no policy file is at this location; add one, correct %s, or write optional:%s"
              .formatted(setting.name(), written));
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
}
