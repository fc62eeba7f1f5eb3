# What Bylaw knows of programs. docs/programs.md explains the keys, and how to add to this table.
#
# `-v|--verbose` takes no value, `-o|--output=` takes one, and `--color(=)` takes one only if it is
# attached. An option that is not listed may take the next word or not, and is judged both ways. So
# one on which the GNU, BusyBox and BSD programs of a name disagree is left out.

# ---- The shell's own

- name: sh bash dash ash zsh ksh mksh rbash hush yash ksh93 csh tcsh fish eval trap source .
  traits: runs-anything options-first
- name: cd pushd popd
  operands: path
  options: {plain: -L -P -e -n}
- name: echo printf pwd sleep seq yes expr basename dirname tr uname whoami id nproc uptime tty printenv
    which type set unset export local declare read exit return break continue shift wait ps free true false
  operands: text
- name: date
  operands: text
  options:
    plain: -u|--utc -R|--rfc-email -I|--iso-8601(=) --rfc-3339=
    text: -d|--date=
    path: -f|--file= -r|--reference=
    writes: -s|--set=

# ---- Wrappers

- {name: builtin nohup gnohup unbuffer, traits: wraps}
- {name: command, traits: wraps, options: {plain: -p, idle: -v -V}}
- {name: exec, traits: wraps, options: {plain: -c -l -a=}}
- {name: jobs, traits: wraps no-command, options: {plain: -l -n -p -r -s, direct: -x}}
# What precedes a command in zsh, csh and fish, where bash would take it for the program.
- {name: "noglob nocorrect - ! not and or begin hup", traits: wraps assigns}
- {name: repeat, traits: wraps own-operand assigns}
- {name: sched, traits: wraps own-operand joins, options: {plain: -o}}
- {name: emulate, traits: wraps permutes no-command, options: {plain: -l -L -o= -R, script: -c=}}
- name: sudo
  traits: wraps assigns
  options:
    plain: -A|--askpass -a|--auth-type= -B|--bell -b|--background -C|--close-from= -c|--login-class= -E
      --preserve-env(=) -g|--group= -H|--set-home -h|--host= -K|--remove-timestamp -k|--reset-timestamp
      -N|--no-update -n|--non-interactive -P|--preserve-groups -p|--prompt= -r|--role= -S|--stdin
      -T|--command-timeout= -t|--type= -U|--other-user= -u|--user= -v|--validate
    directory: -D|--chdir=
    elsewhere: -R|--chroot= -i
    idle: -e|--edit -l|--list -V
    indirect: -e
    shell: -i|--login -s|--shell
- {name: doas, traits: wraps, options: {plain: -a= -n -u=, idle: -C= -L, shell: -s}}
- {name: pkexec, traits: wraps shell-by-default elsewhere, options: {plain: -u|--user= --keep-cwd --disable-internal-agent}}
- {name: gosu su-exec, traits: wraps own-operand}
- name: su runuser
  traits: wraps permutes no-command shell-by-default elsewhere
  options:
    plain: -f|--fast -g|--group= -G|--supp-group= -l|--login -m|-p|--preserve-environment -P|--pty
      -w|--whitelist-environment=
    script: -c|--command= --session-command=
    interpreter: -s|--shell=
    direct: -u|--user=
    idle: -h -V
- {name: sg, traits: wraps own-operand joins one-string shell-by-default}
- name: setpriv
  traits: wraps
  options:
    plain: -h -V --nnp|--no-new-privs --ambient-caps= --inh-caps= --bounding-set= --ruid= --euid= --rgid= --egid=
      --reuid= --regid= --clear-groups --keep-groups --init-groups --groups= --securebits= --pdeathsig=
      --selinux-label= --apparmor-profile= --reset-env
    idle: -d|--dump
- {name: nice gnice, traits: wraps, options: {plain: -NUM, number: -n|--adjustment=}}
- {name: setsid, traits: wraps, options: {plain: -c|--ctty -f|--fork -w|--wait -h -V}}
- {name: caffeinate, traits: wraps, options: {plain: -d -i -s -u -t= -w=}}
# With -p, BusyBox still runs the command.
- name: ionice
  traits: wraps
  options: {plain: -c|--class= -n|--classdata= -p= -t|--ignore -h -V, idle: --pid= -P|--pgid= -u|--uid=}
- name: timeout gtimeout
  traits: wraps own-operand number-first
  options: {plain: -f|--foreground -k|--kill-after= -p|--preserve-status -s|--signal= -v|--verbose}
- name: flock
  traits: wraps own-operand
  options:
    plain: -s|--shared -e|-x|--exclusive -u|--unlock -n|--nonblock|--nonblocking|--nb -w|--timeout|--wait=
      -E|--conflict-exit-code= -o|--close -F|--no-fork --verbose -h -V
- name: chrt
  traits: wraps own-operand number-first
  options:
    plain: -a|--all-tasks -b|--batch -d|--deadline -f|--fifo -i|--idle -o|--other -r|--rr -R|--reset-on-fork
      -T|--sched-runtime= -P|--sched-period= -D|--sched-deadline= -v|--verbose -h -V
    idle: -p|--pid -m|--max
- {name: taskset, traits: wraps own-operand, options: {plain: -a|--all-tasks -c|--cpu-list -h -V, idle: -p|--pid}}
- name: prlimit
  traits: wraps
  options:
    plain: -p|--pid= -o|--output= --noheadings --raw --verbose -c|--core(=) -d|--data(=) -e|--nice(=) -f|--fsize(=)
      -i|--sigpending(=) -l|--memlock(=) -m|--rss(=) -n|--nofile(=) -q|--msgqueue(=) -r|--rtprio(=) -s|--stack(=)
      -t|--cpu(=) -u|--nproc(=) -v|--as(=) -x|--locks(=) -y|--rttime(=) -h -V
- name: env genv
  traits: wraps assigns
  options:
    plain: -i|--ignore-environment -0|--null -u|--unset= -v|--debug -a|--argv0= --block-signal(=)
      --default-signal(=) --ignore-signal(=) --list-signal-handling
    directory: -C|--chdir=
    obscure: -P=
    split: -S|--split-string=
- {name: busybox, traits: wraps, options: {idle: --list --list-full --install}}
- {name: toybox, traits: wraps, options: {plain: --long}}
- {name: stdbuf gstdbuf, traits: wraps, options: {plain: -i|--input= -o|--output= -e|--error=}}
- name: chroot
  traits: wraps own-operand shell-by-default elsewhere
  options: {plain: -g= -G= -u= --groups= --userspec= --skip-chdir}
