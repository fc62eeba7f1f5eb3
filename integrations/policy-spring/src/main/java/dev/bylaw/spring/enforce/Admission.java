package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyDeniedException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * The decision under which a thread is running guarded code. Admissions nest as the calls do.
 *
 * <p>That of a tool callback also holds a pass for the {@code @PolicyCheck} method behind it. Only
 * the innermost admission is ever asked, its pass is good once, and only for an identical call by
 * the same caller. So no nested, later or altered call can ride on it.
 */
public final class Admission implements AutoCloseable {
  private static final ThreadLocal<@Nullable Admission> CURRENT = new ThreadLocal<>();

  private final @Nullable Admission outer = CURRENT.get();
  private final @Nullable Decision decision;
  private @Nullable Pass pass;

  /** Shared by all that runs within one tool call; null outside of one. */
  private final @Nullable AtomicReference<@Nullable PolicyDeniedException> refusal;

  private record Pass(String tenantId, ToolCall call) {}

  private Admission(
      @Nullable Decision decision,
      @Nullable Pass pass,
      @Nullable AtomicReference<@Nullable PolicyDeniedException> refusal) {
    this.refusal = refusal;
    this.decision = decision;
    this.pass = pass;
  }

  /** Starts running a method that the decision let through; null if it is yet to be made. */
  public static Admission open(@Nullable Decision decision) {
    return enter(new Admission(decision, null, currentRefusal()));
  }

  static Admission openWithPass(Decision decision, Caller caller, ToolCall call) {
    return enter(
        new Admission(
            decision, new Pass(caller.principal().tenantId(), call), new AtomicReference<>()));
  }

  /** Uses up the pass for this call and returns its decision; null if the call must be decided. */
  public static @Nullable Decision redeem(Caller caller, ToolCall call) {
    Admission current = CURRENT.get();
    if (current == null || current.pass == null) {
      return null;
    }
    Pass pass = current.pass;
    current.pass = null;
    boolean same = pass.tenantId().equals(caller.principal().tenantId()) && same(pass.call(), call);
    return same ? current.decision : null;
  }

  /** Moves this thread's admission, with its pass, to work that another thread will run. */
  public static Runnable handOver(Runnable work) {
    Admission current = CURRENT.get();
    if (current == null) {
      return work;
    }
    AtomicReference<@Nullable Pass> pass = new AtomicReference<>(current.pass);
    current.pass = null;
    return () -> {
      try (Admission ignored =
          enter(new Admission(current.decision, pass.getAndSet(null), current.refusal))) {
        work.run();
      }
    };
  }

  /** Returns what tells, from any thread, of the latest refusal within the current tool call. */
  public static Supplier<@Nullable PolicyDeniedException> lastRefusal() {
    var refusal = currentRefusal();
    return () -> refusal != null ? refusal.get() : null;
  }

  /** Notes a refusal that is about to be thrown, and returns it. */
  static PolicyDeniedException noted(PolicyDeniedException thrown) {
    var refusal = currentRefusal();
    if (refusal != null) {
      refusal.set(thrown);
    }
    return thrown;
  }

  static @Nullable Decision currentDecision() {
    Admission current = CURRENT.get();
    return current != null ? current.decision : null;
  }

  @Override
  public void close() {
    CURRENT.set(outer);
  }

  private static @Nullable AtomicReference<@Nullable PolicyDeniedException> currentRefusal() {
    Admission current = CURRENT.get();
    return current != null ? current.refusal : null;
  }

  private static Admission enter(Admission admission) {
    CURRENT.set(admission);
    return admission;
  }

  /** Compares as JSON too, since the types of arguments need not define equality. */
  private static boolean same(ToolCall first, ToolCall second) {
    try {
      return first.equals(second) || ToolJson.same(ToolJson.write(first), ToolJson.write(second));
    } catch (JacksonException e) {
      return false;
    }
  }
}
