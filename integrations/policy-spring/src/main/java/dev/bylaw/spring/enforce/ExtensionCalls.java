package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.PolicyExtension;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyScope;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/**
 * Lets an extension call code that is itself guarded. Such guards judge the caller whose call is
 * being decided, whoever the thread belongs to.
 *
 * <p>Decisions may then nest without end. Once they go too far, every extension on the way throws,
 * whatever it has caught: one that took the refusal for a "no" could lift a deny.
 */
public final class ExtensionCalls {

  private static final int MAX_DEPTH = 32;
  private static final int MAX_CALLS = 10_000;
  private static final ThreadLocal<@Nullable ExtensionCalls> CURRENT = new ThreadLocal<>();

  private final boolean trial;
  private int depth;
  private int calls;
  private boolean exceeded;

  private ExtensionCalls(boolean trial) {
    this.trial = trial;
  }

  /** Returns an extension whose types and functions may use the guards. */
  public static PolicyExtension around(PolicyExtension extension) {
    return registry -> extension.register(new Surrounding(registry));
  }

  /** Refuses within the trial run at load, when there may be no engine to ask yet. */
  static void requireNoTrial() {
    ExtensionCalls current = CURRENT.get();
    if (current != null && current.trial) {
      throw new PolicyDeniedException("Access denied", Decision.denied("The policies are loading"));
    }
  }

  static boolean isWithinOne() {
    return CURRENT.get() != null;
  }

  private static <T> @Nullable T run(PolicyExtension.Context context, Supplier<@Nullable T> code) {
    Blocking.announce();
    ExtensionCalls outer = CURRENT.get();
    ExtensionCalls current = outer != null ? outer : new ExtensionCalls(context.isTrial());
    CURRENT.set(current);
    try {
      return current.nest(context, code);
    } catch (RuntimeException e) {
      if (current.trial
          && NestedExceptionUtils.getMostSpecificCause(e) instanceof PolicyDeniedException) {
        return null;
      }
      throw e;
    } finally {
      CURRENT.set(outer);
    }
  }

  private <T> @Nullable T nest(PolicyExtension.Context context, Supplier<@Nullable T> code) {
    exceeded |= depth >= MAX_DEPTH || ++calls > MAX_CALLS;
    requireWithinBounds();
    depth++;
    T result;
    try {
      result = PolicyScope.current().withSender(context.signedIn()).<@Nullable T>call(code);
    } catch (PolicyDeniedException e) {
      requireWithinBounds();
      throw e;
    } finally {
      depth--;
    }
    requireWithinBounds();
    return result;
  }

  private void requireWithinBounds() {
    if (exceeded) {
      throw new IllegalStateException(
          "extensions and guards call each other more than %d deep, or %d times"
              .formatted(MAX_DEPTH, MAX_CALLS));
    }
  }

  private record Surrounding(PolicyExtension.Registry registry)
      implements PolicyExtension.Registry {

    @Override
    public void condition(String type, PolicyExtension.MatcherFactory factory) {
      registry.condition(type, surround(factory));
    }

    @Override
    public void action(String type, PolicyExtension.MatcherFactory factory) {
      registry.action(type, surround(factory));
    }

    @Override
    public void function(String name, int arity, PolicyExtension.ExpressionFunction function) {
      registry.function(
          name,
          arity,
          (PolicyExtension.Context context, List<@Nullable Object> arguments) ->
              run(context, () -> function.apply(context, arguments)));
    }

    private static PolicyExtension.MatcherFactory surround(PolicyExtension.MatcherFactory factory) {
      return settings -> {
        Predicate<PolicyExtension.Context> matcher =
            Objects.requireNonNull(factory.create(settings), "its factory returned null");
        return context -> Boolean.TRUE.equals(run(context, () -> matcher.test(context)));
      };
    }
  }
}
