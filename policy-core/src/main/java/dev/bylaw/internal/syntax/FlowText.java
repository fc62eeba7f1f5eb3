package dev.bylaw.internal.syntax;

import java.util.function.Function;

/** Writes a node on one line. Digests rely on different trees giving different text. */
final class FlowText {
  private final StringBuilder out = new StringBuilder();

  private final Function<Node.Scalar, String> spelling;

  private FlowText(Function<Node.Scalar, String> spelling) {
    this.spelling = spelling;
  }

  static String of(Node node, Function<Node.Scalar, String> spelling) {
    FlowText text = new FlowText(spelling);
    text.write(node);
    return text.out.toString();
  }

  private void write(Node node) {
    String separator = "";
    if (node instanceof Node.Scalar scalar) {
      write(spelling.apply(scalar));
    } else if (node instanceof Node.Sequence sequence) {
      out.append('[');
      for (Node item : sequence.values()) {
        out.append(separator);
        write(item);
        separator = ", ";
      }
      out.append(']');
    } else if (node instanceof Node.Mapping mapping) {
      out.append('{');
      for (Node.Entry entry : mapping.entries()) {
        out.append(separator);
        write(entry.key());
        out.append(": ");
        write(entry.value());
        separator = ", ";
      }
      out.append('}');
    } else {
      out.append('~');
    }
  }

  private void write(String text) {
    boolean plain = !text.isEmpty();
    for (int i = 0; plain && i < text.length(); i++) {
      char c = text.charAt(i);
      plain = Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-' || c == '/';
    }
    if (plain) {
      out.append(text);
    } else {
      out.append('"').append(text.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
    }
  }
}
