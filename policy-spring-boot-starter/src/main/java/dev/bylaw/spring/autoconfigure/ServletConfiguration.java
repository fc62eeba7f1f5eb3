package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.inventory.EndpointFinder;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.servlet.NotFoundResolver;
import dev.bylaw.spring.servlet.Readings;
import dev.bylaw.spring.servlet.Routing;
import dev.bylaw.spring.servlet.ServletGuard;
import dev.bylaw.spring.version.PolicyRequirement;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import java.util.EnumSet;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.authentication.HttpStatusEntryPoint;
import org.springframework.util.function.SingletonSupplier;

/** The guard of HTTP requests. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class ServletConfiguration {

  @Bean
  @ConditionalOnMissingBean
  PolicyAuthorizationManager policyAuthorizationManager(ServletGuard guard) {
    return guard.manager();
  }

  @Bean
  Readings policyReadings(PolicyEngine engine, Routing routing) {
    return new Readings(engine, routing);
  }

  @Bean
  Routing policyRouting(ApplicationContext context) {
    return Routing.of(context);
  }

  @Bean
  ServletGuard policyServletGuard(
      PolicyEnforcer enforcer,
      Callers callers,
      Readings readings,
      PolicyProperties properties,
      ObjectProvider<SecurityContextHolderStrategy> strategy,
      ObjectProvider<AuthenticationEntryPoint> entryPoint,
      ObjectProvider<PolicyAuthorizationManager> manager) {
    AuthenticationEntryPoint lateEntryPoint =
        (request, response, failure) ->
            entryPoint
                .getIfUnique(() -> new HttpStatusEntryPoint(HttpStatus.UNAUTHORIZED))
                .commence(request, response, failure);
    SecurityContextHolderStrategy contexts = PolicyAutoConfiguration.contexts(strategy);
    return new ServletGuard(
        enforcer,
        callers,
        readings,
        properties.http().decided(),
        contexts,
        lateEntryPoint,
        manager::getObject);
  }

  /** First, so that a filter which another customizer puts behind the rules is behind ours too. */
  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE)
  Customizer<HttpSecurity> policyHttpSecurityCustomizer(ServletGuard guard) {
    return guard::addFilters;
  }

  @Bean
  static SecurityPostProcessor policySecurityPostProcessor(
      ApplicationContext context, ConfigurableListableBeanFactory beans) {
    return new SecurityPostProcessor(context, beans);
  }

  /** A server collects its filters before the application's beans exist, so ours comes late. */
  @Bean
  static FilterRegistrationBean<Filter> policyFilterRegistration(BeanFactory beans) {
    ObjectProvider<SecurityFilterProperties> security =
        beans.getBeanProvider(SecurityFilterProperties.class);
    SingletonSupplier<Filter> filter =
        SingletonSupplier.of(() -> beans.getBean(ServletGuard.class).unsecuredRequestFilter());
    FilterRegistrationBean<Filter> registration =
        new FilterRegistrationBean<>(
            (request, response, chain) -> filter.obtain().doFilter(request, response, chain));
    registration.setName("policyFilter");
    registration.setOrder(security.getIfAvailable(SecurityFilterProperties::new).getOrder() + 1);
    registration.setDispatcherTypes(EnumSet.allOf(DispatcherType.class));
    return registration;
  }

  @Bean
  SmartInitializingSingleton policySuitesPathCase(PolicyLoader loader, Routing routing) {
    return HttpRequirements.suitesFollowPathCase(loader, routing::ignoresCase);
  }

  @Bean
  EndpointFinder policyEndpointFinder(
      ApplicationContext context, PolicyProperties properties, Routing routing) {
    return new EndpointFinder(context, properties.http().decided(), routing::ignoresCase);
  }

  @Bean
  PolicyRequirement policyPathPrefixes(EndpointFinder finder) {
    return new PathPrefixes(finder);
  }

  @Bean
  PolicyRequirement policyCoversHttp(
      PolicyAuthorizationManager manager, ServletGuard guard, PolicyProperties properties) {
    return HttpRequirements.coverage(properties, guard.manager().equals(manager));
  }

  /** What needs Spring MVC. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.web.servlet.DispatcherServlet")
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static final class Mvc {

    @Bean
    NotFoundResolver policyNotFoundResolver(BeanFactory beans) {
      return new NotFoundResolver(beans);
    }
  }
}
