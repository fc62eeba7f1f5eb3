package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.Digest;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.model.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;

/** Where policies come from. Files are read afresh each time, configuration first. */
public final class Sources {
  private final List<Supplier<ConfigurationDocument>> configuration = new ArrayList<>();
  private final List<Path> paths = new ArrayList<>();
  private final List<Locations> locations = new ArrayList<>();
  private final List<Consumer<Documents>> inMemory = new ArrayList<>();
  private UnaryOperator<String> placeholders = UnaryOperator.identity();

  /** Those that configuration among the paths named when it was last read. */
  private volatile @Nullable Locations named;

  /**
   * What the sources held at one moment.
   *
   * @param digest differs from that of another moment if anything read does
   * @param documents parses the files, which is most of the work; for one use
   */
  public record Snapshot(String digest, Supplier<Documents> documents) {}

  public Sources copy() {
    Sources copy = new Sources();
    copy.configuration.addAll(configuration);
    copy.paths.addAll(paths);
    copy.locations.addAll(locations);
    copy.inMemory.addAll(inMemory);
    copy.placeholders = placeholders;
    return copy;
  }

  public void addConfiguration(Supplier<ConfigurationDocument> document) {
    configuration.add(document);
  }

  public void addPath(Path path) {
    paths.add(path);
  }

  public void addLocations(Locations added) {
    locations.add(added);
  }

  public void setLocations(Locations only) {
    locations.clear();
    locations.add(only);
  }

  public void addText(SourceText text) {
    inMemory.add(documents -> documents.addFile(text, SourceText.Limit.FILE));
  }

  public void addDocument(Node document) {
    inMemory.add(documents -> documents.add(document));
  }

  public void setPlaceholders(UnaryOperator<String> placeholders) {
    this.placeholders = placeholders;
  }

  /** The files under the paths and locations. */
  public List<Resource> files() {
    Problems problems = new Problems();
    List<Resource> files = new ArrayList<>();
    paths.forEach(path -> problems.run(() -> files.addAll(under(path))));
    locationsWith(named).forEach(location -> files.addAll(location.files()));
    return files;
  }

  /** The files under the locations, with what is wrong with those among the problems. */
  public List<Resource> locatedFiles(Problems problems) {
    return locatedFiles(named, problems);
  }

  private List<Resource> locatedFiles(@Nullable Locations first, Problems problems) {
    return locationsWith(first).flatMap(each -> each.checkedFiles(problems).stream()).toList();
  }

  private Stream<Locations> locationsWith(@Nullable Locations first) {
    return Stream.concat(Stream.ofNullable(first), locations.stream());
  }

  public Snapshot read(Problems problems) {
    Documents documents = new Documents(problems);
    for (Supplier<ConfigurationDocument> document : configuration) {
      problems.run(() -> documents.addConfiguration(document.get(), placeholders, true));
    }
    ApplicationFiles application = new ApplicationFiles(documents, problems);
    // By identity, so that a file that two locations reach is loaded once.
    Map<Object, SourceText> texts = new LinkedHashMap<>();
    for (Path path : paths) {
      for (Resource file :
          Objects.requireNonNullElse(problems.attempt(() -> under(path)), List.<Resource>of())) {
        problems.run(() -> {
          // A pipe that the user names is meant, as in the shell's <(...).
          SourceText text = Files.isDirectory(path) ? readFound(file) : SourceText.read(file);
          if (!application.offer(text, !Files.isDirectory(path))) {
            texts.putIfAbsent(PolicyFiles.identityOf(file), text);
          }
        });
      }
    }
    // Not read back from the field, which a failing read on another thread may have cleared.
    Locations configured = problems.attempt(application::load);
    named = configured;
    for (Resource file : locatedFiles(configured, problems)) {
      problems.run(
          () -> texts.computeIfAbsent(PolicyFiles.identityOf(file), key -> readFound(file)));
    }
    Digest digest = documents.digest();
    texts.values().forEach(text -> digest.add(text.name()).add(text.text()));
    return new Snapshot(digest.hex(32), () -> parse(texts.values(), documents, problems));
  }

  private Documents parse(Collection<SourceText> files, Documents documents, Problems problems) {
    files.forEach(text -> problems.run(() -> documents.addFile(text, SourceText.Limit.FILE)));
    inMemory.forEach(source -> problems.run(() -> source.accept(documents)));
    return documents;
  }

  /** Reading a pipe or a device could wait for ever. */
  private static SourceText readFound(Resource file) {
    Path path = PolicyFiles.identityOf(file) instanceof Path found ? found : null;
    if (path != null && Files.exists(path) && !Files.isRegularFile(path)) {
      throw new InvalidInput(
          new Position(path.toString(), 0, 0),
          "this is a pipe, a device or a folder, and no regular file; remove or rename it");
    }
    return SourceText.read(file);
  }

  /** The file itself, or the YAML and JSON files under a folder; at least one. */
  public static List<Resource> under(Path path) {
    Position position = new Position(path.toString(), 0, 0);
    try {
      if (!Files.exists(path)) {
        throw new InvalidInput(position, "there is no such file or folder");
      }
      List<Resource> files = PolicyFiles.under(path);
      if (files.isEmpty()) {
        throw new InvalidInput(position, "the folder has no YAML or JSON file");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidInput(position, "the folder cannot be read: " + e);
    }
  }
}
