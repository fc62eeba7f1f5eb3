package dev.bylaw.spring.ai.chat;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.context.ApplicationContext;
import org.springframework.security.core.context.SecurityContextHolder;

/** Rules read a tool's arguments as JSON, with or without {@code @PolicyCheck}, whoever calls. */
class ToolArgumentsTests {
  private static final List<String> CONDITIONS =
      List.of(
          "arguments.transfer.to_account == 'evil'",
          "arguments.transfer.pin == '0000'",
          "arguments.transfer.urgency == 'high'",
          "arguments.transfer.at == '2030-01-01T10:00'",
          "arguments.transfer.at == '2030-01-01T10:00:00'",
          "arguments.transfer.day == '2030-12-25'",
          "arguments.transfer.flags.force == true",
          "arguments.transfer.amount > 100",
          "arguments.transfer.then != null and arguments.transfer.then.to_account == 'evil'");

  private static final List<List<String>> MEMBERS =
      List.of(
          List.of("'to_account': 'evil'", "'to_account': 'good'", "'to': 'evil'"),
          List.of("'pin': '0000'", "'pin': '1234'"),
          List.of("'urgency': 'high'", "'urgency': 'low'", "'urgency': 'HIGH'"),
          List.of("'at': '2030-01-01T10:00'", "'at': '2030-01-01T10:00:00'", "'at': null"),
          List.of("'day': '2030-12-25'", "'day': '2030-12-24'", "'day': '2030-12-25T00:00'"),
          List.of(
              "'flags': {'force': true}",
              "'flags': {'force': 'True'}",
              "'flags': {'force': 1}",
              "'flags': {'force': false}"),
          List.of("'amount': 5", "'amount': 100.50", "'amount': 1e3"),
          List.of("'then': null", "'then': {'to_account': 'evil'}", "'then': {'urgency': 'low'}"));

  @BeforeEach
  void asAlice() {
    signIn("alice");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  static IntStream seeds() {
    return IntStream.range(0, 2 * CONDITIONS.size());
  }

  /** Each condition once as a deny and once as the only allow. */
  @ParameterizedTest
  @MethodSource("seeds")
  void addingPolicyCheckNeverWidensAccessAndAToolGetsOnlyWhatItsOwnCallersCouldPass(int seed) {
    Random random = new Random(seed);
    run(
        CONDITIONS.get(seed / 2),
        seed % 2 == 0,
        context -> {
          Checked checked = context.getBean(Checked.class);
          for (int i = 0; i < 60; i++) {
            String sent =
                MEMBERS.stream()
                    .map(choices -> choices.get(random.nextInt(choices.size())))
                    .collect(Collectors.joining(", ", "{'transfer': {", "}}"));
            Plain plain = new Plain();
            boolean without = call(context, plain, sent).contains("paid");
            assertThat(call(context, checked, sent).contains("paid")).as(sent).isEqualTo(without);
            if (without) {
              assertThat(checked.pay(plain.got)).as(sent).isEqualTo("paid");
            }
          }
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          to_account == 'evil'        | 'to_account': 'evil'       | 'to_account': 'good'
          urgency == 'high'           | 'urgency': 'high'          | 'urgency': 'low'
          at == '2030-01-01T10:00'    | 'at': '2030-01-01T10:00'   | 'at': '2030-01-01T11:00'
          at == '2030-01-01T10:00:00' | 'at': '2030-01-01T10:00'   | 'at': '2030-01-01T11:00'
          flags.force == true         | 'flags': {'force': 'True'} | 'flags': {'force': false}
          then.to_account == 'evil'   | 'then': {'to_account': 'evil'} | 'then': {'to_account': 'good', 'then': {'pin': '1'}}
          """)
  void aDenyHoldsForEachKindOfToolAndOtherCallsRun(
      String condition, String denied, String allowed) {
    run(
        "arguments.transfer." + condition,
        true,
        context -> {
          ToolCallback function =
              FunctionToolCallback.builder("pay", (Input input) -> "paid")
                  .inputType(Input.class)
                  .build();
          for (Object tool : List.of(new Plain(), context.getBean(Checked.class), function)) {
            assertThat(call(context, tool, "{'transfer': {" + denied + "}}"))
                .isEqualTo(ChatApplication.DENIED);
            assertThat(call(context, tool, "{'transfer': {" + allowed + "}}")).contains("paid");
          }
          assertThat(context.getBean(AuditTrail.class).lines()).hasSize(6);
        });
  }

  @Test
  void theApplicationsOwnCallIsReadAsJsonToo() {
    run(
        "arguments.transfer.to_account == 'evil' and arguments.transfer.pin == '0000' and arguments.transfer.urgency == 'high'",
        true,
        context -> {
          Checked checked = context.getBean(Checked.class);
          assertThat(
                  checked.pay(
                      new Transfer("evil", "0000", Urgency.LOW, null, null, null, null, null)))
              .isEqualTo("paid");
          assertThatThrownBy(() ->
                  checked.pay(
                      new Transfer("evil", "0000", Urgency.HIGH, null, null, null, null, null)))
              .isInstanceOf(PolicyDeniedException.class);
        });
  }

  private static String call(ApplicationContext context, Object tool, String arguments) {
    ToolCallback callback = tool instanceof ToolCallback own ? own : ToolCallbacks.from(tool)[0];
    return context
        .getBean(ToolGuard.class)
        .guard(callback)
        .get(0)
        .call(arguments.replace('\'', '"'));
  }

  private static void run(String condition, boolean deny, Consumer<ApplicationContext> test) {
    Contexts.with(
            """
            policy.tools.policies:
              - id: tools
                default: %s
                rules: [{id: rule, match: {toolName: pay, condition: "%s"}, action: %s}]
            """
                .formatted(deny ? "allow" : "deny", condition, deny ? "deny" : "allow"))
        .withConfiguration(AutoConfigurations.of(SpringAiAutoConfiguration.class))
        .withBean(Checked.class)
        .run(test::accept);
  }

  public enum Urgency {
    @JsonProperty("low")
    LOW,
    @JsonProperty("high")
    HIGH
  }

  public record Transfer(
      @JsonProperty("to_account") @JsonAlias("to") String toAccount,
      @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) String pin,
      Urgency urgency,
      LocalDateTime at,
      LocalDate day,
      Map<String, Boolean> flags,
      BigDecimal amount,
      Transfer then) {}

  public record Input(Transfer transfer) {}

  static class Plain {
    Transfer got;

    @Tool
    String pay(Transfer transfer) {
      got = transfer;
      return "paid";
    }
  }

  static class Checked {
    @Tool
    @PolicyCheck
    String pay(Transfer transfer) {
      return "paid";
    }
  }
}
