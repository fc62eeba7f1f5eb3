package dev.bylaw.spring.reactive;

import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.enforce.CallerSnapshot;
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.security.core.context.SecurityContext;
import reactor.core.publisher.Mono;

/** Finds the caller in a subscriber's context. */
public final class Subscribers {

  /** Servlet filter chains name an anonymous caller, and reactive ones do not. */
  private static final Authentication ANONYMOUS =
      new AnonymousAuthenticationToken(
          "bylaw", "anonymousUser", AuthorityUtils.createAuthorityList("ROLE_ANONYMOUS"));

  private Subscribers() {}

  /** The authentication in the subscriber's context, or else an anonymous one. */
  public static Mono<Authentication> authentication() {
    return orAnonymous(
        ReactiveSecurityContextHolder.getContext().mapNotNull(SecurityContext::getAuthentication));
  }

  /** Fills an empty authentication with an anonymous one. */
  public static Mono<Authentication> orAnonymous(Mono<Authentication> authentication) {
    return authentication.defaultIfEmpty(ANONYMOUS);
  }

  /**
   * Returns the subscriber's caller. The thread that assembled the publisher answers only where the
   * context names nobody, so a publisher that is shared never lends its first caller's rights.
   */
  public static Mono<CallerSnapshot> caller(CallerSnapshot assembler) {
    return Mono.deferContextual(context -> {
      CallContext enclosing = context.getOrDefault(CallContext.class, null);
      ServedRequest served = context.getOrDefault(ServedRequest.class, null);
      CallContext own = assembler.outer();
      CallContext outer = enclosing == null || namesSomething(own) ? own : enclosing;
      Request request =
          served != null ? served.current() : (enclosing != null ? enclosing : own).request();
      CallContext within =
          outer.within(
              context.<PolicyScope>getOrEmpty(PolicyScope.class).orElse(outer.scope()), request);
      if (served != null || context.hasKey(SecurityContext.class)) {
        return authentication().map(it -> assembler.as(it, within));
      }
      return Mono.just(
          assembler.as(
              enclosing != null ? enclosing.authentication() : assembler.authentication(), within));
    });
  }

  private static boolean namesSomething(CallContext context) {
    return context.grant() != null || !context.scope().equals(new PolicyScope(null, null, null));
  }
}
