package dev.bylaw.spring.internal.inventory;

import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;
import org.springframework.web.servlet.resource.ResourceHttpRequestHandler;

/** Asks Spring MVC and the servlet container for their endpoints. */
record MvcEndpoints(EndpointList list) {

  static Endpoints of(EndpointFinder finder, List<GuardedMethod> methods) {
    ApplicationContext context = finder.context();
    List<HandlerMapping> mappings = context.getBeanProvider(HandlerMapping.class).stream().toList();
    if (mappings.isEmpty() || !(context instanceof WebApplicationContext web)) {
      return EndpointFinder.UNKNOWN;
    }
    String servletPath = PathPrefixes.servletPath(context.getEnvironment());
    MvcEndpoints endpoints = new MvcEndpoints(new EndpointList(finder, methods, servletPath));
    mappings.forEach(endpoints::addMapping);
    endpoints.addServlets(web.getServletContext());
    return endpoints.list.build();
  }

  private void addMapping(HandlerMapping mapping) {
    switch (mapping) {
      case RequestMappingInfoHandlerMapping methods ->
          methods
              .getHandlerMethods()
              .forEach((info, handler) ->
                  list.addMethod(
                      handler, info.getMethodsCondition().getMethods(), info.getPatternValues()));
      case RouterFunctionMapping functions -> {
        RouterFunction<?> router = functions.getRouterFunction();
        if (router != null) {
          router.accept(new MvcRouterVisitor(list::addRoute, list::addOther));
        }
      }
      case AbstractUrlHandlerMapping urls -> {
        urls.getHandlerMap().forEach(this::addHandler);
        if (urls.getRootHandler() != null) {
          list.addOther("/");
        }
      }
      default -> list.addOther("/**");
    }
  }

  private void addHandler(String path, Object handler) {
    if (handler instanceof ResourceHttpRequestHandler files) {
      list.addFiles(path, files.getResourceResolvers(), files.getLocations());
    } else {
      list.addOther(path);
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
          boolean fallback = servlet.getName().equals("default");
          list.addUnlisted(path, fallback ? Endpoint.Owner.CONTAINER : Endpoint.Owner.OTHER);
        }
      }
    }
  }
}
