package dev.bylaw.spring.http;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.StepUp;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.PolicyPermissionEvaluator;
import dev.bylaw.spring.support.RetryAfter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.FactorGrantedAuthority;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The problem detail for a refusal that says more than Spring Security's entry point and
 * access-denied handler would.
 *
 * @param body JSON in ASCII, which is the same in whatever encoding a handler has fixed
 */
public record RefusalResponse(HttpStatus status, Map<String, String> headers, String body) {

  private static final Pattern TOKEN_SCHEME = Pattern.compile("(?i)(Bearer|DPoP) ");

  /** What RFC 6750 lets stand between quotes, less the blank that separates the values. */
  private static final Pattern ACR = Pattern.compile("[!#-\\[\\]-~]+");

  /** Returns null if the usual 401, 403 or 404 is the answer. */
  public static @Nullable RefusalResponse of(
      PolicyDeniedException refusal, boolean signedIn, boolean exposeReasons) {
    Decision decision = refusal.getDecision();
    if (refusal.isNotFound()) {
      return ofHidden(refusal);
    }
    if (decision.outcome() == Outcome.RATE_LIMITED) {
      String seconds = Long.toString(RetryAfter.seconds(decision.retryAfter()));
      return of(HttpStatus.TOO_MANY_REQUESTS, Map.of(HttpHeaders.RETRY_AFTER, seconds), refusal);
    }
    boolean saysMore =
        exposeReasons
            || decision.message() != null
            || decision.outcome() == Outcome.REQUIRE_APPROVAL
            || !refusal.getProperties().isEmpty();
    return saysMore && signedIn ? of(HttpStatus.FORBIDDEN, Map.of(), refusal) : null;
  }

  /**
   * Returns null if the refusal is to be answered as the application answers for what is missing.
   */
  public static @Nullable RefusalResponse ofHidden(PolicyDeniedException refusal) {
    return refusal.getDecision().message() != null
        ? of(HttpStatus.NOT_FOUND, Map.of(), refusal)
        : null;
  }

  /**
   * Returns RFC 9470's challenge; null if no other sign-in would help, or if the caller sent no
   * access token.
   */
  public static @Nullable RefusalResponse ofStepUp(
      PolicyDeniedException refusal, Authentication caller, @Nullable String authorization) {
    StepUp stepUp = refusal.getStepUp();
    Matcher sent = TOKEN_SCHEME.matcher(String.valueOf(authorization));
    boolean inHeader = sent.lookingAt();
    if (stepUp == null || !(inHeader || bearsToken(caller))) {
      return null;
    }
    String scheme = inHeader && sent.group(1).equalsIgnoreCase("DPoP") ? "DPoP" : "Bearer";
    String acr =
        stepUp.acrValues().stream().filter(ACR.asMatchPredicate()).collect(Collectors.joining(" "));
    Duration maxAge = stepUp.maxAge();
    String challenge =
        scheme
            + " error=\"insufficient_user_authentication\""
            + ", error_description=\"A stronger or more recent sign-in is required\""
            + (acr.isEmpty() ? "" : ", acr_values=\"" + acr + "\"")
            + (maxAge == null ? "" : ", max_age=\"" + Math.max(0, maxAge.toSeconds()) + "\"");
    return of(HttpStatus.UNAUTHORIZED, Map.of(HttpHeaders.WWW_AUTHENTICATE, challenge), refusal);
  }

  /** Returns the refusal behind an exception, which may have been wrapped on its way. */
  public static @Nullable PolicyDeniedException refusalBehind(Throwable exception) {
    for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
      if (cause instanceof PolicyDeniedException refusal) {
        return refusal;
      }
      PolicyDeniedException ofPermission =
          cause instanceof AuthorizationDeniedException denied
              ? PolicyPermissionEvaluator.refusalBehind(denied)
              : null;
      if (ofPermission != null) {
        return ofPermission;
      }
    }
    return null;
  }

  private static boolean bearsToken(Authentication caller) {
    return caller.getAuthorities().stream()
        .anyMatch(it -> FactorGrantedAuthority.BEARER_AUTHORITY.equals(it.getAuthority()));
  }

  private static RefusalResponse of(
      HttpStatus status, Map<String, String> headers, PolicyDeniedException refusal) {
    Map<String, @Nullable Object> problem = new LinkedHashMap<>();
    problem.put("title", status.getReasonPhrase());
    problem.put("status", status.value());
    problem.put("detail", refusal.getMessage());
    problem.putAll(refusal.getProperties());
    var json = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
    return new RefusalResponse(status, headers, json.writeValueAsString(problem));
  }
}
