package dev.bylaw.spring.ai.internal;

import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.enforce.Verdict;
import dev.bylaw.spring.method.ToolJson;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * One call of a tool: its verdict, and what the tool runs under if that grants it.
 *
 * <p>The tool may be a {@code @PolicyCheck} method, whose own check then redeems this instead of
 * deciding again. That works once, and only for an identical call by the same caller, so no nested,
 * later or altered call can ride on it.
 */
public final class ToolRun implements CallContext.Grant {
  private final Verdict verdict;
  private final String tenantId;
  private final AtomicReference<@Nullable ToolCall> unredeemed;
  private final AtomicReference<@Nullable UnaryOperator<Runnable>> handOver =
      new AtomicReference<>();
  private volatile @Nullable Supplier<PolicyDeniedException> refusalWithin;

  ToolRun(Verdict verdict, CallContext context, @Nullable ToolCall decided) {
    this.verdict = verdict;
    this.tenantId = context.principal().tenantId();
    this.unredeemed = new AtomicReference<>(verdict instanceof Verdict.Granted ? decided : null);
  }

  /** What came of the call. */
  public Verdict verdict() {
    return verdict;
  }

  /** The latest refusal that the tool has met, on whichever thread. */
  public @Nullable PolicyDeniedException refusalWithin() {
    Supplier<PolicyDeniedException> refusal = refusalWithin;
    return refusal != null ? refusal.get() : null;
  }

  /** Sets what takes this run along to the next task scheduled under it, and returns what did. */
  public @Nullable UnaryOperator<Runnable> swapHandOver(@Nullable UnaryOperator<Runnable> next) {
    return handOver.getAndSet(next);
  }

  @Override
  public Decision decision() {
    return verdict.decision();
  }

  @Override
  public boolean isWithinTool() {
    return true;
  }

  @Override
  public boolean redeem(PolicyPrincipal principal, ToolCall call) {
    ToolCall decided = unredeemed.getAndSet(null);
    try {
      // A method that is not itself published has Java values, where the tool was sent JSON.
      return decided != null
          && tenantId.equals(principal.tenantId())
          && CallIdentity.alike(decided, ToolJson.withJsonArguments(call));
    } catch (JacksonException e) {
      return false;
    }
  }

  @Override
  public void refusedWithin(Supplier<PolicyDeniedException> refusal) {
    refusalWithin = refusal;
  }
}
