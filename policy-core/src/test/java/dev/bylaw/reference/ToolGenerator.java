package dev.bylaw.reference;

import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.reference.CommandLine.Part;
import dev.bylaw.reference.ConditionGenerator.Scope;
import dev.bylaw.reference.ToolModel.Entry;
import dev.bylaw.reference.ToolModel.Level;
import dev.bylaw.reference.ToolModel.Policy;
import dev.bylaw.reference.ToolModel.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates tool policies and tool calls. The tool {@code query} takes text, {@code note} has no
 * command, and the others take shell, {@code run} in its argument {@code line}.
 */
final class ToolGenerator implements Generator {
  private static final List<String> AGENTS = List.of("ops", "intern", "a");
  private static final List<String> CHANNELS = List.of("lobby", "chat", "mail");
  private static final List<String> SENDERS = List.of("a", "b", "ab");
  private static final List<String> SHELL_TOOLS = List.of("exec", "Exec", "ex*", "pay");
  private static final List<String> TOOLS = List.of("exec", "Exec", "ex*", "pay", "query", "*");
  private static final List<String> COMMANDS =
      List.of("ls", "git", "git status|log", "git push --force|-f", "rm -r -f|--force", "sudo");
  private static final List<String> PATTERNS =
      List.of("ls", "l", "rm -rf", "^git (push|status)", "git|ls", "(?i)SELECT [^;]*$", "x$", ".*");
  private static final List<String> SIMPLE_COMMANDS =
      List.of(
          ("ls,ls,ls -l x,/bin/ls,./ls,lsof,git status,git log -5,git push,git push -f x,true,"
                  + "git -C x push --force=yes,git push -- -f,rm -rf x,rm x -r --force,rm -r x,"
                  + "/opt/rm -f -r x,echo rm -rf,RM -rf x,/usr/bin/git.exe push -f,LS")
              .split(","));

  private final Dice dice;
  private final ConditionGenerator conditions;
  private final Map<Object, CommandLine> lines = new HashMap<>();
  private final ToolModel model;

  /** Whether there are many rules whose conditions the engine can index. */
  private final boolean crowded;

  private int ids;

  ToolGenerator(Dice dice, ConditionGenerator conditions) {
    this.dice = dice;
    this.conditions = conditions;
    this.crowded = dice.oneIn(4);
    List<Entry> catalog =
        new ArrayList<>(
            List.of(
                new Entry("query", risk(), "sql", null),
                new Entry("quer*", null, null, "text"),
                new Entry("run", null, "line", null),
                new Entry("note", null, null, "none")));
    for (String name : dice.maybeSome(2, List.of("exec", "e*", "q*", "PAY", "*"))) {
      catalog.add(new Entry(name, dice.pick(RiskLevel.values()), null, null));
    }
    List<Policy> policies = new ArrayList<>();
    for (Level level : List.of(Level.GLOBAL, Level.CHANNEL, Level.AGENT)) {
      List<String> broaderIds = policies.stream().flatMap(ToolGenerator::idsIn).toList();
      int least = level == Level.AGENT || (level == Level.GLOBAL && !dice.oneIn(4)) ? 1 : 0;
      policies.addAll(dice.list(least, 2, () -> policy(level, broaderIds)));
    }
    this.model = new ToolModel(dice.shuffled(catalog), dice.shuffled(policies), lines);
  }

  @Override
  public Model model() {
    return model;
  }

  @Override
  public Model withAnotherDeny() {
    List<Policy> changed = new ArrayList<>(model.policies());
    int index = dice.between(0, changed.size() - 1);
    List<ToolRule> rules = new ArrayList<>(changed.get(index).rules());
    rules.add(dice.between(0, rules.size()), rule("deny", List.of()));
    changed.set(index, changed.get(index).with(rules));
    return model.with(changed);
  }

  private static Stream<String> idsIn(Policy policy) {
    return Stream.concat(
        policy.rules().stream().map(ToolRule::id), policy.violations().stream().map(Violation::id));
  }

  private Policy policy(Level level, List<String> broaderIds) {
    List<String> names =
        level == Level.GLOBAL
            ? List.of()
            : dice.maybeSome(1, level == Level.AGENT ? AGENTS : CHANNELS);
    List<ToolRule> rules =
        dice.list(
            0,
            crowded ? 16 : 6,
            () ->
                rule(
                    dice.pick("allow", "allow", "allow", "deny", "require_approval", "warn"),
                    level == Level.CHANNEL ? names : CHANNELS));
    boolean global = level == Level.GLOBAL;
    boolean mustState = !global && rules.stream().anyMatch(rule -> rule.is("allow"));
    String fallback = dice.pick("allow", "deny", "require_approval", global ? "allow" : "inherit");
    List<String> overrides = dice.oneIn(10) ? List.of("*") : dice.maybeSome(3, broaderIds);
    return new Policy(
        "p" + ids++,
        level,
        names,
        mustState || dice.oneIn(2) ? fallback : null,
        global ? List.of() : overrides,
        rules,
        dice.list(0, dice.between(0, crowded ? 6 : 2), this::violation));
  }

