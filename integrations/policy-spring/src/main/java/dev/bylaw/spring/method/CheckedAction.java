package dev.bylaw.spring.method;

import dev.bylaw.Action;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Previews;
import dev.bylaw.spring.enforce.Ruling;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * A named action that a method checks.
 *
 * @param notFound whether to answer 404 if nothing allows it
 * @param filters whether to leave refused items out of the result
 */
record CheckedAction(
    String name,
    @Nullable MethodExpression resource,
    boolean notFound,
    boolean filters,
    Supplier<LookupScope> lookups) {

  /** Whether it is decided after the call. */
  boolean checksResult() {
    return resource != null && resource.readsResult();
  }

  /** Whether the resource is the result itself, rather than something computed from it. */
  boolean checksWholeResult() {
    return resource != null && resource.isResult();
  }

  boolean readsTarget() {
    return resource != null && resource.readsTarget();
  }

  /** Whether a bean looks the resource up. */
  boolean callsBeans() {
    return resource != null && resource.callsBeans();
  }

  /** Returns a whole result as conditions are to read it. */
  @Nullable Object asResource(@Nullable Object result) {
    return resource != null ? resource.boxed(result) : result;
  }

  /** Opens the scope in which the resource is read, if a bean looks it up. */
  LookupScope openLookups() {
    return callsBeans() ? lookups.get() : LookupScope.NONE;
  }

  Action call(
      CallContext context,
      @Nullable Object target,
      @Nullable Object[] arguments,
      @Nullable Object result) {
    return context.action(
        name, resource != null ? resource.evaluate(target, arguments, result) : null);
  }

  /** Tells what the policies say before the call. It throws if the resource cannot be evaluated. */
  Ruling preview(
      Previews previews,
      CallContext context,
      @Nullable Object target,
      @Nullable Object[] arguments) {
    try (LookupScope ignored = openLookups()) {
      return previews.preview(context, call(context, target, arguments, null), notFound);
    }
  }

  Attempt.Denied unevaluated(CallContext context, @Nullable String why) {
    return new Attempt.Denied(
        context.action(name, null), "Could not evaluate the resource: " + why, notFound);
  }

  /** The declared type of what is judged: {@code Void} for nothing, {@code Object} if computed. */
  ResolvableType resourceType(Method method) {
    return resource != null
        ? ResourceTypes.content(resource.type(method))
        : ResolvableType.forClass(Void.class);
  }
}
