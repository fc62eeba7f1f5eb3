package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.spring.CallOriginResolver;
import dev.bylaw.spring.CallOriginResolver.CallOrigin;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.PrincipalMapper;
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

/** Finds out who is calling on the current thread. */
public final class Callers {
  private static final Log log = LogFactory.getLog(Callers.class);
  private static final String DEFAULT_AGENT = "default";
  private static final String HTTP = "http";
  private static final ThreadLocal<@Nullable Request> HANDED_OVER = new ThreadLocal<>();

  private final SecurityContextHolderStrategy contexts;
  private final PrincipalMapper mapper;
  private final @Nullable CallOriginResolver resolver;
  private final Supplier<@Nullable Request> currentRequest;
  private final AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();

  /** Creates an instance that asks {@code currentRequest} for the HTTP request being served. */
  public Callers(
      SecurityContextHolderStrategy contexts,
      PrincipalMapper mapper,
      @Nullable CallOriginResolver resolver,
      Supplier<@Nullable Request> currentRequest) {
    this.contexts = contexts;
    this.mapper = mapper;
    this.resolver = resolver;
    this.currentRequest = currentRequest;
  }

  /** Captures the current caller, whose channel defaults to {@code http} or {@code internal}. */
  public Caller current() {
    return current(request() != null ? HTTP : "internal");
  }

  /** Captures the current caller, on this channel unless a scope or the resolver names another. */
  public Caller current(String defaultChannel) {
    return of(contexts.getContext().getAuthentication(), defaultChannel);
  }

  /** The same for an authentication that did not arrive in the thread's security context. */
  public Caller of(@Nullable Authentication authentication, String defaultChannel) {
    PolicyScope scope = PolicyScope.current();
    PolicyPrincipal principal = scope.sender();
    boolean scoped = principal != null;
    if (principal == null && authentication == null) {
      return unknown(
          null,
          defaultChannel,
          "No Authentication on the thread, and no PolicyScope names a sender");
    }
    try {
      principal = principal != null ? principal : principal(authentication);
      CallOrigin origin = resolver != null ? resolver.resolve(principal) : null;
      String agent = first(scope.agent(), origin != null ? origin.agent() : null, DEFAULT_AGENT);
      String channel =
          first(scope.channel(), origin != null ? origin.channel() : null, defaultChannel);
      return new Caller(principal, authentication, agent, channel, scoped, null, null);
    } catch (RuntimeException e) {
      return unidentified(authentication, defaultChannel, e);
    }
  }

  /** The sender of an HTTP request, who is anonymous when there is no authentication. */
  public Caller ofRequest(@Nullable Authentication authentication) {
    try {
      return new Caller(
          principal(authentication), authentication, DEFAULT_AGENT, HTTP, false, null, null);
    } catch (RuntimeException e) {
      return unidentified(authentication, HTTP, e);
    }
  }

  /** Returns the caller with a copy of the current request, so that it can go to any thread. */
  public Caller portable(Caller caller) {
    Request request = request();
    return request == null || caller.request() != null
        ? caller
        : caller.within(RequestCopy.of(request));
  }

  /** Runs work on this thread as a caller captured earlier, and then restores the thread. */
  public <T extends @Nullable Object> T runAs(Caller caller, Supplier<T> work) {
    SecurityContext outer = contexts.getContext();
    SecurityContext context = contexts.createEmptyContext();
    context.setAuthentication(caller.authentication());
    contexts.setContext(context);
    Request outerRequest = HANDED_OVER.get();
    HANDED_OVER.set(caller.request() != null ? caller.request() : outerRequest);
    try {
      PolicyPrincipal sender = caller.scoped() ? caller.principal() : null;
      return new PolicyScope(caller.agent(), caller.channel(), sender).call(work);
    } finally {
      HANDED_OVER.set(outerRequest);
      if (outer.getAuthentication() == null) {
        contexts.clearContext();
      } else {
        contexts.setContext(outer);
      }
    }
  }

  /** The HTTP request that this thread is serving or was handed, if any. */
  public @Nullable Request request() {
    Request handedOver = HANDED_OVER.get();
    return handedOver != null ? handedOver : currentRequest.get();
  }

  /** Returns a named action within the current HTTP request, if there is one. */
  public Action action(String name, @Nullable Object resource) {
    return new Action(name, resource, request());
  }

  private PolicyPrincipal principal(@Nullable Authentication authentication) {
    return authentication != null && trust.isAuthenticated(authentication)
        ? Objects.requireNonNull(mapper.map(authentication), "The PrincipalMapper returned null")
        : PolicyPrincipal.anonymous();
  }

  private static Caller unidentified(
      @Nullable Authentication authentication, String channel, RuntimeException failure) {
    log.debug("Could not identify the caller", failure);
    return unknown(authentication, channel, "Could not identify the caller: " + failure);
  }

  private static Caller unknown(
      @Nullable Authentication authentication, String channel, String why) {
    return new Caller(
        PolicyPrincipal.anonymous(), authentication, DEFAULT_AGENT, channel, false, why, null);
  }

  private static String first(@Nullable String scoped, @Nullable String resolved, String fallback) {
    return scoped != null ? scoped : Objects.requireNonNullElse(resolved, fallback);
  }
}