  private Violation violation() {
    return new Violation(
        "v" + ids++,
        crowded ? conditions.filed(Scope.TOOL) : conditions.condition(Scope.TOOL),
        dice.oneIn(3));
  }

  private ToolRule rule(String action, List<String> ownChannels) {
    List<String> channels = dice.maybeSome(8, CHANNELS);
    boolean allow = action.equals("allow");
    List<String> commands = dice.maybeSome(3, COMMANDS);
    String pattern = commands.isEmpty() ? dice.maybe(3, () -> dice.pickFrom(PATTERNS)) : null;
    Condition condition =
        crowded && !dice.oneIn(4)
            ? conditions.filed(Scope.TOOL)
            : dice.maybe(
                3,
                () ->
                    allow
                        ? conditions.perhapsLimited(2, Scope.TOOL)
                        : conditions.condition(Scope.TOOL));
    return new ToolRule(
        "r" + ids++,
        action,
        dice.oneIn(4) ? dice.between(-1, 2) : 0,
        dice.oneIn(5) ? List.of() : dice.maybeSome(1, commands.isEmpty() ? TOOLS : SHELL_TOOLS),
        pattern,
        commands,
        allow && !commands.isEmpty() && dice.oneIn(4),
        senders(condition),
        channels.stream().anyMatch(ownChannels::contains) ? channels : List.of(),
        dice.maybeSome(6, List.of(RiskLevel.values())),
        condition);
  }

  /** A limiter that covers a narrower allow does not load, so only other rules cover "nobody". */
  private List<String> senders(@Nullable Condition condition) {
    List<String> some = dice.maybeSome(8, SENDERS);
    if (condition != null && condition.holdsLimiter()) {
      return some.isEmpty() ? SENDERS : some;
    }
    return some.isEmpty() ? some : Stream.concat(some.stream(), Stream.of("nobody")).toList();
  }

  private @Nullable RiskLevel risk() {
    return dice.maybe(2, () -> dice.pick(RiskLevel.values()));
  }

  @Override
  public PolicyPrincipal principal() {
    return conditions.principal(List.of());
  }

  @Override
  public Call call() {
    String tool =
        dice.pick("exec", "exec", "EXEC", "export", "pay", "query", "other", "run", "note");
    String sender = dice.oneIn(50) ? "" : dice.pickFrom(SENDERS);
    return sameKind(
        ToolCall.of(
                dice.pickFrom(AGENTS), tool, new ToolCall.Sender(dice.pickFrom(CHANNELS), sender))
            .withRiskLevel(risk()));
  }

  @Override
  public Call sameKind(Call kind) {
    ToolCall call = (ToolCall) kind;
    Map<String, @Nullable Object> arguments = conditions.fields();
    if (dice.oneIn(2)) {
      arguments.put("command", command());
    }
    if (dice.oneIn(3)) {
      arguments.put(dice.pick("cmd", "script", "line"), command());
    }
    if (dice.oneIn(2)) {
      arguments.put("sql", dice.pick("select x", "SELECT x; drop x", "ls", "lsof", "rm -rf 'x"));
    }
    boolean text = call.toolName().equals("query");
    return call.withArguments(arguments)
        .withMetadata(conditions.fields())
        .withCommand(text ? dice.maybe(4, () -> "select y") : dice.maybe(2, this::command));
  }

  private Object command() {
    if (dice.oneIn(25)) {
      return 7;
    }
    if (dice.oneIn(10)) {
      List<String> words = List.of(dice.pickFrom(SIMPLE_COMMANDS).split(" "));
      lines.put(
          words,
          new CommandLine("'" + String.join("' '", words) + "'", List.of(new Part(words, false))));
      return words;
    }
    CommandLine line = dice.oneIn(25) ? new CommandLine("rm -rf 'x", List.of()) : line();
    lines.put(line.text(), line);
    return line.text();
  }

  private CommandLine line() {
    StringBuilder text = new StringBuilder();
    List<Part> parts = new ArrayList<>();
    for (String simple : dice.list(1, dice.between(1, 3), () -> dice.pickFrom(SIMPLE_COMMANDS))) {
      if (!parts.isEmpty()) {
        text.append(dice.pick("; ", " && ", " || ", " | ", "\n"));
      }
      List<String> words = List.of(simple.split(" "));
      String quoted = dice.oneIn(5) ? "'" + String.join("' '", words) + "'" : simple;
      boolean wrapped = dice.oneIn(10);
      boolean writes = !wrapped && dice.oneIn(10);
      if (wrapped) {
        parts.add(new Part(List.of(("sudo " + simple).split(" ")), false));
      }
      parts.add(new Part(words, writes));
      text.append(wrapped ? "sudo " : "").append(quoted);
      text.append(writes ? " > out" : dice.pick("", "", "", " 2>/dev/null"));
    }
    return new CommandLine(text.toString(), parts);
  }
}
