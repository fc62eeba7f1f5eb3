package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.command.GrantPattern;
import dev.bylaw.internal.command.PatternSyntax;
import dev.bylaw.internal.command.RestrictionPattern;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.Catalog.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a rule's {@code match} says of commands, and refuses what no command could meet. */
record CommandCriteriaReader(Catalog catalog, Problems problems) {

  /** Null if the rule says nothing of commands. */
  @Nullable CommandCriteria read(Fields match, boolean allows, List<String> tools) {
    RestrictionPattern restriction =
        allows ? null : match.optional("commandPattern", this::restriction);
    GrantPattern grant =
        allows ? match.optional("commandPattern", node -> grant(node, tools)) : null;
    List<CommandMatcher> matchers = match.list("command", value -> matcher(value, allows));
    boolean redirects = match.optional("redirects", Node::bool, false);
    if (match.has("redirects") && !allows) {
      match.error(
          "redirects",
          "'redirects' widens a grant, so only an allow rule takes it; match a redirect with 'commandPattern'");
    }
    tools.forEach(tool -> checkSyntax(match, tool));
    return restriction == null && grant == null && matchers.isEmpty()
        ? null
        : new CommandCriteria(restriction, grant, matchers, redirects);
  }

  private void checkSyntax(Fields match, String tool) {
    Syntax syntax = catalog.of(tool).syntax();
    String key = match.has("command") ? "command" : "commandPattern";
    if (syntax == Syntax.TEXT && match.has("command")) {
      match.error(
          key,
          "'command' reads shell commands, but the catalog says that those of %s are text; use 'commandPattern'"
              .formatted(Messages.quote(tool)));
    } else if (syntax == Syntax.NONE && !tool.contains("*") && match.has(key)) {
      match.error(
          key,
          "the catalog says that %s has no command; use a condition on its arguments"
              .formatted(Messages.quote(tool)));
    }
  }

  private RestrictionPattern restriction(Node node) {
    return node.checked(() -> new RestrictionPattern(regex(node), node.text()));
  }

  private GrantPattern grant(Node node, List<String> tools) {
    GrantPattern grant = node.checked(() -> new GrantPattern(regex(node), node.text()));
    if (PatternSyntax.of(node.text()).hasShellOperator() && !catalog.mayTakeText(tools)) {
      throw node.error(
          "an allow pattern sees one simple command at a time, without operators and redirects; grant each command, and files with 'redirects: true'");
    }
    return grant;
  }

  private static Regex regex(Node node) {
    String source = node.word();
    if (source.indexOf('\b') >= 0) {
      throw node.error(
          "the regex holds a backspace: in double quotes, write \\\\b for a word boundary, or use single quotes");
    }
    Regex regex = Regex.compile(source, false, Regex.DEFAULT_TIMEOUT_MILLIS);
    PatternSyntax syntax = PatternSyntax.of(source);
    if (source.endsWith("\n") && !syntax.tokens().isEmpty()) {
      throw node.error(
          "the regex ends in a line break, which a command need not have; start the block with |- or >-");
    }
    if (syntax.hasMisplacedAnchor()) {
      throw node.error(
          "the regex %s has text after a $ or before a ^, which can match nothing; write \\$ or \\^ for the character"
              .formatted(Messages.quote(node.writtenText())));
    }
    return regex.shownAs(node.writtenText());
  }

  private CommandMatcher matcher(Node node, boolean allows) {
    if (node.word().contains(", ")) {
      throw node.error(
          Messages.quote(node.writtenText()) + " is one command; list several as [a, b]");
    }
    CommandMatcher matcher = node.checked(() -> CommandMatcher.parse(node.word()));
    String launcher = matcher.launcher();
    if (allows && launcher != null) {
      String warning = " can run other programs, so this grants whatever they can do";
      problems.warn(node.position(), Messages.quote(launcher) + warning);
    }
    return matcher;
  }
}
