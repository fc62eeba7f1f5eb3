package dev.bylaw.spring.internal.inventory;

import dev.bylaw.spring.http.Gateway;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import dev.bylaw.spring.webflux.WebFluxGuard;
import java.util.List;
import org.springframework.context.ApplicationContext;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.support.RouterFunctionMapping;
import org.springframework.web.reactive.handler.AbstractUrlHandlerMapping;
import org.springframework.web.reactive.resource.ResourceWebHandler;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.reactive.result.method.RequestMappingInfoHandlerMapping;
import org.springframework.web.util.pattern.PathPattern;

/** Asks WebFlux, and a gateway on it, for their endpoints. */
record WebFluxEndpoints(EndpointList list) {

  private static final List<String> LISTED_OTHERWISE =
      List.of(WebFluxGuard.class.getName(), "org.springframework.cloud.gateway.");

  static Endpoints of(EndpointFinder finder, List<GuardedMethod> methods) {
    EndpointList list = new EndpointList(finder, methods, "");
    ApplicationContext context = finder.context();
    context.getBeanProvider(HandlerMapping.class).forEach(new WebFluxEndpoints(list)::addMapping);
    for (Gateway gateway : context.getBeanProvider(Gateway.class)) {
      gateway.routes().forEach(route -> list.addRoute(route.methods(), route.path()));
    }
    return list.build();
  }

  private void addMapping(HandlerMapping mapping) {
    switch (mapping) {
      case RequestMappingInfoHandlerMapping methods ->
          methods.getHandlerMethods().forEach(this::addMethod);
      case RouterFunctionMapping functions -> {
        RouterFunction<?> router = functions.getRouterFunction();
        if (router != null) {
          router.accept(new WebFluxRouterVisitor(list::addRoute, list::addOther));
        }
      }
      case AbstractUrlHandlerMapping urls -> urls.getHandlerMap().forEach(this::addHandler);
      default -> {
        if (LISTED_OTHERWISE.stream().noneMatch(mapping.getClass().getName()::startsWith)) {
          list.addOther("/**");
        }
      }
    }
  }

  private void addMethod(RequestMappingInfo info, HandlerMethod handler) {
    List<String> paths =
        info.getPatternsCondition().getPatterns().stream()
            .map(PathPattern::getPatternString)
            .toList();
    list.addMethod(handler, info.getMethodsCondition().getMethods(), paths);
  }

  private void addHandler(PathPattern path, Object handler) {
    if (handler instanceof ResourceWebHandler files) {
      list.addFiles(path.getPatternString(), files.getResourceResolvers(), files.getLocations());
    } else {
      list.addOther(path.getPatternString());
    }
  }
}
