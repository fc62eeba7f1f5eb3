package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.ReactivePolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Blocking;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.internal.inventory.EndpointFinder;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.version.PolicyRequirement;
import dev.bylaw.spring.webflux.FormLimits;
import dev.bylaw.spring.webflux.GuardingHandlerAdapter;
import dev.bylaw.spring.webflux.ReactiveRouting;
import dev.bylaw.spring.webflux.WebFluxGuard;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.WebFilterChainProxy;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.util.unit.DataSize;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.server.WebFilter;

/** The guard of a WebFlux application's requests. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
final class WebFluxConfiguration {

  /** That of Spring Security's filter, which does not publish it. */
  private static final int SECURITY_ORDER = -100;

  /** What Boot allows a servlet's multipart request. WebFlux limits only each part. */
  private static final DataSize LARGEST_MULTIPART = DataSize.ofMegabytes(10);

  @Bean
  @ConditionalOnMissingBean
  ReactivePolicyAuthorizationManager reactivePolicyAuthorizationManager(WebFluxGuard guard) {
    return guard.manager();
  }

  @Bean
  ReactiveRouting policyRouting(BeanFactory beans, Environment environment) {
    return new ReactiveRouting(beans, PathPrefixes.basePath(environment));
  }

  @Bean
  WebFluxGuard policyWebFluxGuard(
      Enforcement enforcement,
      PolicyEngine engine,
      ReactiveRouting routing,
      PolicyProperties properties,
      ObjectProvider<ServerCodecConfigurer> codecs,
      ApplicationContext context) {
    DataSize multipart =
        Binder.get(context.getEnvironment())
            .bind("spring.webflux.multipart.max-disk-usage-per-part", DataSize.class)
            .orElse(LARGEST_MULTIPART);
    FormLimits limits =
        new FormLimits(
            SingletonSupplier.of(() -> codecs.getIfUnique(ServerCodecConfigurer::create)),
            Math.max(multipart.toBytes(), LARGEST_MULTIPART.toBytes()));
    return new WebFluxGuard(
        enforcement, engine, routing, properties.http().decided(), limits, context);
  }

  /** First, so that a filter which another customizer puts behind the rules is behind ours too. */
  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE)
  Customizer<ServerHttpSecurity> policyServerHttpSecurityCustomizer(WebFluxGuard guard) {
    return guard::addFilters;
  }

  @Bean
  @Order(SECURITY_ORDER - 1)
  WebFilter policyFilterBeforeSecurity(WebFluxGuard guard) {
    return guard::beforeSecurity;
  }

  @Bean
  @Order(SECURITY_ORDER + 1)
  WebFilter policyFilterBehindSecurity(WebFluxGuard guard) {
    return guard::behindSecurity;
  }

  @Bean
  WebInvocationPrivilegeEvaluator policyRoutePreviews(WebFluxGuard guard) {
    return guard.routePreviews();
  }

  @Bean
  HandlerMapping policyDispatches(WebFluxGuard guard) {
    return guard.dispatches();
  }

  @Bean
  @Nullable GuardingHandlerAdapter policyHandlerAdapter(
      ObjectProvider<RequestMappingHandlerAdapter> adapters,
      Enforcement enforcement,
      CheckedMethods methods,
      ConfigurableListableBeanFactory beans)
      throws Exception {
    Supplier<Boolean> mayBlock =
        () -> {
          Blocking blocking = enforcement.blocking();
          return methods.mayBlockTheirCallers(blocking)
              || (blocking != Blocking.NEVER && isInjected(PolicyGuard.class, beans));
        };
    RequestMappingHandlerAdapter adapter = adapters.orderedStream().findFirst().orElse(null);
    return adapter != null ? new GuardingHandlerAdapter(adapter, enforcement, mayBlock) : null;
  }

  private static boolean isInjected(Class<?> type, ConfigurableListableBeanFactory beans) {
    return Stream.of(beans.getBeanNamesForType(type))
        .anyMatch(name -> beans.getDependentBeans(name).length > 0);
  }

  /**
   * Lets the policies answer where Boot's chains would ask for a sign-in. This comes after every
   * customizer, whatever their order, and before Boot's own rules.
   */
  @Bean
  static BeanPostProcessor policySignInPostProcessor(ConfigurableListableBeanFactory beans) {
    return new BeanPostProcessor() {
      @Override
      public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof ServerHttpSecurity http
            && Declarations.isBootsChainInCreation(
                beans, SecurityWebFilterChain.class, WebFilterChainProxy.class)
            && beans.getBean(PolicyProperties.class).refusesRequests()) {
          WebFluxGuard guard = beans.getBean(WebFluxGuard.class);
          http.authorizeExchange(rules -> rules.matchers(guard::replacesSignIn).permitAll());
        }
        return bean;
      }
    };
  }

  @Bean
  SmartInitializingSingleton policySuitesPathCase(PolicyLoader loader, ReactiveRouting routing) {
    return HttpRequirements.suitesFollowPathCase(loader, routing::ignoresCase);
  }

  @Bean
  EndpointFinder policyEndpointFinder(
      ApplicationContext context, PolicyProperties properties, ReactiveRouting routing) {
    return new EndpointFinder(context, properties.http().decided(), routing::ignoresCase);
  }

  @Bean
  PolicyRequirement policyPathPrefixes(EndpointFinder finder) {
    return new PathPrefixes(finder);
  }

  @Bean
  PolicyRequirement policyCoversHttp(
      ReactivePolicyAuthorizationManager manager, WebFluxGuard guard, PolicyProperties properties) {
    return HttpRequirements.coverage(properties, guard.manager().equals(manager));
  }
}
