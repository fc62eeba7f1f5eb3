package dev.bylaw.spring.internal.inventory;

import static dev.bylaw.spring.internal.inventory.PathPrefixes.folder;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoint.Owner;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;
import org.springframework.web.servlet.resource.ResourceHttpRequestHandler;

/** Asks Spring MVC and the servlet container for their endpoints. */
final class MvcEndpoints {
  /** What Spring Security's filters answer, or browsers ask for, with no handler to show for it. */
  private static final List<String> CUSTOMARY =
      List.of(
          "/error",
          "/favicon.ico",
          "/default-ui.css",
          "/login/**",
          "/logout/**",
          "/oauth2/**",
          "/saml2/**",
          "/ott/**",
          "/webauthn/**",
          "/.well-known/**");

  private final List<Endpoint> found = new ArrayList<>();
  private final List<Resource> staticFolders = new ArrayList<>();
  private final MultiValueMap<Method, String> actions = new LinkedMultiValueMap<>();
  private final String servletPath;
  private final boolean ignoresCase;

  private MvcEndpoints(EndpointFinder finder, List<GuardedMethod> methods) {
    for (GuardedMethod method : methods) {
      String action = method.action();
      if (action != null) {
        actions.add(method.method(), action);
      }
    }
    this.ignoresCase = finder.routing().ignoresCase();
    this.servletPath = PathPrefixes.servletPath(finder.context().getEnvironment());
  }

  static Endpoints of(EndpointFinder finder, List<GuardedMethod> methods) {
    ApplicationContext context = finder.context();
    List<HandlerMapping> mappings = context.getBeanProvider(HandlerMapping.class).stream().toList();
    if (mappings.isEmpty() || !(context instanceof WebApplicationContext web)) {
      return EndpointFinder.UNKNOWN;
    }
    MvcEndpoints endpoints = new MvcEndpoints(finder, methods);
    CUSTOMARY.forEach(path -> endpoints.addUnlisted(path, Owner.OTHER));
    mappings.forEach(endpoints::addMapping);
    endpoints.addServlets(web.getServletContext());
    endpoints.addManagement(context.getEnvironment());
    endpoints.found.sort(
        Comparator.comparing(Endpoint::owner)
            .thenComparing(endpoint -> endpoint.route().path())
            .thenComparing(endpoint -> endpoint.route().methodsLabel()));
    List<Route> included = finder.include().stream().map(Route::of).toList();
    return new Endpoints(endpoints.found, endpoints::hasFileFor, included);
  }

  private void addMapping(HandlerMapping mapping) {
    switch (mapping) {
      case RequestMappingInfoHandlerMapping methods ->
          methods.getHandlerMethods().forEach(this::addMethod);
      case RouterFunctionMapping functions -> {
        RouterFunction<?> router = functions.getRouterFunction();
        if (router != null) {
          router.accept(
              new RouterVisitor(
                  (verbs, path) -> add(verbs, path, Owner.APPLICATION, List.of()), this::addOther));
        }
      }
      case AbstractUrlHandlerMapping urls -> {
        urls.getHandlerMap().forEach(this::addHandler);
        if (urls.getRootHandler() != null) {
          addOther("/");
        }
      }
      default -> addOther("/**");
    }
  }

  private void addMethod(RequestMappingInfo info, HandlerMethod handler) {
    Set<String> methods = new HashSet<>();
    info.getMethodsCondition().getMethods().forEach(method -> methods.add(method.name()));
    String type = handler.getBeanType().getName();
    Owner owner = Owner.APPLICATION;
    if (type.startsWith("org.springframework.")) {
      owner = type.contains(".actuate.") ? Owner.ACTUATOR : Owner.OTHER;
    }
    for (String path : info.getPatternValues()) {
      add(methods, path, owner, actions.getOrDefault(handler.getMethod(), List.of()));
    }
  }

  /** The handler of static files is mapped to every path, so only its files can tell. */
  private void addHandler(String path, Object handler) {
    if (path.equals("/**")
        && handler instanceof ResourceHttpRequestHandler files
        && files.getResourceResolvers().stream()
            .allMatch(it -> it.getClass().getName().startsWith("org.springframework."))) {
      staticFolders.addAll(files.getLocations());
    } else {
      addOther(path);
    }
  }

  private void addServlets(@Nullable ServletContext container) {
    if (container == null) {
      return;
    }
    for (ServletRegistration servlet : container.getServletRegistrations().values()) {
      for (String mapping : servlet.getMappings()) {
        if (mapping.startsWith("/") && !servlet.getName().equals("dispatcherServlet")) {
          String path = mapping.equals("/") ? "/**" : mapping.replace("/*", "/**");
          Owner owner = servlet.getName().equals("default") ? Owner.CONTAINER : Owner.OTHER;
          addUnlisted(path, owner);
        }
      }
    }
  }

  /** Actuator's endpoints differ between profiles, and may be on a port of their own. */
  private void addManagement(Environment environment) {
    String base =
        folder(environment.getProperty("management.endpoints.web.base-path", "/actuator"));
    if (environment.containsProperty("management.server.port")) {
      String root = folder(environment.getProperty("management.server.base-path", ""));
      addUnlisted(base + "/**", Owner.OTHER);
      addUnlisted(root + base + "/**", Owner.OTHER);
    }
    if (!base.isEmpty()) {
      addOther(base + "/**");
    }
  }

  /** Stands for whatever may answer under a path, outside Spring MVC's servlet. */
  private void addUnlisted(String path, Owner owner) {
    found.add(new Endpoint(Route.of(path), owner, List.of()));
  }

  private void addOther(String path) {
    add(Set.of(), path, Owner.OTHER, List.of());
  }

  private void add(Set<String> methods, String path, Owner owner, List<String> checked) {
    boolean starters = path.startsWith("/policy/");
    String whole = servletPath + (path.isEmpty() || path.startsWith("/") ? "" : "/") + path;
    Route route = Route.of(whole).withMethods(methods).ignoringCase(ignoresCase);
    found.add(new Endpoint(route, starters ? Owner.OTHER : owner, checked));
  }

  /** Whether there is a file by that name, or a folder where the pattern's wildcards begin. */
  private boolean hasFileFor(Route pattern) {
    if (!pattern.overlaps(Route.of(servletPath + "/**").withMethods(Set.of("GET")))) {
      return false;
    }
    String name =
        pattern.literalStart().stream()
            .skip(StringUtils.countOccurrencesOf(servletPath, "/"))
            .collect(Collectors.joining("/"));
    return staticFolders.stream().anyMatch(folder -> exists(folder, name));
  }

  private static boolean exists(Resource folder, String name) {
    try {
      return folder.createRelative(name).exists();
    } catch (IOException | IllegalArgumentException noSuchName) {
      return false;
    }
  }
}
