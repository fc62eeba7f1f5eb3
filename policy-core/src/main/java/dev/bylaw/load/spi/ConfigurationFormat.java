package dev.bylaw.load.spi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A framework's way of reading {@code application*.yml} files, for a loader that is given their
 * paths. It is found by {@link java.util.ServiceLoader}. Without one, such a file is refused.
 */
public interface ConfigurationFormat {

  /**
   * Loads each document, lowest precedence first, and returns where the further policy files are.
   *
   * @param found the documents of the files that the loader was given; at least one
   * @param reader reads another file that these bring with them
   */
  LocationSetting load(List<Document> found, Function<Path, List<Document>> reader);

  /** One YAML document of a configuration file. */
  interface Document {
    /** The file that holds it. */
    Path file();

    /** Whether the user named that file, and not a folder or a file that brings it. */
    boolean named();

    /** Its values as text, by dotted key. A list of single values is joined by commas. */
    Map<String, Object> properties();

    /** Returns the result. An {@link IllegalArgumentException} becomes an error at this place. */
    <T> T checked(Supplier<T> reading);

    /**
     * Hands its policies to the loader.
     *
     * @param settings the other keys that may stand under {@code policy}; any else is an error
     * @param active whether the policies are to be in force, and not only checked
     */
    void load(List<String> settings, UnaryOperator<String> placeholders, boolean active);
  }
}
