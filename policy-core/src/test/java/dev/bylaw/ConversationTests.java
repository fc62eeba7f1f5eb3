package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.conversation.LocalConversationStore;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.ToolPolicyBuilder;
import dev.bylaw.model.ToolPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversationTests {

  private static final PolicyPrincipal ANN = PolicyPrincipal.builder("ann").build();
  private static final String CATALOG =
      "[{name: fetch, labels: untrusted}, {name: 'send*', labels: Outbound}]";
  private static final String TAINT =
      "{id: leak, match: {labels: outbound, condition: \"history.any(c, c.labels.contains('untrusted'))\"}, action: deny}";

  private ConversationStore store = new LocalConversationStore();
  private Instant now = Instant.parse("2027-01-01T12:00:00Z");

  @Test
  void racingCallsNeverPassABudget() throws Exception {
    PolicyEngine engine =
        load(
            "limits: [{id: b, match: {}, by: principal.id, sum: arguments.amount, max: 200, per: 1d}]");
    assertThat(race(200, () -> engine.decide(ANN, call("refund", "amount", 7)).permitted()))
        .isEqualTo(28);
  }

  @Test
  void ofRacingCallsEachSeesThoseThatStartedBeforeIt() throws Exception {
    PolicyEngine engine =
        load("rules: [{id: few, match: {condition: history.size() >= 30}, action: deny}]");
    assertThat(race(200, () -> engine.decide(ANN, call("pay")).permitted())).isEqualTo(30);
  }

  @Test
  void aCallIsDecidedAgainIfItsHistoryChangesBeforeItIsCharged() {
    PolicyEngine engine =
        load(
            "rules: ["
                + TAINT.replace("deny", "require_approval")
                + "], limits: [{id: n, match: {labels: outbound}, max: 1}]");
    Evaluation send = engine.evaluate(ANN, List.of(call("sendMail")));
    engine.decide(ANN, call("fetch"));

    assertThat(send.decisions().getFirst().permitted()).isTrue();
    assertThat(send.charge().getFirst().approvals())
        .extracting(ApprovalNeed::rule)
        .containsExactly("leak");
    assertThat(engine.preview(ANN, call("sendMail")).outcome())
        .as("nothing was charged")
        .isEqualTo(Outcome.REQUIRE_APPROVAL);
  }

  @Test
  void aCallIsChargedToAllItsLimitsAndLimitersOrToNone() {
    PolicyEngine engine =
        load(
            """
            rules: [{id: rate, match: {toolName: a, condition: {rateLimiter: {permits: 1, per: 1d}}}, action: allow}],
            limits: [{id: all, match: {}, max: 2}]\
            """);
    Evaluation late = engine.evaluate(ANN, List.of(call("a")));
    assertThat(engine.decide(ANN, call("a")).permitted()).isTrue();

    assertThat(late.charge().getFirst().by()).isEqualTo("rate");
    assertThat(engine.decide(ANN, call("b")).permitted()).isTrue();
    assertThat(engine.decide(ANN, call("b")).by()).isEqualTo("all");
  }

  @Test
  void aLimitTellsWhenThereWillBeRoom() {
    PolicyEngine engine =
        load("limits: [{id: b, match: {}, sum: arguments.amount, max: 10, per: 1h}]");
    engine.decide(ANN, call("pay", "amount", 4));
    now = now.plusSeconds(1800);
    engine.decide(ANN, call("pay", "amount", 6));

    assertThat(engine.decide(ANN, call("pay", "amount", 4)).retryAfter()).hasMinutes(31);
    assertThat(engine.decide(ANN, call("pay", "amount", 5)).retryAfter()).hasMinutes(61);
    assertThat(engine.decide(ANN, call("pay", "amount", 11)).retryAfter()).isNull();
  }

  @Test
  void theReadingsOfACallPayOnceAndTheMost() {
    PolicyEngine engine = load("limits: [{id: b, match: {}, sum: arguments.amount, max: 10}]");
    engine.evaluate(ANN, List.of(call("pay", "amount", 2), call("pay", "amount", 6))).charge();

    assertThat(engine.preview(ANN, call("pay", "amount", 4)).permitted()).isTrue();
    assertThat(engine.preview(ANN, call("pay", "amount", 5)).permitted()).isFalse();
  }

  @Test
  void whatALaterVersionReadsAndWasNotKeptIsUndecided() {
    load("rules: [" + TAINT + "]").decide(ANN, call("fetch", "url", "a"));
    String reads =
        "rules: [{id: r, match: {toolName: x, condition: \"history.any(c, c.arguments.%s == 'b')\"}, action: deny}]";
    assertThat(load(reads.formatted("url")).decide(ANN, call("x")).cause())
        .isEqualTo("c.arguments.url was not kept");

    store = new LocalConversationStore();
    load(reads.formatted("url"))
        .decide(ANN, call("fetch").withArguments(Map.of("url", "a", "token", "a")));
    assertThat(load(reads.formatted("url")).preview(ANN, call("x")).permitted()).isTrue();
    assertThat(load(reads.formatted("token")).decide(ANN, call("x")).cause())
        .isEqualTo("c.arguments.token was not kept");
  }

  @Test
  void aLabelThatIsGivenLaterCoversEarlierCalls() {
    load("rules: [" + TAINT + "]").decide(ANN, call("browse"));
    assertThat(
            load(CATALOG.replace("fetch", "browse"), "rules: [" + TAINT + "]")
                .decide(ANN, call("send"))
                .by())
        .isEqualTo("leak");
  }

  @Test
  void aCallThatIsStillRunningLeavesItsEndUndecided() {
    PolicyEngine engine =
        load(
            "rules: [{id: once, match: {condition: 'history.any(c, c.succeeded == true)'}, action: deny}]");
    Evaluation first = engine.evaluate(ANN, List.of(call("pay")));
    first.charge();
    assertThat(engine.preview(ANN, call("pay")).by()).isEqualTo("once");
    first.finish(false, () -> null);
    assertThat(engine.preview(ANN, call("pay")).permitted()).isTrue();
  }

  record Quote(List<Map<String, Object>> lines, String note) {}

  @Test
  void aResultIsCopiedAsPoliciesReadItUnlessItIsTooLarge() {
    PolicyEngine engine =
        load(
            "rules: [{id: r, match: {condition: \"history.any(c, c.result.quote.lines.any(l, l.price > 5) or c.result.quote != null and c.result.quote.note == 'x')\"}, action: deny}]");
    for (String note : List.of("small", "large".repeat(20_000))) {
      ToolCall call = call("quote").withConversationId(note.substring(0, 5));
      Evaluation quote = engine.evaluate(ANN, List.of(call));
      quote.charge();
      quote.finish(true, () -> Map.of("quote", new Quote(List.of(Map.of("price", 4.5)), note)));
      assertThat(engine.preview(ANN, call).permitted()).isEqualTo(note.equals("small"));
    }
  }

  @Test
  void aFullHistoryRefusesFurtherCallsAndATestOfLabelsNeverFillsOne() {
    PolicyEngine whole =
        load(
            "rules: [{id: r, match: {toolName: x, condition: 'history.any(c, c.succeeded)'}, action: deny}]");
    PolicyEngine labels = load("rules: [" + TAINT + "]");
    ToolCall other = call("fetch").withConversationId("other");
    for (int i = 0; i < 10_000; i++) {
      assertThat(whole.decide(ANN, call("a")).permitted() && labels.decide(ANN, other).permitted())
          .isTrue();
    }
    assertThat(whole.preview(ANN, call("a")).reason())
        .isEqualTo("The conversation is full: its history has reached 10,000 calls or 6 MB");
    assertThat(labels.decide(ANN, other).permitted()).isTrue();
  }

  @Test
  void aConversationEndsThirtyDaysAfterItsLastCall() {
    PolicyEngine engine = load("rules: [" + TAINT + "]");
    engine.decide(ANN, call("fetch"));
    now = now.plus(Duration.ofDays(29));
    engine.decide(ANN, call("other"));
    now = now.plus(Duration.ofDays(29));
    assertThat(engine.decide(ANN, call("send")).permitted()).isFalse();
    now = now.plus(Duration.ofDays(1));
    assertThat(engine.decide(ANN, call("send")).permitted()).isTrue();
  }

  @Test
  void onlyTheCallsThatNeedTheStoreAreRefusedWhileItIsDown() {
    PolicyEngine engine =
        loader(CATALOG, "limits: [{id: b, match: {toolName: pay}, max: 5, per: 1d}]")
            .conversationStore(
                () -> {
                  throw new IllegalStateException("down");
                },
                Duration.ofDays(1))
            .load();
    assertThat(engine.decide(ANN, call("pay")).outcome()).isEqualTo(Outcome.DENY);
    assertThat(engine.decide(ANN, call("read")).permitted()).isTrue();
    assertThat(engine.reach(ANN, call("pay"))).isEqualTo(Reach.SOMETIMES);
    assertThat(engine.reach(ANN, call("read"))).isEqualTo(Reach.ALWAYS);
  }

  @Test
  void eachRuleThatAsksIsANeedAndOnlyAnApprovalIsRemembered() {
    PolicyEngine engine =
        load(
            """
            rules: [
              {id: own, match: {}, action: require_approval, approval: {by: caller, remember: conversation}},
              {id: two, match: {toolName: pay}, action: require_approval, reason: Money, approval: {count: 2}}]\
            """);
    assertThat(engine.decide(ANN, call("pay")).approvals())
        .containsExactly(
            new ApprovalNeed("own", "Rule 'own' matched", ApprovalNeed.By.CALLER, 1),
            new ApprovalNeed("two", "Money", ApprovalNeed.By.OTHERS, 2));

    engine.evaluate(ANN, List.of(call("read"))).charge();
    assertThat(engine.preview(ANN, call("read")).permitted()).isFalse();
    engine.evaluate(ANN, List.of(call("read"))).chargeApproved();
    assertThat(engine.preview(ANN, call("read")).permitted()).isTrue();
    assertThat(engine.preview(ANN, call("read").withConversationId("next")).permitted()).isFalse();
    assertThat(engine.preview(ANN, call("pay")).approvals())
        .extracting(ApprovalNeed::rule)
        .containsExactly("two");
  }

  @Test
  void aCommandThatCannotBeReadCountsTowardsLimitsOnCommands() {
    PolicyEngine engine = load("limits: [{id: pushes, match: {command: git push}, max: 1}]");
    engine.evaluate(ANN, List.of(call("exec", "command", "echo 'open"))).chargeApproved();
    assertThat(engine.decide(ANN, call("exec", "command", "git push")).by()).isEqualTo("pushes");
  }

  @Test
  void buildersSayWhatYamlDoes() {
    PolicyEngine engine =
        loader("[{name: pay, labels: money, approvalIgnores: note}]", "rules: []")
            .add(
                ToolPolicyBuilder.toolPolicy("built")
                    .add(
                        ToolPolicyBuilder.rule("r", ToolPolicy.RuleAction.REQUIRE_APPROVAL)
                            .labels("money")
                            .approval(Map.of("by", "caller")))
                    .limit(Map.of("id", "none", "match", Map.of("toolName", "wipe"), "max", 0)))
            .load();
    assertThat(engine.decide(ANN, call("pay")).approvals())
        .extracting(ApprovalNeed::by)
        .containsExactly(ApprovalNeed.By.CALLER);
    assertThat(engine.decide(ANN, call("wipe")).by()).isEqualTo("none");
    assertThat(engine.approvalIgnores("PAY")).containsExactly("note");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rules: [{id: r, match: {labels: outbund}, action: deny}] | no catalog entry has the label 'outbund'
          rules: [{id: r, match: {condition: "history.any(c, c.labels.contains('untrustd'))"}, action: deny}] | 'untrusted'
          rules: [{id: r, match: {condition: "history.any(c, c.labels.any(l, l == 'x'))"}, action: deny}] | the label 'x'
          rules: [{id: r, match: {condition: "history.any(c, c.tool == 'a')"}, action: deny}] | field of a call
          rules: [{id: r, match: {condition: "history.any(c, c == 'a')"}, action: deny}] | read a field of the call
          rules: [{id: r, match: {condition: "history.any(c, c.time.hour == 1)"}, action: deny}] | time has no 'hour'
          rules: [{id: r, match: {condition: "history.contains('fetch')"}, action: deny}] | history takes any()
          rules: [{id: r, match: {}, action: deny, approval: {by: caller}}] | goes with require_approval
          rules: [{id: r, match: {}, action: require_approval, approval: {by: caller, count: 2}}] | one person
          limits: [{id: l, match: {}, max: -1}] | not negative
          limits: [{id: l, match: {}}] | needs 'max'
          limits: [{id: l, match: {}, max: 1, by: principal.roles}] | a single value
          limits: [{id: l, match: {}, max: 1, per: daily}] | expected a period
          limits: [{id: l, match: {}, max: 1, exceeded: require_approval, approval: {remember: conversation}}] | lift the limit
          """)
  void slipsDoNotLoad(String keys, String error) {
    assertThatThrownBy(() -> load(keys))
        .isInstanceOf(PolicyLoadException.class)
        .hasMessageContaining(error);
  }

  @Test
  void anApprovalCannotIgnoreTheCommand() {
    assertThatThrownBy(() -> load("[{name: bash, approvalIgnores: [command]}]", "rules: []"))
        .hasMessageContaining("holds the command");
  }

  @Test
  void aFullStoreRefusesTheOneWhoFilledItAndForgetsNothing() {
    PolicyEngine engine = load("rules: [" + TAINT + "]");
    int chats = 0;
    while (engine.decide(ANN, call("fetch").withConversationId("chat" + chats)).permitted()) {
      chats++;
    }
    assertThat(chats).isBetween(10_000, 20_000);
    assertThat(engine.decide(ANN, call("send").withConversationId("chat0")).by()).isEqualTo("leak");
    assertThat(
            engine
                .decide(ANN, ToolCall.of("agent", "fetch", new ToolCall.Sender("chat", "bob")))
                .permitted())
        .isTrue();
    now = now.plus(Duration.ofDays(30));
    assertThat(engine.decide(ANN, call("fetch")).permitted()).isTrue();
  }

  private PolicyEngine load(String keys) {
    return load(CATALOG, keys);
  }

  private PolicyEngine load(String catalog, String keys) {
    return loader(catalog, keys).load();
  }

  private PolicyLoader loader(String catalog, String keys) {
    String text =
        "tools: {catalog: %s, policies: [{id: p, default: allow, %s}]}"
            .formatted(catalog, keys.replace('\n', ' '));
    return new PolicyLoader()
        .clock(() -> now)
        .conversationStore(() -> store, ConversationStore.USUAL_LIFETIME)
        .add(new PolicySource("p.yml", text));
  }

  private static ToolCall call(String tool) {
    return ToolCall.of("agent", tool, new ToolCall.Sender("chat", "ann"));
  }

  private static ToolCall call(String tool, String argument, Object value) {
    return call(tool).withArguments(Map.of(argument, value));
  }

  private static long race(int calls, Callable<Boolean> call) throws InterruptedException {
    try (ExecutorService threads = Executors.newFixedThreadPool(32)) {
      return threads.invokeAll(Collections.nCopies(calls, call)).stream()
          .filter(Future::resultNow)
          .count();
    }
  }
}
