package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.reach.Scope;
import dev.bylaw.internal.reach.Targets;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An item of {@code overrides}. One that is narrowed lifts its rule only for the simple commands
 * that an allow rule with the same keys would name.
 *
 * @param written the item as people should see it
 */
public record Lift(Node id, String written, List<CommandMatcher> matchers, @Nullable Scope scope) {
  public static final List<String> KEYS = List.of("id", "command", "paths", "hosts");

  static Lift read(Node node, CommandCriteriaReader reader) {
    if (!(node instanceof Node.Mapping)) {
      return new Lift(node, node.word(), List.of(), null);
    }
    Fields fields = new Fields(node, "an override", KEYS, reader.problems());
    Node id =
        InvalidInput.unlessReported(
            fields.required("id", it -> new Node.Scalar(it.word(), false, it.position())));
    List<CommandMatcher> matchers = fields.list("command", it -> reader.matcher(it, false, false));
    Scope scope = reader.scope(fields, true);
    boolean narrowed = scope != null || !matchers.isEmpty();
    return new Lift(id, narrowed ? node.writtenFlow() : id.text(), matchers, scope);
  }

  boolean isNarrowed() {
    return scope != null || !matchers.isEmpty();
  }

  boolean covers(SimpleCommand step, Targets targets) {
    return (matchers.isEmpty() || matchers.stream().anyMatch(matcher -> matcher.grants(step)))
        && (scope == null || scope.contains(step, targets));
  }

  boolean coversArguments(Targets targets) {
    return matchers.isEmpty() && scope != null && scope.containsArguments(targets);
  }
}
