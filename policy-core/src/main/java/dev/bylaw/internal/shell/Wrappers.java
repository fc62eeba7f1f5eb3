package dev.bylaw.internal.shell;

import static dev.bylaw.internal.shell.Wrapper.Role.APPEND;
import static dev.bylaw.internal.shell.Wrapper.Role.DIRECT;
import static dev.bylaw.internal.shell.Wrapper.Role.ENVIRONMENT;
import static dev.bylaw.internal.shell.Wrapper.Role.IDLE;
import static dev.bylaw.internal.shell.Wrapper.Role.INTERPRETER;
import static dev.bylaw.internal.shell.Wrapper.Role.NUMBER;
import static dev.bylaw.internal.shell.Wrapper.Role.OBSCURE;
import static dev.bylaw.internal.shell.Wrapper.Role.PIPE;
import static dev.bylaw.internal.shell.Wrapper.Role.REPLACE;
import static dev.bylaw.internal.shell.Wrapper.Role.SCRIPT;
import static dev.bylaw.internal.shell.Wrapper.Role.SHELL;
import static dev.bylaw.internal.shell.Wrapper.Role.SPLIT;
import static dev.bylaw.internal.shell.Wrapper.Trait.ASSIGNS;
import static dev.bylaw.internal.shell.Wrapper.Trait.JOINS;
import static dev.bylaw.internal.shell.Wrapper.Trait.JOINS_AFTER_DASHES;
import static dev.bylaw.internal.shell.Wrapper.Trait.NO_COMMAND;
import static dev.bylaw.internal.shell.Wrapper.Trait.NUMBER_FIRST;
import static dev.bylaw.internal.shell.Wrapper.Trait.ONE_STRING;
import static dev.bylaw.internal.shell.Wrapper.Trait.OWN_OPERAND;
import static dev.bylaw.internal.shell.Wrapper.Trait.PERMUTES;
import static dev.bylaw.internal.shell.Wrapper.Trait.READS_ARGUMENTS;
import static dev.bylaw.internal.shell.Wrapper.Trait.SHELL_BY_DEFAULT;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of wrappers, in the notation of {@link Options}. A row lists the options without a
 * value too: one that is not listed might take the next word, so it makes the command unreadable.
 * So an option on which the GNU, BusyBox and BSD programs of one name disagree is left out.
 */
final class Wrappers {

  private static final Map<String, Wrapper> TABLE = new HashMap<>();

  static {
    builtins();
    otherShells();
    users();
    scheduling();
    environments();
    repeaters();
    observers();
  }

  private Wrappers() {}

  static @Nullable Wrapper named(String program) {
    return TABLE.get(program);
  }

  private static Wrapper row(String programs, String letters, String names) {
    Wrapper wrapper = new Wrapper(letters, names);
    for (String program : programs.split(" ", -1)) {
      TABLE.put(program, wrapper);
    }
    return wrapper;
  }

  private static void builtins() {
    row("builtin", "", "");
    row("command", "pvV", "").with(IDLE, "v", "V");
    row("exec", "cla:", "");
    row("jobs", "lnprsx", "").with(NO_COMMAND).with(DIRECT, "x");
  }

  /** What precedes a command in zsh, csh and fish, where bash would take it for the program. */
  private static void otherShells() {
    row("noglob nocorrect - ! not and or begin hup", "", "").with(ASSIGNS);
    row("repeat", "", "").with(OWN_OPERAND, ASSIGNS);
    row("sched", "o", "").with(OWN_OPERAND, JOINS);
    row("emulate", "c:lLo:R", "").with(PERMUTES, NO_COMMAND).with(SCRIPT, "c");
  }

  private static void users() {
    row(
            "sudo",
            "Aa:BbC:c:D:Eeg:Hh:iKklNnPp:R:r:SsT:t:U:u:Vv",
            "askpass auth-type= background bell close-from= login-class= chdir= preserve-env edit"
                + " group= set-home host= login remove-timestamp reset-timestamp list no-update"
                + " non-interactive preserve-groups prompt= chroot= role= stdin shell type="
                + " command-timeout= other-user= user= validate")
        .with(ASSIGNS)
        .with(IDLE, "e", "edit", "l", "list", "V")
        .with(SHELL, "i", "login", "s", "shell");
    row("doas", "a:C:Lnsu:", "").with(IDLE, "C", "L").with(SHELL, "s");
    row("pkexec", "u:", "user= keep-cwd disable-internal-agent").with(SHELL_BY_DEFAULT);
    row("gosu su-exec", "", "").with(OWN_OPERAND);
    row(
            "su runuser",
            "c:fg:G:lmpPs:u:w:hV",
            "command= session-command= fast group= supp-group= login preserve-environment pty"
                + " shell= user= whitelist-environment=")
        .with(PERMUTES, NO_COMMAND, SHELL_BY_DEFAULT)
        .with(SCRIPT, "c", "command", "session-command")
        .with(INTERPRETER, "s", "shell")
        .with(DIRECT, "u", "user")
        .with(IDLE, "h", "V");
    row("sg", "", "").with(OWN_OPERAND, JOINS, ONE_STRING, SHELL_BY_DEFAULT);
    row(
            "setpriv",
            "dhV",
            "dump nnp no-new-privs ambient-caps= inh-caps= bounding-set= ruid= euid= rgid= egid="
                + " reuid= regid= clear-groups keep-groups init-groups groups= securebits="
                + " pdeathsig= selinux-label= apparmor-profile= reset-env")
        .with(IDLE, "d", "dump");
  }

