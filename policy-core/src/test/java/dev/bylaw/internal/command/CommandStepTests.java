package dev.bylaw.internal.command;

import static dev.bylaw.internal.command.CommandLineTests.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.internal.shell.SimpleCommand;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an allow-list must cover, and what it cannot. */
class CommandStepTests {

  private static List<SimpleCommand> steps(String line) {
    return ShellGuard.parse(line).commands();
  }

  static Stream<String> idle() {
    return lines(
        """
        true; false; :; /bin/true
        [ -f "$f" ] && test "$a" = "$b" && [ -z $UNSET ]
        for f in *.md; do [ -f "$f" ]; done
        for f in *.md; do [ -f $f ]; done; [ -e *.md ]
        zsh -lc 'CI=1 true --color=auto $HOME ${USER}/a'
        name=value; LANG=C; LC_ALL=C TZ=UTC TERM=dumb NO_COLOR=1 CI=1 true
        : ${name:=value} $((i++)) $((n = RANDOM % 3))
        for ((i = 0; i < N; i++)); do :; done
        true >/dev/null 2>&1 >&2 >/dev/stderr 3>&- <notes > >(true)
        sh -c true; /usr/bin/bash -euxlc ':' name; zsh -lc true
        """);
  }

  @ParameterizedTest
  @MethodSource("idle")
  void whatDoesNothingNeedsNoGrant(String line) {
    assertThat(steps(line)).isNotEmpty().noneMatch(SimpleCommand::needsGrant);
  }

  static Stream<String> active() {
    return lines(
        """
        ./true
        /tmp/sh -c true
        test -v name
        x=$(:); [ $x ]
        x=-v; [ "$x" "$y" ]
        [ ${x:--v} "$y" ]
        [ * ]
        [ -? a ]
        [ *v a ]
        x='a -o -v b'; [ -f $x ]
        zsh -c 'for path in /tmp; do :; done'
        zsh -c ': ${(e)x}'
        zsh -c ': $~x'
        zsh -c ': $a[x]'
        zsh -c ': =ls'
        :(){ :|:& };:
        bash -ic true
        bash -o pipefail -c true
        bash -c "$X"
        bash script
        zsh -c ': *(e:a:)'
        fish -c true
        time true
        """);
  }

  @ParameterizedTest
  @MethodSource("active")
  void whatOnlyLooksIdleNeedsAGrant(String line) {
    assertThat(steps(line)).anyMatch(SimpleCommand::needsGrant);
  }

  static Stream<String> ungrantable() {
    return lines(
        """
        PATH=/tmp
        PATH+=:/tmp ls
        PATH[0]=/tmp
        Path=/tmp
        name=value ls
        https_proxy=elsewhere
        env name=value ls
        sudo LD_PRELOAD=a ls
        xargs --process-slot-var=PATH ls
        PATH=/tmp sh -c ls
        for PATH in /tmp; do ls; done
        select PATH in /tmp; do ls; done
        coproc PATH { ls; }
        : {PATH}>/dev/null
        : ${PATH:=/tmp}
        : "${PATH=/tmp}"
        : ${!name:=/tmp}
        ((PATH = 1))
        ((++PATH))
        : $((PATH[0] <<= 1))
        : $[PATH=1]
        : ${a[PATH=1]}
        [[ PATH=1 -eq 1 ]]
        x=PATH=1; ((x))
        let PATH=1
        export name
        export PATH=/tmp
        export $(cat settings)
        export "LANG"=$x
        command export LANG=$x
        declare -x name=value
        declare -n name=PATH
        local PATH
        readonly "$name=1"
        read -r a PATH
        read -a PATH
        read $options
        mapfile -t PATH
        printf -v PATH /tmp
        x=-vPATH; printf "$x" /tmp
        printf %n PATH
        printf -$x PATH /tmp
        getopts a PATH
        wait -p PATH
        unset PATH
        set -a
        set -o allexport
        $TOOL
        'ls /../tool'
        nice ls\\ x/tool
        $'ls\\n/tool'
        ls; echo 'a
        """);
  }

  @ParameterizedTest
  @MethodSource("ungrantable")
  void noGrantCoversAProtectedVariableOrAnUnknownProgram(String line) {
    assertThat(steps(line)).anyMatch(step -> step.needsGrant() && !step.grantable());
  }

  static Stream<String> grantable() {
    return lines(
        """
        env LANG=C ls
        export LC_ALL=$x
        local name=$(date) list=(a b)
        declare -p PATH
        read -rp 'Name: ' first rest
        printf -v name %s "$x"
        unset -f Greet
        set -euo pipefail; set -- -a
        """);
  }

  @ParameterizedTest
  @MethodSource("grantable")
  void harmlessVariablesCanBeGranted(String line) {
    assertThat(steps(line)).isNotEmpty().allMatch(SimpleCommand::grantable);
  }

  static Stream<String> writing() {
    return lines(
        """
        >f
        : >f
        a >>f
        a >|f
        a 2>f
        a &>f
        a &>>f
        a <>f
        a >&f
        a >"$f"
        a >/dev/null/../f
        a >/dev/fd/3
        a > >(:)f
        a </dev/tcp/example.org/80
        a 1<f >/dev/stdout
        a <f >&0 >/dev/stdout
        a <f >/dev/stdin
        { a; b; } >f
        while a; do b; done 2>f
        f() { a; } >f
        [[ a ]] >f
        sudo sh -c 'a; b' >f
        """);
  }

  @ParameterizedTest
  @MethodSource("writing")
  void aRedirectThatWritesIsSeen(String line) {
    assertThat(steps(line)).last().matches(step -> step.writesFile() && step.needsGrant());
  }

  @Test
  void aRedirectCoversOnlyWhatItEncloses() {
    assertThat(steps("a; { b; c; } >f; d $(e) >g | h"))
        .filteredOn(SimpleCommand::writesFile)
        .extracting(SimpleCommand::program)
        .containsExactly("b", "c", "d");
  }
}
