package dev.bylaw.internal.command;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.shell.Script;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The real engine, asked about the commands of one tool. */
record ShellGuard(PolicyEngine engine) {

  static final ToolCall EXEC =
      ToolCall.of("agent", "exec", new ToolCall.Sender("chat", "customer"));

  static ShellGuard ofRule(String action, String commands) {
    String policy = "{id: p, rules: [{id: r, action: %s, match: {command: [%s]}}]}";
    PolicySource source = new PolicySource("p.yml", policy.formatted(action, commands));
    return new ShellGuard(new PolicyLoader().add(source).load());
  }

  static PolicyLoader blocklist() {
    return new PolicyLoader()
        .locations(
            List.of("classpath:bylaw/shell-blocklist.yml"),
            new PathMatchingResourcePatternResolver());
  }

  /** The coding policy and the block-list, for a workspace. */
  static ShellGuard codingIn(String folder) {
    String catalog = "tools: {catalog: {name: '*', workingDirectory: " + folder + "}}";
    return new ShellGuard(
        blocklist()
            .locations(
                List.of("classpath:bylaw/coding-agent.yml"),
                new PathMatchingResourcePatternResolver())
            .add(new PolicySource("catalog.yml", catalog))
            .load());
  }

  static Script parse(String line) {
    return Script.parse(line, ProgramTable.builtIn());
  }

  /** Quotes text so that a shell reads it as one word. */
  static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  Decision decide(String command) {
    return engine.decide(PolicyPrincipal.anonymous(), EXEC.withCommand(command));
  }

  Outcome outcome(String tool, Map<String, ?> arguments) {
    ToolCall call = ToolCall.of("agent", tool, EXEC.sender()).withArguments(arguments);
    return engine.decide(PolicyPrincipal.anonymous(), call).outcome();
  }

  Outcome outcome(String command) {
    return decide(command).outcome();
  }
}
