package dev.bylaw.spring.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditRecord.ApprovalChanged;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class AuditLogTests {
  private static final Instant TIME = Instant.parse("2030-01-01T00:00:00Z");
  private static final PolicyPrincipal SUPPORT =
      PolicyPrincipal.builder("support")
          .tenantId("acme")
          .roles("SUPPORT")
          .attributes(Map.of("email", "private"))
          .build();
  private static final ToolCall EXEC =
      ToolCall.of("helper", "exec", new ToolCall.Sender("http", "support"));
  private static final Decision ALLOWED =
      new Decision(Outcome.ALLOW, null, null, null, null, List.of(), List.of(), null, null);

  private final AuditFormat format = new AuditFormat(List.of("iban"));

  @Test
  void aRequestIsLoggedWithoutHeadersCookiesOrQuery() {
    Request request =
        Request.builder("GET", "/a;jsessionid=private/b?key=private")
            .header("X", "private")
            .cookie("c", "private")
            .remoteIp("192.0.2.1")
            .build();

    assertThat(line(request, Decision.denied("No")))
        .isEqualTo(
            json(
                "{'time':'2030-01-01T00:00:00Z','outcome':'deny','refused':true,'reason':'No','request':{'method':'GET','path':'/a/b','remoteIp':'192.0.2.1'},"
                    + "'principal':{'id':'support','tenantId':'acme','roles':['SUPPORT']}}"));
  }

  @Test
  void aLineEndsWithTheVersionOfThePolicies() {
    AuditRecord used =
        new ApprovalChanged(TIME, SUPPORT, EXEC, "7", ApprovalChanged.Change.USED, null, "v2");

    assertThat(line(EXEC, ALLOWED.withVersion("v1"))).endsWith(json(",'version':'v1'}"));
    assertThat(format.line(used)).endsWith(json(",'version':'v2'}"));
  }

  @Test
  void secretArgumentsAreMaskedAtAnyDepthAndWhereTheDecisionQuotesThem() {
    Map<String, Object> arguments = new TreeMap<>();
    arguments.put("apiKey", "hunter2");
    arguments.put("argv", List.of("--password", "hunter3", "x"));
    arguments.put("payee", List.of(Map.of("IBAN", "DE00")));
    Decision decision =
        new Decision(
            Outcome.DENY,
            "p",
            "r",
            null,
            "'hunter2' is not a number",
            List.of("w"),
            List.of("r"),
            null,
            null);

    assertThat(
            line(
                EXEC.withCommand("ls").withRiskLevel(RiskLevel.HIGH).withArguments(arguments),
                decision))
        .doesNotContain("hunter")
        .contains(
            json(
                "'tool':{'agentId':'helper','toolName':'exec','sender':{'channelId':'http','senderId':'support'},'riskLevel':'high','command':'ls',"
                    + "'arguments':{'apiKey':'***','argv':['--password','***','x'],'payee':[{'IBAN':'***'}]}}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          DB_PASSWORD=hunter2 ./migrate => DB_PASSWORD=*** ./migrate
          export STRIPE_KEY='a b' && ls => export STRIPE_KEY=*** && ls
          app --token hunter2 --verbose => app --token *** --verbose
          curl -H "Authorization: Basic aGk=" example.com => curl -H "Authorization: ***" example.com
          curl -u me:hunter2 example.com/?access_token=abc&x=1 => curl -u me:*** example.com/?access_token=***&x=1
          curl -d '{"password": "hunter2", "a": 1}' => curl -d '{"password": ***, "a": 1}'
          git clone https://me:hunter2@example.com/r => git clone https://me:***@example.com/r
          mysql -uroot -phunter2 shop => mysql -uroot -p*** shop
          echo ghp_0123456789abcdef => echo ***
          mkdir -p /tmp/a && git log --author me => mkdir -p /tmp/a && git log --author me
          """)
  void secretsInCommandsAreMasked(String command, String masked) {
    assertThat(
            format.tree(record(EXEC.withCommand(command), ALLOWED)).at("/tool/command").asString())
        .isEqualTo(masked);
  }

  @Test
  void aCauseThatQuotesACommandWithoutItsQuotesGivesNoSecretAway() {
    Decision decision =
        new Decision(
            Outcome.DENY,
            "p",
            "r",
            null,
            "it runs 'app --token open sesame'",
            List.of(),
            List.of(),
            null,
            null);

    assertThat(line(EXEC.withCommand("app --token 'open sesame'"), decision))
        .doesNotContain("sesame");
  }

  @Test
  void textStaysOnItsLineAndIsCutShort() {
    assertThat(line(EXEC.withCommand("a\nb\u2028c"), ALLOWED)).contains("a\\nb\\u2028c");
    assertThat(line(EXEC.withCommand("://a:".repeat(200_000)), ALLOWED))
        .hasSizeLessThan(9_000)
        .contains("***");
  }

  @Test
  void anObjectIsLoggedAsPoliciesReadItLessWhatItsJsonLeavesOut() {
    Job job = new Job("root", Pace.FAST, LocalDateTime.of(2030, 1, 1, 10, 0), "hunter2", "hash");

    assertThat(line(EXEC.withArguments(Map.of("job", job)), ALLOWED))
        .contains(json("'runAs':'root'"), json("'pace':'FAST'"), json("'at':'2030-01-01T10:00'"))
        .doesNotContain("hunter2", "hash");
  }

  enum Pace {
    @JsonProperty("fast")
    FAST
  }

  record Job(
      @JsonProperty("run_as") String runAs,
      Pace pace,
      LocalDateTime at,
      @JsonProperty("password") String word,
      @JsonIgnore String digest) {}

  @Test
  void loggingNeitherConsumesNorChokesOnAnArgument() {
    Iterator<String> items = List.of("a").iterator();
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);

    assertThat(line(EXEC.withArguments(Map.of("items", items, "cycle", cycle)), ALLOWED))
        .contains(json("'items':'***'"), json("'cycle':'***'"));
    assertThat(items).hasNext();
  }

  @Test
  void toolCallsRefusalsAndApprovalsAreLoggedAtInfoAndTheRestAtDebug(CapturedOutput output) {
    LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
    AuditLog log = new AuditLog(format);
    Action read = new Action("order:read", Map.of("card", "private"));
    try {
      logging.setLogLevel("policy.audit", LogLevel.INFO);
      assertThat(log.wants(read, ALLOWED)).isFalse();
      assertThat(log.wants(read, Decision.denied("No"))).isTrue();
      assertThat(log.wants(EXEC, ALLOWED)).isTrue();
      log.record(
          new ApprovalChanged(
              TIME, SUPPORT, EXEC, "7", ApprovalChanged.Change.APPROVED, "Fine", "v1"));
      logging.setLogLevel("policy.audit", LogLevel.DEBUG);
      log.record(record(read, ALLOWED));
    } finally {
      logging.setLogLevel("policy.audit", null);
    }

    assertThat(output.getOut())
        .containsPattern(
            json("INFO.*policy.audit.*'approval':'approved','approvalId':'7','comment':'Fine'"))
        .containsPattern(json("DEBUG.*policy.audit.*'outcome':'allow','action':'order:read'"))
        .doesNotContain("private");
  }

  private String line(Call call, Decision decision) {
    return format.line(record(call, decision));
  }

  private static AuditRecord record(Call call, Decision decision) {
    return new AuditRecord.Decided(TIME, SUPPORT, call, decision, decision.permitted(), null);
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }
}
