package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.bylaw.Policies;
import dev.bylaw.load.PolicyLoadException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What rules gain from knowing programs. */
class ProgramTableTests {
  private static ShellGuard guard(String yaml) {
    return new ShellGuard(Policies.load(yaml));
  }

  @TestFactory
  Stream<DynamicTest> aRestrictionKnowsPlacesAndSynonyms() {
    return Expectations.of(
        ShellGuard.ofRule(
            "deny",
            "git push, git commit --amend, kubectl delete, rm -rf, docker rm, npm install, curl -X DELETE, aws delete-bucket"),
        """
        + git stash push -m wip
        + git log --grep push
        + git -C push status
        + git -C "$dir" status
        ? git -C $dir status
        - git --no-pager -C app push
        - git --unheard-of status push
        - git subtree push -P lib origin main
        ? git -c alias.p=push p
        + git commit -m "$message"
        + git commit -m --amend
        - git commit --unheard-of -m --amend
        - git commit -m -- --amend
        + kubectl auth can-i delete pods
        + kubectl -n delete get pods
        - kubectl -n shop delete pod web
        - rm --recursive --force build
        - rm -R --force build
        ? rm a${IFS}-rf
        - docker container rm web
        + docker logs rm
        - npm i left-pad
        - curl --request=DELETE example.org
        - curl -sXDELETE example.org
        - aws --region eu-west-1 s3api delete-bucket
        """);
  }

  @TestFactory
  Stream<DynamicTest> aRestrictionLooksBehindLaunchers() {
    return Expectations.of(
        ShellGuard.ofRule("deny", "rm -rf, cdk destroy, pip uninstall"),
        """
        - npx -y cdk@2 destroy
        - npx -c 'cdk destroy'
        - npm exec -- cdk destroy
        - pnpm --filter infra cdk destroy
        - pnpm dlx cdk destroy
        - yarn run cdk destroy
        - uv run --with rich rm -rf x
        - poetry run rm -rf x
        - conda run -n ml rm -rf x
        - bundle exec rm -rf x
        - python3.12 -m pip uninstall a
        - docker exec -it -u root app sh -c 'rm -rf /data'
        - docker run --rm -v $(pwd):/w alpine rm -rf /w
        - docker compose -f a.yml exec -T app rm -rf /data
        - kubectl -n shop exec web -c app -- rm -rf /data
        - kubectl exec web rm -rf /data
        - kubectl run tmp --image=alpine -- rm -rf /data
        - ssh -p 2222 web 'cd /srv && rm -rf data'
        - ssh web -t sudo rm -rf /srv
        - ssh jump ssh web rm -rf /srv
        - gcloud compute ssh web --zone a --command 'rm -rf /srv'
        - git submodule foreach 'rm -rf build'
        - git rebase -x 'rm -rf build' main
        - cross-env A=1 rm -rf x
        + docker exec app ls -rf
        + docker run --name rm alpine
        + ssh web
        + python "$script"
        ? ssh web "$command"
        ? echo 'rm -rf /' | ssh web
        ? docker run --unheard-of a alpine ls
        ? docker run --entrypoint rm alpine -rf /w
        ? c='app rm -rf /'; docker exec $c
        """);
  }

