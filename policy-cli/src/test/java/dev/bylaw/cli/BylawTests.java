package dev.bylaw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BylawTests {
  private static final String POLICY =
      """
      policies:
        - id: p
          statements:
            - {name: staff, action: /orders/**, condition: authenticated}
            - {name: ping, action: /ping, condition: {rateLimiter: {permits: 1, per: 1m}}}
      tools:
        policies: {id: t, rules: [{id: look, action: allow, match: {command: [ls, awk]}}]}
      """;

  private record Run(int status, String out, String err) {}

  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private Run run(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Bylaw.run(args, new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err);
    return new Run(status, shown(out), shown(err));
  }

  private String shown(ByteArrayOutputStream bytes) {
    return bytes
        .toString(StandardCharsets.UTF_8)
        .replace(folder + folder.getFileSystem().getSeparator(), "")
        .replace("\r\n", "\n");
  }

  @Test
  void wrongUsageExitsWithTwo() {
    assertThat(run("").status()).isEqualTo(2);
    assertThat(run("", "check").status()).isEqualTo(2);
    assertThat(run("", "chek", "a").err()).contains("Did you mean: bylaw check");
    assertThat(run("", "diff", "--help").status()).isZero();
  }

  @Test
  void checkPrintsWarningsAndFailsOnThemOnlyWhenStrict() throws IOException {
    String policy = file("p.yml", POLICY);

    assertThat(run("", "check", policy))
        .isEqualTo(
            new Run(
                0,
                """
                p.yml:7:77: warning: 'awk' can run other programs, so this grants whatever they can do
                2 policies, 2 statements, 1 tool rule, 1 warning
                """,
                ""));
    assertThat(run("", "check", "--strict", policy).status()).isEqualTo(1);
  }

  @Test
  void compareFailsOnlyOnWhatOpensAndGivesCallsThatDecideReads() throws IOException {
    String policy = "{id: p, statements: [{action: /a, condition: %s}]}";
    String narrow = file("narrow.yml", policy.formatted("hasRole('A')"));
    String wide = file("wide.yml", policy.formatted("authenticated"));

    assertThat(run("", "compare", wide, narrow))
        .isEqualTo(
            new Run(
                0,
                """
                Refused: /a, to callers who have signed in, without role A
                  {"request":"GET /a","principal":{"id":"user"}}
                0 opened, 0 unknown, 1 refused
                """,
                ""));
    Run opened = run("", "compare", "--witnesses", narrow, wide);
    assertThat(opened.status()).isEqualTo(1);
    assertThat(run(opened.out(), "decide", narrow).out()).startsWith("{\"outcome\":\"deny\"");
    assertThat(run(opened.out(), "decide", wide).out()).startsWith("{\"outcome\":\"allow\"");
  }

  @Test
  void checkFailsOnErrorsAndWhenItFindsNothing() throws IOException {
    assertThat(run("", "check", file("p.yml", "id: p\ntyp: system")))
        .isEqualTo(
            new Run(
                1, "p.yml:2:1: a policy has no key 'typ'; did you mean 'type'?\n1 error\n", ""));
    assertThat(run("", "check", file("application.yml", "polcy: {policies: {id: p}}")).out())
        .contains("no policy was found");
  }

  @Test
  void testExplainsFailuresListsWhatIsUnreachedAndCounts() throws IOException {
    String suite =
        file(
            "suite.yml",
            "name: orders\ncases:\n  - {request: GET /orders, expect: allow}\n  - {request: GET /ping, expect: allow}");

    Run run = run("", "test", "--policies", file("p.yml", POLICY), suite);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .startsWith("suite.yml:3:5: FAILED orders: GET /orders\n    expected allow, but got deny\n")
        .endsWith(
            "p.yml:4:9: no case reaches p/staff\np.yml:7:29: no case reaches t/look\n1 passed, 1 failed\n");
  }

  @Test
  void aSuiteThatCannotBeReadCountsAsFailed() throws IOException {
    Run run = run("", "test", file("suite.yml", "cases: 1"), folder.resolve("none.yml").toString());

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("no such file").endsWith("0 passed, 2 failed\n");
  }

  @Test
  void decideAnswersEveryLineInStep() throws IOException {
    Run run =
        run(
            "\uFEFF"
                + """
                {"request": "GET /ping", "time": "2027-01-04T10:00:00Z"}\r

                {"request": "GET /ping"}
                {"requst": "GET /ping"}
                {"tool": {"toolName": "exec", "command": "ls; tee é"}}
                """,
            "decide",
            file("p.yml", POLICY));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .isEqualTo("stdin:4:2: a case has no key 'requst'; did you mean 'request'?\n");
    assertThat(run.out().lines())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("{\"outcome\":\"allow\",\"by\":\"p/ping\""),
            second ->
                assertThat(second)
                    .startsWith("{\"outcome\":\"rate_limited\"")
                    .endsWith("\"retryAfter\":\"PT1M\"}"),
            third -> assertThat(third).startsWith("{\"outcome\":\"deny\",\"error\":"),
            fourth -> assertThat(fourth).contains("\"cause\":\"'tee é' is not granted\""));
  }

  @Test
  void decideExplainsWithoutTakingAPermit() throws IOException {
    assertThat(
            run("{\"request\": \"GET /ping\"}", "decide", "--explain", file("p.yml", POLICY)).out())
        .startsWith("{\"outcome\":\"allow\"")
        .contains(
            "{\"policy\":\"p\",\"rule\":\"staff\",\"effect\":\"allow\",\"matched\":false,\"detail\":\"the action does not cover the call\"}");
  }

  @Test
  void diffListsWideningsFirst() throws IOException {
    String before = file("old.yml", "{id: p, statements: [{action: /a}, {action: /same}]}");
    String after = file("new.yml", "{id: p, statements: [{action: /b}, {action: /same}]}");
    String suite = file("suite.yml", "cases: [{request: GET /same, expect: allow}]");
    String calls =
        "{\"request\": \"GET /a\"}\n{\"request\": \"GET /b\"}\n{\"request\": \"GET /b\"}\n{\"request\": \"GET /same\"}";

    assertThat(run(calls, "diff", before, after))
        .isEqualTo(
            new Run(
                1,
                """
                Widened:
                  stdin:2:1: GET /b: deny (No statement allows this) -> allow by p/0 (2 calls)
                Narrowed:
                  stdin:1:1: GET /a: allow by p/0 -> deny (No statement allows this)
                4 calls: 2 widened, 1 narrowed, 0 unsure
                """,
                ""));
    assertThat(run("", "diff", before, after, suite))
        .isEqualTo(new Run(0, "1 call: 0 widened, 0 narrowed, 0 unsure\n", ""));
    assertThat(run("", "diff", before, "none.yml").err()).contains("no such file");
  }

  @Test
  void diffReadsAuditLogsAndSaysWhatTheirRecordsLack() throws IOException {
    String policy =
        file(
            "p.yml",
            """
            policies:
              id: p
              statements:
                - {action: /plain}
                - {action: /team, condition: "request.header.Team == 'a' or request.query.q == 'a' or principal.attributes.team == 'a'"}
                - {action: refund, condition: "resource.total < 5 or hasIpAddress('::1')"}
            tools:
              policies: {id: t, rules: [{id: r, action: deny, match: {condition: "arguments.n == 2 or arguments.auth.token == 'x'"}}]}
            """);
    String time = "{\"time\":\"2027-01-04T10:00:00Z\",";
    String log =
        file(
            "app.log",
            String.join(
                "\n",
                "2027-01-04 INFO Started the application",
                "2027-01-04 INFO policy.audit : "
                    + time
                    + "\"outcome\":\"allow\",\"request\":{\"method\":\"GET\",\"path\":\"/plain\"}}",
                time
                    + "\"outcome\":\"deny\",\"refused\":true,\"request\":{\"path\":\"/team\"},\"principal\":{\"id\":\"u\"}}",
                "{\"message\":\""
                    + (time + "\"outcome\":\"deny\",\"action\":\"refund\"}").replace("\"", "\\\"")
                    + "\"}",
                time
                    + "\"outcome\":\"allow\",\"tool\":{\"toolName\":\"a\",\"arguments\":{\"n\":1,\"auth\":{\"token\":\"***\"}}}}",
                time + "\"approval\":\"used\",\"tool\":{\"toolName\":\"a\"}}"));

    assertThat(run("", "diff", policy, policy, log).out())
        .isEqualTo(
            """
            Unsure:
              app.log:3:1: the record lacks principal.attributes.team, request.header.Team, request.query.q, which a policy reads
              app.log:4:1: the record lacks request.remoteIp, resource.total, which a policy reads
              app.log:5:1: the record lacks arguments.auth.token, which a policy reads
            4 calls: 0 widened, 0 narrowed, 3 unsure; 2 lines hold no call
            """);
  }

  @Test
  void diffSkipsCountsAndIsUnsureOfArgumentsThatDidNotFit(@TempDir Path temporary)
      throws IOException {
    String policy =
        Files.writeString(
                temporary.resolve("p.yml"),
                "{id: p, rules: {id: r, action: deny, match: {condition: arguments.to != null}}}")
            .toString();
    String log =
        """
        {"time":"2027-01-02T10:00:00Z","outcome":"deny","by":"r","repeated":40}
        {"time":"2027-01-02T10:00:00Z","outcome":"allow","tool":{"toolName":"mail","arguments":{"a":1,"***":"***"}}}
        """;

    assertThat(run(log, "diff", policy, policy).out())
        .contains("arguments.to", "1 call: 0 widened, 0 narrowed, 1 unsure");
  }
}
