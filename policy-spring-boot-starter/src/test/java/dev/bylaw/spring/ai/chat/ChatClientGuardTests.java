package dev.bylaw.spring.ai.chat;

import static dev.bylaw.spring.ai.chat.ChatApplication.DENIED;
import static dev.bylaw.spring.ai.chat.ChatApplication.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.ai.internal.Manager;
import dev.bylaw.spring.ai.internal.ShopTools;
import dev.bylaw.spring.ai.internal.ToolDecisions;
import dev.bylaw.spring.approval.Approvals;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClient.ChatClientRequestSpec;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientBuilderConfigurer;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

/** Runs Spring AI's real tool loop on a scripted model. */
@SpringBootTest(
    classes = ChatApplication.class,
    webEnvironment = WebEnvironment.NONE,
    properties = {ChatApplication.POLICIES, ChatApplication.NO_MCP_SERVER})
class ChatClientGuardTests {
  @Autowired ChatClient autoConfigured;
  @Autowired ScriptedChatModel model;
  @Autowired ShopTools tools;
  @Autowired ToolDecisions decisions;
  @Autowired ToolGuard guard;

  enum Mode {
    CALL,
    STREAM;

    String send(ChatClientRequestSpec request) {
      return this == CALL ? request.call().content() : join(request.stream().content());
    }
  }