- name: unshare
  traits: wraps shell-by-default elsewhere
  options:
    plain: -m -u -i -n -p -U -C -T --mount(=) --uts(=) --ipc(=) --net(=) --pid(=) --user(=) --cgroup(=) --time(=) -f|--fork
      --map-user= --map-group= -r|--map-root-user -c|--map-current-user --map-auto --map-users= --map-groups=
      --kill-child(=) --mount-proc(=) --propagation= --setgroups= --keep-caps -R|--root= -w|--wd= -S|--setuid=
      -G|--setgid= --monotonic= --boottime= -h -V
- name: nsenter
  traits: wraps shell-by-default elsewhere
  options:
    plain: -a|--all -t|--target= -m|--mount(=) -u|--uts(=) -i|--ipc(=) -n|--net(=) -p|--pid(=) -C|--cgroup(=) -U|--user(=)
      -T|--time(=) -S|--setuid= -G|--setgid= --preserve-credentials -r|--root(=) -w|--wd(=) -F|--no-fork
      -Z|--follow-context -h -V
- name: fakeroot
  traits: wraps shell-by-default
  options: {plain: -u|--unknown-is-real -b|--fd-base= -h -v, obscure: -l|--lib= -f|--faked= -i= -s=}
- name: xvfb-run
  traits: wraps
  options:
    plain: -a|--auto-servernum -h -n|--server-num= -l|--listen-tcp -p|--xauth-protocol= -s|--server-args= -w|--wait=
    writes: -e|--error-file= -f|--auth-file=
- name: xargs gxargs
  traits: wraps reads-arguments
  options:
    plain: -0|--null -E= -e|--eof(=) -o|--open-tty -p|--interactive -R= -r|--no-run-if-empty -S= -s|--max-chars=
      --show-limits -t|--verbose -x|--exit
    path: -a|--arg-file=
    indirect: -a -d|--delimiter=
    replace: -I= -i|--replace(=) -J=
    append: -J -L= -l|--max-lines(=) -n|--max-args=
    number: -L -n -P|--max-procs=
    environment: --process-slot-var=
- name: parallel
  traits: wraps reads-arguments joins shell-by-default
  options: {plain: -0|--null -j|--jobs= -k|--keep-order -m -n|--max-args= -N= -P= -q -r -t -u -v -X --bar --eta --progress --tag}
- name: watch
  traits: wraps joins
  options:
    plain: -b|--beep -c|--color -C|--no-color -d|--differences(=) -e|--errexit -g|--chgexit -q|--equexit= -p|--precise
      -r|--no-rerun -t|--no-title -w|--no-wrap -h -v
    number: -n|--interval=
    direct: -x|--exec
- name: time gtime
  traits: wraps
  options: {plain: -a|--append -p|--portability -q|--quiet -v|--verbose -l -h -V, text: -f|--format=, writes: -o|--output=}
- name: script
  traits: wraps own-operand permutes no-command shell-by-default joins-after-dashes
  options:
    plain: -a|--append -e|--return -E|--echo= -f|--flush --force -m|--logging-format= -o|--output-limit= -q|--quiet
    writes: -I|--log-in= -O|--log-out= -B|--log-io= -T|--log-timing= --timing(=)
    script: -c|--command=
    idle: -h -V
- name: strace
  traits: wraps
  options:
    plain: -a= -A -b= -c|--summary-only -C|--summary -d -D -e= -f|--follow-forks -F -h -i -I= -k -n -O= -p|--attach= -P=
      -q -r -s= -S= -t -T -u|--user= -U= -v -V -w -x -X= -y -Y -z -Z --trace=
    pipe: -o|--output=
    writes: -o
    environment: -E|--env=
- name: ltrace
  traits: wraps
  options:
    plain: -a= -A= -b|--no-signals -c -C|--demangle -D= -e= -f -F= -h -i -l|--library= -L -n= -p= -r -s= -S -t -T -u= -V -w= -x=
    writes: -o|--output=
- {name: chronic, traits: wraps, options: {plain: -e -v}}
- {name: ifne, traits: wraps, options: {plain: -n}}

# ---- Reading files

- name: cat
  operands: path
  options:
    plain: -A|--show-all -b|--number-nonblank -e -E|--show-ends -n|--number -s|--squeeze-blank -t -T|--show-tabs -u
      -v|--show-nonprinting
- name: head tail
  operands: path
  options: {plain: -NUM -c|--bytes= -n|--lines= -q|--quiet|--silent -v|--verbose -z|--zero-terminated}
- name: tail
  options: {plain: -f --follow(=) -F --pid= --retry -s|--sleep-interval=}
- name: ls
  operands: path
  traits: starts-here
  options:
    plain: -1 -a|--all -A|--almost-all -b|--escape -c -C -d|--directory -f -F -g -G -h|--human-readable -H -i|--inode -k
      -l -L|--dereference -m -n -o -p -q -Q -r|--reverse -s|--size -S -t -u -U -v -x -X --color(=) --sort= --time=
      --time-style= --full-time --group-directories-first --hide= --ignore=
    recurses: -R|--recursive
- name: tree
  operands: path
  traits: starts-here descends
  options:
    plain: -a -d -f -i -p -s -h -u -g -D -F -C -n -J -L= --dirsfirst --gitignore --prune --noreport --du
    text: -I= -P=
    writes: -o= -R
    indirect: --fromfile
- name: du
  operands: path
  traits: starts-here descends
  options:
    plain: -a|--all -b|--bytes -c|--total -h|--human-readable -k -m -s|--summarize -x|--one-file-system -d|--max-depth=
      --apparent-size
    text: --exclude=
    path: -X|--exclude-from=
    indirect: --files0-from=
- name: wc
  operands: path
  options: {plain: -c|--bytes -m|--chars -l|--lines -L|--max-line-length -w|--words, indirect: --files0-from=}
- name: file
  operands: path
  options:
    plain: -b|--brief -i|--mime --mime-type -L|--dereference -z|--uncompress
    path: -m|--magic-file=
    indirect: -f|--files-from=
    writes: -C|--compile
- name: stat
  operands: path
  options: {plain: -L|--dereference, text: -c|--format= --printf=}
- name: md5sum sha1sum sha256sum sha512sum shasum cksum
  operands: path
  options: {plain: --tag --quiet --status, indirect: -c|--check}
