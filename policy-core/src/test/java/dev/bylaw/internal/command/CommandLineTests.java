package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.internal.shell.Script;
import dev.bylaw.internal.shell.SimpleCommand;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a line is found to run. In the tables, {@code ¶} stands for a newline. */
class CommandLineTests {

  static Stream<String> lines(String table) {
    return Stream.of(table.split("\n")).map(line -> line.replace('¶', '\n'));
  }

  private static List<String> texts(String line) {
    return ShellGuard.parse(line).commands().stream().map(SimpleCommand::text).toList();
  }

  static Stream<String> syntax() {
    return lines(
        """
        a; b & c && d || e | f |& touch x
        a # comment \\¶touch x
        a#b; touch x
        ! ! touch x
        !(touch x)
        (a; (touch x))
        ((touch x) )
        { touch x; } >/dev/null 2>&1
        if a; then b; elif touch x; then c; else d; fi
        until a; do touch x; done
        for f; do touch x; done
        for f¶in a b¶do touch x¶done
        for ((i = 0; i < 3; i++)) { touch x; }
        select f in $(touch x); do a; done
        case a in (b|c) d;; e) f;& g) h;;& *) touch x; esac
        case a in $(touch x)) ;; esac
        echo $(case a in a) touch x;; esac)
        f() { touch x; }
        function f { touch x; }
        function f ( touch x )
        function f()¶{ touch x; }
        coproc touch x
        coproc job { touch x; }
        time -p { touch x; }
        time a=1 touch x
        time ! touch x
        echo "a $(echo "$(touch x)")"
        echo `echo \\`touch x\\``
        echo "`\\"touch\\" x`"
        echo $(a # )¶touch x)
        cat <(touch x)
        cat a>(touch x)
        cat < <(touch x)
        cat <<< $(touch x)
        cat <<E¶$(touch x)¶E
        cat <<E¶'`touch x`'¶E
        cat <<A <<'B'¶a¶A¶b¶B¶touch x
        cat <<-E¶\ta¶\tE¶touch x
        cat <<E¶E\\¶¶touch x
        cat <<E¶a\\\\¶E¶touch x
        cat <<'E'¶a\\¶E¶touch x
        cat <<E $(¶touch x¶)¶E
        echo $(cat <<E¶a¶E); touch x
        echo ${a:-$(touch x)}
        echo ${a:-<(touch x)}
        echo "${a:-'$(touch x)'}"
        echo "${a:-$'\\x24(touch x)'}"
        echo ${a/'}'/b}; touch x
        echo ${ touch x; }
        echo $[1] ${#a[@]} ${10} ${#} ${!} ${!a[@]} $; touch x
        a=$(touch x)
        a=(b¶[1]=c $(touch x))
        declare -a a=(b $(touch x))
        a[1 + 1]=b c+=d touch x
        [[ a =~ ^(b| #c)|d$ && ( -n $(touch x) || a < b ) ]]
        [[ a =~ \\( ]] && touch x
        [[ a &&¶b ]] && touch x
        ls !(a|`touch x`)
        time -p -p [[ a || touch x
        >/dev/null touch 2>&1 x
        >&-touch x
        {fd}</dev/null touch x
        t\\ou"c"'h' x
        $"touch" x
        $'\\x74\\157\\u0075\\U00000063\\x{68}' x
        $'touch\\0ignored' x
        $'touch\\c@ignored' x
        echo $'\\''; touch x
        tou\\¶ch \\¶x
        a &\\¶& i\\¶f b; then touch x; fi
        echo "$\\¶(touch x)"
        cat <\\¶(touch x)
        a\r¶touch x
        """);
  }

