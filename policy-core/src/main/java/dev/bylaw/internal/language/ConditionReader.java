package dev.bylaw.internal.language;

import dev.bylaw.Call;
import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.RateLimitStore;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Environment;
import dev.bylaw.internal.condition.Extensions;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Permits;
import dev.bylaw.internal.condition.Planner;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Reads the conditions of one load. Equal conditions become one object, which keeps large policy
 * sets small and in the processor's cache.
 */
public final class ConditionReader {
  private record Key(Names vocabulary, Definitions scope, String text, String written) {}

  private static final Request MOCK_REQUEST =
      Request.builder("POST", "/policies/test")
          .remoteIp("127.0.0.1")
          .header("Origin", "http://origin.invalid")
          .header("Referer", "http://referer.invalid")
          .build();
  private static final ToolCall MOCK_TOOL_CALL =
      ToolCall.of("default", "test", new ToolCall.Sender("test", "tester"));

  private final Extensions extensions;
  private final LimiterReader limiters;
  private final InstantSource clock;
  private final Problems problems;
  private final Map<Key, CheckedCondition> shared = new HashMap<>();

  /** The trial runs of one stored policy share the budget of one decision. */
  private final Work trials = new Work();

  private final Definitions root;
  private Definitions definitions;
  private Planner planner = Planner.sharing();
  private Allowance allowance = Allowance.unlimited();

  /**
   * Creates a reader.
   *
   * @param reserved the names of built-in action types, which extensions may not take either
   */
  public ConditionReader(
      List<PolicyExtension> extensions,
      Set<String> reserved,
      RateLimitStore store,
      InstantSource clock,
      Problems problems) {
    Set<String> builtIn = new HashSet<>(reserved);
    builtIn.addAll(StructuredCompiler.TYPES.keySet());
    builtIn.addAll(ExpressionCalls.FUNCTIONS);
    this.extensions = new Extensions(extensions, builtIn);
    this.limiters = new LimiterReader(store);
    this.clock = clock;
    this.problems = problems;
    this.root = new Definitions(null, (node, scope) -> define(node, Names.EITHER, scope), problems);
    this.definitions = root;
  }

  /** Reads the definitions that all policies may use. */
  public void defineAtRoot(List<Node.Entry> entries) {
    root.addAll(entries, extensions.functionNames()::contains);
  }

  /** Reads a policy's definitions, which hold for the conditions up to the next policy's. */
  public void beginPolicy(Fields policy, Names vocabulary) {
    List<Node.Entry> own =
        policy.optional("definitions", node -> node.mapping("'definitions'").entries(), List.of());
    definitions = root;
    if (!own.isEmpty()) {
      definitions =
          new Definitions(root, (node, scope) -> define(node, vocabulary, scope), problems);
      definitions.addAll(own, extensions.functionNames()::contains);
    }
  }

  private Definitions.Definition define(Node node, Names vocabulary, Definitions scope) {
    if (node instanceof Node.Empty) {
      throw node.error("the definition is empty; write a condition, or remove it");
    }
    Definitions.Definition definition = compile(node, vocabulary, scope, node::flow);
    if (definition.tree().nodes().stream().anyMatch(Expr::isLimiter)) {
      throw node.error(
          "a definition cannot hold a rate limiter, since each use would charge it; put it in an allow");
    }
    return node.checked(() -> {
      Definitions.requireLevels(definition.levels());
      return definition;
    });
  }

  private Definitions.Definition compile(
      Node node, Names vocabulary, Definitions definitions, Supplier<String> owner) {
    return compile(node, vocabulary, new Scope(definitions, vocabulary, allowance), owner);
  }

  private Definitions.Definition compile(
      Node node, Names vocabulary, Scope scope, Supplier<String> owner) {
    String text = textOf(node);
    String written = writtenTextOf(node);
    problems.warnOfDecomposedText(node.position(), written);
    allowance.condition(text);
    TreeBuilder builder = new TreeBuilder(vocabulary, allowance, node.position());
    Expr tree =
        new StructuredCompiler(builder, scope, extensions, limiters, owner, problems).compile(node);
    Slips.report(tree, node, problems);
    return node.checked(() -> scope.close(tree, !written.equals(text)));
  }

