package dev.bylaw.spring.internal.method;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.CompoundExpression;
import org.springframework.expression.spel.ast.PropertyOrFieldReference;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.ObjectUtils;

/** An annotation's {@code resource} or {@code command}. A plain {@code #name} runs no SpEL. */
final class MethodExpression {
  private static final int RESULT = -1;

  private final SpelExpression expression;
  private final Map<String, Integer> variables = new HashMap<>();
  private final @Nullable Integer plain;
  private final StandardEvaluationContext shared;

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
    resolve(root, method, parameters);
    this.plain = root instanceof VariableReference ? variables.get(name(root)) : null;
    this.shared = shared;
  }

  /** The declared type of a plain name, or else {@code Object}. */
  ResolvableType type(Method method) {
    if (plain == null) {
      return ResolvableType.forClass(Object.class);
    }
    return plain == RESULT
        ? ResolvableType.forMethodReturnType(method)
        : ResolvableType.forMethodParameter(method, plain);
  }

  boolean readsResult() {
    return variables.containsValue(RESULT);
  }

  @Nullable Object evaluate(@Nullable Object[] arguments, @Nullable Object result) {
    if (plain != null) {
      return ObjectUtils.unwrapOptional(plain == RESULT ? result : arguments[plain]);
    }
    StandardEvaluationContext context = new StandardEvaluationContext();
    shared.applyDelegatesTo(context);
    variables.forEach(
        (name, index) -> context.setVariable(name, index == RESULT ? result : arguments[index]));
    return ObjectUtils.unwrapOptional(expression.getValue(context));
  }

  private void resolve(SpelNode node, Method method, MethodParameters parameters) {
    if (node instanceof VariableReference && !name(node).equals("this")) {
      String name = name(node);
      int index = parameters.indexOf(name);
      if (name.equals("result") && index >= 0) {
        throw CheckedMethod.invalid(
            method, "reads #result, which is also a parameter", "Rename the parameter.");
      }
      if (!name.equals("result") && index < 0) {
        throw CheckedMethod.invalid(
            method,
            "reads #" + name + ", which is no parameter",
            parameters.areNamed()
                ? "Use one of " + parameters.variableNames() + "."
                : CheckedMethod.KEEP_NAMES);
      }
      variables.put(name, index < 0 ? RESULT : index);
    }
    for (int i = 0; i < node.getChildCount(); i++) {
      resolve(node.getChild(i), method, parameters);
    }
  }

  private static String name(SpelNode variable) {
    return variable.toStringAST().substring(1);
  }
}
