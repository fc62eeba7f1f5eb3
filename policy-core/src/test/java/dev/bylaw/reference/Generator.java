package dev.bylaw.reference;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import java.time.Duration;
import java.util.List;

/** One generated set of policies, and a supply of calls that are likely to meet them. */
interface Generator {
  int STEPS = 100;

  Model model();

  /** The same policies with one more deny. */
  Model withAnotherDeny();

  PolicyPrincipal principal();

  Call call();

  /** A call that differs from this one only in what {@code reach} does not know. */
  Call sameKind(Call call);

  /** A caller's call, some time after the one before. */
  record Step(Duration pause, PolicyPrincipal principal, Call call) {
    @Override
    public String toString() {
      Request request = call instanceof Action action ? action.request() : null;
      request = call instanceof Request it ? it : request;
      String text =
          principal + principal.attributes().toString() + principal.policies() + " " + call;
      return request == null
          ? text
          : text
              + " q=%s X-Team=%s from %s"
                  .formatted(request.query("q"), request.headers("X-Team"), request.remoteIp());
    }
  }

  default List<Step> steps(Dice dice) {
    return dice.list(
        STEPS,
        STEPS,
        () -> new Step(Duration.ofMinutes(dice.pick(0, 0, 0, 1, 60, 360)), principal(), call()));
  }

  enum Kind {
    STATEMENTS,
    TOOLS;

    Generator generate(Dice dice, boolean withLimiters) {
      ConditionGenerator conditions = new ConditionGenerator(dice, withLimiters);
      return this == STATEMENTS
          ? new StatementGenerator(dice, conditions)
          : new ToolGenerator(dice, conditions);
    }
  }
}
