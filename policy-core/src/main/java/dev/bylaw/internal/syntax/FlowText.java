package dev.bylaw.internal.syntax;

import java.util.function.Function;

/** Writes a node on one line. Digests rely on different trees giving different text. */
final class FlowText {
  private FlowText() {}

  static String of(Node node, Function<Node.Scalar, String> spelling) {
    StringBuilder out = new StringBuilder();
    write(node, spelling, out);
    return out.toString();
  }

  private static void write(Node node, Function<Node.Scalar, String> spelling, StringBuilder out) {
    String separator = "";
    switch (node) {
      case Node.Scalar scalar -> write(spelling.apply(scalar), out);
      case Node.Sequence sequence -> {
        out.append('[');
        for (Node item : sequence.values()) {
          out.append(separator);
          write(item, spelling, out);
          separator = ", ";
        }
        out.append(']');
      }
      case Node.Mapping mapping -> {
        out.append('{');
        for (Node.Entry entry : mapping.entries()) {
          out.append(separator);
          write(entry.key(), out);
          out.append(": ");
          write(entry.value(), spelling, out);
          separator = ", ";
        }
        out.append('}');
      }
      default -> out.append('~');
    }
  }

  private static void write(String text, StringBuilder out) {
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