  static Stream<String> wrapped() {
    return lines(
        """
        sudo -Eu app -g staff --chdir /tmp A=1 touch x
        sudo --user app -- touch x
        sudo -i touch x
        doas -u app touch x
        pkexec --user app touch x
        gosu app touch x
        /usr/bin/env -i -uA --unset B -C /tmp - C=1 touch x
        env -S 'A=1 touch' x
        env -iS-u A touch x
        nice -n 5 nice -10 nice --adjustment=1 touch x
        ionice -c 3 -t touch x
        nohup setsid -f stdbuf -oL -e 0 touch x
        time touch x
        \\time -f %e -o log touch x
        timeout -k 1 --signal KILL 5 touch x
        timeout $LIMIT touch x
        flock -w 1 lock touch x
        flock - touch x
        flock lock -c 'touch x'
        chroot --userspec a:b /jail touch x
        chrt -f 5 taskset -c 0 prlimit --nofile=9 -n9 touch x
        unshare -r nsenter -t 1 -m setpriv --reuid 1 fakeroot touch x
        strace -f -o log -E A=1 touch x
        busybox sh -c 'touch x'
        xargs -0 -n1 -P 4 touch x
        xargs -i -e -l touch x
        parallel -j 2 touch x
        command -p builtin exec -a name touch x
        jobs -x touch x
        watch -n 1 -d touch x
        watch 'a; touch x'
        watch -x touch x
        find . -exec a {} + -o -execdir b + \\; -ok touch x ';'
        find . -name -exec -o -exec touch x \\;
        eval -- touch "'x'"
        trap 'touch x' EXIT
        alias t='touch x'
        su - app -c 'touch x'
        su --command='touch x' app
        runuser -u app -- touch x
        sg staff 'touch x'
        sg - staff -c 'touch x'
        script -q log -c 'touch x'
        bash -o pipefail --norc -ec -- 'touch x' name
        bash -oc errexit 'touch x'
        zsh -lc 'touch x'
        sh -c "sh -c 'eval touch x'"
        compgen -W '$(touch x)'
        """);
  }

  @ParameterizedTest
  @MethodSource({"syntax", "wrapped"})
  void aCommandIsFoundWhereverItStands(String line) {
    assertThat(texts(line)).contains("touch x");
    assertThat(ShellGuard.parse(line).unreadable()).isNull();
  }

  static Stream<String> mentions() {
    return lines(
        """
        echo 'touch x; $(touch x)' "\\$(touch x) \\`touch x\\`" a\\;touch x
        echo a # ; touch x
        echo ${a:-'$(touch x)'} "<(touch x)"
        cat <<'E'¶$(touch x)¶E
        cat <<\\E¶`touch x`¶E
        cat <<E¶touch x \\$(touch x)¶ E¶touch x¶E
        cat <<E¶a\\¶E¶touch x¶E
        git commit -m "$(cat <<'E'¶Don't (ever) touch x¶E¶)"
        case touch in touch) ;; esac
        for touch in touch x; do :; done
        command -v touch x
        sudo -l touch x
        ionice -p touch x
        trap - EXIT; trap; trap INT
        bash --version
        bash touch x
        source touch x; . "$HOME/.profile"
        for f in *.sh a.bash; do bash -n "$f"; done
        for d in src my-app; do find $d ${d}/main -name touch; done
        find "$dir" $HOME $(pwd) -name touch
        timeout "$LIMIT" make
        i=0; for n in 1 {2..5} $(seq 3); do i=$((i + n)); echo ${a[i]} ${b:i:1}; done
        s=$(date +%s); echo $(( $(date +%s) - s + ${#s} + ${N:-1} + RANDOM ))
        n=$(grep -c 'to do' a.md); [[ $n -gt 1 && $(id -u) -eq 0 ]]
        [[ $# -eq 0 && -v name ]]
        n=$(grep 'a b' f | wc -l); a=(1 2); echo $((n + a[1] + $(ls | wc -l)))
        [[ a =~ ^(${prefix}|b)$ ]] && echo "${a:-"b c"}"
        time
        """);
  }

  @ParameterizedTest
  @MethodSource("mentions")
  void textThatIsNotRunIsNoCommand(String line) {
    Script read = ShellGuard.parse(line);
    assertThat(read.commands()).extracting(SimpleCommand::program).doesNotContain("touch");
    assertThat(read.unreadable()).isNull();
  }

