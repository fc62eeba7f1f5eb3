package dev.bylaw.spring.servlet;

import dev.bylaw.StepUp;
import dev.bylaw.spring.PolicyDeniedException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.authorization.FactorAuthorizationDecision;
import org.springframework.security.authorization.RequiredFactor;
import org.springframework.security.authorization.RequiredFactorError;
import org.springframework.security.core.Authentication;

/** Sends a caller who has a session to the page of a missing or stale factor. */
final class StepUps {

  /** Spring Security's entry points add it to the address of a factor's page. */
  private static final String FACTOR_PAGE = "factor.type";

  private static final String SENT = StepUps.class.getName();
  private static final int MOST_IN_A_ROW = 5;
  private static final long ROW_MILLIS = 10_000;

  private StepUps() {}

  /**
   * Returns what makes the chain's access-denied handler send the caller to a factor. It is null if
   * no factor would help, or if sending them there leads in a circle.
   */
  static @Nullable AuthorizationDeniedException toFactor(
      PolicyDeniedException refusal,
      StepUp stepUp,
      HttpServletRequest request,
      Authentication caller) {
    if (stepUp.factors().isEmpty() || leadsInACircle(request)) {
      return null;
    }
    List<RequiredFactorError> errors =
        stepUp.factors().stream().map(factor -> errorOf(factor, caller)).toList();
    AuthorizationDeniedException missing =
        new AuthorizationDeniedException(
            String.valueOf(refusal.getMessage()), new FactorAuthorizationDecision(errors));
    missing.initCause(refusal);
    return missing;
  }

  private static RequiredFactorError errorOf(StepUp.Factor factor, Authentication caller) {
    RequiredFactor required =
        RequiredFactor.withAuthority(factor.authority()).validDuration(factor.validFor()).build();
    return factor.validFor() != null && has(caller, factor.authority())
        ? RequiredFactorError.createExpired(required)
        : RequiredFactorError.createMissing(required);
  }

  private static boolean has(Authentication caller, String authority) {
    return caller.getAuthorities().stream().anyMatch(it -> authority.equals(it.getAuthority()));
  }

  /**
   * The policies may refuse the factor's own page, or a sign-in may come straight back without the
   * factor. An application's own entry point leaves no mark, so repeats are counted too.
   */
  private static boolean leadsInACircle(HttpServletRequest request) {
    if (request.getParameter(FACTOR_PAGE) != null) {
      return true;
    }
    HttpSession session = request.getSession(false);
    if (session == null) {
      return false;
    }
    long now = System.currentTimeMillis();
    String uri = request.getRequestURI();
    // As text, since a session store that writes JSON knows no class of ours.
    String[] last = String.valueOf(session.getAttribute(SENT)).split(" ", 3);
    boolean repeats =
        last.length == 3 && last[2].equals(uri) && now - Long.parseLong(last[0]) < ROW_MILLIS;
    int times = repeats ? Integer.parseInt(last[1]) + 1 : 1;
    session.setAttribute(SENT, (repeats ? last[0] : Long.toString(now)) + " " + times + " " + uri);
    return times > MOST_IN_A_ROW;
  }
}
