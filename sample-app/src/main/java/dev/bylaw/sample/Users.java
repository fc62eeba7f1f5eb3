package dev.bylaw.sample;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyAttributes;
import java.util.List;
import java.util.Map;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.stereotype.Component;

/** The demonstration's users. The password of each is {@code password}. */
@Component
class Users implements UserDetailsService {
  private static final List<Account> ACCOUNTS =
      List.of(
          new Account("customer", "acme", "CUSTOMER"),
          new Account("support", "acme", "SUPPORT"),
          new Account("manager", "acme", "MANAGER"),
          new Account("globex-customer", "globex", "CUSTOMER"),
          new Account("globex-support", "globex", "SUPPORT"),
          new Account("globex-manager", "globex", "MANAGER"),
          new Account("operator", PolicyPrincipal.PLATFORM_TENANT, "OPERATOR"));

  @Override
  public UserDetails loadUserByUsername(String name) {
    return ACCOUNTS.stream()
        .filter(account -> account.name().equals(name))
        .findFirst()
        .orElseThrow(() -> UsernameNotFoundException.fromUsername(name));
  }

  /** Tells the policies its tenant, as a token would with a claim. */
  private record Account(String name, String tenantId, String role)
      implements UserDetails, PolicyAttributes {

    @Override
    public Map<String, String> policyAttributes() {
      return Map.of("tenantId", tenantId);
    }

    @Override
    public String getUsername() {
      return name;
    }

    @Override
    public String getPassword() {
      return "{noop}password";
    }

    @Override
    public List<GrantedAuthority> getAuthorities() {
      return AuthorityUtils.createAuthorityList("ROLE_" + role);
    }
  }
}