  static Stream<String> broken() {
    return lines(
        """
        echo 'a
        echo "a
        echo `a
        echo $(a
        echo ${a
        echo ${}
        echo $((1
        a &&
        a | | b
        ; a
        a )
        a >
        a | ! b
        { a }
        { a; } 5
        ()
        if a; then fi
        for 1 in a; do b; done
        case a in b) c
        [[ a ; ]]
        f() a
        done
        cat <<E
        cat <<E¶a
        cat <<$E¶$E
        echo $(cat <<E)¶a¶E
        a\0b
        echo a\rb
        """);
  }

  static Stream<String> computed() {
    return lines(
        """
        $TOOL a
        "$(which rm)" a
        /bin/r? a
        r[m] a
        /bin/@(rm) a
        {rm,a}
        ~ a
        sudo "$@"
        sudo -u $USER ls
        sudo --unheard-of ls
        sudo A=1 -u app ls
        sudo -s '$X'
        t=-v; timeout "$t" 5 ls
        env -S '"ls"'
        env -S "$X"
        env 'BASH_FUNC_ls%%=() { a; }' bash -c ls
        xargs env
        xargs -I "$X" ls
        xargs -I% % a
        xargs sh -c
        xargs -I{} sh -c 'echo {}'
        parallel 'echo {}; ls'
        parallel ::: ls
        find . -exec {} \\;
        find . -exec sh -c 'echo {}' \\;
        x='-exec rm a ;'; find . $x
        find . "$x" rm a \\;
        find . {-exec,rm,a,\\;}
        find . -exec echo "$x" -exec rm a \\;
        find . -fprintf -exec a -exec rm a \\;
        a | sh
        a | bash -s -- b
        bash <<< ls
        bash - < script
        bash /dev/stdin
        bash <(a)
        bash "$script"
        f=/dev/stdin; a | bash "$f"
        f=a.sh; read f; bash "$f"
        a | bash $f; f=a.sh
        d=a-exec; find . ${d#a} rm b
        IFS=,; d=a-exec; find . $d
        xargs -I X env d=X sh -c 'find . $d'
        xargs -I 1 env n=1 bash -c '((n))'
        n=$(grep -c a b c); ((n))
        d=exec; find . -$d rm b
        history -s 'touch x'; fc -s
        bash --rcfile <(a) -ic ls
        source <(a)
        . /proc/self/fd/0
        sudo -i
        su app
        chroot /jail
        eval "$X"
        eval echo *
        bash -c "echo $X"
        trap "rm $f" EXIT
        watch ls $X
        alias r=rm¶r a
        alias "$X"
        hash -p /bin/rm ls
        mapfile -C echo -c 1 lines
        x='a[$(b)]'; echo $((x))
        for i in 1 2; do echo ${a[x]}; read x; done
        x=$(cat f); [[ $x -eq 1 ]]
        x=$(cat f); echo ${!x}
        x=$(cat f); echo ${s:x}
        x=$(cat f); declare -i n; n=x
        x1=$(cat f); n=1; ((x$n))
        echo a; echo $((_))
        f() { echo $(($1)); }
        nproc() { cat f; }; echo $(($(nproc)))
        echo $(( $(cat f) ))
        echo $((a) )
        echo ${x@P}
        echo {$,}{x@P}
        echo {Y..a..3}'$(touch x)'
        echo "${x:-"$"(touch x)}"
        false && echo ${a[}; touch x; echo ]}
        [[ a =~ (${x:-) ]]; touch x; [[ (}) ]]
        x=1 >/dev/null a[; touch x; ]=1
        x=$(cat f || ls | wc -l); ((x))
        x='$(touch y | wc -l)'; ((a[$x]))
        echo $(( $(cat f "| wc -l)" ) ))
        bash -login -c 'touch x'
        zsh --emulate sh -c 'touch x'
        sudo /a=b/touch x
        echo "${a:-'}'}"
        echo "${a:-<(b)}"
        x=$(cat f); echo >&"$x"
        : {a[x]}>/dev/null
        sh -c '((touch x))'
        sh -c '[[ a || touch x ]]'
        sh -c 'echo &>/dev/null touch x'
        sh -c "echo \\$'\\\\'; touch x; #'"
        """);
  }

