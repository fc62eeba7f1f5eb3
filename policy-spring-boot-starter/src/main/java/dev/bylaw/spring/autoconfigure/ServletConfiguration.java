package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.inventory.EndpointFinder;
import dev.bylaw.spring.inventory.PathPrefixes;
import dev.bylaw.spring.servlet.BootsChains;
import dev.bylaw.spring.servlet.DefaultPolicyAuthorizationManager;
import dev.bylaw.spring.servlet.Dispatches;
import dev.bylaw.spring.servlet.IncludedPaths;
import dev.bylaw.spring.servlet.MvcRouting;
import dev.bylaw.spring.servlet.PolicyFilters;
import dev.bylaw.spring.servlet.PolicyPrivilegeEvaluator;
import dev.bylaw.spring.servlet.Readings;
import dev.bylaw.spring.servlet.Refusals;
import dev.bylaw.spring.servlet.RequestEnforcer;
import dev.bylaw.spring.servlet.Routing;
import dev.bylaw.spring.version.PolicyRequirement;
import jakarta.servlet.Filter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.security.web.authentication.HttpStatusEntryPoint;
import org.springframework.util.ClassUtils;
import org.springframework.web.context.WebApplicationContext;

/** The guard of HTTP requests. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class ServletConfiguration {

  @Bean
  @ConditionalOnMissingBean
  PolicyAuthorizationManager policyAuthorizationManager(
      PolicyEnforcer enforcer, Callers callers, Readings readings, RequestEnforcer requests) {
    return new DefaultPolicyAuthorizationManager(enforcer, callers, readings, requests);
  }

  @Bean
  Readings policyReadings(PolicyEngine engine, Routing routing) {
    return new Readings(engine, routing);
  }

  @Bean
  Routing policyRouting(ApplicationContext context) {
    return ClassUtils.isPresent(
            "org.springframework.web.servlet.DispatcherServlet", context.getClassLoader())
        ? new MvcRouting(context)
        : new Routing() {};
  }

  @Bean
  IncludedPaths policyIncludedPaths(PolicyProperties properties, Routing routing) {
    return new IncludedPaths(properties.http().decided(), routing);
  }

  @Bean
  RequestEnforcer policyRequestEnforcer(
      PolicyEnforcer enforcer,
      Callers callers,
      IncludedPaths included,
      Routing routing,
      ObjectProvider<SecurityContextHolderStrategy> strategy) {
    return new RequestEnforcer(
        enforcer,
        callers,
        new Dispatches(included, routing),
        routing,
        PolicyAutoConfiguration.contexts(strategy));
  }

  @Bean
  PolicyFilters policyFilters(
      PolicyAuthorizationManager manager,
      RequestEnforcer requests,
      PolicyProperties properties,
      ObjectProvider<SecurityContextHolderStrategy> strategy,
      ObjectProvider<AuthenticationEntryPoint> entryPoint) {
    AuthenticationEntryPoint lateEntryPoint =
        (request, response, failure) ->
            entryPoint
                .getIfUnique(() -> new HttpStatusEntryPoint(HttpStatus.UNAUTHORIZED))
                .commence(request, response, failure);
    return new PolicyFilters(
        manager,
        requests,
        new Refusals(
            PolicyAutoConfiguration.contexts(strategy),
            properties.exposeReasons(),
            lateEntryPoint));
  }

  /** First, so that a filter which another customizer puts behind the rules is behind ours too. */
  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE)
  Customizer<HttpSecurity> policyHttpSecurityCustomizer(PolicyFilters filters) {
    return filters::addTo;
  }

  /** Lets the policies answer for anonymous callers, where Boot would ask them to sign in. */
  @Bean
  static BootsChains policyBootsChains(
      ConfigurableListableBeanFactory beans,
      ObjectProvider<PolicyProperties> properties,
      ObjectProvider<RequestEnforcer> requests) {
    return new BootsChains(
        beans,
        http -> {
          if (refusesRequests(properties.getObject())) {
            http.authorizeHttpRequests(
                rules -> rules.requestMatchers(requests.getObject()::replacesSignIn).permitAll());
          }
        });
  }

  /** Spring Security declares its evaluator unconditionally, so it can only be wrapped. */
  @Bean
  static BeanPostProcessor policyPrivilegeEvaluatorPostProcessor(ApplicationContext context) {
    return new BeanPostProcessor() {
      @Override
      public Object postProcessAfterInitialization(Object bean, String name) {
        return name.equals("privilegeEvaluator")
                && bean instanceof WebInvocationPrivilegeEvaluator rules
                && context instanceof WebApplicationContext web
            ? new PolicyPrivilegeEvaluator(
                rules,
                web.getBean(PolicyAuthorizationManager.class),
                web.getBean(IncludedPaths.class),
                web)
            : bean;
      }
    };
  }

  @Bean
  FilterRegistrationBean<Filter> policyFilterRegistration(
      ObjectProvider<PolicyFilters> filters, ObjectProvider<SecurityFilterProperties> security) {
    return PolicyFilters.registration(
        filters::getObject, security.getIfAvailable(SecurityFilterProperties::new).getOrder());
  }

  /** A live request tells the engine this itself, but the requests of a suite cannot. */
  @Bean
  SmartInitializingSingleton policySuitesPathCase(PolicyLoader loader, Routing routing) {
    return () -> {
      if (routing.ignoresCase()) {
        loader.ignorePathCase(true);
      }
    };
  }

  @Bean
  EndpointFinder policyEndpointFinder(
      ApplicationContext context, PolicyProperties properties, Routing routing) {
    return new EndpointFinder(context, properties.http().decided(), routing::ignoresCase);
  }

  @Bean
  PolicyRequirement policyPathPrefixes(EndpointFinder finder, Environment environment) {
    return new PathPrefixes(finder, environment);
  }

  @Bean
  PolicyRequirement policyCoversHttp(
      PolicyAuthorizationManager manager, PolicyProperties properties) {
    return engine -> {
      if (refusesRequests(properties)
          && manager instanceof DefaultPolicyAuthorizationManager
          && !engine.policies().coversHttp()) {
        throw new PolicySetupException(
            "No statement covers HTTP requests, so every request would be denied.",
            "Add a statement under policy.policies, such as '{action: /**, condition: authenticated}'; or set policy.mode=audit to"
                + " log decisions without refusing; or set policy.http.enabled=false to guard only methods and tools.");
      }
    };
  }

  private static boolean refusesRequests(PolicyProperties properties) {
    return properties.http().enabled() && properties.mode() == PolicyProperties.Mode.ENFORCE;
  }
}