  private static String textOf(Node node) {
    return node instanceof Node.Scalar scalar ? scalar.value() : node.flow();
  }

  private static String writtenTextOf(Node node) {
    return node instanceof Node.Scalar scalar ? scalar.written() : node.writtenFlow();
  }

  /**
   * Reads a tenant's conditions: they see no attributes, and no {@code timeout} raises a budget.
   */
  public ConditionReader ofTenant(Allowance left) {
    allowance = left;
    // A tenant could choose conditions whose hashes collide.
    planner = Planner.OF_CALLS;
    return this;
  }

  public Allowance allowance() {
    return allowance;
  }

  /** The keys that each built-in condition type takes. */
  public static Map<String, List<String>> types() {
    return StructuredCompiler.TYPES;
  }

  /**
   * Reads a condition.
   *
   * @param owner text that stands for the rule that holds it, for as long as that is unchanged
   */
  public CheckedCondition read(Node node, Names vocabulary, Supplier<String> owner) {
    String text = textOf(node);
    String written = writtenTextOf(node);
    Key key =
        new Key(vocabulary, definitions, node instanceof Node.Scalar ? "=" + text : text, written);
    CheckedCondition known = shared.get(key);
    if (known != null) {
      return known;
    }
    int errors = problems.errorCount();
    Definitions.Definition compiled = compile(node, vocabulary, definitions, owner);
    Expr tree = compiled.tree();
    CheckedCondition checked = CheckedCondition.of(tree, written, compiled.secret(), planner);
    if (problems.errorCount() == errors) {
      if (checked.observable() && tree.nodes().stream().anyMatch(Expr::isExtension)) {
        tryOut(Planner.OF_CALLS.condition(tree), vocabulary, node);
      }
      if (!checked.limited()) {
        shared.put(key, checked);
      }
    }
    return checked;
  }

  /** Reads an expression that stands for a value. */
  public Expr readValue(Node node, Names vocabulary) {
    Scope scope = new Scope(definitions, vocabulary, allowance).forValue();
    String text = node.word();
    return compile(node, vocabulary, scope, () -> text).tree();
  }

  /** Resolves the name in a {@code #{name}} of a statement's action. */
  public Expr hole(String name, Node action) {
    Expr hole = new TreeBuilder(Names.STATEMENT, allowance, action.position()).name(name);
    Slips.report(hole, action, problems);
    return hole;
  }

  public Set<String> customActionTypes() {
    return extensions.actionTypes();
  }

  public CheckedCondition customAction(String type, Node settings) {
    Operator test = extensions.newAction(type, settings.mapping("'" + type + "'"));
    CheckedCondition matcher =
        CheckedCondition.of(
            new Expr.Apply(test, List.of(), settings.position()), type, false, planner);
    tryOut(matcher.code(), Names.STATEMENT, settings);
    return matcher;
  }

  /** Runs a condition once, so that an extension that cannot cope fails now and not on a call. */
  private void tryOut(Condition condition, Names vocabulary, Node node) {
    Call call = vocabulary == Names.TOOL ? MOCK_TOOL_CALL : MOCK_REQUEST;
    DecisionState state =
        new DecisionState(
            PolicyPrincipal.anonymous(), call, new Environment.Trial(clock), Permits.ASSUME, false);
    if (allowance.isTenants()) {
      state.payFrom(trials);
    }
    state.setTool(new DecisionState.Tool(MOCK_TOOL_CALL.toolName(), null, null, List.of()));
    state.evaluate(condition);
    if (state.failure() instanceof Extensions.Failure failure) {
      throw node.error(
          "when tried on a mock call by an anonymous caller, %s; it must cope with absent values"
              .formatted(failure.getMessage()));
    }
  }
}
