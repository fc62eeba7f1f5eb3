package dev.bylaw.spring.version;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Problem;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.security.config.core.GrantedAuthorityDefaults;

/** Attachments are looked up by the caller's bare roles, so a prefixed one would never apply. */
public record BareRoles(String prefix) {

  /** Takes the prefix that the application gives Spring Security, or else its default. */
  public static BareRoles of(ObjectProvider<GrantedAuthorityDefaults> defaults) {
    return new BareRoles(
        defaults.getIfAvailable(() -> new GrantedAuthorityDefaults("ROLE_")).getRolePrefix());
  }

  /** Throws for every role in an {@code attachTo} that has the prefix. */
  public void require(List<Policy> policies) {
    List<Problem> problems = new ArrayList<>();
    for (Policy policy : policies) {
      for (String role : policy.attachedRoles()) {
        if (!prefix.isEmpty() && role.startsWith(prefix)) {
          String bare = role.substring(prefix.length());
          String message = "attachTo names the role '%s' with its prefix; write '%s'";
          problems.add(new Problem(policy.position(), message.formatted(role, bare)));
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new PolicyLoadException(problems);
    }
  }
}
