package dev.bylaw.spring.internal.inventory;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.method.HandlerMethod;

/** Collects an application's endpoints, in the same way for either web stack. */
final class EndpointList {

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

  private final EndpointFinder finder;
  private final List<Endpoint> found = new ArrayList<>();
  private final List<Resource> staticFolders = new ArrayList<>();
  private final MultiValueMap<Method, String> actions = new LinkedMultiValueMap<>();
  private final String servletPath;

  EndpointList(EndpointFinder finder, List<GuardedMethod> methods, String servletPath) {
    this.finder = finder;
    this.servletPath = servletPath;
    for (GuardedMethod method : methods) {
      String action = method.action();
      if (action != null && !method.filters()) {
        actions.add(method.method(), action);
      }
    }
    CUSTOMARY.forEach(path -> addUnlisted(path, Endpoint.Owner.OTHER));
  }

  Endpoints build() {
    addManagement(finder.context().getEnvironment());
    found.sort(
        Comparator.comparing(Endpoint::owner)
            .thenComparing(endpoint -> endpoint.route().path())
            .thenComparing(endpoint -> endpoint.route().methodsLabel()));
    List<Route> included = finder.include().stream().map(Route::of).toList();
    return new Endpoints(found, this::hasFileFor, included);
  }

  void addMethod(HandlerMethod handler, Set<RequestMethod> verbs, Collection<String> paths) {
    Set<String> methods = verbs.stream().map(RequestMethod::name).collect(Collectors.toSet());
    String type = handler.getBeanType().getName();
    Endpoint.Owner owner = Endpoint.Owner.APPLICATION;
    if (type.startsWith("org.springframework.")) {
      owner = type.contains(".actuate.") ? Endpoint.Owner.ACTUATOR : Endpoint.Owner.OTHER;
    }
    for (String path : paths) {
      add(methods, path, owner, handler.getMethod());
    }
  }

  void addRoute(Set<String> methods, String path) {
    add(methods, path, Endpoint.Owner.APPLICATION, null);
  }

  /** The handler of static files is mapped to every path, so only its files can tell. */
  void addFiles(String path, List<?> resolvers, List<Resource> folders) {
    if (path.equals("/**")
        && resolvers.stream()
            .allMatch(it -> it.getClass().getName().startsWith("org.springframework."))) {
      staticFolders.addAll(folders);
    } else {
      addOther(path);
    }
  }

  /** Stands for whatever may answer under a path, outside the handler mappings. */
  void addUnlisted(String path, Endpoint.Owner owner) {
    found.add(new Endpoint(Route.of(path), owner, List.of(), null));
  }

  void addOther(String path) {
    add(Set.of(), path, Endpoint.Owner.OTHER, null);
  }

  /** Actuator's endpoints differ between profiles, and may be on a port of their own. */
  private void addManagement(Environment environment) {
    String base =
        PathPrefixes.folder(
            environment.getProperty("management.endpoints.web.base-path", "/actuator"));
    if (environment.containsProperty("management.server.port")) {
      String root = PathPrefixes.folder(environment.getProperty("management.server.base-path", ""));
      addUnlisted(base + "/**", Endpoint.Owner.OTHER);
      addUnlisted(root + base + "/**", Endpoint.Owner.OTHER);
    }
    if (!base.isEmpty()) {
      addOther(base + "/**");
    }
  }

  private void add(
      Set<String> methods, String path, Endpoint.Owner owner, @Nullable Method handler) {
    List<String> checked = actions.getOrDefault(handler, List.of());
    boolean starters = path.startsWith("/policy/");
    String whole = servletPath + (path.isEmpty() || path.startsWith("/") ? "" : "/") + path;
    Route route =
        Route.of(whole).withMethods(methods).ignoringCase(finder.ignoresCase().getAsBoolean());
    found.add(new Endpoint(route, starters ? Endpoint.Owner.OTHER : owner, checked, handler));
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