- {name: tac nl od hexdump strings rev fold column paste join comm cmp readlink realpath df, operands: path}
- {name: nl, options: {plain: -b|--body-numbering= -n|--number-format= -w|--number-width= -v|--starting-line-number=}}
- {name: readlink, options: {plain: -f|--canonicalize -e|--canonicalize-existing -m|--canonicalize-missing}}
- {name: base64, operands: path, options: {plain: -d|--decode -w|--wrap=, writes: -o=}}
- name: xxd
  operands: path writes
  traits: no-clusters
  options: {plain: -p -r -b -i -u -c= -g= -l= -s=}
- name: cut
  operands: path
  options:
    plain: -b|--bytes= -c|--characters= -f|--fields= -s|--only-delimited --complement
    text: -d|--delimiter= --output-delimiter=
- name: sort
  operands: path
  options:
    plain: -b|--ignore-leading-blanks -c -d|--dictionary-order -f|--ignore-case -g|--general-numeric-sort
      -h|--human-numeric-sort -k|--key= -m|--merge -M|--month-sort -n|--numeric-sort -r|--reverse -R|--random-sort
      -s|--stable -u|--unique -V|--version-sort -z|--zero-terminated -S|--buffer-size= --parallel=
    text: -t|--field-separator=
    path: -T|--temporary-directory= --random-source=
    writes: -o|--output=
    runs: --compress-program=
    indirect: --files0-from=
- name: uniq
  operands: path writes
  options:
    plain: -c|--count -d|--repeated -D -u|--unique -i|--ignore-case -f|--skip-fields= -s|--skip-chars= -w|--check-chars=
- name: diff
  operands: path
  options:
    plain: -u -U= --unified(=) -c -C= -q|--brief -s|--report-identical-files -y|--side-by-side -N|--new-file -a|--text
      -i|--ignore-case -b|--ignore-space-change -w|--ignore-all-space -B|--ignore-blank-lines -p --color(=) -W|--width=
    text: -x|--exclude= -I|--ignore-matching-lines= --label=
    path: --from-file= --to-file= -X|--exclude-from=
    recurses: -r|--recursive
- name: grep egrep fgrep zgrep
  operands: text path
  options:
    plain: -NUM -E|--extended-regexp -F|--fixed-strings -G|--basic-regexp -P|--perl-regexp -i|--ignore-case
      -w|--word-regexp -x|--line-regexp -z|--null-data -s|--no-messages -v|--invert-match -m|--max-count=
      -b|--byte-offset -n|--line-number --line-buffered -H|--with-filename -h|--no-filename -o|--only-matching
      -q|--quiet|--silent --binary-files= -a|--text -I -L|--files-without-match -l|--files-with-matches -c|--count
      -T|--initial-tab -Z|--null -B|--before-context= -A|--after-context= -C= --color|--colour(=) -U|--binary
      -D|--devices= --no-group-separator
    text: -e|--regexp= --label= --exclude= --exclude-dir= --group-separator=
    name: --include=
    path: -f|--file= --exclude-from=
    first: -e -f
    recurses: -r|--recursive -R|--dereference-recursive -d|--directories=
- name: rg
  operands: text path
  traits: starts-here descends
  options:
    plain: -i|--ignore-case -S|--smart-case -s|--case-sensitive -F|--fixed-strings -w|--word-regexp -x|--line-regexp
      -v|--invert-match -n|--line-number -N|--no-line-number -H|--with-filename -I|--no-filename -o|--only-matching
      -l|--files-with-matches --files-without-match -c|--count --count-matches -q|--quiet -a|--text -u|--unrestricted
      -U|--multiline --multiline-dotall -P|--pcre2 -L|--follow -0|--null -p|--pretty -.|--hidden --no-ignore
      --no-ignore-vcs --no-heading --heading --no-messages --no-config --column --vimgrep --json --stats --trim
      -A|--after-context= -B|--before-context= -C|--context= -m|--max-count= -M|--max-columns= -d|--max-depth=
      --max-filesize= -t|--type= -T|--type-not= -j|--threads= --color= --sort= --sortr= -E|--encoding= -z|--search-zip
    text: -e|--regexp= -r|--replace= --type-add= --pre-glob=
    name: -g|--glob= --iglob=
    path: -f|--file= --ignore-file=
    first: -e -f --files --type-list
    runs: --pre= --hostname-bin=
- name: find gfind
  operands: path
  traits: no-clusters starts-here descends runs-anything
  options:
    plain: -H -L -P -E -a|-and -o|-or -not -true -false -depth -xdev|-mount -follow -daystart -prune -quit -empty -readable
      -writable -executable -nouser -nogroup -print -print0 -maxdepth= -mindepth= -type= -xtype= -size= -perm= -user=
      -group= -uid= -gid= -inum= -links= -fstype= -amin= -atime= -cmin= -ctime= -mmin= -mtime= -newermt= -regextype=
      -regex= -iregex=
    name: -name= -iname= -path|-wholename= -ipath|-iwholename= -lname= -ilname=
    text: -printf= -ls
    path: -newer= -anewer= -cnewer= -samefile=
    writes: -delete -fprint= -fprint0= -fprintf= -fls=
    indirect: -files0-from=
    action: -exec -execdir -ok -okdir
    directory: -execdir -okdir
- name: fd fdfind
  operands: text path
  traits: starts-here descends
  options:
    plain: -H|--hidden -I|--no-ignore -u|--unrestricted -s|--case-sensitive -i|--ignore-case -g|--glob -F|--fixed-strings
      -a|--absolute-path -L|--follow -p|--full-path -0|--print0 -d|--max-depth= -t|--type= -e|--extension= -S|--size=
    text: -E|--exclude=
    path: --search-path= --ignore-file=
    directory: -C|--base-directory=
    runs: -x|--exec -X|--exec-batch
- name: jq
  operands: code path
  harmless: '(?s)(?!.*(?:import|include|modulemeta)).*'
  options:
    plain: -r|--raw-output -j|--join-output -c|--compact-output -n|--null-input -s|--slurp -e|--exit-status -R|--raw-input
      -S|--sort-keys -M|--monochrome-output -C|--color-output -a|--ascii-output --tab --indent=
    path: -L=
    indirect: -f|--from-file --slurpfile --rawfile
- name: yq
  options: {writes: -i|--inplace|--in-place -s|--split-exp=, indirect: --from-file=}