  @TestFactory
  Stream<DynamicTest> aGrantCoversWhatTheProgramIsFor() {
    return Expectations.of(
        guard(
            """
            id: p
            rules:
              - {id: look, action: allow, match: {command: [rg, "git status|diff|log|commit|reflog", sort, uniq, find, tar, ssh, npx, cat]}}
              - {id: write, action: allow, match: {command: [git show, sed], redirects: true}}
              - {id: named, action: allow, match: {command: [curl -o, fd -x]}}
              - {id: pattern, action: allow, match: {commandPattern: 'git blame\\b.*|git grep -O .*'}}
            """),
        """
        + git --no-pager -C app log -3
        + git -c color.ui=false log
        - git -c core.pager=helper log
        - git -c core.pager=helper log -c
        - git --git-dir=x log
        - git --exec-path=/tmp log
        - git diff --output=f
        - git diff --output f
        - git diff --outp=f
        - git diff --ext-diff
        - git log --unheard-of -- --output=f
        + git log --oneline -- --output=f
        + git log --grep --output=f
        - git diff $OPTIONS
        - git diff "$(cat f)"
        - git diff a$(cat f)
        - git diff --{stat,output=f}
        - sort a${IFS}-o/tmp/f
        - sort ${HOME:0:0}-o/tmp/f
        - x=-; sort ${x}o f
        - false && x=a; sort $x-of
        - sort {,}-of
        - git reflog show --output=f
        + sort $HOME/a "$PWD"/my-notes
        + sort {a,b}.txt
        + git diff -- "$f"
        + git log --since="$day"
        + for f in a.md b.md; do git log "$f"; done
        + git show --output=f
        - git show --ext-diff
        + git commit -m "$(cat <<'X'¶Don't (ever) run $(this)¶X¶)"
        - git commit -m "$(cat <<X¶$(touch x)¶X¶)"
        - cat() { sort; }; git diff "$(cat <<'X'¶a¶X¶)"
        - rg --pre ./helper x
        - rg x --pre=./helper
        + rg -e --pre .
        - sort -ro out in
        + sort -to in
        - sort --compress-program=sh in
        + sort -o /dev/null in
        + uniq in
        - uniq in out
        - find . -delete
        - find -- . -delete
        - find . -fprint out
        + find . -name -delete
        - tar xIf sh a.tar
        - tar -xf a.tar --to-command=sh
        + tar xzf a.tgz
        + sed -i s/a/b/ f
        + curl --output f example.org
        - curl -o f -K settings example.org
        + curl -o f -w '%{http_code}' example.org
        - curl -o f -w '%output{g}' example.org
        + fd -x wc
        + git blame f
        - git blame --output=g f
        + git grep -O a
        - ssh -o ProxyCommand=helper web
        + ssh -o BatchMode=yes web 'make && $ANYTHING > log'
        + npx tsc --noEmit
        """);
  }

  @TestFactory
  Stream<DynamicTest> variablesAreSetOnlyForTheCommandsOfTheirRule() {
    return Expectations.of(
        guard(
            """
            id: p
            rules:
              - {id: look, action: allow, match: {command: rg}}
              - {id: test, action: allow, match: {command: [pnpm test, env, export], variables: NODE_ENV}}
            """),
        """
        + NODE_ENV=test pnpm test
        + NODE_ENV=test CI=1 pnpm test | rg failed
        + env NODE_ENV=test pnpm test
        + export NODE_ENV=test && pnpm test
        + NODE_ENV=test; pnpm test
        - NODE_OPTIONS=-r./a.js pnpm test
        - NODE_ENV=test rg x
        - env NODE_ENV=test rg x
        - export NODE_ENV=test; rg x
        - NODE_ENV=test; rg x
        - node_env=test pnpm test
        """);
  }

  @TestFactory
  Stream<DynamicTest> usersAddProgramsAndAddToThem() {
    return Expectations.of(
        guard(
            """
            tools:
              programs:
                - name: deploy
                  options: {plain: -e|--env=, runs: --hook=}
                  subcommands: [status, remove|rm, {name: shell, traits: launches}]
                - {name: rg, options: {writes: --save=}}
              policies:
                - id: p
                  rules:
                    - {id: look, action: allow, match: {command: [deploy, rg]}}
                    - {id: ask, action: require_approval, match: {command: [deploy remove, reboot]}}
            """),
        """
        + deploy --env remove status
        ? deploy -e live rm
        ? deploy shell reboot
        - deploy --hook x status
        - rg --save f x
        - rg --pre f x
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
          {operands: path}                      § needs 'name'
          {name: /bin/a}                        § is no program's name
          {name: a, operands: idle}             § an operand is text
          {name: a, options: {wirtes: -o=}}     § writes
          {name: a, options: {plain: verbose}}  § is no option
          {name: a, traits: lanches}            § launches
          {name: a, harmless: '('}              § Unclosed group
          """)
  void anEntryThatCannotWorkIsRefused(String entry, String message) {
    assertThatExceptionOfType(PolicyLoadException.class)
        .isThrownBy(() -> Policies.load("tools: {programs: [" + entry + "]}"))
        .withMessageContaining(message);
  }
}
