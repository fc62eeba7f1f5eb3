package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Outcome;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CodingPolicyTests {
  private static final ShellGuard GUARD = ShellGuard.codingIn("/ws");

  @TestFactory
  Stream<DynamicTest> anAgentWorksInsideAndAsksForTheRest() {
    return Expectations.of(
        GUARD,
        """
        + cd app && rg -n 'class \\w+' src | head -20; sed -n 10,40p src/A.java
        + cat > src/a.py <<'X'¶print("/etc")¶X
        + git --no-pager diff --stat && git add -A && git commit -m 'Fix the parser'
        + git checkout -b fix/parser
        + PYTHONPATH=/ws timeout 60 python -m pytest tests/test_a.py::test_b -k 'a or b' 2>&1 | tail -5
        + .venv/bin/python scripts/check.py --fast
        + NODE_ENV=test pnpm test -- --run
        + npm ci && npm run build && npx tsc --noEmit
        + ./mvnw -q -pl core test -Dtest=ParserTests > build.log
        + ./gradlew :app:test --tests ParserTests
        + cargo test -p core && go test ./... && make -j4 check
        + pip install -e .
        ? cat /etc/passwd
        ? cp a ~/b
        ? python /tmp/a.py
        ? python -c 'print(1)'
        ? pip install requests
        ? npm install left-pad
        ? npm run deploy
        ? npx some-package
        ? make deploy
        ? ./mvnw test exec:exec
        ? go test -exec helper ./...
        ? curl example.org
        ? git push
        ? git checkout main
        ? git branch --delete topic
        ? git config core.pager helper
        ? echo x > .git/hooks/pre-commit
        ? timeout 5 curl example.org
        ? env
        ? set
        ? LD_PRELOAD=a.so pytest
        - cat .env
        - rm -rf src
        """);
  }

  @Test
  void fileToolsStayInsideToo() {
    assertThat(GUARD.outcome("Read", Map.of("file_path", "/ws/a"))).isEqualTo(Outcome.ALLOW);
    assertThat(GUARD.outcome("write_file", Map.of("path", "src/a"))).isEqualTo(Outcome.ALLOW);
    assertThat(GUARD.outcome("write_file", Map.of("path", "a", "file_path", "/etc/a")))
        .isEqualTo(Outcome.REQUIRE_APPROVAL);
    assertThat(GUARD.outcome("write_file", Map.of("path", ".git/config")))
        .isEqualTo(Outcome.REQUIRE_APPROVAL);
    assertThat(GUARD.outcome("read_file", Map.of("name", "/etc/a")))
        .isEqualTo(Outcome.REQUIRE_APPROVAL);
    assertThat(GUARD.outcome("send_mail", Map.of())).isEqualTo(Outcome.REQUIRE_APPROVAL);
  }

  @Test
  void itLoadsWithoutWarnings() {
    assertThat(GUARD.engine().policies().warnings()).isEmpty();
  }
}
