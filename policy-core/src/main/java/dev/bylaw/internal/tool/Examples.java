package dev.bylaw.internal.tool;

import dev.bylaw.internal.reach.Targets;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.Catalog.Syntax;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tries a rule on its own examples. */
record Examples(CheckedRule rule, Catalog catalog, Problems problems) {

  Node check(Node node) {
    Fields examples = new Fields(node, "'examples'", RuleReader.EXAMPLE_KEYS, problems);
    CommandCriteria criteria = rule.command();
    if (criteria == null) {
      throw node.error(
          "'examples' are commands, but the rule has no 'command' or 'commandPattern'");
    }
    if (!examples.has("matches") && !examples.has("misses")) {
      throw node.error("'examples' needs 'matches', 'misses' or both");
    }
    for (String key : RuleReader.EXAMPLE_KEYS) {
      for (Node example : examples.list(key, Function.identity())) {
        problems.run(() -> check(criteria, example, key.equals("matches")));
      }
    }
    return node;
  }

  private void check(CommandCriteria criteria, Node example, boolean wanted) {
    boolean matches;
    try {
      matches = matches(criteria, example.text());
    } catch (Work.Spent e) {
      throw example.error("on this example, " + e.getMessage() + "; simplify it");
    }
    if (matches != wanted) {
      String fault = wanted ? "does not match its example" : "matches what it should miss:";
      throw example.error(
          "rule %s %s %s; correct the rule or the example"
              .formatted(Messages.quote(rule.id()), fault, Messages.quote(example.text())));
    }
  }

  private boolean matches(CommandCriteria criteria, String text) {
    List<String> tools = rule.description().toolNames();
    Catalog.Facts facts = catalog.of(tools.isEmpty() ? "" : tools.getFirst());
    Syntax syntax = !tools.isEmpty() && facts.syntax() == Syntax.TEXT ? Syntax.TEXT : Syntax.SHELL;
    Command command = new GivenCommand(List.of(text), null, syntax).read(catalog);
    String folder = tools.isEmpty() ? catalog.someWorkingDirectory() : facts.workingDirectory();
    Work work = new Work();
    Targets targets = command.targets(WorkingDirectory.of(folder, Map.of()), Map.of(), work);
    if (rule.effect() == RuleAction.ALLOW) {
      Grant grant = new Grant();
      grant.add(criteria.grants(command, work, () -> targets));
      return grant.covers(command);
    }
    CommandCriteria.Hit hit = criteria.restricts(command, work, () -> targets, List.of());
    return hit != null && hit.sure();
  }
}
