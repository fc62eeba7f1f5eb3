package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/** Builds nodes from JSON, which a YAML parser would refuse for its tabs and some escapes. */
public final class JsonTree {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final String name;
  private final int firstLine;
  private final JsonParser parser;

  private JsonTree(String name, int firstLine, JsonParser parser) {
    this.name = name;
    this.firstLine = firstLine;
    this.parser = parser;
  }

  /** Parses the values in a text that starts at the given line of its file. */
  public static List<Node> parse(String name, String text, int firstLine) {
    String json = text.startsWith("\uFEFF") ? text.substring(1) : text;
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      return new JsonTree(name, firstLine, parser).documents();
    }
  }

  private List<Node> documents() {
    try {
      List<Node> documents = new ArrayList<>();
      while (parser.nextToken() != null) {
        documents.add(node(0));
      }
      return documents;
    } catch (JacksonException e) {
      Position position = at(Objects.requireNonNullElse(e.getLocation(), parser.currentLocation()));
      String cause = e.getOriginalMessage().replaceFirst("(?s):? enable `.*", "");
      throw new InvalidInput(position, "this is not valid JSON: " + Messages.shorten(cause));
    }
  }

  private Node node(int depth) {
    Position position = at(parser.currentTokenLocation());
    if (depth > SourceText.MAX_DEPTH) {
      throw new InvalidInput(position, SourceText.TOO_DEEP);
    }
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      List<Node.Entry> entries = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        Position keyPosition = at(parser.currentTokenLocation());
        parser.nextToken();
        entries.add(new Node.Entry(key, keyPosition, node(depth + 1)));
      }
      return new Node.Mapping(entries, position);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(node(depth + 1));
      }
      return new Node.Sequence(items, position);
    }
    return token == JsonToken.VALUE_NULL
        ? new Node.Empty(position)
        : new Node.Scalar(parser.getString(), token != JsonToken.VALUE_STRING, position);
  }

  private Position at(TokenStreamLocation location) {
    return new Position(name, firstLine - 1 + location.getLineNr(), location.getColumnNr());
  }
}
