package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PrincipalCustomizer;
import dev.bylaw.spring.PrincipalMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.security.authentication.RememberMeAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.FactorGrantedAuthority;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * What holds for a caller whichever mapper is in use: how they signed in, what the customizers add,
 * and that they have a tenant if one is required.
 */
public final class Principals {

  private final PrincipalMapper mapper;
  private final Supplier<PrincipalCustomizer[]> customizers;
  private final Roles roles;
  private final boolean requiresTenant;

  /** Creates an instance that looks up its customizers on first use, as one may need a guard. */
  public Principals(
      PrincipalMapper mapper,
      Supplier<List<PrincipalCustomizer>> customizers,
      Roles roles,
      boolean requiresTenant) {
    SingletonSupplier<PrincipalCustomizer[]> once =
        SingletonSupplier.of(() -> customizers.get().toArray(PrincipalCustomizer[]::new));
    this.mapper = mapper;
    this.customizers = once::obtain;
    this.roles = roles;
    this.requiresTenant = requiresTenant;
  }

  /** Returns the caller who has signed in, or throws if they cannot be identified. */
  public PolicyPrincipal of(Authentication authentication) {
    PolicyPrincipal mapped =
        Objects.requireNonNull(mapper.map(authentication), "The PrincipalMapper returned null");
    PolicyPrincipal principal = mapped.authenticated() ? complete(mapped, authentication) : mapped;
    if (requiresTenant && principal.authenticated() && hasNoTenant(principal)) {
      throw new IllegalArgumentException(
          "there is no tenant, and policy.principal.require-tenant is set");
    }
    return principal;
  }

  /** Returns a remembered caller as they would be after signing in, to ask whether that helps. */
  public static PolicyPrincipal signedInFully(PolicyPrincipal caller) {
    return new ExtendedPrincipal(
        caller, List.of(), PolicyPrincipal.anonymous(), new Roles("", null), true);
  }

  private static boolean hasNoTenant(PolicyPrincipal principal) {
    String tenant = principal.tenantId();
    return !StringUtils.hasText(tenant) || tenant.equals(PolicyPrincipal.DEFAULT_TENANT);
  }

  /** An application's own principal stays the object that it is, unless it lacks something. */
  private PolicyPrincipal complete(PolicyPrincipal mapped, Authentication authentication) {
    PrincipalCustomizer[] all = customizers.get();
    boolean isView =
        mapped instanceof AuthenticationPrincipalMapper.View view && view.isOf(authentication);
    if (isView && all.length == 0) {
      return mapped;
    }
    List<GrantedAuthority> steps = isView ? List.of() : stepsUnknownTo(mapped, authentication);
    boolean remembered = authentication instanceof RememberMeAuthenticationToken;
    if (all.length == 0 && steps.isEmpty() && !(remembered && mapped.fullyAuthenticated())) {
      return mapped;
    }
    PolicyPrincipal.Builder more = PolicyPrincipal.builder(mapped.id());
    for (PrincipalCustomizer customizer : all) {
      customizer.customize(authentication, more);
    }
    PolicyPrincipal added = more.build();
    boolean fully = !remembered && mapped.fullyAuthenticated() && added.fullyAuthenticated();
    return new ExtendedPrincipal(
        mapped, steps, all.length == 0 ? PolicyPrincipal.anonymous() : added, roles, fully);
  }

  private static List<GrantedAuthority> stepsUnknownTo(
      PolicyPrincipal mapped, Authentication authentication) {
    List<GrantedAuthority> steps = new ArrayList<>(2);
    for (GrantedAuthority authority : authentication.getAuthorities()) {
      if (AuthorityView.isFactor(authority)) {
        String name = Objects.requireNonNull(authority.getAuthority());
        String factor = name.substring(PolicyPrincipal.FACTOR_PREFIX.length());
        boolean timed = authority instanceof FactorGrantedAuthority;
        if (!mapped.hasAuthority(name) || (timed && !mapped.factors().containsKey(factor))) {
          steps.add(authority);
        }
      }
    }
    return steps;
  }
}