  @ParameterizedTest
  @MethodSource({"broken", "computed"})
  void whatCannotBeKnownIsUnreadable(String line) {
    Script read = ShellGuard.parse(line);
    assertThat(read.unreadable()).isNotNull();
    assertThat(read.tooDeep()).isFalse();
  }

  static Stream<String> partlyReadable() {
    return lines(
        """
        touch x¶echo 'a
        echo `'`; touch x
        sh -c '('; touch x
        $TOOL; touch x
        a[ #]; touch x
        sudo -u $USER touch x
        find . -exec sh -c 'echo {}; touch x' \\;
        echo $(( '$(touch x)' ))
        let 'a[$(touch x)]'
        [[ 'a[$(touch x)]' -eq 1 ]]
        [[ -v 'a[$(touch x)]' ]]
        test -v 'a[$(touch x)]'
        printf -v 'a[$(touch x)]' b
        read 'a[$(touch x)]'
        unset 'a[$(touch x)]'
        declare -a 'a=($(touch x))'
        a['$(touch x)']=1
        a=(['$(touch x)']=1)
        a=([<(touch x)])
        ls !(a|$(touch x))
        """);
  }

  @ParameterizedTest
  @MethodSource("partlyReadable")
  void anUnreadableLineKeepsTheCommandsThatWereFound(String line) {
    assertThat(texts(line)).contains("touch x");
    assertThat(ShellGuard.parse(line).unreadable()).isNotNull();
  }

  @Test
  void aWrapperIsAStepBeforeWhatItLaunches() {
    assertThat(texts("A=1 sudo xargs 'rm' -f 2>log"))
        .containsExactly("sudo xargs rm -f", "xargs rm -f", "rm -f");
  }

  @Test
  void ansiEscapesAreDecoded() {
    assertThat(texts("$'\\t\\cA\\c?\\q\\x\\u00e9\\UFFFFFFFF\\c\\\\'"))
        .containsExactly("\t\1\177\\q\\xé\34");
  }

  @Test
  void theFirstUnreadableCommandIsNamed() {
    assertThat(ShellGuard.parse("ls; $TOOL build; a | sh").unreadable())
        .isEqualTo("'$TOOL build' has a computed program name");
    assertThat(ShellGuard.parse("ls; echo \"a\nb").unreadable())
        .isEqualTo("'echo \"a b' does not parse: \" is missing");
  }

  @Test
  void aStepIsDisplayedOnOneShortLine() {
    assertThat(
            ShellGuard.parse("A=1; >out; A=1 ls; ls >out; ''; echo 'a\nb'; " + "c".repeat(300))
                .commands())
        .extracting(SimpleCommand::display)
        .containsExactly(
            "A=1", ">out", "A=1 ls", "ls >out", "''", "echo a b", "c".repeat(200) + "...");
  }

  static Stream<String> nestings() {
    return Stream.of("( § )", "{ §; }", "echo $(§)", "nice §", "eval §", "if a; then §; fi");
  }

  @ParameterizedTest
  @MethodSource("nestings")
  void thirtyTwoLevelsAreReadAndNoMore(String level) {
    String line = "touch x";
    for (int depth = 0; depth < 32; depth++) {
      line = level.replace("§", line);
    }
    assertThat(texts(line)).contains("touch x");
    assertThat(ShellGuard.parse(line).tooDeep()).isFalse();
    assertThat(ShellGuard.parse(level.replace("§", line)).tooDeep()).isTrue();
  }

  static Stream<String> openers() {
    return Stream.of(
        "( ", "$(", "\"${a:-", "$((", "a=(", "<(", "eval ", "env -S ", "xargs -IZ ", "f() { ");
  }

  @ParameterizedTest
  @MethodSource("openers")
  void aMegabyteOfNestingIsRefused(String opener) {
    assertThat(ShellGuard.parse(opener.repeat(1_000_000 / opener.length())).tooDeep()).isTrue();
  }

  @Test
  void aLongFlatLineIsReadWhole() {
    Script read = ShellGuard.parse("ls -l | wc && ".repeat(70_000) + "touch x");
    assertThat(read.commands()).hasSize(140_001);
    assertThat(read.unreadable()).isNull();
  }
}
