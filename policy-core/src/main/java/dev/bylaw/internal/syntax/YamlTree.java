package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds nodes from SnakeYAML's events. Its own node tree would keep a window of the source for
 * every node, and cannot tell how large aliases make a file without expanding them.
 */
final class YamlTree {
  /** SnakeYAML's time grows with the square of a token's length. */
  private static final int MAX_LINE = 2 << 20;

  /** What an alias adds for each node that it repeats, since even a short one costs memory. */
  private static final int NODE_SIZE = 64;

  private static final String QUOTE_THE_STAR = "; put a value that starts with * in quotes";
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  /** An anchored node, with what each use adds to the file's size and depth, and its first slip. */
  private record Anchor(Node node, long size, int height, @Nullable InvalidInput slip) {}

  private final String name;
  private final SourceText.Limit limit;
  private final Parser parser;
  private final Map<String, Anchor> anchors = new HashMap<>();

  /** Lines, by index, where a template may have been taken for a comment. */
  private final Map<Integer, String> suspectLines = new HashMap<>();

  /** Keys and conditions repeat in every statement, and are kept once. */
  private final Map<String, String> texts = new HashMap<>();

  /** Which of a document's own keys are read. What YAML makes of the others is not our concern. */
  private final Predicate<String> isRead;

  private boolean unread;
  private @Nullable InvalidInput unreadSlip;
  private long size;
  private long nodes;
  private int deepest;

  private YamlTree(String name, String text, SourceText.Limit limit, Predicate<String> isRead) {
    this.isRead = isRead;
    this.limit = limit;
    this.name = name;
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.parser = new ParserImpl(new StreamReader(text), options);
  }

  static List<Node> parse(
      String name, String text, SourceText.Limit limit, Predicate<String> isRead) {
    YamlTree tree = new YamlTree(name, text, limit, isRead);
    tree.scanLines(text);
    try {
      return tree.documents();
    } catch (MarkedYAMLException e) {
      throw new InvalidInput(tree.at(e.getProblemMark()), describe(e, text));
    } catch (ReaderException e) {
      int index = Math.max(0, text.indexOf(e.getCodePoint()));
      int line = (int) text.substring(0, index + 1).lines().count();
      throw new InvalidInput(
          new Position(name, line, index - text.lastIndexOf('\n', index)),
          String.format("YAML does not allow the character U+%04X; remove it", e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      throw new InvalidInput(
          new Position(name, 0, 0), "this is not valid YAML: " + Messages.shorten(e.toString()));
    }
  }

  private static String describe(MarkedYAMLException e, String text) {
    String message = "this is not valid YAML: " + Messages.shorten(e.getProblem());
    String context = e.getContext() == null ? "" : e.getContext();
    if (context.contains("alias")) {
      message += QUOTE_THE_STAR;
    } else if (context.contains("flow")) {
      message += "; inside [ ] or { }, quote a value with , { } [ ] ? or #";
    }
    Stream<String> near = text.lines().skip(Math.max(0, e.getProblemMark().getLine() - 1)).limit(2);
    boolean noBreakSpace = near.anyMatch(line -> line.indexOf('\u00A0') >= 0);
    return message + (noBreakSpace ? "; replace the no-break space here with a plain one" : "");
  }

  private void scanLines(String text) {
    int index = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); index++) {
      String line = lines.next();
      if (line.length() > MAX_LINE) {
        throw new InvalidInput(
            new Position(name, index + 1, 1),
            "the line is longer than the limit of 2 MB for a line of YAML; split it, or use JSON");
      }
      if (line.contains("#{")) {
        suspectLines.put(index, line);
      }
    }
  }

