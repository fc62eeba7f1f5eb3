package dev.bylaw.internal.condition;

import dev.bylaw.PolicyPrincipal;
import java.util.function.Function;

/** Conditions on who the caller is. */
public final class PrincipalConditions {
  public static final Condition AUTHENTICATED =
      frame -> Truth.of(frame.principal().authenticated());

  /** The kinds of tenant that {@code inTenant} tells apart. */
  public enum TenantKind implements Condition {
    DEFAULT,
    PLATFORM,
    USER;

    @Override
    public Truth test(Frame frame) {
      TenantKind actual =
          switch (frame.principal().tenantId()) {
            case PolicyPrincipal.DEFAULT_TENANT -> DEFAULT;
            case PolicyPrincipal.PLATFORM_TENANT -> PLATFORM;
            default -> USER;
          };
      return Truth.of(actual == this);
    }
  }

  private record HasRole(String role) implements Condition {
    @Override
    public Truth test(Frame frame) {
      return Truth.of(frame.principal().hasRole(role));
    }
  }

  private record HasAuthority(String authority) implements Condition {
    @Override
    public Truth test(Frame frame) {
      return Truth.of(frame.principal().hasAuthority(authority));
    }
  }

  private PrincipalConditions() {}

  public static Condition hasRole(Operand role) {
    return granted(role, HasRole::new);
  }

  public static Condition hasAuthority(Operand authority) {
    return granted(authority, HasAuthority::new);
  }

  private static Condition granted(Operand name, Function<String, Condition> check) {
    Comparisons.requireScalar(name);
    if (name instanceof Operand.Literal literal) {
      return check.apply(String.valueOf(literal.constant()).intern());
    }
    return frame -> {
      Object value = name.value(frame);
      String text = Values.text(value);
      return text == null ? frame.undecided(name, value, "text") : check.apply(text).test(frame);
    };
  }

  /** Whether only a caller who has signed in can meet the condition. */
  static boolean needsSignIn(Condition condition) {
    return condition instanceof HasRole
        || condition instanceof HasAuthority
        || (condition instanceof Comparisons.Equal equal
            && (isCallerId(equal.left()) || isCallerId(equal.right())));
  }

  private static boolean isCallerId(Operand operand) {
    return operand instanceof Names.Name name && name.text().equals("principal.id");
  }
}
