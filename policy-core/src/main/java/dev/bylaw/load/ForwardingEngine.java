package dev.bylaw.load;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Residual;
import dev.bylaw.StepUp;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.query.Layout;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives the engine a public face. Each question goes, whole, to one version of the policies. */
abstract class ForwardingEngine implements PolicyEngine {

  abstract Engine engine();

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    return engine().decide(principal, call);
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    return engine().evaluate(principal, calls);
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return engine().preview(principal, call);
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    return engine().explain(principal, call);
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    return engine().reach(principal, call);
  }

  @Override
  public Optional<StepUp> stepUp(PolicyPrincipal principal, Call call) {
    return engine().stepUp(principal, call);
  }

  @Override
  public Residual residual(PolicyPrincipal principal, Action action, Layout.Fields resource) {
    return engine().residual(principal, action, resource);
  }

  @Override
  public String commandArgument(String toolName) {
    return engine().commandArgument(toolName);
  }

  @Override
  public Set<String> approvalIgnores(String toolName) {
    return engine().approvalIgnores(toolName);
  }
}
