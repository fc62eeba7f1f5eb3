package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.gateway.GatewayBeans;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Holds Spring Cloud Gateway's routes to the paths that the policies decide. */
@AutoConfiguration(
    after = PolicyAutoConfiguration.class,
    afterName = {
      "org.springframework.cloud.gateway.config.GatewayAutoConfiguration",
      "org.springframework.cloud.gateway.server.mvc.GatewayServerMvcAutoConfiguration"
    })
@ConditionalOnBean(PolicyEnforcer.class)
public final class PolicyGatewayAutoConfiguration {

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  @ConditionalOnBean(type = "org.springframework.cloud.gateway.handler.FilteringWebHandler")
  @Import(GatewayBeans.OnWebFlux.class)
  static final class OnWebFlux {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnBean(type = "org.springframework.cloud.gateway.server.mvc.handler.ProxyExchange")
  @Import(GatewayBeans.OnMvc.class)
  static final class OnMvc {}
}