- name: sed gsed
  operands: code path
  traits: runs-anything
  options:
    plain: -n|--quiet|--silent -E|-r|--regexp-extended -s|--separate -u|--unbuffered -z|--null-data --posix --sandbox
    code: -e|--expression=
    path: -f|--file=
    indirect: -f
    first: -e -f
    writes: -i|--in-place(=) -I(=)
  # Addresses, then a command that prints, deletes or quits, or an s without the flags e and w.
  harmless: >-
    (?x) (?: [\s;{}!,~+$\d] | [pdqnNPDgGhHx=] (?= \s*+ (?: [;}] | \z ) )
    | / (?: [^\\\[/\n] | \\. | \[ \^?+ \]?+ (?: [^\[\]\n] | \[:\w++:\] )*+ \] )*+ /
    | s ([/|\#,@%!]) (?: (?!\1) [^\\\[\n] | \\. | \[ \^?+ \]?+ (?: [^\[\]\n] | \[:\w++:\] )*+ \] )*+
    \1 (?: (?!\1) [^\\\n] | \\. )*+ \1 [gipI\d]*+ (?= \s*+ (?: [;}] | \z ) ) )*+
- name: awk gawk mawk nawk
  operands: code path
  traits: runs-anything options-first
  options:
    text: -F|--field-separator= -v|--assign=
    code: -e|--source=
    path: -f|--file= -E|--exec= -i|--include=
    indirect: -f -E -i
    first: -e -f -E
    runs: -l|--load=
    writes: -o|--pretty-print(=) -p|--profile(=) -d|--dump-variables(=)
  harmless: '(?s)(?!.*(?:system|getline|ARG[CV]|SYMTAB|@|\\\R))(?>.*?print|.*)[^>|]*+'
- name: less more man vi vim nvim ex ed emacs gdb tmux screen at crontab
  traits: runs-anything

# ---- Changing files

- name: rm
  operands: path
  options:
    plain: -f|--force -i -I --interactive(=) -d|--dir -v|--verbose --one-file-system --no-preserve-root --preserve-root(=)
    recurses: -r|-R|--recursive
- {name: rmdir unlink tee, operands: path}
- {name: rmdir, options: {plain: -p|--parents -v|--verbose --ignore-fail-on-non-empty}}
- {name: tee, options: {plain: -a|--append -i|--ignore-interrupts}}
- {name: rimraf, operands: path, traits: descends}
- {name: mkdir, operands: path, options: {plain: -p|--parents -v|--verbose -m|--mode=}}
- name: touch
  operands: path
  options: {plain: -a -m -c|--no-create -t=, text: -d|--date=, path: -r|--reference=}
- name: truncate
  operands: path
  options: {plain: -c|--no-create -s|--size=, path: -r|--reference=}
- name: shred
  operands: path
  options: {plain: -f|--force -n|--iterations= -u -v|--verbose -z|--zero}
- name: cp mv ln
  operands: path
  options:
    plain: -f|--force -i|--interactive -n -v|--verbose -b --backup(=) -T|--no-target-directory
    path: -t|--target-directory= -S|--suffix=
- name: cp
  options:
    plain: -p --preserve(=) -u -L|--dereference -P|--no-dereference -l|--link
    recurses: -r|-R|--recursive -a|--archive
    indirect: -s|--symbolic-link
- {name: mv, traits: descends}
# A link's target is relative to the link, and a path through a link is not where it seems.
- {name: ln, traits: works-here, options: {indirect: -s|--symbolic}}
- name: chmod chown chgrp
  operands: text path
  options:
    plain: -c|--changes -f|--silent|--quiet -v|--verbose
    path: --reference=
    first: --reference
    recurses: -R|--recursive
- name: patch
  operands: path
  traits: works-here
  options:
    plain: -p|--strip= -R|--reverse -N|--forward -f|--force -s|--silent -u|--unified -b|--backup --dry-run
    path: -i|--input= -o|--output= -r|--reject-file=
    directory: -d|--directory=
- name: tar gtar bsdtar
  traits: dashless descends
  options:
    plain: -c|--create -t|--list -r|--append -u|--update -v|--verbose -z|--gzip -j|--bzip2 -J|--xz -a|--auto-compress
      -p|--preserve-permissions -k|--keep-old-files -O|--to-stdout --zstd --strip-components= --remove-files
    text: --exclude=
    any: -f|--file=
    directory: -C|--directory=
    here: -x|--extract|--get
    indirect: -T|--files-from= -P|--absolute-names --transform|--xform=
    runs: -I|--use-compress-program= --to-command= --checkpoint-action= --checkpoint(=) -F|--info-script|--new-volume-script=
      --rsh-command= --rmt-command=
- name: zip
  operands: path
  options:
    plain: -q -v -j -u -m -NUM
    recurses: -r|--recurse-paths
    runs: -T|--test --unzip-command=
    indirect: -@
- name: unzip
  operands: path text
  traits: works-here
  options: {plain: -l -o -q -n -p -t -j, directory: -d=, indirect: "-:"}
- name: gzip gunzip zcat bzip2 bunzip2 xz unxz zstd
  operands: path
  options: {plain: -NUM -c|--stdout -d|--decompress -k|--keep -f|--force -v|--verbose -q|--quiet -t|--test}

# ---- The network

- name: curl
  operands: host
  options:
    plain: -s|--silent -S|--show-error -f|--fail --fail-with-body -i|--include -I|--head -v|--verbose -k|--insecure
      -G|--get -g|--globoff -N|--no-buffer -4|--ipv4 -6|--ipv6 -q|--disable -#|--progress-bar --no-progress-meter
      --compressed --http1.1 --http2 --tlsv1.2 --tlsv1.3 --proto= --create-dirs -X|--request= -m|--max-time=
      --connect-timeout= --retry= --retry-delay= --retry-max-time= --retry-all-errors --retry-connrefused --max-redirs=
      --max-filesize= --limit-rate= -r|--range= -C|--continue-at= --noproxy=
    text: -A|--user-agent= -e|--referer= -u|--user= --data-raw= --form-string= --oauth2-bearer=
    data: -H|--header= -d|--data= --data-ascii= --data-binary= --json=
    any: -F|--form= --data-urlencode= --url-query= -T|--upload-file= -b|--cookie= -E|--cert=
    path: --cacert= --capath= --key= --netrc-file=
    host: --url= -x|--proxy= --preproxy= --socks4= --socks4a= --socks5= --socks5-hostname= --doh-url=
    follows: -L|--location --location-trusted
    indirect: --resolve= --connect-to= --unix-socket= --abstract-unix-socket= --dns-servers= -n|--netrc --variable=
    writes: -o|--output= -O|--remote-name --remote-name-all -J|--remote-header-name --output-dir= -D|--dump-header=
      -c|--cookie-jar= --trace= --trace-ascii= --stderr= --libcurl= --etag-save= --hsts= --alt-svc=
    here: -O --remote-name-all
    runs: -K|--config= --engine= -w|--write-out=
    code: -w
  harmless: '(?s)(?!@|.*%output).*'
