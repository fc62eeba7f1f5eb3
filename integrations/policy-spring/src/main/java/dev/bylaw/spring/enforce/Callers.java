package dev.bylaw.spring.enforce;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.CallOriginResolver;
import dev.bylaw.spring.CallOriginResolver.CallOrigin;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.principal.Principals;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/** Identifies the caller: each guard captures its {@link CallContext} here, once. */
public final class Callers {
  private static final Log log = LogFactory.getLog(Callers.class);
  private static final String DEFAULT_AGENT = "default";
  private static final String HTTP = "http";
  private static final PolicyPrincipal NOBODY = PolicyPrincipal.anonymous();
  private static final PolicyScope NO_SCOPE = new PolicyScope(null, null, null);

  private final SecurityContextHolderStrategy contexts;
  private final Principals principals;
  private final @Nullable CallOriginResolver resolver;
  private final Supplier<@Nullable Request> currentRequest;
  private final AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();

  /** Creates an instance that asks {@code currentRequest} for the HTTP request being served. */
  public Callers(
      SecurityContextHolderStrategy contexts,
      Principals principals,
      @Nullable CallOriginResolver resolver,
      Supplier<@Nullable Request> currentRequest) {
    this.contexts = contexts;
    this.principals = principals;
    this.resolver = resolver;
    this.currentRequest = currentRequest;
  }

  /** Captures the current caller, whose channel defaults to {@code http} or {@code internal}. */
  public CallContext capture() {
    return capture(null);
  }

  /** Captures the current caller, on this channel unless a scope or the resolver names another. */
  public CallContext capture(@Nullable String defaultChannel) {
    SecurityContext security = contexts.getContext();
    CallContext outer = carried(security);
    return capture(outer, outer.scope(), security.getAuthentication(), defaultChannel);
  }

  private static CallContext carried(SecurityContext security) {
    CallContext carried = CallContext.current();
    return security instanceof ToolSecurityContext tool ? tool.addTo(carried) : carried;
  }

  /** Captures a given caller. A scope's sender stands in only for the thread's own. */
  @SuppressWarnings("ReferenceEquality") // Spring Security hands on the thread's very object.
  CallContext captureAs(Authentication caller) {
    CallContext outer = CallContext.current();
    PolicyScope scope = outer.scope();
    boolean own = caller == contexts.getContext().getAuthentication();
    return capture(
        outer, own ? scope : scope.withOrigin(scope.agent(), scope.channel(), null), caller, null);
  }

  private CallContext capture(
      CallContext outer,
      PolicyScope scope,
      @Nullable Authentication authentication,
      @Nullable String defaultChannel) {
    Request request = requestWithin(outer);
    String channel = defaultChannel != null ? defaultChannel : request != null ? HTTP : "internal";
    PolicyPrincipal sender = scope.sender();
    String unknown = "No Authentication on the thread, and no PolicyScope names a sender";
    if (sender != null || authentication != null) {
      try {
        PolicyPrincipal principal = sender != null ? sender : principal(authentication);
        CallOrigin origin = resolver != null ? resolver.resolve(principal.unwrap()) : null;
        String agent = first(scope.agent(), origin != null ? origin.agent() : null, DEFAULT_AGENT);
        channel = first(scope.channel(), origin != null ? origin.channel() : null, channel);
        return new CallContext(
            principal, authentication, null, agent, channel, scope, request, outer.grant());
      } catch (RuntimeException e) {
        unknown = unidentified(e);
      }
    }
    return new CallContext(
        NOBODY, authentication, unknown, DEFAULT_AGENT, channel, scope, request, outer.grant());
  }

  /** The sender of an HTTP request, who is anonymous when there is no authentication. */
  public CallContext ofRequest(@Nullable Authentication authentication, Request request) {
    PolicyPrincipal principal = NOBODY;
    String unknown = null;
    try {
      principal = principal(authentication);
    } catch (RuntimeException e) {
      unknown = unidentified(e);
    }
    return new CallContext(
        principal, authentication, unknown, DEFAULT_AGENT, HTTP, NO_SCOPE, request, null);
  }

  /** Returns the context with a copy of its request, so that it can go to any thread. */
  public static CallContext portable(CallContext context) {
    Request request = context.request();
    return request == null ? context : context.within(context.scope(), RequestCopy.of(request));
  }

  /** Runs work on this thread as a caller captured earlier, and then restores the thread. */
  public <T extends @Nullable Object> T runAs(CallContext context, Supplier<T> work) {
    PolicyPrincipal sender = context.unknownBecause() == null ? context.scope().sender() : null;
    PolicyScope scope = context.scope().withOrigin(context.agent(), context.channel(), sender);
    CallContext within = context.within(scope, context.request());
    return new CallerSnapshot(contexts, context.authentication(), within).call(work);
  }

  /** Returns what this thread knows of its caller, for a check that is to be made later. */
  public CallerSnapshot snapshot() {
    CallContext outer = carried(contexts.getContext());
    return new CallerSnapshot(
        contexts,
        contexts.getContext().getAuthentication(),
        portable(outer.within(outer.scope(), requestWithin(outer))));
  }

  /** A servlet's live request is not inherited: it may since have been forwarded, or have ended. */
  @Nullable Request requestWithin(CallContext outer) {
    return RequestCopy.isPortable(outer.request()) ? outer.request() : currentRequest.get();
  }

  private PolicyPrincipal principal(@Nullable Authentication authentication) {
    return authentication != null && trust.isAuthenticated(authentication)
        ? principals.of(authentication)
        : NOBODY;
  }

  private static String unidentified(RuntimeException failure) {
    log.debug("Could not identify the caller", failure);
    return "Could not identify the caller: " + failure;
  }

  private static String first(@Nullable String scoped, @Nullable String resolved, String fallback) {
    return scoped != null ? scoped : Objects.requireNonNullElse(resolved, fallback);
  }
}
