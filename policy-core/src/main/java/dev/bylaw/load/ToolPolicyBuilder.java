package dev.bylaw.load;

import dev.bylaw.RiskLevel;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.model.Position;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A tool policy, written in Java. It is checked when it is loaded, exactly as a file is.
 *
 * <pre>{@code
 * toolPolicy("shell")
 *     .add(rule("look", ALLOW).toolName("exec").command("ls", "git status"))
 *     .violation("top", "riskLevel == 'critical'", CRITICAL, "Too risky")
 * }</pre>
 */
public final class ToolPolicyBuilder {
  private final Map<String, Object> keys = new LinkedHashMap<>();
  private final Map<String, Object> definitions = new LinkedHashMap<>();
  private final List<Object> rules = new ArrayList<>();
  private final List<Object> violations = new ArrayList<>();
  private final List<Map<String, Object>> limits = new ArrayList<>();

  private ToolPolicyBuilder(String id) {
    keys.put("id", id);
    keys.put("rules", rules);
    keys.put("violations", violations);
  }

  /** Starts a global tool policy. */
  public static ToolPolicyBuilder toolPolicy(String id) {
    return new ToolPolicyBuilder(id);
  }

  /** Starts a rule, which matches every call until it is narrowed. */
  public static RuleBuilder rule(String id, RuleAction action) {
    return new RuleBuilder(id, action);
  }

  /** Sets the version, which is for people. */
  public ToolPolicyBuilder version(String version) {
    return set("version", version);
  }

  /** Makes this the policy of some agents. */
  public ToolPolicyBuilder agents(String... agents) {
    return set("agents", List.of(agents));
  }

  /** Makes this the policy of some channels. */
  public ToolPolicyBuilder channels(String... channels) {
    return set("channels", List.of(channels));
  }

  /** Sets what a call gets that no rule grants. */
  public ToolPolicyBuilder defaultAction(ToolPolicy.Default action) {
    return set("default", action);
  }

  /** Lifts rules and violations of broader levels. */
  public ToolPolicyBuilder overrides(String... ids) {
    return set("overrides", List.of(ids));
  }

  /** Names an expression, for the policy's conditions to use. */
  public ToolPolicyBuilder define(String name, String expression) {
    definitions.put(name, expression);
    return set("definitions", definitions);
  }

  /** Adds a rule. */
  public ToolPolicyBuilder add(RuleBuilder rule) {
    Map<String, Object> copy = new LinkedHashMap<>(rule.keys);
    copy.put("match", new LinkedHashMap<>(rule.match));
    rules.add(copy);
    return this;
  }

  /** Adds a limit, by the keys that it has in YAML. */
  public ToolPolicyBuilder limit(Map<String, ?> limit) {
    limits.add(new TreeMap<>(limit));
    return set("limits", limits);
  }

  /** Adds a violation. */
  public ToolPolicyBuilder violation(
      String id, String expression, ToolPolicy.Severity severity, String message) {
    Map<String, Object> violation = new TreeMap<>(Map.of("id", id, "condition", expression));
    violation.putAll(Map.of("severity", severity.name(), "message", message));
    violations.add(violation);
    return this;
  }

  private ToolPolicyBuilder set(String key, Object value) {
    keys.put(key, value);
    return this;
  }

  Node toNode() {
    return Node.of(keys, new Position("tool policy '" + keys.get("id") + "'", 0, 0));
  }

  /** One rule. Everything that it is narrowed by must hold. */
  public static final class RuleBuilder {
    private final Map<String, Object> keys = new LinkedHashMap<>();
    private final Map<String, Object> match = new LinkedHashMap<>();

    private RuleBuilder(String id, RuleAction action) {
      keys.put("id", id);
      keys.put("action", action);
    }

    /** Sets the reason that decisions give. */
    public RuleBuilder reason(String reason) {
      keys.put("reason", reason);
      return this;
    }

    /** Sets what the model is told if the rule stops its call. */
    public RuleBuilder message(String message) {
      keys.put("message", message);
      return this;
    }

    /** Sets the priority; higher runs first, and the default is 0. */
    public RuleBuilder priority(int priority) {
      keys.put("priority", priority);
      return this;
    }

    /** Narrows to tools, by names that may hold {@code *}. */
    public RuleBuilder toolName(String... names) {
      return narrow("toolName", List.of(names));
    }

    /** Narrows to shell commands such as {@code git push --force|-f}. */
    public RuleBuilder command(String... commands) {
      return narrow("command", List.of(commands));
    }

    /** Narrows to commands that match a regex. */
    public RuleBuilder commandPattern(String regex) {
      return narrow("commandPattern", regex);
    }

    /** Lets a grant by command cover redirects that write files. */
    public RuleBuilder redirects() {
      return narrow("redirects", true);
    }

    /** Narrows by the files and folders that a command names. */
    public RuleBuilder paths(String... paths) {
      return narrow("paths", List.of(paths));
    }

    /** Narrows by the hosts that a command contacts. */
    public RuleBuilder hosts(String... hosts) {
      return narrow("hosts", List.of(hosts));
    }

    /** Lets a grant by command cover setting these variables. */
    public RuleBuilder variables(String... names) {
      return narrow("variables", List.of(names));
    }

    /** Lets a restriction by command spare one that has any of these flags. */
    public RuleBuilder unless(String... flags) {
      return narrow("unless", List.of(flags));
    }

    /** Narrows to senders. */
    public RuleBuilder senderIds(String... ids) {
      return narrow("senderIds", List.of(ids));
    }

    /** Narrows to channels. */
    public RuleBuilder channelIds(String... ids) {
      return narrow("channelIds", List.of(ids));
    }

    /** Narrows to the tools that the catalog gives one of these labels. */
    public RuleBuilder labels(String... labels) {
      return narrow("labels", List.of(labels));
    }

    /** Says whose approval the rule needs, by the keys that {@code approval} has in YAML. */
    public RuleBuilder approval(Map<String, ?> approval) {
      keys.put("approval", new TreeMap<>(approval));
      return this;
    }

    /** Narrows to risk levels. */
    public RuleBuilder riskLevel(RiskLevel... levels) {
      return narrow("riskLevel", List.of(levels));
    }

    /** Narrows by an expression. */
    public RuleBuilder when(String expression) {
      return narrow("condition", expression);
    }

    /** Narrows by a structured condition. */
    public RuleBuilder when(Map<String, ?> condition) {
      return narrow("condition", condition);
    }

    private RuleBuilder narrow(String key, Object value) {
      match.put(key, value);
      return this;
    }
  }
}