- name: wget
  operands: host
  traits: works-here
  options:
    plain: -q|--quiet -v|--verbose -c|--continue -N|--timestamping -S|--server-response -t|--tries= -T|--timeout= --spider
      --no-verbose --no-check-certificate --show-progress --max-redirect= --method= -r|--recursive -l|--level=
    text: --header= -U|--user-agent= --post-data= --body-data= --user= --password=
    path: --post-file= --body-file= --load-cookies= --ca-certificate= -P|--directory-prefix=
    writes: -O|--output-document= -o|--output-file= -a|--append-output= --save-cookies=
    indirect: -i|--input-file= -H|--span-hosts
    runs: -e|--execute= --config= --use-askpass=
- name: ssh scp sftp
  options:
    plain: -4 -6 -A -C -q -v -c=
    path: -i=
    host: -J=
    runs: -F= -o=
    code: -o
  harmless: >-
    (?i)(?:BatchMode|ConnectTimeout|ConnectionAttempts|IdentitiesOnly|LogLevel|PasswordAuthentication|Port|ServerAlive\w++|StrictHostKeyChecking|User)[= ][\w.-]++
- name: ssh
  operands: host any
  traits: launches own-operand options-after-operand joins shell-by-default elsewhere
  options:
    plain: -a -f -g -k -K -M -n -s -t -T -x -X -y -Y -b= -B= -e= -l= -m= -p= -O=
    idle: -N -G -V -Q= -O
    path: -S=
    writes: -E=
    indirect: -D= -L= -R= -W= -w=
    runs: -I=
- name: scp sftp
  operands: remote
  options: {plain: -p -P= -l=, recurses: -r, runs: -S= -D=}
- {name: sftp, operands: host, traits: runs-anything works-here, options: {indirect: -b=}}
- name: rsync
  operands: remote
  traits: descends
  options:
    plain: -a|--archive -r|--recursive -v|--verbose -z|--compress -h|--human-readable -P --progress --partial -q|--quiet
      -u|--update -c|--checksum -l|--links -p|--perms -t|--times -n|--dry-run -i|--itemize-changes --stats --delete|--del
      --delete-before --delete-during --delete-delay --delete-after --delete-excluded --remove-source-files
    text: --exclude= --include=
    path: --exclude-from= --include-from=
    indirect: --files-from=
    writes: --log-file= --write-batch= --only-write-batch=
    runs: -e|--rsh= --rsync-path=
- name: ping dig nslookup host traceroute
  operands: host
- {name: ping, options: {plain: -c= -i= -W= -w= -n -q -4 -6}}

# ---- Git