  private List<Node> documents() {
    List<Node> documents = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      if (parser.getEvent().is(Event.ID.DocumentStart)) {
        anchors.clear();
        Node document = node(0);
        if (!(document instanceof Node.Empty)) {
          documents.add(document);
        }
      }
    }
    return documents;
  }

  private Node node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    Position position = at(event.getStartMark());
    if (event instanceof AliasEvent) {
      Anchor anchor = anchors.get(event.getAnchor());
      if (anchor == null) {
        String alias = Messages.quote(event.getAnchor());
        throw new InvalidInput(position, "no anchor is named " + alias + QUOTE_THE_STAR);
      }
      if (anchor.slip() != null) {
        refuse(anchor.slip());
      }
      grow(anchor.size(), depth + anchor.height(), position);
      return anchor.node();
    }
    InvalidInput slipBefore = unreadSlip;
    unreadSlip = null;
    long sizeBefore = size;
    long nodesBefore = nodes++;
    int deepestBefore = deepest;
    deepest = 0;
    grow(1, depth, position);
    Node node;
    if (event instanceof ScalarEvent scalar) {
      node = scalar(scalar, position);
    } else {
      refuseTag(((CollectionStartEvent) event).getTag(), position);
      node = event.is(Event.ID.MappingStart) ? mapping(depth, position) : sequence(depth, position);
      parser.getEvent();
    }
    if (event.getAnchor() != null) {
      long added = size - sizeBefore + NODE_SIZE * (nodes - nodesBefore);
      anchors.put(event.getAnchor(), new Anchor(node, added, deepest - depth, unreadSlip));
    }
    unreadSlip = slipBefore != null ? slipBefore : unreadSlip;
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private void grow(long characters, int depth, Position position) {
    size += characters;
    deepest = Math.max(deepest, depth);
    limit.check(size, position, " once its aliases are expanded");
    if (depth > SourceText.MAX_DEPTH) {
      throw new InvalidInput(position, SourceText.TOO_DEEP);
    }
  }

  private Node scalar(ScalarEvent event, Position position) {
    refuseTag(event.getTag(), position);
    String value = event.getValue();
    grow(value.length(), 0, position);
    boolean bare = event.isPlain() && event.getTag() == null;
    if (bare && NULLS.contains(value)) {
      return new Node.Empty(position);
    }
    if (bare) {
      refuseSwallowedTemplate(event.getEndMark(), value);
    }
    return new Node.Scalar(texts.computeIfAbsent(value, text -> text), bare, position);
  }

  /** To YAML, {@code ! hasRole('X')} is a tagged {@code hasRole('X')}: the opposite condition. */
  private void refuseTag(@Nullable String tag, Position position) {
    if (tag != null && !tag.equals(Tag.STR.getValue())) {
      String message = "YAML reads %s as a tag; put a value that starts with ! in quotes";
      refuse(new InvalidInput(position, message.formatted(Messages.quote(tag))));
    }
  }

  /** In a value that is not read, a slip counts only once an alias brings it into one that is. */
  private void refuse(InvalidInput slip) {
    if (!unread) {
      throw slip;
    }
    unreadSlip = unreadSlip != null ? unreadSlip : slip;
  }

  private void refuseSwallowedTemplate(Mark end, String value) {
    String line = suspectLines.isEmpty() ? null : suspectLines.get(end.getLine());
    if (line == null || end.getColumn() > line.codePointCount(0, line.length())) {
      return;
    }
    int next = line.offsetByCodePoints(0, end.getColumn());
    while (next < line.length() && Character.isWhitespace(line.charAt(next))) {
      next++;
    }
    if (line.startsWith("#{", next)) {
      String message =
          "YAML takes the #{...} after %s for a comment; put the whole value in quotes";
      refuse(new InvalidInput(at(end), message.formatted(Messages.quote(value))));
    }
  }

  private Node sequence(int depth, Position position) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    return new Node.Sequence(List.copyOf(items), position);
  }

  private Node mapping(int depth, Position position) {
    List<Node.Entry> entries = new ArrayList<>();
    List<Node> merged = new ArrayList<>(0);
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Node key = node(depth + 1);
      if (depth == 0) {
        unread =
            key instanceof Node.Scalar it && !it.value().equals("<<") && !isRead.test(it.value());
      }
      Node value = node(depth + 1);
      unread &= depth > 0;
      if (key instanceof Node.Scalar scalar && scalar.bare() && scalar.value().equals("<<")) {
        merged.addAll(value.items());
      } else {
        String text = unread && !(key instanceof Node.Scalar) ? key.flow() : key.text();
        entries.add(new Node.Entry(text, key.position(), value));
      }
    }
    if (!merged.isEmpty()) {
      Set<String> keys = new HashSet<>();
      entries.forEach(entry -> keys.add(entry.key()));
      merged.stream()
          .flatMap(base -> base.mapping("a << merge").entries().stream())
          .filter(entry -> keys.add(entry.key()))
          .forEach(entries::add);
    }
    return new Node.Mapping(List.copyOf(entries), position);
  }

  private Position at(Mark mark) {
    return new Position(name, mark.getLine() + 1, mark.getColumn() + 1);
  }
}
