package dev.bylaw.spring.enforce;

import static dev.bylaw.spring.PolicyAuthorizationManager.DECISION_ATTRIBUTE;

import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyGuard;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;

/** Puts the questions of application code to the enforcer. */
public final class DefaultPolicyGuard implements PolicyGuard {
  private static final Pattern ROUTE = Pattern.compile("(?:([A-Za-z]+) +)?(/.*)", Pattern.DOTALL);

  private final Enforcement enforcement;
  private final Supplier<@Nullable WebInvocationPrivilegeEvaluator> links;

  /** Creates a guard. Outside a servlet application, there is nothing that answers about links. */
  public DefaultPolicyGuard(
      Enforcement enforcement, Supplier<@Nullable WebInvocationPrivilegeEvaluator> links) {
    this.enforcement = enforcement;
    this.links = links;
  }

  @Override
  public Decision check(String action, @Nullable Object resource) {
    return check(action, resource, false);
  }

  @Override
  public Decision checkOrNotFound(String action, @Nullable Object resource) {
    return check(action, resource, true);
  }

  private Decision check(String action, @Nullable Object resource, boolean notFound) {
    CallContext context = enforcement.callers().capture();
    Attempt attempt = new Attempt.OfAction(context.action(action, resource), false, notFound);
    return enforcement.enforcer().authorize(context, attempt).orThrow();
  }

  @Override
  public <T extends @Nullable Object> List<T> filter(String action, Collection<? extends T> items) {
    return enforcement
        .enforcer()
        .sift(enforcement.callers().capture(), action, new ArrayList<T>(items));
  }

  @Override
  public Decision checkTool(String tool, Map<String, ? extends @Nullable Object> arguments) {
    CallContext context = enforcement.callers().capture();
    Attempt attempt = ToolInvocation.of(context.toolCall(tool, arguments));
    return enforcement.enforcer().authorize(context, attempt).orThrow();
  }

  @Override
  public Set<String> permitted(@Nullable Object resource, String... actions) {
    CallContext context = enforcement.callers().capture();
    Previews previews = enforcement.enforcer().previews();
    return those(actions, action -> previews.permits(context, context.action(action, resource)));
  }

  @Override
  public Set<String> reachable(String... actionsAndRoutes) {
    CallContext context = enforcement.callers().capture();
    return those(actionsAndRoutes, entry -> reaches(context, entry));
  }

  private boolean reaches(CallContext context, String entry) {
    Matcher route = ROUTE.matcher(entry);
    if (!route.matches()) {
      return enforcement.enforcer().previews().reaches(context, context.action(entry, null));
    }
    WebInvocationPrivilegeEvaluator evaluator = links.get();
    String method = Objects.requireNonNullElse(route.group(1), "GET").toUpperCase(Locale.ROOT);
    return evaluator != null
        && evaluator.isAllowed("", route.group(2), method, context.authentication());
  }

  private static Set<String> those(String[] names, Predicate<String> holds) {
    Set<String> kept = new LinkedHashSet<>(List.of(names));
    kept.removeIf(holds.negate());
    return Collections.unmodifiableSet(kept);
  }

  @Override
  public Optional<Decision> currentDecision() {
    CallContext context = CallContext.current();
    Decision granted = context.grant() != null ? context.grant().decision() : null;
    Request request = granted == null ? enforcement.callers().requestWithin(context) : null;
    Object ofRequest = request != null ? request.attribute(DECISION_ATTRIBUTE) : null;
    return Optional.ofNullable(ofRequest instanceof Decision decision ? decision : granted);
  }
}