  private static void scheduling() {
    row("nice gnice", "n:0123456789", "adjustment=").with(NUMBER, "n", "adjustment");
    row("nohup gnohup", "", "");
    row("setsid", "cfwhV", "ctty fork wait");
    row("caffeinate", "disut:w:", "");
    // With -p, BusyBox still runs the command.
    row("ionice", "c:n:p:P:tu:hV", "class= classdata= pid= pgid= ignore uid=")
        .with(IDLE, "pid", "P", "pgid", "u", "uid");
    row("timeout gtimeout", "fk:ps:v", "foreground kill-after= preserve-status signal= verbose")
        .with(OWN_OPERAND, NUMBER_FIRST);
    row(
            "flock",
            "sexunw:E:oFhV",
            "shared exclusive unlock nonblock nonblocking nb timeout= wait= conflict-exit-code="
                + " close no-fork verbose")
        .with(OWN_OPERAND);
    row(
            "chrt",
            "abdD:fimoP:pRrT:vhV",
            "all-tasks batch deadline fifo idle max other pid rr reset-on-fork sched-runtime="
                + " sched-period= sched-deadline= verbose")
        .with(OWN_OPERAND, NUMBER_FIRST)
        .with(IDLE, "p", "pid", "m", "max");
    row("taskset", "apchV", "all-tasks pid cpu-list").with(OWN_OPERAND).with(IDLE, "p", "pid");
    row(
        "prlimit",
        "c::d::e::f::i::l::m::n::q::r::s::t::u::v::x::y::p:o:hV",
        "pid= output= noheadings raw verbose core data nice fsize sigpending memlock rss nofile"
            + " msgqueue rtprio stack cpu nproc as locks rttime");
  }

  private static void environments() {
    row(
            "env genv",
            "i0u:C:S:va:P:",
            "ignore-environment null unset= chdir= split-string= argv0= block-signal"
                + " default-signal ignore-signal list-signal-handling debug")
        .with(ASSIGNS)
        .with(OBSCURE, "P")
        .with(SPLIT, "S", "split-string");
    row("busybox", "", "list list-full install").with(IDLE, "list", "list-full", "install");
    row("toybox", "", "long");
    row("stdbuf gstdbuf", "i:o:e:", "input= output= error=");
    row("chroot", "g:G:u:", "groups= userspec= skip-chdir").with(OWN_OPERAND, SHELL_BY_DEFAULT);
    row(
            "unshare",
            "muinpUCTfrcR:w:S:G:hV",
            "mount uts ipc net pid user cgroup time fork map-user= map-group= map-root-user"
                + " map-current-user map-auto map-users= map-groups= kill-child mount-proc"
                + " propagation= setgroups= keep-caps root= wd= setuid= setgid= monotonic="
                + " boottime=")
        .with(SHELL_BY_DEFAULT);
    row(
            "nsenter",
            "at:m::u::i::n::p::C::U::T::S:G:r::w::FZhV",
            "all target= mount uts ipc net pid cgroup user time setuid= setgid="
                + " preserve-credentials root wd no-fork follow-context")
        .with(SHELL_BY_DEFAULT);
    row("fakeroot", "l:f:i:s:ub:hv", "lib= faked= unknown-is-real fd-base=")
        .with(SHELL_BY_DEFAULT)
        .with(OBSCURE, "l", "lib", "f", "faked", "i", "s");
    row(
        "xvfb-run",
        "ae:f:hn:lp:s:w:",
        "auto-servernum error-file= auth-file= server-num= listen-tcp xauth-protocol= server-args= wait=");
  }

  private static void repeaters() {
    row(
            "xargs gxargs",
            "0a:d:E:e::I:i::J:L:l::n:oP:pR:rS:s:tx",
            "null arg-file= delimiter= eof replace max-lines max-args= open-tty max-procs="
                + " interactive process-slot-var= no-run-if-empty max-chars= show-limits verbose"
                + " exit")
        .with(READS_ARGUMENTS)
        .with(REPLACE, "I", "i", "J", "replace")
        .with(APPEND, "J", "L", "l", "n", "max-lines", "max-args")
        .with(NUMBER, "L", "n", "P", "max-args", "max-procs")
        .with(ENVIRONMENT, "process-slot-var");
    row("parallel", "0j:kmn:N:P:qrtuvX", "null jobs= keep-order max-args= bar eta progress tag")
        .with(READS_ARGUMENTS, JOINS, SHELL_BY_DEFAULT);
    row(
            "watch",
            "bcCd::egq:n:prtwxhv",
            "beep color no-color differences errexit chgexit equexit= interval= precise no-rerun"
                + " no-title no-wrap exec")
        .with(JOINS)
        .with(NUMBER, "n", "interval")
        .with(DIRECT, "x", "exec");
  }

  private static void observers() {
    row("time gtime", "af:o:pqvlhV", "append format= output= portability quiet verbose");
    row(
            "script",
            "aB:c:eE:fI:O:o:qm:T:hV",
            "append command= echo= return flush force log-in= log-out= log-io= log-timing="
                + " logging-format= output-limit= quiet timing")
        .with(OWN_OPERAND, PERMUTES, NO_COMMAND, SHELL_BY_DEFAULT, JOINS_AFTER_DASHES)
        .with(SCRIPT, "c", "command")
        .with(IDLE, "h", "V");
    row(
            "strace",
            "a:Ab:cCdDe:E:fFhiI:kno:O:p:P:qrs:S:tTu:U:vVwxX:yYzZ",
            "env= attach= user= output= trace= follow-forks summary summary-only")
        .with(PIPE, "o", "output")
        .with(ENVIRONMENT, "E", "env");
    row("ltrace", "a:A:bcCD:e:fF:hil:Ln:o:p:rs:StTu:Vw:x:", "demangle no-signals library= output=");
    row("chronic", "ev", "");
    row("ifne", "n", "");
    row("unbuffer", "", "");
  }
}
