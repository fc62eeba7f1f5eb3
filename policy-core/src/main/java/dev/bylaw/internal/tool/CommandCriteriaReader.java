package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandMatcher;
import dev.bylaw.internal.command.GrantPattern;
import dev.bylaw.internal.command.PatternSyntax;
import dev.bylaw.internal.command.RestrictionPattern;
import dev.bylaw.internal.reach.Hosts;
import dev.bylaw.internal.reach.PathPattern;
import dev.bylaw.internal.reach.Scope;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.Catalog.Syntax;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a rule's {@code match} says of commands, and refuses what no command could meet. */
record CommandCriteriaReader(Catalog catalog, Problems problems) {

  /** Null if the rule says nothing of commands. */
  @Nullable CommandCriteria read(Fields match, boolean allows, List<String> tools) {
    RestrictionPattern restriction =
        allows ? null : match.optional("commandPattern", this::restriction);
    GrantPattern grant =
        allows ? match.optional("commandPattern", node -> grant(node, tools)) : null;
    List<CommandMatcher> matchers =
        match.list("command", value -> matcher(value, allows, match.has("paths")));
    Scope scope = scope(match, allows);
    Set<String> variables = Set.copyOf(match.list("variables", CommandCriteriaReader::variable));
    List<String> unless = match.list("unless", CommandCriteriaReader::flag);
    checkPlaces(match, allows);
    boolean redirects = match.optional("redirects", Node::bool, false);
    if (match.has("redirects") && !allows) {
      match.error(
          "redirects",
          "'redirects' widens a grant, so only an allow rule takes it; match a redirect with 'commandPattern'");
    }
    tools.forEach(tool -> checkSyntax(match, tool));
    if (restriction == null && grant == null && matchers.isEmpty() && scope == null) {
      return null;
    }
    // Read now, so that the first call does not wait for it.
    catalog.programs();
    return new CommandCriteria(restriction, grant, matchers, redirects, scope, variables, unless);
  }

  private static void checkPlaces(Fields match, boolean allows) {
    if (match.has("variables")
        && !(allows && (match.has("command") || match.has("commandPattern")))) {
      match.error(
          "variables",
          "'variables' widens a grant, so only an allow rule with 'command' or 'commandPattern' takes it");
    }
    if (match.has("unless") && (allows || !match.has("command"))) {
      match.error(
          "unless",
          "'unless' spares a command, so only a rule that restricts by 'command' takes it");
    }
  }

  /** Null without {@code paths} and {@code hosts}. */
  @Nullable Scope scope(Fields fields, boolean grants) {
    int errors = problems.errorCount();
    List<PathPattern> paths = fields.list("paths", node -> path(node, grants));
    List<String> hosts = fields.list("hosts", node -> node.checked(() -> Hosts.parse(node.word())));
    if (errors == problems.errorCount()
        && !paths.isEmpty()
        && paths.stream().allMatch(PathPattern::excepts)) {
      fields.error("paths", "these are all exceptions; add what they are taken from, such as /");
    }
    return paths.isEmpty() && hosts.isEmpty() ? null : new Scope(paths, hosts);
  }

  private PathPattern path(Node node, boolean grants) {
    PathPattern path = node.checked(() -> PathPattern.parse(node.word(), grants));
    if (path.isRelative() && catalog.someWorkingDirectory() == null) {
      throw node.error(
          "a relative path needs a working directory; add {name: '*', workingDirectory: /your/workspace} to policy.tools.catalog");
    }
    return path;
  }

  private static String variable(Node node) {
    if (!node.word().matches("[a-zA-Z_]\\w*")) {
      throw node.error(
          Messages.quote(node.writtenText())
              + " is no variable's name; list names, as [NODE_ENV, DEBUG]");
    }
    return node.text();
  }

  private static String flag(Node node) {
    if (!node.word().matches("--?[^\\s|-][^\\s|]*")) {
      throw node.error(
          Messages.quote(node.writtenText()) + " is not one flag; list flags, as [--dry-run, -n]");
    }
    return node.text();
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

  CommandMatcher matcher(Node node, boolean allows, boolean confined) {
    if (node.word().contains(", ")) {
      throw node.error(
          Messages.quote(node.writtenText()) + " is one command; list several as [a, b]");
    }
    CommandMatcher matcher = node.checked(() -> CommandMatcher.parse(node.word()));
    String launcher = allows ? matcher.launcher(catalog.programs(), confined) : null;
    if (launcher != null) {
      String warning = " can run other programs, so this grants whatever they can do";
      problems.warn(node.position(), Messages.quote(launcher) + warning);
    }
    return matcher;
  }
}
