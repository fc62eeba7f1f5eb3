package dev.bylaw.internal.command;

import static dev.bylaw.internal.command.ShellGuard.quote;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Outcome;
import dev.bylaw.Policies;
import dev.bylaw.reference.Dice;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrantPatternTests {
  private static ShellGuard granting(String pattern) {
    return new ShellGuard(
        Policies.load(
            "{id: p, rules: [{id: r, action: allow, match: {commandPattern: '%s'}}, {id: w, action: allow, match: {command: [xargs, find]}}]}"
                .formatted(pattern)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '"',
      textBlock =
          """
          git push origin agent/\\S+$    -> git push origin agent/$x            -> DENY
          git push origin (?!main)\\S+   -> git push origin $branch             -> DENY
          git push origin (?!main)\\S+   -> git push origin {main,x}            -> DENY
          git push (?!.*--force)         -> git push origin $flag               -> DENY
          git log\\b.*                   -> git log$x                           -> DENY
          git stash .*                   -> git stash $x                        -> DENY
          cat docs/\\S+$                 -> cat docs/*                          -> DENY
          cat docs/\\S+$                 -> cat docs/@(a)                       -> DENY
          cat [^/]\\S*$                  -> cat ~/notes                         -> DENY
          dd if=[^/]\\S*$                -> dd if=~/notes                       -> DENY
          cat [^/]+$                     -> find . -exec cat {} +               -> DENY
          cat [^/]+$                     -> xargs -I % cat %                    -> DENY
          cat \\S+( \\S+)?$              -> xargs cat a                         -> DENY
          git add                        -> git add $files                      -> ALLOW
          git add(?!\\S)                 -> git add $files                      -> ALLOW
          git (?!push)\\w+               -> git add *.md                        -> ALLOW
          git add( .*)?$                 -> git add $files                      -> ALLOW
          echo .*$|ls                    -> echo a $x                           -> ALLOW
          ls docs/.*                     -> ls docs/*.md                        -> ALLOW
          cat ~/notes$                   -> cat ~/notes                         -> ALLOW
          git show \\S+$                 -> git show HEAD~1                     -> ALLOW
          cat docs/\\S+$                 -> cat 'docs/*'                        -> ALLOW
          """)
  void aPatternGrantsAnExpansionOnlyIfItHoldsForEveryValue(
      String pattern, String command, Outcome outcome) {
    assertThat(granting(pattern).outcome(command)).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '"',
      textBlock =
          """
          kubectl -n \\S+ get            -> kubectl -n 'a get' delete pod       -> DENY
          kubectl -n\\s+\\S+\\s+get      -> kubectl -n '' delete get            -> DENY
          git status                     -> git 'status x'                      -> DENY
          mvn test$                      -> mvn $'test\\n'                      -> DENY
          git push (?!.*--force)         -> git push -o $'a\\nb' --force        -> DENY
          git commit -m .+$              -> git commit -m 'Mend the gate'       -> ALLOW
          git commit                     -> git commit -m ''                    -> ALLOW
          """)
  void onlyTheGapBetweenTwoArgumentsIsAGap(String pattern, String command, Outcome outcome) {
    assertThat(granting(pattern).outcome(command)).isEqualTo(outcome);
  }

  @Test
  void aLineThatIsGrantedStaysGrantedWhateverItsVariableHolds() {
    List<String> pieces =
        List.of(
            " ",
            " ",
            " a",
            "a",
            "b",
            ".*",
            ".*",
            ".+",
            "\\S+",
            "\\S*",
            "[^b]*",
            "( .*)?",
            "( \\S+)*",
            "\\b",
            "\\B",
            "(?!b)",
            "(?!.*b)",
            "(?=a)",
            "(?<!b)",
            "(a|.*b)",
            "(?>.*)",
            ".*+",
            "(a.*|b)",
            "(?:.*)+");
    AtomicInteger granted = new AtomicInteger();
    Dice.rounds(
        Dice.CASES / 20,
        dice -> {
          String pattern =
              "run"
                  + String.join("", dice.list(0, 4, () -> dice.pickFrom(pieces)))
                  + dice.pick("", "$");
          ShellGuard guard = granting(pattern);
          String start = dice.pick("run ", "run a", "run a ", "run b a");
          if (guard.outcome(start + "$x") != Outcome.ALLOW) {
            return;
          }
          granted.incrementAndGet();
          for (int i = 0; i < 20; i++) {
            List<String> words = dice.list(0, 3, () -> dice.pick("a", "b", "ab", "-", "/"));
            String line =
                start + words.stream().map(word -> quote(word)).collect(Collectors.joining(" "));
            assertThat(guard.outcome(line)).as("%s on %s", pattern, line).isEqualTo(Outcome.ALLOW);
          }
        });
    assertThat(granted.get()).isGreaterThan(Dice.CASES / 200);
  }
}
