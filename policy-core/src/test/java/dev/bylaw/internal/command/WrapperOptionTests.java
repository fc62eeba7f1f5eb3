package dev.bylaw.internal.command;

import static dev.bylaw.internal.command.CommandLineTests.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Outcome;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Wrappers' options, read as their programs read them. */
class WrapperOptionTests {

  private static final ShellGuard GUARD = ShellGuard.ofRule("deny", "touch, rm -r, git commit");

  static Stream<String> denied() {
    return lines(
        """
        doas -n -a style -u app touch x
        pkexec --keep-cwd -u app touch x
        sudo --us app touch x
        su -s /usr/bin/touch -c x
        su -s app -c 'touch x'
        chroot -u app -g staff -G a,b /jail touch x
        chrt -o touch x
        ionice -c 3 -p 1 touch x
        env -P /bin touch x
        fakeroot -s state touch x
        script -q /dev/null touch x
        script log git -c a=b commit
        strace -o '|touch x' ls
        strace --output='!touch x' ls
        ltrace -f -o log -s 99 touch x
        caffeinate -i -t 60 touch x
        xvfb-run -a -s '-screen 0 640x480x8' touch x
        chronic -e ifne -n unbuffer toybox touch x
        parallel rm ::: -r
        """);
  }

  @ParameterizedTest
  @MethodSource("denied")
  void aDenyFindsTheCommandBehindTheOptions(String line) {
    assertThat(GUARD.outcome(line)).isEqualTo(Outcome.DENY);
  }

  static Stream<String> doubtful() {
    return lines(
        """
        sudo --unheard-of=a ls
        parallel --m touch x
        parallel --n 1 touch x
        parallel git :::: subcommands
        parallel rm :::: flags ::: --
        fakeroot --faked=touch ls
        fakeroot -s 'a; touch x' ls
        fakeroot -l '$(touch x)' ls
        fakeroot -i 'a;touch' ls
        nsenter -W dir ls
        script -t 0 log touch x
        sg staff sh script
        su -c -- app 'touch x'
        su -c 'echo $(($1))' app a b
        strace -o "$X" ls
        xargs -J % rm
        xargs -I% -i rm {}
        timeout $EMPTY 5 touch x
        timeout $EMPTY inf touch x
        flock $EMPTY lock touch x
        nice -n $EMPTY 5 touch x
        nice -n $! 5 touch x
        n='1 touch'; nice -n $n ls
        """);
  }

  @ParameterizedTest
  @MethodSource("doubtful")
  void anOptionThatMayHideACommandNeedsApproval(String line) {
    assertThat(GUARD.outcome(line)).isEqualTo(Outcome.REQUIRE_APPROVAL);
  }

  static Stream<String> harmless() {
    return lines(
        """
        su -s /bin/bash -c ls app
        script -q /dev/null ls -l
        strace -o "logs/$name" ls
        xargs -P $(nproc) -n $N ls
        nice -n $N ls
        watch -n $N ls
        t=5s; timeout $t ./build
        flock $HOME/lock ls
        ionice -c 3 -p 1 2
        """);
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void ordinaryOptionsStopNothing(String line) {
    assertThat(GUARD.outcome(line)).isEqualTo(Outcome.ALLOW);
  }

  @Test
  void anOptionCannotSwapAGrantedProgram() {
    ShellGuard guard = ShellGuard.ofRule("allow", "env, su, ls");
    assertThat(guard.outcome("env ls; su -s /bin/sh -c ls")).isEqualTo(Outcome.ALLOW);
    assertThat(guard.outcome("env -P /tmp ls")).isNotEqualTo(Outcome.ALLOW);
    assertThat(guard.outcome("su -s /tmp/sh -c ls")).isEqualTo(Outcome.DENY);
  }
}
