package dev.bylaw.benchmarks;

import dev.bylaw.benchmarks.RouteWorkload.Input;
import dev.bylaw.spring.PolicyAuthorizationManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.web.util.ServletRequestPathUtils;

/** A workload's inputs as Spring Security has them, with each path already parsed and cached. */
record ServletInputs(
    List<Supplier<Authentication>> callers, List<RequestAuthorizationContext> contexts) {

  static ServletInputs of(RouteWorkload workload, Function<Input, Authentication> signIn) {
    ServletInputs inputs = new ServletInputs(new ArrayList<>(), new ArrayList<>());
    for (Input input : workload.inputs()) {
      Authentication authentication = signIn.apply(input);
      MockHttpServletRequest request = new MockHttpServletRequest(input.method(), input.path());
      ServletRequestPathUtils.parseAndCache(request);
      inputs.callers.add(() -> authentication);
      inputs.contexts.add(new RequestAuthorizationContext(request));
    }
    return inputs;
  }

  IntPredicate decidedBy(PolicyAuthorizationManager manager) {
    return i -> manager.authorize(callers.get(i), contexts.get(i)).isGranted();
  }

  /** As form login and HTTP Basic leave it: with a {@code UserDetails} for its principal. */
  static Authentication password(Input input) {
    List<GrantedAuthority> authorities = authorities(input);
    return UsernamePasswordAuthenticationToken.authenticated(
        new User(input.user(), "", authorities), null, authorities);
  }

  static Authentication jwt(Input input) {
    Jwt jwt =
        Jwt.withTokenValue("token")
            .header("alg", "none")
            .subject(input.user())
            .claim("tenantId", "acme")
            .claim("scope", "read write")
            .build();
    return new JwtAuthenticationToken(jwt, authorities(input));
  }

  private static List<GrantedAuthority> authorities(Input input) {
    return AuthorityUtils.createAuthorityList(
        input.roles().stream().map(role -> "ROLE_" + role).toList());
  }
}
