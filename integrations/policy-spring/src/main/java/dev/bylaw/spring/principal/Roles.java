package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.SimpleGrantedAuthority;

/** How an application spells its roles as authorities, and which of them imply others. */
public record Roles(String prefix, @Nullable RoleHierarchy hierarchy) {

  /** Returns the authorities with those of some roles, which may already have the prefix. */
  Collection<? extends GrantedAuthority> add(
      Collection<? extends GrantedAuthority> granted, Collection<String> roles) {
    List<GrantedAuthority> all = new ArrayList<>(granted);
    for (String role : roles) {
      String name = role.startsWith(prefix) ? role : prefix + role;
      // Without a prefix, whoever names the roles could otherwise vouch for a step of the sign-in.
      if (!role.isBlank() && !name.startsWith(PolicyPrincipal.FACTOR_PREFIX)) {
        all.add(new SimpleGrantedAuthority(name));
      }
    }
    return all;
  }
}
