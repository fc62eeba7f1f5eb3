package dev.bylaw.spring.internal.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.internal.config.ActivePolicies;
import dev.bylaw.spring.internal.config.PolicyRequirement;
import dev.bylaw.spring.internal.enforce.Callers;
import dev.bylaw.spring.internal.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.enforce.PolicySetupException;
import dev.bylaw.spring.internal.web.DefaultPolicyAuthorizationManager;
import dev.bylaw.spring.internal.web.Dispatches;
import dev.bylaw.spring.internal.web.IncludedPaths;
import dev.bylaw.spring.internal.web.MvcRouting;
import dev.bylaw.spring.internal.web.PolicyFilters;
import dev.bylaw.spring.internal.web.Refusals;
import dev.bylaw.spring.internal.web.Routing;
import jakarta.servlet.Filter;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AuthorizeHttpRequestsConfigurer;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.HttpStatusEntryPoint;
import org.springframework.util.ClassUtils;

/** The guard of HTTP requests. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class ServletConfiguration {

  @Bean
  @ConditionalOnMissingBean
  PolicyAuthorizationManager policyAuthorizationManager(PolicyEnforcer enforcer, Callers callers) {
    return new DefaultPolicyAuthorizationManager(enforcer, callers);
  }

  @Bean
  Routing policyRouting(ApplicationContext context) {
    return ClassUtils.isPresent(
            "org.springframework.web.servlet.DispatcherServlet", context.getClassLoader())
        ? new MvcRouting(context)
        : new Routing() {};
  }

  @Bean
  PolicyFilters policyFilters(
      PolicyAuthorizationManager manager,
      PolicyEnforcer enforcer,
      Callers callers,
      Routing routing,
      PolicyProperties properties,
      ObjectProvider<SecurityContextHolderStrategy> strategy,
      ObjectProvider<AuthenticationEntryPoint> entryPoint) {
    SecurityContextHolderStrategy contexts = PolicyAutoConfiguration.contexts(strategy);
    List<String> include = properties.http().enabled() ? properties.http().include() : List.of();
    AuthenticationEntryPoint lateEntryPoint =
        (request, response, failure) ->
            entryPoint
                .getIfUnique(() -> new HttpStatusEntryPoint(HttpStatus.UNAUTHORIZED))
                .commence(request, response, failure);
    return new PolicyFilters(
        manager,
        enforcer,
        new Dispatches(new IncludedPaths(include, routing), routing),
        new Refusals(contexts, properties.exposeReasons(), lateEntryPoint),
        callers,
        contexts);
  }

  /** Last among the customizers, so that rules which the application's own add come first. */
  @Bean
  @Order(Ordered.LOWEST_PRECEDENCE)
  Customizer<HttpSecurity> policyHttpSecurityCustomizer(
      PolicyFilters filters, PolicyProperties properties, ConfigurableListableBeanFactory beans) {
    return http -> {
      filters.addTo(http);
      if (refusesRequests(properties) && hasOnlyBootsRules(beans)) {
        filters.open(http);
      }
    };
  }

  @Bean
  FilterRegistrationBean<Filter> policyFilterRegistration(
      ObjectProvider<PolicyFilters> filters, ObjectProvider<SecurityFilterProperties> security) {
    return PolicyFilters.registration(
        filters::getObject, security.getIfAvailable(SecurityFilterProperties::new).getOrder());
  }

  /** Runs when MVC is ready, and before the server accepts a request. */
  @Bean
  SmartInitializingSingleton policyPathCase(
      PolicyEngine engine, PolicyLoader loader, Routing routing) {
    return () -> {
      if (engine instanceof ActivePolicies active && routing.ignoresCase()) {
        active.replace(loader.ignorePathCase(true).load());
      }
    };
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

  /**
   * Asks who declared each chain, instead of relying on a missing-bean condition: that would miss a
   * library's auto-configuration that runs after this one, and open its chain.
   */
  private static boolean hasOnlyBootsRules(ConfigurableListableBeanFactory beans) {
    ResolvableType ruleCustomizer =
        ResolvableType.forClassWithGenerics(
            Customizer.class,
            AuthorizeHttpRequestsConfigurer.AuthorizationManagerRequestMatcherRegistry.class);
    return beans.getBeanNamesForType(ruleCustomizer).length == 0
        && Stream.of(beans.getBeanNamesForType(SecurityFilterChain.class))
            .allMatch(
                name ->
                    beans.containsBeanDefinition(name)
                        && beans.getMergedBeanDefinition(name)
                            instanceof RootBeanDefinition definition
                        && definition.getResolvedFactoryMethod() != null
                        && definition
                            .getResolvedFactoryMethod()
                            .getDeclaringClass()
                            .getName()
                            .startsWith("org.springframework.boot."));
  }
}
