package dev.bylaw.internal.path;

import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Text with {@code #{name}} holes.
 *
 * @param literals the text before, between and after the holes: one more than there are names
 */
public record Template(List<String> literals, List<String> names) {

  /** Splits text at its holes, or throws IllegalArgumentException if one is not closed. */
  public static Template parse(String text) {
    List<String> literals = new ArrayList<>();
    List<String> names = new ArrayList<>();
    int from = 0;
    for (int open = text.indexOf("#{"); open >= 0; open = text.indexOf("#{", from)) {
      int close = text.indexOf('}', open);
      if (close < 0) {
        throw new IllegalArgumentException("the #{ in " + Messages.quote(text) + " is not closed");
      }
      literals.add(text.substring(from, open));
      names.add(text.substring(open + 2, close).strip());
      from = close + 1;
    }
    literals.add(text.substring(from));
    return new Template(List.copyOf(literals), List.copyOf(names));
  }

  /** Fills each hole with the text for its index. */
  public String fill(IntFunction<String> values) {
    StringBuilder out = new StringBuilder(literals.get(0));
    for (int i = 0; i < names.size(); i++) {
      out.append(values.apply(i)).append(literals.get(i + 1));
    }
    return out.toString();
  }
}