- name: git
  traits: starts-here
  options:
    plain: -P|--no-pager -p|--paginate --no-optional-locks --no-replace-objects --literal-pathspecs --glob-pathspecs
      --icase-pathspecs --namespace=
    directory: -C=
    path: --work-tree=
    code: -c=
    runs: -c --config-env= --exec-path(=) --git-dir= --bare
  harmless: '(?i)(?:color\.[\w.]++|user\.(?:name|email)|core\.quotepath|advice\.\w++)=.*|core\.pager=(?:cat)?'
  subcommands:
    - name: status add|stage rm mv restore reset checkout switch branch tag stash commit merge rebase cherry-pick revert log
        show diff whatchanged shortlog blame|annotate reflog rev-parse rev-list ls-files ls-tree cat-file describe
        merge-base show-ref for-each-ref check-ignore clean apply format-patch archive init worktree gc prune update-ref
        symbolic-ref diff-tree diff-index diff-files range-diff name-rev count-objects fsck
      operands: path
    - config remote am bundle filter-branch filter-repo notes replace
    - {name: help, options: {runs: -w|--web}}
    - {name: subtree lfs svn flow, traits: prefix}
    - {name: config difftool mergetool filter-branch, traits: runs-anything}
    - name: status
      options: {plain: -s|--short -b|--branch --porcelain(=) -u|--untracked-files(=) --ignored(=) -v|--verbose -z}
    - name: log show diff whatchanged shortlog reflog rev-list diff-tree diff-index diff-files range-diff format-patch blame stash
      options: {writes: --output=, runs: --ext-diff}
    - name: log show diff whatchanged reflog
      options:
        plain: -NUM -p|--patch -s|--no-patch -U|--unified(=) -w|--ignore-all-space -b -M(=) -z --stat(=) --numstat --shortstat
          --name-only --name-status --summary --check --color(=) --no-color --word-diff(=) --diff-filter= --no-ext-diff
          --quiet --exit-code
        text: -S= -G=
        path: -O=
    - name: log show whatchanged reflog rev-list
      options:
        plain: -n|--max-count= --skip= --oneline --graph --all --decorate(=) --reverse --follow --merges --no-merges
          --first-parent --abbrev-commit -i|--regexp-ignore-case --date= --since|--after= --until|--before= --count
        text: --pretty(=) --format(=) --grep= --author= --committer=
    - {name: log, options: {any: -L=}}
    - {name: diff, options: {plain: --cached|--staged --merge-base, recurses: --no-index}}
    - {name: blame, options: {plain: -w -l -s -e|--show-email -p|--porcelain, text: -L=, path: --contents= -S= --ignore-revs-file=}}
    - name: format-patch
      traits: works-here
      options: {plain: -NUM --stdout, writes: -o|--output-directory=}
    - name: grep
      operands: text path
      traits: descends
      options:
        plain: -n|--line-number -i|--ignore-case -w|--word-regexp -v|--invert-match -l|--files-with-matches -c|--count
          -E|--extended-regexp -F|--fixed-strings -P|--perl-regexp -I -h -H -A|--after-context= -B|--before-context=
          -C|--context= --cached --untracked
        text: -e=
        path: -f=
        first: -e -f
        runs: -O|--open-files-in-pager(=)
    - name: add rm reset restore checkout commit
      options: {plain: -q|--quiet, indirect: --pathspec-from-file=}
    - name: add
      options: {plain: -A|--all -u|--update -p|--patch -f|--force -n|--dry-run -v|--verbose -N|--intent-to-add}
    - {name: rm, options: {plain: -f|--force -n|--dry-run --cached, recurses: -r}}
    - name: commit
      options:
        plain: -a|--all -s|--signoff -v|--verbose -n|--no-verify -S|--gpg-sign(=) --no-gpg-sign --amend --no-edit -e|--edit
          --allow-empty --dry-run --fixup= --squash= -C|--reuse-message= -c|--reedit-message= -o|--only
        text: -m|--message= --author= --date= --trailer=
        path: -F|--file= -t|--template=
    - name: tag
      options:
        plain: -a|--annotate -s|--sign -f|--force -d|--delete -l|--list --sort=
        text: -m|--message=
        path: -F|--file=
    - name: merge
      options: {plain: --no-ff --ff-only --squash --no-edit --abort --continue, text: -m|--message=, path: -F|--file=}
    - name: branch
      options:
        plain: -a|--all -r|--remotes -v|--verbose -l|--list -d|--delete -D -m|--move -M -c|--copy -f|--force --show-current
          -u|--set-upstream-to= --sort=
        text: --format=
    - name: checkout switch
      options: {plain: -f|--force -t --track(=) --detach -m|--merge -q|--quiet}
    - {name: checkout, options: {plain: -b= -B= -p|--patch --ours --theirs --orphan=}}
    - {name: switch, options: {plain: -c|--create= -C|--force-create= --discard-changes}}
    - {name: restore, options: {plain: -S|--staged -W|--worktree -s|--source= -p|--patch}}
    - {name: reset, options: {plain: --soft --mixed --hard --merge --keep}}
    - name: clean
      traits: descends
      options: {plain: -f|--force -d -x -X -n|--dry-run -q|--quiet -i|--interactive, text: -e|--exclude=}
    - name: stash
      options: {plain: -u|--include-untracked -k|--keep-index -q|--quiet, text: -m|--message=}
      subcommands:
        - {name: list show, operands: path, options: {plain: -p|--patch --stat(=), writes: --output=, runs: --ext-diff}}
        - {name: pop apply drop clear branch, operands: text}
        - {name: save, operands: text}
        - name: push
          operands: path
          options: {plain: -u|--include-untracked -k|--keep-index -q|--quiet, text: -m|--message=, indirect: --pathspec-from-file=}
    - {name: reflog, subcommands: [{name: expire delete, options: {plain: -n|--dry-run --all}}]}
    - {name: apply, options: {plain: --check --stat -R|--reverse -3|--3way --index --cached -p=, indirect: --unsafe-paths}}
    - name: archive
      traits: descends
      options: {plain: --format= --prefix=, writes: -o|--output=, remote: --remote=, runs: --exec=}
    - {name: init, options: {plain: -q|--quiet --bare -b|--initial-branch=, runs: --template=}}
    - name: rebase
      traits: launches no-command
      options: {plain: -i|--interactive --onto= --continue --abort --skip --autosquash --autostash, script: -x|--exec=, runs: -x}
    - name: bisect
      subcommands: [start good bad skip reset log, {name: run, traits: launches}]
    - name: submodule
      subcommands:
        - status init update add sync deinit
        - {name: foreach, traits: launches joins elsewhere, options: {plain: --recursive -q|--quiet}}
    - name: clone fetch pull push ls-remote
      operands: remote text
      options: {plain: -q|--quiet -v|--verbose --progress --tags}
    - name: clone
      operands: remote path
      options:
        plain: -b|--branch= --depth= --single-branch --bare --mirror -n|--no-checkout --filter= -o|--origin=
        indirect: --recurse-submodules|--recursive(=)
        runs: -u|--upload-pack= -c|--config= --template=
    - name: fetch pull
      options: {plain: --depth= --unshallow -p|--prune -f|--force --dry-run, runs: --upload-pack=}
    - {name: pull, options: {plain: -r|--rebase(=) --no-rebase --ff-only --no-edit --autostash}}
    - {name: ls-remote, options: {plain: --heads --refs, runs: --upload-pack|--exec=}}
    - name: push
      options:
        plain: -u|--set-upstream -f|--force --force-with-lease(=) --force-if-includes -d|--delete --mirror --prune --all
          --follow-tags --atomic -n|--dry-run --no-verify
        text: -o|--push-option=
        remote: --repo=
        runs: --receive-pack|--exec=
- name: gh
  traits: shares-options
  options: {plain: -R|--repo=}
  subcommands:
    - auth browse search status
    - {name: alias extension|ext codespace|cs, traits: runs-anything}
    - {name: api, options: {plain: -X|--method= --paginate -i|--include, text: -q|--jq= -f|--raw-field= -H|--header=}}
    - name: pr issue release gist label run workflow repo secret variable cache ssh-key gpg-key project
      options: {text: --json= -q|--jq=}
      subcommands: [list|ls view create|new edit delete close]
    - name: pr issue
      subcommands:
        - checkout diff checks status reopen
        - {name: create edit comment review merge, options: {text: -t|--title= -b|--body=, path: -F|--body-file=}}
    - {name: release, subcommands: [{name: create edit, options: {text: -t|--title= -n|--notes=, path: -F|--notes-file=}}]}

# ---- Languages and their build tools

- name: python pypy py
  operands: path any
  traits: interprets options-first runs-operand starts-here
  options:
    plain: -b -B -d -E -I -O -P -q -s -S -u -v -x -W= -X=
    idle: -V -h
    indirect: -i
    code: -c=
    first: -c
    last: -c -m
    module: -m=
- name: node nodejs tsx ts-node
  operands: path any
  traits: interprets options-first runs-operand
  options:
    plain: -c|--check --enable-source-maps --no-warnings --trace-warnings --watch --max-old-space-size(=)
    idle: -v -h
    path: --env-file=
    code: -e|--eval= -p|--print=
    first: -e -p --test --run=
    here: --test --run
    runs: -r|--require= --import= --loader|--experimental-loader= --inspect(=) --inspect-brk(=)
- name: perl ruby
  operands: path any
  traits: interprets options-first runs-operand
  options: {plain: -w -n -p -a -l -c, idle: -v, path: -I=, code: -e=, first: -e, writes: '-i(=)'}
- {name: perl, options: {code: '-E= -M(=) -m(=)', first: -E}}
- name: php
  operands: path any
  traits: interprets options-first runs-operand
  options: {plain: -l, idle: -v, code: -r=, first: -r, runs: -d= -c=}
