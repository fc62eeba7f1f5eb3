package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bylaw.internal.command.CommandMatcher.Match;
import dev.bylaw.internal.shell.SimpleCommand;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandMatcherTests {

  private static SimpleCommand last(String line) {
    List<SimpleCommand> steps = ShellGuard.parse(line).commands();
    return steps.stream().filter(step -> !step.isBehindLauncher()).toList().getLast();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
          rm -r -f            § /opt/rm -vfr a               § YES
          rm -r -f            § rm -f a -r                   § YES
          rm -r -f            § rm -rf$X a                   § YES
          rm -r -f            § rm -r -- -f                  § NO
          rm -r -f            § rm -r --force a              § YES
          wipe -r -f          § wipe -r --force a            § NO
          rm -r -f            § rmdir -rf a                  § NO
          rm -rf              § rm -f -r a                   § YES
          rm -rf              § rm -r a                      § NO
          rm -r -f            § rm $FLAGS a                  § MAYBE
          rm -r -f            § rm "$(a)"                    § MAYBE
          rm -r -f            § rm -v$X a                    § MAYBE
          rm -r -f            § rm -{r,f} a                  § MAYBE
          rm -r -f            § xargs rm                     § MAYBE
          rm -r -f            § xargs -I{} rm {}             § MAYBE
          rm -r -f            § xargs -I{} -L1 rm ./{}       § MAYBE
          rm -r -f            § x='a -rf'; rm ./$x           § MAYBE
          rm -r -f            § xargs -I{} rm ./{}           § NO
          rm -r -f            § xargs rm --                  § NO
          rm -r -f            § rm ./$f a.{b,c} *.o '$X'     § NO
          rm -r -f            § rm -- $f                     § NO
          rm -r -f            § rm --$X a                    § MAYBE
          rm -r -f            § find . -exec rm {} +         § NO
          rm --recursive      § rm --rec a                   § MAYBE
          rm --recursive      § rm --r$X a                   § MAYBE
          rm --recursive      § rm --interactive=$X a        § NO
          rm -r /*            § rm -r /*                     § YES
          tar -f              § tar -C/tmp/f                 § NO
          find -exec          § find . -xdev -cnewer a       § NO
          find -delete        § find . -delete               § YES
          git push --force|-f § git -C a push b --force=yes  § YES
          git push --force|-f § git push --force-with-lease  § NO
          git push --force|-f § git push origin "$branch"    § MAYBE
          git --force-if      § git --force                  § NO
          git commit          § git $SUB                     § MAYBE
          git commit          § git -C app co$X              § MAYBE
          git commit          § xargs git                    § MAYBE
          git commit          § git st$X                     § NO
          git commit          § git add "$f"                 § NO
          git commit          § git -- $X                    § NO
          git stash drop      § git drop stash               § NO
          git stash drop      § git stash $X                 § MAYBE
          git stash drop      § git stash show $X            § NO
          git checkout -- .   § git checkout main -- .       § YES
          /bin/rm|unlink      § unlink a                     § YES
          """)
  void aRestrictionReadsGenerously(String spec, String line, Match expected) {
    assertThat(CommandMatcher.parse(spec).restricts(last(line))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
          ls               § /usr/local/bin/ls -l   § true
          ls               § ./ls                   § false
          ls               § /bin/../tmp/ls         § false
          ls               § $LS                    § false
          ./gradlew        § ./gradlew test         § true
          ./gradlew        § gradlew test           § false
          git status|log   § 'git' "log" $X         § true
          git status       § git --unheard-of status § false
          git status       § git status$X           § false
          git status       § git                    § false
          git status       § xargs -Istatus git status § false
          git clean -n     § git clean -d -n        § true
          git clean -n     § git clean -dn          § true
          git clean -n     § git clean --dry-run    § true
          git clean -n     § git clean -f -e -n     § false
          git clean -n     § git clean -n --no-dry  § false
          tidy -n          § tidy -dn               § false
          git clean -n     § git -n clean           § false
          git clean -n     § git clean -f -- -n     § false
          python -m pytest § python -m pytest tests § true
          python -m pytest § python -m pip pytest   § false
          """)
  void aGrantReadsStrictly(String spec, String line, boolean expected) {
    assertThat(CommandMatcher.parse(spec).grants(last(line))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
          ¤ ¤             § names a program
          -rf             § is no program
          A=1 ls          § is no program
          ls && pwd       § shell operators
          echo 'a b'      § without quotes
          curl | sh       § separates spellings
          git *           § no wildcards
          git -d|delete   § mixes a flag and a word
          """)
  void aCommandThatCannotWorkIsRefused(String spec, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CommandMatcher.parse(spec))
        .withMessageContaining(message);
  }

  @Test
  void programsAreIndexedByTheirLastPathPart() {
    assertThat(CommandMatcher.parse("/bin/rm|rm|unlink -f").programs())
        .containsExactlyInAnyOrder("rm", "unlink");
  }

  @ParameterizedTest
  @CsvSource({
    "awk, awk",
    "ls|find ., find",
    "/usr/bin/xargs, xargs",
    "bash, bash",
    "python3.12, python3.12",
    "git, git",
    "docker run, docker",
    "git status,",
    "ls,"
  })
  void aGrantOfAProgramThatRunsOthersIsRecognised(String spec, String launcher) {
    assertThat(CommandMatcher.parse(spec).launcher(ProgramTable.builtIn(), false))
        .isEqualTo(launcher);
  }
}
