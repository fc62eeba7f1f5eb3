# A coding agent may read, edit, build and test inside its workspace. Every other call of every tool
# needs approval.
#
# Switch it on with classpath:bylaw/coding-agent.yml in policy.locations, beside the block-list, and
# name the workspace in policy.tools.catalog: {name: "*", workingDirectory: /srv/workspace}.
#
# Tests and builds run the workspace's code, which the agent can write. So this keeps an honest agent
# from straying, and only a sandbox holds one that is not.
id: coding-agent
default: require_approval
rules:
  - id: coding-read
    match:
      command:
        - cd|pushd|pwd|ls|tree|du|df|stat|file|realpath|readlink|basename|dirname
        - cat|head|tail|tac|nl|wc|cut|tr|sort|uniq|comm|paste|column|diff|cmp|jq|xxd|od|md5sum|sha256sum
        - grep|egrep|fgrep|rg|find|fd|sed|awk|xargs
        - echo|printf|which|type|date|uname|whoami|nproc|seq|sleep|exit
        - set -e|-u|-x|-o|-eu|-ex|-eux|-euo|-euxo
      paths: .
      redirects: true
    action: allow
  - id: coding-edit
    match: {command: [mkdir|touch|cp|mv|rm|rmdir|tee|chmod], paths: ., redirects: true}
    action: allow
  - id: coding-git
    match:
      command:
        - git status|diff|log|show|blame|grep|shortlog|describe|ls-files|ls-tree|rev-parse|rev-list|merge-base
        - git add|mv|commit
        - git branch --show-current|--list
        - git switch --create
        - git checkout -b
        - git stash push|pop|apply|list|show
      paths: .
      redirects: true
    action: allow
  - id: coding-python
    match:
      commandPattern: >-
        (?x) (?: \.?venv/bin/ )? (?: python[\d.]* \s (?: -[uB] \s )* [\w./][\w./-]* \.py
        | (?: python[\d.]* \s -m \s )? (?: pytest | unittest | py_compile | mypy | ruff | black | flake8 | pylint | tox )
        | (?: python[\d.]* \s -m \s )? pip3? \s (?: list | show | freeze | install \s (?: -e \s \.\S* | -r \s [\w./-]+ ) $ ) )
        | (?: uv | poetry ) \s (?: run \s (?: pytest | mypy | ruff ) | sync $ | install $ )
      paths: .
      redirects: true
      variables: [PYTHONPATH, PYTHONUNBUFFERED, PYTHONDONTWRITEBYTECODE, DJANGO_SETTINGS_MODULE, MPLBACKEND, DEBUG]
    action: allow
  - id: coding-javascript
    match:
      commandPattern: >-
        (?x) node \s (?: --test | [\w./][\w./-]* \.[cm]?[jt]s )
        | (?: npm | pnpm | yarn | bun ) \s (?: (?: run \s )? (?: test | build | lint | check | typecheck | format ) | (?: ci | install ) $ )
        | (?: npx \s )? (?: tsc | eslint | prettier | jest | vitest )
      paths: .
      redirects: true
      variables: [NODE_ENV, DEBUG]
    action: allow
  - id: coding-jvm
    match:
      commandPattern: >-
        (?x) (?: mvn | \./mvnw ) (?: \s (?: -[BqoU] | -ntp | -am | -pl \s \S+ | -Dtest=\S+ | -DskipTests | clean | compile | test | package | verify ) )+ $
        | (?: gradle | \./gradlew ) (?: \s (?: -q | --offline | --tests \s \S+ | (?: :[\w:-]*: )? (?: clean | assemble | build | check | test ) ) )+ $
        | javac
      paths: .
      redirects: true
    action: allow
  - id: coding-native
    match:
      commandPattern: >-
        (?x) make (?: \s (?: -j\d* | all | build | check | clean | lint | test ) )* $
        | cargo \s (?: build | check | clippy | fmt | test )
        | go \s (?: build | fmt | test | vet )
      paths: .
      redirects: true
      variables: [RUST_BACKTRACE, RUST_LOG, CGO_ENABLED]
    action: allow
  - id: coding-wrappers
    match:
      command: [timeout|time]
      paths: .
      redirects: true
      variables: [PYTHONPATH, NODE_ENV, DEBUG, RUST_BACKTRACE]
    action: allow
  - id: coding-file-tools
    match:
      # By a condition, so that the start-up report does not miss the tools that an application lacks.
      condition: >-
        toolName matches '(?i)read|write|edit|(read|write|edit)_file|read_text_file|(list|create)_directory'
        and (arguments.path != null or arguments.file_path != null or arguments.filePath != null)
        and isUnder(arguments.path ?: '.', '.')
        and isUnder(arguments.file_path ?: '.', '.')
        and isUnder(arguments.filePath ?: '.', '.')
    action: allow
  - id: coding-git-folder
    match: {paths: ["**/.git/hooks", "**/.git/config"]}
    action: require_approval
    reason: Touches the repository's hooks or settings, which can run code when the user next uses git
    message: Change the repository with git commands.
