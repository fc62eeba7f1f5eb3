package dev.bylaw.internal.compile;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.core.io.Resource;

/** Where policies come from. Files are read afresh each time, configuration first. */
public final class Sources {
  private final List<Supplier<ConfigurationDocument>> configuration = new ArrayList<>();
  private final List<Path> paths = new ArrayList<>();
  private final List<Locations> locations = new ArrayList<>();
  private final List<Consumer<Documents>> inMemory = new ArrayList<>();
  private UnaryOperator<String> placeholders = UnaryOperator.identity();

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
    locations.forEach(location -> files.addAll(location.files()));
    return files;
  }

  /** The files under the locations, with what is wrong with those among the problems. */
  public List<Resource> locatedFiles(Problems problems) {
    return locations.stream()
        .flatMap(location -> location.checkedFiles(problems).stream())
        .toList();
  }

  public Documents read(Problems problems) {
    Documents documents = new Documents(problems);
    for (Supplier<ConfigurationDocument> document : configuration) {
      problems.run(() -> documents.addConfiguration(document.get(), placeholders, true));
    }
    ApplicationFiles application = new ApplicationFiles();
    // By identity, so that a file that two locations reach is loaded once.
    Map<Object, SourceText> texts = new LinkedHashMap<>();
    for (Path path : paths) {
      for (Resource file :
          Objects.requireNonNullElse(problems.attempt(() -> under(path)), List.<Resource>of())) {
        problems.run(
            () -> {
              // A pipe that the user names is meant, as in the shell's <(...).
              SourceText text = Files.isDirectory(path) ? readFound(file) : SourceText.read(file);
              if (!application.offer(Path.of(text.name()), text, !Files.isDirectory(path))) {
                texts.putIfAbsent(PolicyFiles.identityOf(file), text);
              }
            });
      }
    }
    List<Resource> located = new ArrayList<>();
    problems.run(() -> located.addAll(application.addTo(documents, problems)));
    located.addAll(locatedFiles(problems));
    located.forEach(
        file ->
            problems.run(
                () -> texts.computeIfAbsent(PolicyFiles.identityOf(file), key -> readFound(file))));
    texts
        .values()
        .forEach(text -> problems.run(() -> documents.addFile(text, SourceText.Limit.FILE)));
    inMemory.forEach(source -> problems.run(() -> source.accept(documents)));
    return documents;
  }

  /** Reading a pipe or a device could wait for ever. */
  static SourceText readFound(Resource file) {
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
      List<Resource> files = Files.exists(path) ? PolicyFiles.under(path) : List.of();
      if (files.isEmpty()) {
        throw new InvalidInput(
            position,
            Files.exists(path)
                ? "the folder has no YAML or JSON file"
                : "there is no such file or folder");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidInput(position, "the folder cannot be read: " + e);
    }
  }
}
