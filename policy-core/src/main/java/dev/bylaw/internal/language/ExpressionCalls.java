package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Extensions;
import dev.bylaw.internal.condition.Functions;
import dev.bylaw.internal.condition.IpRange;
import dev.bylaw.internal.condition.Locators;
import dev.bylaw.internal.condition.Logic;
import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.condition.PrincipalConditions;
import dev.bylaw.internal.condition.TextConditions;
import dev.bylaw.internal.syntax.Messages;
import java.util.List;
import java.util.stream.Stream;

/** The functions and methods that expressions may call. */
final class ExpressionCalls {
  static final List<String> FUNCTIONS =
      List.of(
          "authenticated",
          "isAuthenticated",
          "hasRole",
          "hasAnyRole",
          "hasAuthority",
          "hasIpAddress",
          "isUnder",
          "host");

  private static final List<String> METHODS =
      List.of("contains", "includes", "startsWith", "endsWith", "toLowerCase", "size", "length");

  private final Usage usage;
  private final Extensions extensions;

  ExpressionCalls(Usage usage, Extensions extensions) {
    this.usage = usage;
    this.extensions = extensions;
  }

  Operand function(String name, List<Operand> arguments) {
    if (extensions.functionNames().contains(name)) {
      usage.addExtension();
      return extensions.newCall(name, arguments);
    }
    return name.equals("host")
        ? Locators.host(only(name, arguments))
        : Logic.asOperand(predicate(name, arguments));
  }

  private Condition predicate(String name, List<Operand> arguments) {
    return switch (name) {
      case "authenticated", "isAuthenticated" -> {
        requireArity(name, arguments, 0);
        yield PrincipalConditions.AUTHENTICATED;
      }
      case "hasRole" -> usage.hasRole(only(name, arguments));
      case "hasAnyRole" -> {
        if (arguments.isEmpty()) {
          throw new IllegalArgumentException("hasAnyRole() needs at least one role");
        }
        yield Logic.anyOf(arguments.stream().map(usage::hasRole).toList());
      }
      case "hasAuthority" -> PrincipalConditions.hasAuthority(only(name, arguments));
      case "hasIpAddress" ->
          IpRange.contains(quoted(only(name, arguments), name), usage.name("request.remoteIp"));
      case "isUnder" -> {
        requireArity(name, arguments, 2);
        yield Locators.isUnder(arguments.get(0), arguments.get(1));
      }
      default -> {
        List<String> known =
            Stream.concat(FUNCTIONS.stream(), extensions.functionNames().stream()).toList();
        throw new IllegalArgumentException(Messages.unknown("function", name, known));
      }
    };
  }

  Operand method(Operand target, String name, List<Operand> arguments) {
    if (name.equals("startsWith")) {
      usage.comparesStart(target, only(name, arguments));
    } else if (target instanceof Operand.ListOf list && arguments.size() == 1) {
      list.items().forEach(item -> usage.compares(arguments.get(0), item));
    }
    return switch (name) {
      case "contains", "includes" ->
          Logic.asOperand(TextConditions.containsItem(target, only(name, arguments)));
      case "startsWith" ->
          Logic.asOperand(TextConditions.startsWith(target, only(name, arguments), false));
      case "endsWith" ->
          Logic.asOperand(TextConditions.endsWith(target, only(name, arguments), false));
      case "toLowerCase" -> {
        requireArity(name, arguments, 0);
        yield Functions.lowerCase(target);
      }
      case "size", "length" -> {
        requireArity(name, arguments, 0);
        yield Functions.size(target);
      }
      default -> throw new IllegalArgumentException(Messages.unknown("method", name, METHODS));
    };
  }

  /** Text that must be spelt out, because it is compiled at load. */
  static String quoted(Operand operand, String user) {
    if (operand instanceof Operand.Literal literal && literal.constant() instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException(user + " needs text in quotes, not " + operand);
  }

  private static Operand only(String name, List<Operand> arguments) {
    requireArity(name, arguments, 1);
    return arguments.get(0);
  }

  private static void requireArity(String name, List<Operand> arguments, int arity) {
    if (arguments.size() != arity) {
      throw new IllegalArgumentException(Extensions.wrongArity(name, arity));
    }
  }
}
