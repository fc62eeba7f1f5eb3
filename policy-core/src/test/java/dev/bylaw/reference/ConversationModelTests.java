package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Holds the engine to a model that keeps every call whole and every charge with its own time, and
 * so has no kinds, no slots and nothing left out.
 */
class ConversationModelTests {

  private static final List<String> TOOLS = List.of("fetch", "send", "quote", "pay");
  private static final Duration PERIOD = Duration.ofHours(1);

  private record Call(
      String tenant,
      String sender,
      @Nullable String chat,
      String tool,
      int amount,
      boolean succeeds,
      Instant time) {

    boolean sharesConversationWith(Call other) {
      return tenant.equals(other.tenant)
          && sender.equals(other.sender)
          && Objects.equals(chat, other.chat);
    }
  }

  /** A condition, and what it means for a call and its history. */
  private record Meaning(String text, BiPredicate<Call, List<Call>> holds) {}

  private static final List<Meaning> CONDITIONS =
      List.of(
          new Meaning(
              "history.any(c, c.labels.contains('untrusted'))",
              (_, past) -> past.stream().anyMatch(it -> it.tool.equals("fetch"))),
          new Meaning(
              "not history.all(c, c.toolName != 'PAY')",
              (_, past) -> past.stream().anyMatch(it -> it.tool.equals("pay"))),
          new Meaning("history.size() > 3", (_, past) -> past.size() > 3),
          new Meaning(
              "history.any(c, not c.succeeded)",
              (_, past) -> past.stream().anyMatch(it -> !it.succeeds)),
          new Meaning(
              "history.any(c, c.arguments.amount == arguments.amount and now() - c.time < duration('30m'))",
              (call, past) ->
                  past.stream()
                      .anyMatch(it ->
                          it.amount == call.amount
                              && it.time.plusSeconds(1800).isAfter(call.time))),
          new Meaning(
              "history.any(c, c.toolName == 'quote' and c.succeeded and c.result.price > arguments.amount)",
              (call, past) ->
                  past.stream()
                      .anyMatch(it ->
                          it.tool.equals("quote") && it.succeeds && it.amount + 1 > call.amount)));

  private record Rule(String tool, Meaning condition, Outcome action) {

    String written(int index) {
      return "{id: r%d, match: {toolName: %s, condition: \"%s\"}, action: %s}"
          .formatted(index, tool, condition.text, action);
    }
  }

  private record Limit(
      String tool, String by, boolean sums, int max, boolean timed, Outcome exceeded) {

    String written(int index) {
      return "{id: l%d, match: {toolName: '%s'}, by: %s, max: %d, exceeded: %s%s%s}"
          .formatted(
              index,
              tool,
              by,
              max,
              exceeded,
              sums ? ", sum: arguments.amount" : "",
              timed ? ", per: 1h" : "");
    }

    boolean covers(Call call) {
      return tool.equals("*") || tool.equals(call.tool);
    }

    /** Counts the charges that are younger than the period and some slack. */
    boolean isExceeded(Call call, List<Call> ran, Duration slack) {
      Stream<Call> counted =
          ran.stream()
              .filter(it -> covers(it) && it.tenant.equals(call.tenant))
              .filter(it ->
                  timed
                      ? it.time.plus(PERIOD).plus(slack).isAfter(call.time)
                      : it.sharesConversationWith(call))
              .filter(it ->
                  switch (by) {
                    case "principal.id" -> it.sender.equals(call.sender);
                    case "conversation.id" -> it.sharesConversationWith(call);
                    default -> it.amount == call.amount;
                  });
      return covers(call)
          && Stream.concat(counted, Stream.of(call)).mapToInt(it -> sums ? it.amount : 1).sum()
              > max;
    }
  }

  private final Map<Outcome, Integer> reached = new EnumMap<>(Outcome.class);
  private Instant now = Instant.parse("2027-03-22T00:00:00Z");

  @Test
  void historyAndLimitsDecideAsTheModelDoes() {
    Dice.rounds(Dice.CASES / 100, this::play);
    assertThat(reached).containsOnlyKeys(Outcome.values());
    assertThat(reached.values()).as("%s", reached).allMatch(count -> count > Dice.CASES / 100);
  }

  private void play(Dice dice) {
    List<Rule> rules =
        dice.list(
            0,
            3,
            () ->
                new Rule(
                    dice.pickFrom(TOOLS),
                    dice.pickFrom(CONDITIONS),
                    dice.pick(Outcome.DENY, Outcome.REQUIRE_APPROVAL)));
    List<Limit> limits = dice.list(0, 3, () -> limit(dice));
    String policy =
        """
        tools:
          catalog: [{name: fetch, labels: untrusted}]
          policies: [{id: p, default: allow, rules: %s, limits: %s}]
        """
            .formatted(
                IntStream.range(0, rules.size()).mapToObj(i -> rules.get(i).written(i)).toList(),
                IntStream.range(0, limits.size()).mapToObj(i -> limits.get(i).written(i)).toList());
    PolicyEngine engine =
        new PolicyLoader().clock(() -> now).add(new PolicySource("p.yml", policy)).load();
    List<Call> ran = new ArrayList<>();
    for (int step = 0; step < 100; step++) {
      now = now.plusSeconds(dice.between(0, 200));
      Call call =
          new Call(
              dice.pick("a", "a", "b"),
              dice.pick("ann", "bob"),
              dice.maybe(2, () -> "one"),
              dice.pickFrom(TOOLS),
              dice.between(0, 5),
              !dice.oneIn(8),
              now);
      Evaluation evaluation =
          engine.evaluate(
              PolicyPrincipal.builder(call.sender).tenantId(call.tenant).build(),
              List.of(toolCall(call)));
      Outcome outcome = evaluation.decisions().getFirst().outcome();
      assertThat(outcome)
          .as(() -> call + " after " + ran + "\n" + policy)
          .isBetween(
              expected(rules, limits, call, ran, Duration.ZERO),
              expected(rules, limits, call, ran, PERIOD.dividedBy(60)));
      reached.merge(outcome, 1, Integer::sum);
      if (outcome == Outcome.ALLOW || (outcome == Outcome.REQUIRE_APPROVAL && dice.oneIn(2))) {
        assertThat(evaluation.chargeApproved()).isEqualTo(evaluation.decisions());
        evaluation.finish(call.succeeds, () -> Map.of("price", call.amount + 1));
        ran.add(call);
      }
    }
  }

  private static Limit limit(Dice dice) {
    return new Limit(
        dice.pick("*", "pay", "send"),
        dice.pick("principal.id", "conversation.id", "arguments.amount"),
        dice.oneIn(2),
        dice.between(0, 12),
        dice.oneIn(2),
        dice.pick(Outcome.RATE_LIMITED, Outcome.DENY, Outcome.REQUIRE_APPROVAL));
  }

  private static ToolCall toolCall(Call call) {
    return ToolCall.of("agent", call.tool, new ToolCall.Sender("chat", call.sender))
        .withArguments(Map.of("amount", call.amount))
        .withConversationId(call.chat);
  }

  private static Outcome expected(
      List<Rule> rules, List<Limit> limits, Call call, List<Call> ran, Duration slack) {
    List<Call> past = ran.stream().filter(call::sharesConversationWith).toList();
    return Stream.concat(
            rules.stream()
                .filter(it -> it.tool.equals(call.tool) && it.condition.holds.test(call, past))
                .map(Rule::action),
            limits.stream().filter(it -> it.isExceeded(call, ran, slack)).map(Limit::exceeded))
        .max(Comparator.naturalOrder())
        .orElse(Outcome.ALLOW);
  }
}
