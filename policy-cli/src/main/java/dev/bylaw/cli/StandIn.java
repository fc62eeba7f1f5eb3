package dev.bylaw.cli;

import dev.bylaw.PolicyExtension;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Notes what an extension registers, to take its place where it cannot run. Policies that use it
 * then load, and every call that reaches it is undecided.
 */
final class StandIn implements PolicyExtension.Registry {

  private final Map<String, PolicyExtension> registrations = new LinkedHashMap<>();
  private final Consumer<String> asked;

  /** Takes what hears of each name that a call has needed. */
  StandIn(Consumer<String> asked) {
    this.asked = asked;
  }

  /** What has been registered, such as {@code function member}. */
  Set<String> names() {
    return registrations.keySet();
  }

  PolicyExtension extension() {
    return registry -> registrations.values().forEach(one -> one.register(registry));
  }

  @Override
  public void condition(String type, PolicyExtension.MatcherFactory factory) {
    registrations.put(
        "condition " + type, it -> it.condition(type, settings -> call -> answer(type, call)));
  }

  @Override
  public void action(String type, PolicyExtension.MatcherFactory factory) {
    registrations.put(
        "action " + type, it -> it.action(type, settings -> call -> answer(type, call)));
  }

  @Override
  public void function(String name, int arity, PolicyExtension.ExpressionFunction function) {
    registrations.put(
        "function " + name, it -> it.function(name, arity, (call, values) -> answer(name, call)));
  }

  private boolean answer(String name, PolicyExtension.Context call) {
    if (call.isTrial()) {
      return false;
    }
    asked.accept(name);
    throw new IllegalStateException("it needs the application's beans");
  }
}
