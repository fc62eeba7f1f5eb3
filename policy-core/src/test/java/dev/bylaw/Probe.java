package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;

/** Tells what a condition comes to, by what an allow and a deny of it do. */
public final class Probe {
  private Probe() {}

  /** {@code true}, {@code false} or {@code undecided}, for the named action {@code act}. */
  public static String truthOf(String condition, PolicyPrincipal caller, Action action) {
    String written =
        condition.startsWith("{") && condition.endsWith("}") ? condition : "\"" + condition + "\"";
    Decision allow =
        Policies.load("{id: p, statements: [{action: act, condition: %s}]}".formatted(written))
            .decide(caller, action);
    Decision deny =
        Policies.load(
                "{id: p, statements: [{action: act}, {effect: deny, action: act, condition: %s}]}"
                    .formatted(written))
            .decide(caller, action);
    if (allow.permitted() || deny.permitted()) {
      assertThat(allow.permitted()).isNotEqualTo(deny.permitted());
      return String.valueOf(allow.permitted());
    }
    assertThat(deny.cause()).as("the cause").isNotNull();
    return "undecided";
  }

  public static String truthOf(String condition, @Nullable Object resource) {
    return truthOf(condition, Policies.ANONYMOUS, new Action("act", resource));
  }

  public static String truthIn(String condition, Request request) {
    return truthOf(condition, Policies.ANONYMOUS, new Action("act", null, request));
  }
}