  @BeforeEach
  void signInAsSupport() {
    tools.ran().clear();
    decisions.lines().clear();
    signIn("support", "ROLE_SUPPORT");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @ParameterizedTest
  @EnumSource
  void aToolRunsAsTheSignedInUser(Mode mode) {
    assertThat(ask(mode, "whoami")).isEqualTo("model: \"support\"");
    assertThat(decisions.lines()).containsExactly("support internal whoami allow");
  }

  @ParameterizedTest
  @EnumSource
  void eachCallOfABatchGetsItsOwnResultAndARefusalNamesNoRule(Mode mode) {
    assertThat(ask(mode, "refund {'amount': 5}\nrefund {'amount': 500}\nmadeUp\nfail\nwhoami"))
        .isEqualTo(
            String.join(
                "\n", "model: \"refunded 5\"", DENIED, DENIED, "Out of stock", "\"support\""));
    assertThat(tools.ran()).containsExactly("refunded 5", "support");
    assertThat(decisions.lines()).hasSize(5).contains("support internal madeUp deny");
  }

  @ParameterizedTest
  @EnumSource
  void aToolThatTheCallerCanNeverUseIsHiddenAndStillRefused(Mode mode) {
    assertThat(ask(mode, "payroll")).isEqualTo("model: " + DENIED);
    assertThat(model.offered()).contains("refund", "deploy", "exec").doesNotContain("payroll");
    assertThat(decisions.lines()).containsExactly("support internal payroll deny");

    signIn("manager", "ROLE_MANAGER");
    assertThat(ask(mode, "payroll")).isEqualTo("model: \"payroll\"");
    assertThat(model.offered()).contains("payroll");
  }

  @ParameterizedTest
  @EnumSource
  void withoutACallerEveryToolIsHiddenAndRefused(Mode mode) {
    // Not by clearing the holder: spring-security-test shows this very context to each subscriber.
    SecurityContextHolder.getContext().setAuthentication(null);
    assertThat(ask(mode, "refund {'amount': 5}")).isEqualTo("model: " + DENIED);
    assertThat(model.offered()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aDirectResultSkipsTheModelButARefusalDoesNot(Mode mode) {
    assertThat(ask(mode, "receipt {'amount': 5}")).isEqualTo("\"receipt for 5\"");
    assertThat(ask(mode, "receipt {'amount': 500}")).isEqualTo("model: " + DENIED);
  }

  @ParameterizedTest
  @EnumSource
  void aMethodWithTwoGuardsIsDecidedOnceWithTheCommandOfItsAnnotation(Mode mode) {
    assertThat(ask(mode, "exec {'line': 'ls -l'}\nexec {'line': 'ls; whoami'}"))
        .isEqualTo("model: \"ran ls -l\"\n" + DENIED);
    assertThat(decisions.lines())
        .containsExactly("support internal exec allow", "support internal exec deny");
  }

  @ParameterizedTest
  @EnumSource
  void theNamedActionOfAToolIsCheckedToo(Mode mode) {
    assertThat(ask(mode, "cancel")).isEqualTo("model: " + DENIED);
    signIn("manager", "ROLE_MANAGER");
    assertThat(ask(mode, "cancel")).isEqualTo("model: \"cancelled\"");
  }

  @ParameterizedTest
  @EnumSource
  void oneApprovalLetsAMethodWithTwoGuardsRunOnce(Mode mode, @Autowired Approvals approvals) {
    String call = "deploy {'version': '" + mode + "'}";
    String pending = ask(mode, call);
    assertThat(pending)
        .contains("Approval required", "Repeat this call")
        .doesNotContain("risky", "production");
    assertThat(ask(mode, call + "\nwhoami")).isEqualTo(pending + "\n\"support\"");

    Manager.approve(approvals, pending);
    decisions.lines().clear();
    assertThat(ask(mode, call + "\n" + call))
        .startsWith("model: \"deployed " + mode + "\"\n{\"error\":\"Approval required\"");
    assertThat(tools.ran()).containsExactly("support", "deployed " + mode);
    assertThat(decisions.lines()).hasSize(2);
  }

  @Test
  void aResourceThatCannotBeFoundFailsOnlyItsOwnCall() {
    assertThat(ask(Mode.CALL, "reopen {'id': 9}\nwhoami"))
        .isEqualTo("model: There is no order 9\n\"support\"");
  }

  @Test
  void aRefusalFromInsideAToolGoesToTheModel() {
    ToolCallback nested =
        FunctionToolCallback.builder("whoami", () -> tools.exec("whoami")).build();
    assertThat(
            guard.guard(ChatClient.create(model)).prompt("whoami").tools(nested).call().content())
        .isEqualTo("model: " + DENIED);
    assertThat(decisions.lines())
        .containsExactly("support internal whoami allow", "support internal exec deny");
  }

  @Test
  void aRateLimitedCallSaysWhenToRetry() {
    assertThat(ask(Mode.CALL, "report\nreport"))
        .matches(
            "model: \"report\"\n\\{\"error\":\"Too many requests\",\"retryAfterSeconds\":3\\d{3}}");
  }

  @Test
  void aStreamKeepsTheCallerAndAgentThatItWasCreatedWith() {
    Flux<String> stream =
        PolicyScope.current()
            .withAgent("kiosk")
            .call(() -> request(autoConfigured, "refund {'amount': 5}\nwhoami").stream().content());
    signIn("manager", "ROLE_MANAGER");
    assertThat(join(stream.subscribeOn(Schedulers.boundedElastic())))
        .isEqualTo("model: " + DENIED + "\n\"support\"");
  }

  @Test
  void aStreamThatNoThreadHasSentIsItsSubscribers() {
    signOut();
    Flux<String> stream =
        autoConfigured.prompt("whoami").stream()
            .content()
            .contextWrite(
                ReactiveSecurityContextHolder.withAuthentication(
                    new TestingAuthenticationToken("ann", "", "ROLE_SUPPORT")));
    assertThat(join(stream)).isEqualTo("model: \"ann\"");
  }

  @Test
  void concurrentStreamsKeepTheirOwnCallers() {
    List<String> names = List.of("a", "b", "c", "d", "e", "f", "g", "h");
    List<Flux<String>> streams =
        names.stream()
            .map(name -> {
              signIn(name, "ROLE_SUPPORT");
              return autoConfigured.prompt("whoami").stream().content();
            })
            .toList();
    assertThat(Flux.mergeSequential(streams).collectList().block())
        .isEqualTo(names.stream().map("model: \"%s\""::formatted).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "refund {'amount': 500, 'amount': 5}",
        "refund {'amount': 5} {'amount': 500}",
        "refund {'amount': 5",
        "refund [5]",
        "refund null",
        "refund {'amount': 1e99999999999}",
        "refund {'amount': '0x1F4'}",
        "purge {'force': 'True'}",
        "exec {'line': 'whoami', 'command': 'ls'}"
      })
  void argumentsThatCouldBeReadTwoWaysAreRefusedAndAudited(String call) {
    assertThat(ask(Mode.CALL, call)).startsWith("model: {\"error\":\"Invalid arguments: ");
    assertThat(tools.ran()).isEmpty();
    assertThat(decisions.lines()).singleElement().asString().endsWith("deny");
  }

  @Test
  void badArgumentsDoNotGiveAHiddenToolAway() {
    assertThat(ask(Mode.CALL, "payroll {'month': 1}")).isEqualTo("model: " + DENIED);
  }

  @Test
  void neitherTheToolContextNorTheResponseHoldsTheCaller() {
    ToolCallback spy =
        FunctionToolCallback.builder(
                "whoami", (Map<String, Object> input, ToolContext context) -> context.getContext())
            .inputType(Map.class)
            .build();
    var response =
        guard
            .guard(ChatClient.create(model))
            .prompt("whoami")
            .tools(spy)
            .toolContext(Map.of("locale", "en"))
            .call()
            .chatClientResponse();
    assertThat(response.chatResponse().getResult().getOutput().getText())
        .isEqualTo("model: {\"locale\":\"en\"}");
    assertThat(JsonMapper.shared().writeValueAsString(response.context()) + response.context())
        .doesNotContain("support", "secret-password");
  }

  @Nested
  class BuiltByHand {
    private static final String LARGE_RECEIPT = "receipt {'amount': 500}";

    @ParameterizedTest
    @EnumSource
    void aClientBeanIsGuarded(Mode mode, @Autowired ChatClient handBuilt) {
      assertGuarded(mode, handBuilt);
      assertGuarded(mode, handBuilt.mutate().clone().build());
    }

    @ParameterizedTest
    @EnumSource
    void aWrappedClientIsGuardedOnce(Mode mode) {
      assertGuarded(mode, guard.guard(guard.guard(ChatClient.create(model))));
    }

    @ParameterizedTest
    @EnumSource
    void aConfiguredBuilderIsGuarded(Mode mode, @Autowired ChatClientBuilderConfigurer configurer) {
      assertGuarded(mode, configurer.configure(ChatClient.builder(model)).build());
    }

    @ParameterizedTest
    @EnumSource
    void aLoopWithItsOwnResolverReachesNoUnguardedTool(Mode mode, @Autowired ToolCallback late) {
      ToolCallingManager manager =
          ToolCallingManager.builder()
              .toolCallbackResolver(name -> late)
              .resolutionFallbackEnabled(true)
              .build();
      ToolCallingAdvisor loop = ToolCallingAdvisor.builder().toolCallingManager(manager).build();
      assertThat(mode.send(autoConfigured.prompt("late").advisors(loop)))
          .isEqualTo("model: " + DENIED);
      assertThat(tools.ran()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anUnguardedClientFailsBeforeTheModelSeesItsTools(Mode mode) {
      assertThatIllegalStateException()
          .isThrownBy(
              () -> mode.send(request(ChatClient.create(model), LARGE_RECEIPT).tools(tools)))
          .withMessageContainingAll("without a guard", "ToolGuard");
      assertThat(tools.ran()).isEmpty();
    }

    @Test
    void aPolicyCheckOnAnObjectThatIsNoBeanIsReported(@Autowired ChatClient handBuilt) {
      assertThatIllegalStateException()
          .isThrownBy(() -> handBuilt.prompt("cancel").tools(new ShopTools()).call().content())
          .withMessageContainingAll("@PolicyCheck on", "ShopTools", "not a Spring bean");
    }

    @Test
    void wrappedToolsAreGuardedInALoopOfOnesOwn() {
      List<ToolCallback> guarded = guard.guard(ToolCallbacks.from(tools));
      Prompt prompt =
          new Prompt(
              "payroll\nwhoami", ToolCallingChatOptions.builder().toolCallbacks(guarded).build());
      ToolCallingManager.builder().build().executeToolCalls(prompt, model.call(prompt));
      assertThat(model.offered()).contains("whoami").doesNotContain("payroll");
      assertThat(tools.ran()).containsExactly("support");
    }

    @Test
    void aWrappedToolIsGuardedWhenCalledDirectly(@Autowired ToolCallback late) {
      ToolCallback guarded = guard.guard(late).get(0);
      assertThat(guarded.call("")).isEqualTo(DENIED);
      signIn("manager", "ROLE_MANAGER");
      assertThat(guarded.call("{}")).isEqualTo("\"payroll\"");
    }

    @Test
    void theManagerBeanGuardsToolsThatAreNotWrapped(@Autowired ToolCallingManager manager) {
      var options = ToolCallingChatOptions.builder().toolCallbacks(ToolCallbacks.from(tools));
      var calls = model.call(new Prompt("payroll\nwhoami", model.getOptions()));
      manager.executeToolCalls(new Prompt("ignored", options.build()), calls);
      manager.executeToolCalls(new Prompt("no options, so no tools"), calls);
      assertThat(tools.ran()).containsExactly("support");
    }

    private void assertGuarded(Mode mode, ChatClient client) {
      decisions.lines().clear();
      assertThat(mode.send(request(client, LARGE_RECEIPT).tools(tools)))
          .isEqualTo("model: " + DENIED);
      assertThat(model.offered()).contains("receipt").doesNotContain("payroll");
      assertThat(decisions.lines()).containsExactly("support internal receipt deny");
    }
  }

  private String ask(Mode mode, String script) {
    return mode.send(request(autoConfigured, script));
  }

  private static ChatClientRequestSpec request(ChatClient client, String script) {
    return client.prompt(script.replace('\'', '"'));
  }

  private static String join(Flux<String> stream) {
    return stream.collect(Collectors.joining()).block();
  }
}
