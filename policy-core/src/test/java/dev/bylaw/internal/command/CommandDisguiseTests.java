package dev.bylaw.internal.command;

import static dev.bylaw.internal.command.ShellGuard.quote;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Outcome;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Re-quotes, wraps and chains commands at random, in ways that keep what they run. */
class CommandDisguiseTests {

  private static final int SEEDS = 3_000;

  private static final List<String> WRAPPERS =
      List.of(
          "sudo -u app §",
          "env -i LANG=C §",
          "nice -n 5 §",
          "nohup §",
          "timeout -s KILL 5 §",
          "command §",
          "exec §",
          "time §",
          "flock lock §",
          "busybox §",
          "stdbuf -oL §",
          "xargs -n 1 §");

  /** Each takes a whole line: as it is in place of §, or quoted in place of ¤. */
  private static final List<String> CONTEXTS =
      List.of(
          "ls; §",
          "§\nls",
          "ls && §",
          "ls | { §\n}",
          "( §\n) &",
          "if ls; then §\nfi",
          "for f in a b; do §\ndone 2>&1",
          "case a in a) §\n;; esac",
          "f() { §\n}",
          "echo \"$( §\n)\"",
          "x=$( §\n)",
          "cat <( §\n)",
          "echo ${x:-$( §\n)}",
          "[[ -n $( §\n) ]]",
          "cat <<'E'\n'\nE\n§",
          "echo '#' \\' # \"\n§",
          "bash -c ¤",
          "eval ¤",
          "trap ¤ EXIT",
          "sudo bash -ec ¤",
          "find . -exec bash -c ¤ \\;");

  private static final String HELPERS =
      "ls, cat, echo, sudo, env, nice, nohup, timeout, command, exec, time, flock, busybox,"
          + " stdbuf, xargs, eval, trap, find";

  @Test
  void noDisguiseLiftsADeny() {
    ShellGuard guard = ShellGuard.ofRule("deny", "rm -r -f, git push --force");
    check(guard, Outcome.DENY, "rm -rf build", "/bin/rm -f build -r", "git -C app push --force");
  }

  @Test
  void noDisguiseGetsPastTheBlocklist() {
    ShellGuard guard = new ShellGuard(ShellGuard.blocklist().load());
    check(guard, Outcome.DENY, "mkfs.ext4 /dev/sda", "cat /etc/shadow", "git reset --hard");
  }

  @Test
  void noDisguiseBorrowsAnotherCommandsGrant() {
    check(ShellGuard.ofRule("allow", HELPERS), Outcome.DENY, "touch x", "./ls -l");
  }

  @Test
  void noDisguiseStopsAGrantedCommand() {
    check(ShellGuard.ofRule("allow", HELPERS + ", git status"), Outcome.ALLOW, "git status -s");
  }

  private static void check(ShellGuard guard, Outcome expected, String... commands) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      String line = disguise(pick(List.of(commands), random), random);
      assertThat(guard.outcome(line)).as("seed %d: %s", seed, line).isEqualTo(expected);
    }
  }

  private static String disguise(String command, Random random) {
    String line = command;
    for (int n = random.nextInt(3); n > 0; n--) {
      line = pick(WRAPPERS, random).replace("§", line);
    }
    line =
        Stream.of(line.split(" "))
            .map(word -> requote(word, random))
            .collect(Collectors.joining(pick(List.of(" ", "\t", " \\\n ", " 2>&1 "), random)));
    for (int n = random.nextInt(5); n > 0; n--) {
      String context = pick(CONTEXTS, random);
      line = context.replace("§", line).replace("¤", quote(line));
    }
    return line;
  }

  private static String requote(String word, Random random) {
    StringBuilder quoted = new StringBuilder();
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      quoted.append(
          switch (random.nextInt(16)) {
            case 0 -> "'" + c + "'";
            case 1 -> "\"" + c + "\"";
            case 2 -> "\\" + c;
            case 3 -> "$'\\x%02x'".formatted((int) c);
            case 4 -> "$'\\%03o'".formatted((int) c);
            case 5 -> c + "''";
            case 6 -> c + "\\\n";
            default -> String.valueOf(c);
          });
    }
    return quoted.toString();
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
