package dev.bylaw.spring.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** No caller can fill the log. */
@ExtendWith(OutputCaptureExtension.class)
class AuditBoundsTests {
  private static final ToolCall EXEC =
      ToolCall.of("helper", "exec", new ToolCall.Sender("http", "support"));
  private static final Decision DENIED = Decision.denied("No");
  private static final Decision LIMITED =
      new Decision(
          Outcome.RATE_LIMITED, "api", null, "Slow", null, List.of(), List.of(), null, null);

  private final AuditFormat format = new AuditFormat(List.of());
  private final List<Runnable> windowEnds = new ArrayList<>();
  private final AuditLog log = new AuditLog(format, windowEnds::add);

  @BeforeEach
  void logAtInfo() {
    LoggingSystem.get(getClass().getClassLoader()).setLogLevel("policy.audit", LogLevel.INFO);
  }

  @AfterEach
  void logAsBefore() {
    LoggingSystem.get(getClass().getClassLoader()).setLogLevel("policy.audit", null);
  }

  private static AuditRecord record(String user, Call call, Decision decision, boolean granted) {
    return new AuditRecord.Decided(
        Instant.now(), PolicyPrincipal.builder(user).build(), call, decision, granted, null);
  }

  static Stream<Named<ToolCall>> hugeCalls() {
    String text = "a ".repeat(5_000);
    Map<String, Object> many =
        IntStream.range(0, 100_000).boxed().collect(Collectors.toMap(i -> "k" + i, i -> text));
    return Stream.of(
        Named.of(
            "long strings", EXEC.withArguments(Map.of("all", Collections.nCopies(2_500, text)))),
        Named.of("many arguments", EXEC.withArguments(many).withMetadata(many)),
        Named.of(
            "a billion objects",
            EXEC.withArguments(Map.of("all", Collections.nCopies(1_000_000_000, Map.of())))),
        Named.of(
            "a long key",
            EXEC.withArguments(Map.of("k".repeat(1 << 20), Map.of("k".repeat(1 << 20), 1)))),
        Named.of("a long vector", EXEC.withCommand(Collections.nCopies(2_500, text))),
        Named.of("a long name", ToolCall.of("helper", "t".repeat(1 << 20), EXEC.sender())));
  }

  @ParameterizedTest
  @MethodSource("hugeCalls")
  void aLineIsBoundedAndSaysThatSomethingIsLeftOut(ToolCall call) {
    String line = format.line(record("support", call, DENIED, false));

    assertThat(line.length()).isLessThan(Room.CHARACTERS + 1_000);
    assertThat(line).contains("***", "\"outcome\":\"deny\"", "\"id\":\"support\"");
  }

  @Test
  void aLineSpellsEveryKindOfValueAsTheMapperDoesAndCutsEveryText() {
    List<Object> values =
        Arrays.asList(
            1,
            1L << 40,
            1e-7,
            new BigDecimal("1.50"),
            BigInteger.TEN.pow(30),
            true,
            null,
            Map.of("é\n", List.of()),
            "\u2028\ud800\"");
    ToolCall call = EXEC.withArguments(Map.of("all", values)).withCommand("a ".repeat(5_000));
    AuditRecord record = record("u".repeat(10_000), call, DENIED, false);

    assertThat(format.line(record))
        .isEqualTo(
            AsPoliciesRead.mapper(new Secrets(List.of())).writeValueAsString(format.tree(record)))
        .contains(
            "\"id\":\"" + "u".repeat(Secrets.MAX_TEXT) + "***\"",
            "[1,1099511627776,",
            ",true,null,");
  }

  @Test
  void whatFitsIsKeptBesideWhatDoesNot() {
    Map<String, Object> arguments =
        new TreeMap<>(
            Map.of(
                "a", Collections.nCopies(100_000, 1), "b", List.of("x".repeat(100_000), "kept")));

    assertThat(format.line(record("support", EXEC.withArguments(arguments), DENIED, false)))
        .contains("\"a\":\"***\"", "x***\",\"kept\"]");
  }

  @Test
  void aFloodOfRateLimitsBecomesACountForEachCaller(CapturedOutput output) {
    for (int i = 0; i < 5_000; i++) {
      log.record(record("flooder", Request.of("GET", "/orders/" + i), LIMITED, false));
    }
    log.record(record("other", Request.of("GET", "/orders/1"), LIMITED, false));
    windowEnds.forEach(Runnable::run);

    assertThat(output.getOut().lines().filter(line -> line.contains("flooder")))
        .hasSize(Floods.WRITTEN + 1);
    assertThat(output.getOut())
        .contains("\"by\":\"api\",\"principal\":{\"id\":\"flooder\"},\"repeated\":4990}")
        .containsOnlyOnce("\"other\"");
  }

  @Test
  void aCountIsOfOneVersionOfThePolicies(CapturedOutput output) {
    for (int i = 0; i < 50; i++) {
      log.record(record("flooder", EXEC, LIMITED.withVersion(i < 20 ? "v1" : "v2"), false));
    }
    log.close();

    assertThat(output.getOut().lines().filter(line -> line.contains("repeated")))
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("\"version\":\"v1\"").endsWith(":10}"),
            line -> assertThat(line).contains("\"version\":\"v2\"").endsWith(":20}"));
  }

  @Test
  void onlyEqualDenialsAreFoldedAndNeverACallThatRan(CapturedOutput output) {
    for (int i = 0; i < 50; i++) {
      log.record(record("same", Request.of("GET", "/a"), DENIED, false));
      log.record(record("prober", Request.of("GET", "/a" + i), DENIED, false));
      log.record(record("audited", Request.of("GET", "/a"), DENIED, true));
    }
    log.close();
    log.record(record("same", Request.of("GET", "/a"), DENIED, false));

    assertThat(output.getOut().lines().filter(line -> line.contains("\"same\"")))
        .hasSize(Floods.WRITTEN + 2);
    assertThat(output.getOut()).containsOnlyOnce("\"repeated\":40}");
    assertThat(
            output
                .getOut()
                .lines()
                .filter(line -> line.contains("prober") || line.contains("audited")))
        .hasSize(100);
  }
}
