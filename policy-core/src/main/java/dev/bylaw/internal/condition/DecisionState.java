package dev.bylaw.internal.condition;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.object.ObjectReader;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that one decision knows and learns. It belongs to one thread, and is kept small. */
public final class DecisionState extends Budget {

  /** The action that matched, from which path variables are read. */
  public interface Variables {
    @Nullable String variable(String name, DecisionState state);
  }

  /**
   * What the catalog makes of a tool call. The name is in lower case.
   *
   * @param folders where the tool may resolve a relative path; empty if that is not known
   */
  public record Tool(
      String name, @Nullable Object command, @Nullable RiskLevel risk, List<String> folders) {}

  private final PolicyPrincipal principal;
  private final Call call;
  private final Environment environment;
  private final Permits permits;
  private final boolean ignoresPathCase;
  private @Nullable String path;
  private @Nullable Object resource;

  private @Nullable Tool tool;
  private @Nullable Variables variables;

  /** Whether the resource is what a caller sent, so that it is read as an argument is. */
  boolean resourceWasSent;

  Lookup.@Nullable Read lastRead;

  public DecisionState(
      PolicyPrincipal principal,
      Call call,
      Environment environment,
      Permits permits,
      boolean alwaysIgnoresPathCase) {
    Request request = requestOf(call);
    this.ignoresPathCase = alwaysIgnoresPathCase || (request != null && request.ignoresPathCase());
    this.principal = principal;
    this.call = call;
    this.environment = environment;
    this.permits = permits;
  }

  /** Evaluates a condition; an exception makes it undecided, and is kept as the failure. */
  public Truth evaluate(Condition condition) {
    try {
      return condition.test(this);
    } catch (RuntimeException e) {
      if (failure() == null) {
        notes().failure = e;
      }
      payForException();
      return undecided(describe(e));
    }
  }

  /** The same for a whole condition, which is undecided also if it turns on what is unknown. */
  @SuppressWarnings("ReferenceEquality") // ALWAYS is a sentinel.
  public Truth evaluate(CheckedCondition condition) {
    Condition code = condition.code();
    Unknowns unknowns = unknowns();
    return code == Condition.ALWAYS
        ? Truth.TRUE
        : evaluate(unknowns == null ? code : unknowns.plan(condition.tree()));
  }

  /** Reads a value for the index. What goes wrong is left for a condition to find and report. */
  @Nullable Object readQuietly(Operand operand) {
    try {
      return operand.exactValue(this);
    } catch (RuntimeException e) {
      return Operand.Unknown.UNDECIDED;
    } finally {
      takeCause();
    }
  }

  /** Makes this a partial evaluation. */
  public DecisionState without(Unknowns unknowns) {
    notes().unknowns = unknowns;
    return this;
  }

  /** Null unless this is a partial evaluation. */
  public @Nullable Unknowns unknowns() {
    return notes == null ? null : notes.unknowns;
  }

  /** Lets what is undecided come out well for the caller, if the best case is being sought. */
  public Truth atBest(Truth truth, Truth favourable) {
    return truth == Truth.UNDECIDED && seeksBestCase() ? favourable : truth;
  }

  public boolean seeksBestCase() {
    Unknowns unknowns = unknowns();
    return unknowns != null && unknowns.bestCase && !isNested();
  }

  /** What went wrong, on one line. */
  public static String describe(RuntimeException e) {
    boolean ours = e instanceof Work.Spent || e instanceof Extensions.Failure;
    return Messages.shorten(ours ? String.valueOf(e.getMessage()) : e.toString());
  }

  public PolicyPrincipal principal() {
    return principal;
  }

  public Call call() {
    return call;
  }

  /** Reads the clock at most once, so that a decision has one time. */
  public Instant now() {
    Notes own = notes();
    own.now = own.now == null ? environment.clock().instant() : own.now;
    return own.now;
  }

  /** Sets the time of a decision that is one of several trials. */
  public void at(Instant time) {
    notes().now = time;
  }

  /** The zone in which Java's zoneless times are read, as {@code LocalDateTime.now} writes them. */
  ZoneId zone() {
    return environment.clock() instanceof Clock clock ? clock.getZone() : ZoneId.systemDefault();
  }

  Inquiry inquiry() {
    Notes own = notes();
    own.inquiry = own.inquiry == null ? new Inquiry(this) : own.inquiry;
    return own.inquiry;
  }