- name: lua jshell groovy pwsh powershell osascript expect rscript
  operands: path any
  traits: interprets options-first
- name: java
  traits: interprets no-clusters options-first
  options: {plain: -ea, idle: -version, any: -cp|-classpath|--class-path=, path: -jar=, first: -jar, last: -jar}
- name: deno
  traits: interprets
  subcommands: [test lint fmt check publish, {name: run eval task repl, traits: runs-anything}]
- name: pip
  traits: shares-options
  options: {plain: -q|--quiet -v|--verbose --no-cache-dir --disable-pip-version-check, runs: --python=, writes: --log=}
  subcommands:
    - list show freeze check download wheel cache
    - {name: config, traits: runs-anything}
    - {name: uninstall, options: {plain: -y|--yes}}
    - name: install
      options:
        plain: -U|--upgrade --no-deps --user --force-reinstall --no-build-isolation --dry-run --break-system-packages
        any: -e|--editable=
        path: -r|--requirement= -c|--constraint= -t|--target= --prefix= --root=
        host: -i|--index-url= --extra-index-url= --proxy=
- name: uv
  traits: shares-options works-here
  options: {plain: -q|--quiet -v|--verbose --offline -n|--no-cache, directory: --directory=, path: --project=}
  subcommands:
    - sync lock add remove venv build publish init tree cache python
    - {name: pip, traits: prefix}
    - name: run
      traits: launches
      options: &uv-run
        plain: --frozen --locked --no-sync --no-project --isolated --active --dev --no-dev --all-extras --all-groups
          --all-packages --extra= --group= --package= -m|--module -s|--script
        any: -w|--with= --with-editable= --from= -p|--python=
        path: --with-requirements= --env-file=
    - {name: tool, subcommands: [install uninstall list, {name: run, traits: launches packages, options: *uv-run}]}
- {name: uvx, traits: launches packages, options: *uv-run}
- name: poetry pipenv pdm hatch rye pixi pipx
  traits: works-here
  options: {plain: -q|--quiet -v|--verbose}
  subcommands: [install add remove update lock build publish show, {name: run, traits: launches packages}]
- name: conda mamba micromamba
  subcommands:
    - install create list remove|uninstall
    - {name: env, traits: prefix}
    - {name: run, traits: launches, options: {plain: -n|--name= --no-capture-output --live-stream, path: -p|--prefix=, directory: --cwd=}}
- name: pytest py.test
  traits: starts-here
  options:
    plain: -v|--verbose -q|--quiet -x|--exitfirst -s -l|--showlocals -r= -n= --tb= --maxfail= --lf --ff --co|--collect-only
      --no-header --disable-warnings --durations=
    text: -k= -m= -W=
- name: npm pnpm yarn bun
  traits: shares-options works-here
  options:
    plain: --silent --verbose --json --dry-run -g|--global -f|--force -y|--yes --ignore-scripts --loglevel=
    host: --registry=
    runs: --script-shell= --node-options= --userconfig= --globalconfig= --git=
  subcommands:
    - test|t install|i ci add remove|rm|uninstall|un update|up list|ls outdated audit why view|info pack publish unpublish
      deprecate owner dist-tag version init link cache start
    - {name: run|run-script config, traits: runs-anything}
- name: npm
  options: {plain: -s -w|--workspace= --workspaces --if-present, directory: -C|--prefix=}
  subcommands:
    - name: exec|x
      traits: launches packages
      options: &npx
        plain: -y|--yes --no --no-install -q|--quiet --silent --bun
        any: -p|--package=
        script: -c|--call=
- {name: npx pnpx bunx, traits: launches packages, options: *npx}
- name: pnpm yarn bun
  traits: runs-operand
  subcommands: [{name: exec dlx x, traits: launches packages, options: *npx}]
- {name: pnpm, options: {plain: -s -r|--recursive -w|--workspace-root --parallel, text: -F|--filter=, directory: -C|--dir=}}
- name: yarn
  options: {directory: --cwd=}
  subcommands: [{name: workspace workspaces npm global, traits: prefix}, {name: run, traits: runs-operand options-first}]
- {name: bun, traits: interprets, options: {directory: --cwd=, code: -e|--eval= -p|--print=, runs: -e -p --preload=}}
- {name: cross-env, traits: launches assigns}
- name: dotenv
  traits: launches after-dashes
  options: {path: -e=, plain: -v= -o}
- name: bundle bundler composer
  traits: works-here
  subcommands: [install update add remove, {name: exec, traits: launches}]
- name: mvn mvnw mvnd
  traits: works-here no-clusters
- name: gradle gradlew
  traits: works-here
  options: {plain: -q|--quiet -i|--info --offline --no-daemon --stacktrace, text: --tests=, directory: -p|--project-dir=, runs: -I|--init-script=}
- {name: mvn mvnw mvnd gradle gradlew, operands: any, traits: runs-anything}
- name: make gmake
  traits: works-here runs-anything
  options:
    plain: -B|--always-make -k|--keep-going -n|--dry-run|--just-print -s|--silent -j|--jobs(=)
    path: -f|--file|--makefile=
    directory: -C|--directory=
    runs: -E|--eval=
- name: cargo
  traits: works-here shares-options
  options:
    plain: -q|--quiet -v|--verbose --offline --locked --frozen --color=
    runs: --config= -Z=
  subcommands:
    - build|b check|c test|t bench clippy fmt doc tree add remove update clean publish yank owner install
    - {name: run|r, traits: runs-anything}
    - {name: publish, options: {plain: -n|--dry-run --allow-dirty}}
- name: go
  traits: works-here no-clusters shares-options
  options: {directory: -C=, runs: -exec= -toolexec= -vettool= -ldflags= -gccgoflags=}
  subcommands:
    - vet fmt mod list get install clean version doc
    - {name: run generate tool, traits: runs-anything}
    - {name: env, options: {writes: -w -u}}
    - {name: build test, options: {plain: -v -race -short -cover -count= -timeout= -tags=, text: -run= -bench=, writes: -o=}}

# ---- Databases

- name: psql mysql mariadb sqlite3
  traits: runs-anything
- {name: psql, options: {plain: -U|--username= -p|--port= -A -t -q -X, host: -h|--host=, code: -c|--command=, path: -f|--file=}}
- {name: mysql mariadb, options: {plain: '-u|--user= -P|--port= -p|--password(=)', host: -h|--host=, code: -e|--execute=}}

