package dev.bylaw;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adds action types, condition types and expression functions to the language. What it registers
 * must be thread-safe. Each is run once at load against a mock request and an anonymous caller; an
 * exception fails the load then, and is undecided later.
 */
@FunctionalInterface
public interface PolicyExtension {

  /** Registers this extension's types and functions. */
  void register(Registry registry);

  /** Takes registrations. A name that is already taken is refused. */
  interface Registry {

    /** Adds a condition type, written {@code {type: settings}}. It takes {@code negate} too. */
    void condition(String type, MatcherFactory factory);

    /** Adds an action type, written {@code {type: settings}}. It sees requests and actions. */
    void action(String type, MatcherFactory factory);

    /** Adds a function with a fixed number of arguments. */
    void function(String name, int arity, ExpressionFunction function);
  }

  /** Builds a matcher while policies load. */
  @FunctionalInterface
  interface MatcherFactory {

    /**
     * Checks the settings and builds the matcher.
     *
     * @param settings strings, lists and maps, as written in the policy
     * @throws IllegalArgumentException to report bad settings at their place in the file
     */
    Predicate<Context> create(Map<String, Object> settings);
  }

  /** A function in expressions. */
  @FunctionalInterface
  interface ExpressionFunction {

    /** Computes a value. An absent argument is null, and so is an absent result. */
    @Nullable Object apply(Context context, List<@Nullable Object> arguments);
  }

  /** The call being decided. */
  interface Context {

    /** The caller: the very object, if the application has principals of its own. */
    PolicyPrincipal principal();

    /** The caller as conditions see them, with how they signed in. */
    default PolicyPrincipal signedIn() {
      return principal();
    }

    /** The request, action or tool call. */
    Call call();

    /** The time of the decision, by the engine's clock. */
    Instant now();

    /** Whether this is the mock call on which an extension is run while the policies load. */
    default boolean isTrial() {
      return false;
    }
  }
}