  /** The state for another action by the same caller at the same time, which takes no permit. */
  public DecisionState within(String action, @Nullable Object resource, boolean wasSent) {
    Action other = new Action(action, resource, request());
    Permits peek = permits.equals(Permits.ASSUME) ? permits : Permits.PEEK;
    DecisionState inner = new DecisionState(principal, other, environment, peek, ignoresPathCase);
    inner.nestIn(this);
    inner.at(now());
    inner.notes().unknowns = unknowns();
    inner.notes().inquiry = inquiry();
    inner.resourceWasSent = wasSent;

    return inner;
  }

  /** The decision within which {@code permitted} has asked for this one; null if there is none. */
  public @Nullable DecisionState outermost() {
    return isNested() ? inquiry().outermost : null;
  }

  Environment environment() {
    return environment;
  }

  Permits permits() {
    return permits;
  }

  /** The request that is being decided, or during which an action is checked. */
  public @Nullable Request request() {
    return requestOf(call);
  }

  private static @Nullable Request requestOf(Call call) {
    // The classes first: a test for an interface that fails costs as much as a whole condition.
    return call instanceof ToolCall
        ? null
        : call instanceof Action action ? action.request() : (Request) call;
  }

  /** The action's resource, out of what only wraps it. */
  @Nullable Object resource() {
    if (resource == null && call instanceof Action action) {
      resource = ObjectReader.resource(action.resource());
    }
    return resource;
  }

  /** The request's canonical path; null if there is no request, or its path is refused. */
  public @Nullable String path() {
    if (path == null) {
      Request request = request();
      path = request == null ? null : CanonicalPath.of(request.path());
    }
    return path;
  }

  /** Whether the request reaches the same handler in any letter case. */
  public boolean ignoresPathCase() {
    return ignoresPathCase;
  }

  /** What a test would come to if the name had this value. It leaves no cause behind. */
  Truth supposing(Expr name, String value, Condition test) {
    Notes own = notes();
    String earlier = own.cause;
    own.supposition = new Notes.Supposition(name, value);
    try {
      return test.test(this);
    } finally {
      own.supposition = null;
      own.cause = earlier;
    }
  }

  boolean isSupposing() {
    return notes != null && notes.supposition != null;
  }

  @Nullable String supposed(Expr name) {
    Notes.Supposition supposition = notes == null ? null : notes.supposition;
    return supposition != null && supposition.name().equals(name) ? supposition.value() : null;
  }

  public Tool tool() {
    return Objects.requireNonNull(tool, "Only tool policies read the tool");
  }

  List<String> folders() {
    return tool == null ? List.of() : tool.folders();
  }

  public void setHistory(History.Source history) {
    notes().history = history;
  }

  public void setTool(Tool tool) {
    this.tool = tool;
  }

  @Nullable String variable(String name) {
    return variables == null ? null : variables.variable(name, this);
  }

  public void setVariables(Variables variables) {
    this.variables = variables;
  }

  /** Records why something is undecided, unless an earlier cause is still there. */
  public Truth undecided(String why) {
    Notes own = notes();
    own.cause = own.cause == null ? why : own.cause;
    return Truth.UNDECIDED;
  }

  /** Evaluates a condition that holds a secret, so that no cause or failure quotes any of it. */
  Truth evaluateInSecret(Condition condition) {
    String earlier = takeCause();
    boolean failed = failure() != null;
    Truth truth = evaluate(condition);
    Notes own = notes();
    own.cause = earlier != null || own.cause == null ? earlier : Messages.withoutQuotes(own.cause);
    if (!failed && own.failure != null && !(own.failure instanceof Extensions.Failure)) {
      own.failure = new IllegalStateException(Messages.withoutQuotes(describe(own.failure)));
    }
    return truth;
  }

  /** Returns the cause recorded since the last call, and forgets it. */
  public @Nullable String takeCause() {
    if (notes == null) {
      return null;
    }
    String taken = notes.cause;
    notes.cause = null;
    return taken;
  }

  /** The first exception that a condition threw. */
  public @Nullable RuntimeException failure() {
    return notes == null ? null : notes.failure;
  }

  public Truth limited(Duration wait) {
    Duration longest = retryAfter();
    notes().retryAfter = longest == null || wait.compareTo(longest) > 0 ? wait : longest;
    return Truth.LIMITED;
  }

  /** The longest wait of the limiters found exhausted. */
  public @Nullable Duration retryAfter() {
    return notes == null ? null : notes.retryAfter;
  }
}
