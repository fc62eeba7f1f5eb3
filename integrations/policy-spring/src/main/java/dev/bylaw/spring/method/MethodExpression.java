package dev.bylaw.spring.method;

import dev.bylaw.spring.reactive.OffLoop;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.BeanReference;
import org.springframework.expression.spel.ast.CompoundExpression;
import org.springframework.expression.spel.ast.Projection;
import org.springframework.expression.spel.ast.PropertyOrFieldReference;
import org.springframework.expression.spel.ast.Selection;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;

/** An annotation's {@code resource} or {@code command}. A plain {@code #name} runs no SpEL. */
final class MethodExpression {
  private static final int RESULT = -1;

  private final SpelExpression expression;
  private final Map<String, Integer> variables = new HashMap<>();
  private final @Nullable Integer plain;
  private final StandardEvaluationContext shared;
  private final @Nullable Class<?> valueClass;
  private final @Nullable UnaryOperator<Object> boxing;
  private final boolean awaitsLookup;
  private boolean readsTarget;
  private boolean callsBeans;

  /** Parses the text, and checks its names against the method. */
  MethodExpression(
      String text, Method method, MethodParameters parameters, StandardEvaluationContext shared) {
    try {
      this.expression = new SpelExpressionParser().parseRaw(text);
    } catch (ParseException e) {
      throw CheckedMethod.invalid(
          method, "has an expression that does not parse: " + e.getMessage(), "Correct it.");
    }
    SpelNode root = expression.getAST();
    if ((root instanceof CompoundExpression ? root.getChild(0) : root)
        instanceof PropertyOrFieldReference name) {
      throw CheckedMethod.invalid(
          method, "reads '" + name.getName() + "', which lacks its #", "Write #" + text + ".");
    }
    resolve(root, method, parameters, false);
    this.plain = root instanceof VariableReference ? variables.get(name(root)) : null;
    this.shared = shared;
    this.valueClass = plain != null ? Boxes.declaredBy(method, plain) : null;
    this.boxing = valueClass != null ? Boxes.boxing(valueClass) : null;
    this.awaitsLookup = callsBeans && Delivery.of(method) != Delivery.AT_ONCE;
  }

  /** The declared type of a plain name, or else {@code Object}. */
  ResolvableType type(Method method) {
    if (plain == null) {
      return ResolvableType.forClass(Object.class);
    }
    if (valueClass != null) {
      return ResolvableType.forClass(valueClass);
    }
    return plain == RESULT
        ? ResolvableType.forMethodReturnType(method)
        : ResolvableType.forMethodParameter(method, plain);
  }

  boolean readsResult() {
    return variables.containsValue(RESULT);
  }

  /** Whether the expression is {@code #result} and no more. */
  boolean isResult() {
    return plain != null && plain == RESULT;
  }

  /** Whether it reads {@code #this}, the object whose method is called. */
  boolean readsTarget() {
    return readsTarget;
  }

  boolean callsBeans() {
    return callsBeans;
  }

  @Nullable Object evaluate(
      @Nullable Object target, @Nullable Object[] arguments, @Nullable Object result) {
    if (plain != null) {
      return unwrap(boxed(plain == RESULT ? result : arguments[plain]));
    }
    StandardEvaluationContext context = new StandardEvaluationContext(readsTarget ? target : null);
    shared.applyDelegatesTo(context);
    variables.forEach(
        (name, index) -> context.setVariable(name, index == RESULT ? result : arguments[index]));
    Object value = expression.getValue(context);
    return unwrap(awaitsLookup ? OffLoop.await(value) : value);
  }

  /** Returns the value of a plain name as an instance of its Kotlin value class, if it has one. */
  @Nullable Object boxed(@Nullable Object value) {
    return boxing != null && value != null ? boxing.apply(value) : value;
  }

  /** Within a selection or projection, {@code #this} is the item. */
  private void resolve(SpelNode node, Method method, MethodParameters parameters, boolean perItem) {
    callsBeans |= node instanceof BeanReference;
    readsTarget |= !perItem && node instanceof VariableReference && name(node).equals("this");
    if (node instanceof VariableReference && !name(node).equals("this")) {
      String name = name(node);
      int index = parameters.indexOf(name);
      if (name.equals("result") && index >= 0) {
        throw CheckedMethod.invalid(
            method, "reads #result, which is also a parameter", "Rename the parameter.");
      }
      if (!name.equals("result") && index < 0) {
        String known = "Use one of " + parameters.variableNames() + ".";
        String remedy = parameters.areNamed() ? known : CheckedMethod.KEEP_NAMES;
        throw CheckedMethod.invalid(method, "reads #" + name + ", which is no parameter", remedy);
      }
      variables.put(name, index < 0 ? RESULT : index);
    }
    boolean within = perItem || node instanceof Selection || node instanceof Projection;
    for (int i = 0; i < node.getChildCount(); i++) {
      resolve(node.getChild(i), method, parameters, within);
    }
  }

  private static @Nullable Object unwrap(@Nullable Object value) {
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }

  private static String name(SpelNode variable) {
    return variable.toStringAST().substring(1);
  }
}
