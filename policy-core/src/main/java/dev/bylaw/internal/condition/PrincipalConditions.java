package dev.bylaw.internal.condition;

import dev.bylaw.Action;
import dev.bylaw.PolicyPrincipal;
import java.time.InstantSource;
import java.util.function.Function;

/** Conditions on who the caller is. */
public final class PrincipalConditions {
  public static final Condition AUTHENTICATED =
      state -> Truth.of(state.principal().authenticated());

  /** The kinds of tenant that {@code inTenant} tells apart. */
  public enum TenantKind implements Condition {
    DEFAULT,
    PLATFORM,
    USER;

    @Override
    public Truth test(DecisionState state) {
      TenantKind actual =
          switch (state.principal().tenantId()) {
            case PolicyPrincipal.DEFAULT_TENANT -> DEFAULT;
            case PolicyPrincipal.PLATFORM_TENANT -> PLATFORM;
            default -> USER;
          };
      return Truth.of(actual == this);
    }
  }

  private record HasRole(String role) implements Condition {
    @Override
    public Truth test(DecisionState state) {
      return Truth.of(state.principal().hasRole(role));
    }
  }

  private record HasAuthority(String authority) implements Condition {
    @Override
    public Truth test(DecisionState state) {
      return Truth.of(state.principal().hasAuthority(authority));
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
    return state -> {
      Object value = state.unlessEmpty(name, name.value(state));
      String text = Values.text(value);
      return text == null ? state.undecided(name, value, "text") : check.apply(text).test(state);
    };
  }

  /** Whether only a caller who has signed in can meet the condition. */
  static boolean needsSignIn(Condition condition) {
    if (condition instanceof Doubt doubt) {
      return needsSignIn(doubt.asSent());
    }
    return condition instanceof HasRole
        || condition instanceof HasAuthority
        || (condition instanceof OnValues test
            && test.operands().stream().anyMatch(PrincipalConditions::isOfCaller)
            && failsIfAbsent(test));
  }

  /** Against a literal, only a test that empty text passes can hold for an absent value. */
  private static boolean failsIfAbsent(OnValues test) {
    DecisionState anonymous =
        new DecisionState(
            PolicyPrincipal.anonymous(),
            new Action("", null),
            InstantSource.system(),
            DecisionState.Mode.SURVEY);
    return anonymous.evaluate(test) != Truth.TRUE;
  }

  private static boolean isOfCaller(Operand operand) {
    return operand instanceof Names.Name name
        && (name.text().equals("principal.id") || name.isClaim());
  }
}
