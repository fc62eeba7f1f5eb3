package dev.bylaw.spring.console;

import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.analysis.Route;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.method.GuardedMethod;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.http.server.PathContainer;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Finds the checks on an endpoint's or a tool's method, and in the code that it calls. */
public final class LaterChecks {

  /** By name, since their modules may be missing. Code that calls one of them asks the policies. */
  private static final Set<String> GUARDS =
      Set.of(
          "dev.bylaw.PolicyEngine",
          "dev.bylaw.spring.PolicyGuard",
          "dev.bylaw.spring.ReactivePolicyGuard",
          "dev.bylaw.spring.approval.Approvals",
          "dev.bylaw.spring.data.PolicySpecifications");

  private static final Set<String> FILTERING =
      Set.of("PolicyGuard.filter", "ReactivePolicyGuard.filter", "PolicySpecifications.permitted");
  private static final Set<String> SECURITY =
      Set.of("PreAuthorize", "PostAuthorize", "Secured", "RolesAllowed", "DenyAll");

  private final CheckedMethods methods;
  private final Supplier<List<Class<?>>> beanTypes;
  private final Map<Method, List<Check>> found = new ConcurrentHashMap<>();

  /** Takes the guarded methods, and the classes of the application's beans. */
  public LaterChecks(CheckedMethods methods, Supplier<List<Class<?>>> beanTypes) {
    this.methods = methods;
    this.beanTypes = SingletonSupplier.of(beanTypes);
  }

  List<Check> of(Endpoint endpoint) {
    Method handler = endpoint.handler();
    if (endpoint.owner() == Endpoint.Owner.ACTUATOR) {
      return List.of();
    }
    return handler != null && endpoint.isListed() ? of(handler) : List.of(new Check.Unknown());
  }

  /** Those of the endpoint that serves a request; empty if the application has none. */
  Optional<List<Check>> of(Request request, Endpoints endpoints) {
    List<Endpoint> serving = serving(request, endpoints);
    if (serving.isEmpty()) {
      return Optional.empty();
    }
    Stream<Check> checks = serving.stream().flatMap(endpoint -> of(endpoint).stream());
    return Optional.of(
        (serving.size() > 1 ? checks.map(LaterChecks::uncertain) : checks).distinct().toList());
  }

  /** Those that follow the decision on a tool itself. */
  List<Check> ofTool(ToolCall outlined) {
    List<Method> named =
        methods.all().stream()
            .filter(it -> outlined.toolName().equals(it.tool()))
            .map(GuardedMethod::method)
            .distinct()
            .toList();
    List<Method> behind = named.isEmpty() ? methods.tools().methodsOf(outlined.toolName()) : named;
    Stream<Check> checks =
        behind.stream()
            .flatMap(method -> of(method).stream())
            .filter(it -> !(it instanceof Check.OfTool own && own.certain()));
    return (behind.size() > 1 ? checks.map(LaterChecks::uncertain) : checks).distinct().toList();
  }

  private List<Check> of(Method method) {
    return found.computeIfAbsent(method, this::find);
  }

  private List<Check> find(Method start) {
    Map<String, List<GuardedMethod>> guarded =
        methods.all().stream().collect(Collectors.groupingBy(it -> it.method().getName()));
    Set<Check> checks = new LinkedHashSet<>();
    addDeclared(start.getDeclaringClass(), start, guarded, true, checks);
    var calls = CallGraph.from(start, beanTypes.get(), type -> GUARDS.contains(type.getName()));
    if (calls.isEmpty()) {
      checks.add(new Check.Unknown());
    }
    for (CallGraph.Reached call : calls.orElse(Set.of())) {
      if (GUARDS.contains(call.type().getName())) {
        addAsked(call, checks);
      } else if (!call.method().equals(start)) {
        addDeclared(call.type(), call.method(), guarded, false, checks);
      }
    }
    return List.copyOf(checks);
  }

  private static void addAsked(CallGraph.Reached call, Set<Check> checks) {
    String asked = place(call.type(), call.method());
    String from = ClassUtils.getShortName(call.from());
    if (FILTERING.contains(asked)) {
      checks.add(new Check.Filtering(from));
    } else if (!call.method().getName().equals("currentDecision")) {
      checks.add(new Check.Opaque(asked, from));
    }
  }

  private static void addDeclared(
      Class<?> type,
      Method method,
      Map<String, List<GuardedMethod>> guarded,
      boolean own,
      Set<Check> checks) {
    for (GuardedMethod it : guarded.getOrDefault(method.getName(), List.of())) {
      Class<?> declaring = it.method().getDeclaringClass();
      if (Arrays.equals(it.method().getParameterTypes(), method.getParameterTypes())
          && (declaring.isAssignableFrom(type) || type.isAssignableFrom(declaring))) {
        add(
            it,
            place(Proxy.isProxyClass(declaring) ? type : declaring, method),
            own && it.method().equals(method),
            checks);
      }
    }
    Stream.<AnnotatedElement>of(method, type)
        .flatMap(it ->
            MergedAnnotations.from(it, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY).stream())
        .map(annotation -> annotation.getType().getSimpleName())
        .filter(SECURITY::contains)
        .forEach(name -> checks.add(new Check.Opaque("@" + name, place(type, method))));
  }

  private static void add(GuardedMethod method, String place, boolean certain, Set<Check> checks) {
    String tool = method.tool();
    if (tool != null
        && checks.stream()
            .noneMatch(it -> it instanceof Check.OfTool known && known.place().equals(place))) {
      checks.add(new Check.OfTool(tool, method, place, certain));
    }
    String action = method.action();
    if (action != null) {
      boolean hasResource = method.resourceType().toClass() != Void.class;
      checks.add(
          method.filters()
              ? new Check.Filtering(place)
              : new Check.OfAction(action, hasResource, place, certain));
    }
  }

  /** Of the endpoints that fit, those than which none is narrower. */
  private static List<Endpoint> serving(Request request, Endpoints endpoints) {
    String method = request.method().equals("HEAD") ? "GET" : request.method();
    List<String> segments =
        PathContainer.parsePath(request.path()).elements().stream()
            .filter(PathContainer.PathSegment.class::isInstance)
            .map(it -> ((PathContainer.PathSegment) it).valueToMatch())
            .toList();
    Route sent = Route.literal(segments).withMethods(Set.of(method));
    List<Endpoint> fitting =
        endpoints.all().stream()
            .filter(it -> it.owner() != Endpoint.Owner.CONTAINER && it.route().overlaps(sent))
            .toList();
    return fitting.stream()
        .filter(wide -> fitting.stream().noneMatch(it -> isNarrower(it, wide)))
        .toList();
  }

  private static boolean isNarrower(Endpoint one, Endpoint other) {
    return other.route().withMethods(Set.of()).covers(one.route())
        && !one.route().withMethods(Set.of()).covers(other.route());
  }

  private static Check uncertain(Check check) {
    return switch (check) {
      case Check.OfAction it -> new Check.OfAction(it.name(), it.hasResource(), it.place(), false);
      case Check.OfTool it -> new Check.OfTool(it.name(), it.method(), it.place(), false);
      case Check.Filtering _, Check.Opaque _, Check.Unknown _ -> check;
    };
  }

  private static String place(Class<?> type, Method method) {
    return type.getSimpleName() + "." + method.getName();
  }
}
