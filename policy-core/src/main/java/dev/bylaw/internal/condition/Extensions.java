package dev.bylaw.internal.condition;

import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyExtension.ExpressionFunction;
import dev.bylaw.PolicyExtension.MatcherFactory;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.PlainValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The types and functions that an application has added, as operators of the tree. */
public final class Extensions implements PolicyExtension.Registry {
  private record Function(int arity, ExpressionFunction body) {}

  private final Set<String> builtIn;
  private final Map<String, MatcherFactory> conditions = new TreeMap<>();
  private final Map<String, MatcherFactory> actions = new TreeMap<>();
  private final Map<String, Function> functions = new TreeMap<>();

  /** Collects what the extensions register, refusing the built-in names. */
  public Extensions(List<PolicyExtension> extensions, Set<String> builtIn) {
    this.builtIn = builtIn;
    extensions.forEach(extension -> extension.register(this));
  }

  @Override
  public void condition(String type, MatcherFactory factory) {
    add(conditions, Fields.camelCase(type), factory);
  }

  @Override
  public void action(String type, MatcherFactory factory) {
    add(actions, Fields.camelCase(type), factory);
  }

  @Override
  public void function(String name, int arity, ExpressionFunction function) {
    add(functions, name, new Function(arity, function));
  }

  private <T> void add(Map<String, T> registered, String name, T value) {
    if (builtIn.contains(name) || registered.putIfAbsent(name, value) != null) {
      throw new IllegalArgumentException(
          "A PolicyExtension registers '%s', which is already taken; choose another name"
              .formatted(name));
    }
  }

  public Set<String> conditionTypes() {
    return conditions.keySet();
  }

  public Set<String> actionTypes() {
    return actions.keySet();
  }

  public Set<String> functionNames() {
    return functions.keySet();
  }

  public Operator newCondition(String type, Node.Mapping settings) {
    return matcher(Objects.requireNonNull(conditions.get(type)), type, settings);
  }

  public Operator newAction(String type, Node.Mapping settings) {
    return matcher(Objects.requireNonNull(actions.get(type)), type, settings);
  }

  private static Operator matcher(MatcherFactory factory, String type, Node.Mapping node) {
    Map<String, Object> settings = PlainValues.settings(node);
    Predicate<PolicyExtension.Context> matcher;
    try {
      matcher = Objects.requireNonNull(factory.create(settings), "its factory returned null");
    } catch (RuntimeException e) {
      String cause = e instanceof IllegalArgumentException ? e.getMessage() : e.toString();
      throw node.error("'" + type + "' refused its settings: " + cause);
    }
    return new Operator.CustomTest(
        type, node.flow(), context -> guard(type, () -> matcher.test(context)));
  }

  /** The number of arguments that a registered function takes. */
  public int arityOf(String name) {
    return Objects.requireNonNull(functions.get(name)).arity();
  }

  public Operator newCall(String name) {
    ExpressionFunction body = Objects.requireNonNull(functions.get(name)).body();
    return new Operator.CustomFunction(
        name,
        (PolicyExtension.Context context, List<@Nullable Object> values) ->
            guard(name, () -> body.apply(context, values)));
  }

  private static <T extends @Nullable Object> T guard(String name, Supplier<T> code) {
    try {
      return code.get();
    } catch (RuntimeException e) {
      throw new Failure(name, e);
    }
  }

  /** An extension's own code threw. Unlike other failures, this one fails the load. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Failure(String name, RuntimeException cause) {
      super("'" + name + "' threw " + cause, cause, false, false);
    }
  }
}