# ---- Containers and clusters

- name: docker podman nerdctl
  options:
    plain: -D|--debug -l|--log-level=
    runs: -H|--host= -c|--context= --config=
  subcommands:
    - ps images logs inspect build pull push tag login start stop restart kill rm rmi cp stats top info version
    - name: exec
      traits: launches own-operand elsewhere
      options: &exec
        plain: -i|--interactive -t|--tty -T|--no-TTY -d|--detach --privileged -u|--user= --index=
        text: -e|--env= -w|--workdir= --detach-keys=
        path: --env-file=
    - name: run
      traits: launches own-operand elsewhere
      options: &run
        plain: -i|--interactive -t|--tty -T|--no-TTY -d|--detach --rm --init --privileged --read-only -q|--quiet -P
          -u|--user= --name= -p|--publish= --expose= --network|--net= --platform= --pull= --restart= -m|--memory= --cpus=
          --gpus= --shm-size= -h|--hostname= --add-host= --dns= --cap-add= --cap-drop= --security-opt= --pid= --ipc=
          --ulimit= --link= --volumes-from= --log-driver= --log-opt= --no-deps --service-ports --build
        text: -e|--env= -w|--workdir= -l|--label= --tmpfs=
        any: -v|--volume= --mount= --device=
        path: --env-file=
        obscure: --entrypoint=
    - name: container
      traits: prefix
      subcommands:
        - ls|list|ps rm|remove prune
        - {name: exec, traits: launches own-operand elsewhere, options: *exec}
        - {name: run, traits: launches own-operand elsewhere, options: *run}
    - {name: image volume network system builder buildx service stack secret config, traits: prefix, subcommands: [ls|list rm|remove prune]}
    - name: compose
      traits: prefix
      options: &compose
        plain: -p|--project-name= --profile= --progress= --ansi= --dry-run
        path: -f|--file= --env-file= --project-directory=
      subcommands: &compose-subcommands
        - up ps logs build pull start stop restart config
        - {name: down rm, options: {plain: -v|--volumes --remove-orphans}}
        - {name: exec, traits: launches own-operand elsewhere, options: *exec}
        - {name: run, traits: launches own-operand elsewhere, options: *run}
- {name: docker-compose podman-compose, options: *compose, subcommands: *compose-subcommands}
- name: kubectl oc
  traits: shares-options
  options:
    plain: -n|--namespace= --context= --cluster= --user= --request-timeout= -v|--v=
    runs: --kubeconfig= -s|--server= --as= --as-group= --token= --insecure-skip-tls-verify
    writes: --profile-output= --profile= --cache-dir=
  subcommands:
    - get describe logs top explain events diff wait version api-resources cluster-info auth config rollout set label
      annotate edit expose cp port-forward proxy cordon uncordon taint
    - name: get describe delete apply create replace patch scale drain
      options:
        plain: -A|--all-namespaces --all -R|--recursive --dry-run(=)
        text: -l|--selector= --field-selector=
        any: -o|--output= -f|--filename= -k|--kustomize=
    - {name: delete replace drain apply, options: {plain: --force --grace-period= --timeout= --wait --ignore-not-found --now --prune}}
    - name: exec rsh
      traits: launches own-operand options-after-operand after-dashes elsewhere
      options: {plain: -i|--stdin -t|--tty -q|--quiet -c|--container= --pod-running-timeout=}
    - {name: run debug, traits: launches no-command after-dashes elsewhere}
- name: helm
  traits: shares-options
  options:
    plain: -n|--namespace= --kube-context= --debug --dry-run(=)
    runs: --kubeconfig= --kube-apiserver= --post-renderer=
  subcommands: [list|ls status get history show search template lint install upgrade rollback repo uninstall|delete|del|un]

# ---- Clouds and infrastructure

- name: terraform tofu terragrunt
  traits: no-clusters works-here
  options: {directory: -chdir=}
  subcommands:
    - init validate fmt show output version providers graph import state workspace taint force-unlock
    - {name: run-all run stack, traits: prefix}
    - name: plan apply destroy
      options: {plain: -destroy -auto-approve -no-color -input(=) -target=, text: -var=, path: -var-file=}
    - {name: plan, options: {writes: -out= -generate-config-out=}}
- name: aws
  traits: shares-options
  options:
    plain: --profile= --region= --output= --color= --no-cli-pager --no-paginate --debug --dry-run --dryrun
    text: --query=
    runs: --endpoint-url=
  subcommands:
    - ec2 iam sts rds lambda logs s3api cloudformation eks dynamodb
    - {name: s3, options: {plain: --recursive --force --delete --quiet}, subcommands: [ls cp mv rm sync mb rb presign]}
    - {name: ecs, subcommands: [{name: execute-command, traits: launches no-command elsewhere, options: {script: --command=}}]}
- name: gcloud
  subcommands:
    - {name: compute, traits: prefix, subcommands: [{name: ssh, traits: launches no-command elsewhere, options: {script: --command=}}]}
- name: heroku
  subcommands:
    - name: run run:detached
      traits: launches joins elsewhere
      options: {plain: -a|--app= -r|--remote= -s|--size= -x|--exit-code --no-tty, text: -e|--env=}
- name: fly flyctl
  subcommands:
    - {name: ssh, subcommands: [{name: console, traits: launches no-command elsewhere, options: {script: -C|--command=}}]}
- name: vagrant
  subcommands: [{name: ssh, traits: launches no-command elsewhere, options: {script: -c|--command=}}]
- name: railway doppler op infisical
  subcommands: [{name: run, traits: launches after-dashes}]
- name: aws-vault mise
  subcommands: [{name: exec|x, traits: launches no-command after-dashes}]
- name: direnv
  subcommands: [{name: exec, traits: launches own-operand}]
- {name: nix-shell, traits: launches no-command, options: {script: --run= --command=}}
- name: systemd-run
  traits: launches elsewhere
  options:
    plain: --user --system --scope -t|--pty -P|--pipe -q|--quiet --wait -G|--collect -d|--same-dir -u|--unit= --uid= --gid=
      --slice= --on-active= --on-calendar=
    text: -p|--property= -E|--setenv= --description=
- name: systemctl
  traits: shares-options
  options: {plain: --user --system --now --no-pager -l|--full -a|--all -q|--quiet -f|--force, runs: -H|--host=}
  subcommands:
    - status show cat list-units list-unit-files is-active is-enabled start stop restart reload enable disable mask kill
      daemon-reload poweroff reboot halt kexec
