package dev.bylaw.benchmarks;

import dev.bylaw.PolicyEngine;
import dev.bylaw.ToolCall;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Fifty realistic tool rules, 45 with a regex, or more of the same kind; and calls for them. */
final class ToolWorkload {
  private static final List<String> PROGRAMS =
      List.of(
          "aws",
          "gcloud",
          "az",
          "helm",
          "psql",
          "mysql",
          "mongo",
          "redis-cli",
          "vault",
          "consul",
          "nomad",
          "ansible",
          "zfs",
          "lvm",
          "virsh",
          "podman",
          "svn",
          "hg",
          "cargo",
          "gem",
          "conda",
          "flyway",
          "rclone",
          "gsutil",
          "heroku",
          "openssl",
          "gpg",
          "ufw",
          "nmcli",
          "snap");
  private static final List<String> VERBS =
      List.of(
          "delete",
          "destroy",
          "drop",
          "purge",
          "remove",
          "reset",
          "revoke",
          "rollback",
          "stop",
          "terminate",
          "truncate",
          "disable",
          "import",
          "publish",
          "restore");

  private ToolWorkload() {}

  static ObjectNode policy(int size) {
    ObjectNode policy =
        (ObjectNode)
            JsonMapper.shared()
                .readTree(ToolWorkload.class.getResourceAsStream("/tool-policy-50.json"));
    ArrayNode rules = (ArrayNode) policy.get("rules");
    for (int i = 0; rules.size() < size; i++) {
      String regex =
          "\\b%s\\s+(\\S+\\s+)*%s\\b"
              .formatted(PROGRAMS.get(i % PROGRAMS.size()), VERBS.get(i / PROGRAMS.size()));
      ObjectNode rule =
          rules
              .addObject()
              .put("id", "extra-" + i)
              .put("action", i % 2 == 0 ? "deny" : "require_approval");
      rule.put("reason", "Changes a system")
          .putObject("match")
          .put("toolName", "exec")
          .put("commandPattern", regex);
    }
    return policy;
  }

  /** Loads a policy, for an {@code exec} whose commands are {@code text} or {@code shell}. */
  static PolicyEngine engine(JsonNode policy, String syntax) {
    return Timed.load(
        "tools: {catalog: {name: exec, commandSyntax: " + syntax + "}, policies: " + policy + "}");
  }

  static ToolCall[] calls() {
    List<String> commands = Data.commands();
    return IntStream.range(0, Timed.INPUTS)
        .mapToObj(i ->
            ToolCall.of("main", "exec", new ToolCall.Sender("chat", "u" + (1000 + i)))
                .withCommand(commands.get(i)))
        .toArray(ToolCall[]::new);
  }
}
