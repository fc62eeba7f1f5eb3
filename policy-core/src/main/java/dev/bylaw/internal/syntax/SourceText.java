package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.springframework.core.io.Resource;
import org.springframework.util.FileCopyUtils;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A file's text, under the name that errors show. */
public record SourceText(String name, String text) {
  /** How large a text may be, also once its aliases are expanded. */
  public enum Limit {
    FILE(64 << 20, "the file is larger than the limit of 64 MB"),
    /** What tenants write is compiled on every instance, so it gets less. */
    STORED(256 << 10, "the policy is larger than the limit of 256 KB");

    private final int size;
    private final String message;

    Limit(int size, String message) {
      this.size = size;
      this.message = message;
    }

    void check(long actual, Position position, String when) {
      if (actual > size) {
        throw new InvalidInput(position, message + when);
      }
    }
  }

  /** The deepest condition takes three levels of a file for each of its own 32. */
  static final int MAX_DEPTH = 128;

  static final String TOO_DEEP =
      "the nesting is too deep; the limit is 32 levels in a condition, and 128 in a file";

  /** Reads UTF-8, or UTF-16 with a byte order mark. */
  public static SourceText read(Resource resource) {
    String name = nameOf(resource);
    Position whole = new Position(name, 0, 0);
    try {
      Limit.FILE.check(resource.isFile() ? resource.contentLength() : 0, whole, "");
      byte[] bytes;
      try (InputStream in = resource.getInputStream()) {
        bytes = in.readNBytes(Limit.FILE.size + 1);
      }
      Limit.FILE.check(bytes.length, whole, "");
      return new SourceText(
          name, FileCopyUtils.copyToString(new UnicodeReader(new ByteArrayInputStream(bytes))));
    } catch (CharacterCodingException e) {
      throw new InvalidInput(whole, "the file's encoding is not UTF-8; save it as UTF-8");
    } catch (IOException e) {
      throw new InvalidInput(whole, "the file cannot be read: " + e);
    }
  }

  private static String nameOf(Resource resource) {
    try {
      return resource.isFile() ? resource.getFile().getPath() : resource.getURL().toString();
    } catch (IOException e) {
      return resource.getDescription();
    }
  }

  /** Parses the text as JSON if its name says so, else as YAML. Empty documents are left out. */
  public List<Node> documents(Limit limit) {
    return documents(limit, key -> true);
  }

  /** The same for a file that others read too, and of which only some top keys are ours. */
  public List<Node> documents(Predicate<String> isRead) {
    return documents(Limit.FILE, isRead);
  }

  private List<Node> documents(Limit limit, Predicate<String> isRead) {
    Position whole = new Position(name, 0, 0);
    limit.check(text.length(), whole, "");
    if (text.indexOf('\0') >= 0) {
      throw new InvalidInput(
          whole,
          "the file holds NUL bytes, as UTF-16 without a byte order mark does; save it as UTF-8");
    }
    if (name.endsWith(".properties")) {
      throw new InvalidInput(
          whole, "only Spring reads a .properties file; give a YAML or JSON file");
    }
    boolean json = name.toLowerCase(Locale.ROOT).endsWith(".json");
    return json ? JsonTree.parse(name, text, 1) : YamlTree.parse(name, text, limit, isRead);
  }
}
