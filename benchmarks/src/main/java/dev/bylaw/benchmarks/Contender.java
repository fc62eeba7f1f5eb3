package dev.bylaw.benchmarks;

import com.cedarpolicy.AuthorizationEngine;
import com.cedarpolicy.BasicAuthorizationEngine;
import com.cedarpolicy.model.AuthorizationRequest;
import com.cedarpolicy.model.entity.Entity;
import com.cedarpolicy.model.exception.AuthException;
import com.cedarpolicy.model.policy.PolicySet;
import com.cedarpolicy.value.EntityUID;
import com.cedarpolicy.value.PrimLong;
import com.cedarpolicy.value.PrimString;
import com.cedarpolicy.value.Value;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.benchmarks.Data.Route;
import dev.bylaw.benchmarks.RouteWorkload.Input;
import dev.bylaw.spring.PolicyAuthorizationManager;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import me.ahoo.cosec.api.context.SecurityContext;
import me.ahoo.cosec.api.policy.Policy;
import me.ahoo.cosec.api.policy.VerifyResult;
import me.ahoo.cosec.context.SimpleSecurityContext;
import me.ahoo.cosec.policy.EvaluateRequest;
import me.ahoo.cosec.principal.SimplePrincipal;
import me.ahoo.cosec.serialization.CoSecJsonSerializer;
import me.ahoo.cosec.tenant.SimpleTenant;
import org.casbin.jcasbin.main.Enforcer;
import org.casbin.jcasbin.model.Model;
import org.springframework.http.HttpMethod;
import org.springframework.security.authorization.AuthorityAuthorizationManager;
import org.springframework.security.web.access.intercept.RequestMatcherDelegatingAuthorizationManager;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;

/**
 * The engines that decide routes. Each gets its policies compiled and its inputs built beforehand,
 * in its own types, with logging off, so that only the decision is timed.
 */
public enum Contender {
  BYLAW_ENGINE {
    @Override
    IntPredicate prepare(RouteWorkload workload) {
      PolicyEngine engine = Timed.load(workload.policy());
      PolicyPrincipal[] principals =
          workload.inputs().stream()
              .map(input -> input.principal().build())
              .toArray(PolicyPrincipal[]::new);
      Request[] requests = workload.inputs().stream().map(Input::request).toArray(Request[]::new);
      return i -> engine.decide(principals[i], requests[i]).permitted();
    }
  },

  BYLAW_MANAGER {
    @Override
    IntPredicate prepare(RouteWorkload workload) {
      PolicyAuthorizationManager manager =
          Applications.withoutServer(workload.policy()).getBean(PolicyAuthorizationManager.class);
      return ServletInputs.of(workload, ServletInputs::password).decidedBy(manager);
    }
  },

  SPRING_SECURITY {
    @Override
    IntPredicate prepare(RouteWorkload workload) {
      var builder = RequestMatcherDelegatingAuthorizationManager.builder();
      for (Route route : workload.routes()) {
        builder.add(
            PathPatternRequestMatcher.withDefaults()
                .matcher(HttpMethod.valueOf(route.method()), route.pattern()),
            AuthorityAuthorizationManager.hasRole(route.role()));
      }
      RequestMatcherDelegatingAuthorizationManager manager = builder.build();
      ServletInputs inputs = ServletInputs.of(workload, ServletInputs::password);
      return i ->
          Objects.requireNonNull(
                  manager.authorize(inputs.callers().get(i), inputs.contexts().get(i).getRequest()))
              .isGranted();
    }
  },

  /** One policy's own verification, without the repository and reactive layers above it. */
  COSEC {
    @Override
    IntPredicate prepare(RouteWorkload workload) throws IOException {
      Policy policy = CoSecJsonSerializer.INSTANCE.readValue(workload.policy(), Policy.class);
      URI none = URI.create("");
      List<EvaluateRequest> requests = new ArrayList<>();
      List<SecurityContext> contexts = new ArrayList<>();
      for (Input input : workload.inputs()) {
        requests.add(
            new EvaluateRequest(
                input.path(),
                input.method(),
                "127.0.0.1",
                none,
                none,
                Map.of(),
                Map.of(),
                Map.of()));
        SimplePrincipal principal =
            new SimplePrincipal(input.user(), Set.of(), Set.copyOf(input.roles()), Map.of());
        contexts.add(
            new SimpleSecurityContext(principal, new SimpleTenant("(0)"), new HashMap<>()));
      }
      return i -> policy.verify(requests.get(i), contexts.get(i)) == VerifyResult.ALLOW;
    }
  },

  /** The cheap tests come first in the matcher, so that most rules never reach the path's regex. */
  JCASBIN {
    @Override
    IntPredicate prepare(RouteWorkload workload) {
      Model model = new Model();
      model.addDef("r", "r", "sub, obj, act");
      model.addDef("p", "p", "sub, obj, act");
      model.addDef("g", "g", "_, _");
      model.addDef("e", "e", "some(where (p.eft == allow))");
      model.addDef("m", "m", "r.act == p.act && g(r.sub, p.sub) && keyMatch3(r.obj, p.obj)");
      Enforcer enforcer = new Enforcer(model);
      enforcer.enableLog(false);
      workload
          .routes()
          .forEach(route -> enforcer.addPolicy(route.role(), route.pattern(), route.method()));
      List<Input> inputs = workload.inputs();
      inputs.forEach(
          input -> input.roles().forEach(role -> enforcer.addGroupingPolicy(input.user(), role)));
      return i ->
          enforcer.enforce(inputs.get(i).user(), inputs.get(i).path(), inputs.get(i).method());
    }
  },

  /** With its policy set cached natively. Its {@code *} also matches a slash, hence the depth. */
  CEDAR {
    @Override
    IntPredicate prepare(RouteWorkload workload) throws Exception {
      StringBuilder text = new StringBuilder();
      for (Route route : workload.routes()) {
        text.append(
            """
            permit(principal in Role::"%s", action == Action::"%s", resource) when { context.depth == %d && context.path like "%s" };
            """
                .formatted(
                    route.role(),
                    route.method(),
                    depth(route.pattern()),
                    route.pattern().replaceAll("\\{\\w+}", "*")));
      }
      PolicySet policies = PolicySet.parsePolicies(text.toString());
      policies.cache();
      List<AuthorizationRequest> requests = new ArrayList<>();
      List<Set<Entity>> entities = new ArrayList<>();
      for (Input input : workload.inputs()) {
        EntityUID user = uid("User", input.user());
        Map<String, Value> context =
            Map.of(
                "path", new PrimString(input.path()), "depth", new PrimLong(depth(input.path())));
        requests.add(
            new AuthorizationRequest(
                user, uid("Action", input.method()), uid("Api", "api"), context));
        entities.add(
            Set.of(
                new Entity(
                    user,
                    input.roles().stream()
                        .map(role -> uid("Role", role))
                        .collect(Collectors.toSet()))));
      }
      AuthorizationEngine engine = new BasicAuthorizationEngine();
      return i -> {
        try {
          return engine
              .isAuthorized(requests.get(i), policies, entities.get(i))
              .success
              .orElseThrow()
              .isAllowed();
        } catch (AuthException e) {
          throw new IllegalStateException(e);
        }
      };
    }
  };

  /** Returns what decides the workload's input of a given index. */
  abstract IntPredicate prepare(RouteWorkload workload) throws Exception;

  private static long depth(String path) {
    return path.chars().filter(c -> c == '/').count();
  }

  private static EntityUID uid(String type, String id) {
    return EntityUID.parse(type + "::\"" + id + "\"").orElseThrow();
  }
}
