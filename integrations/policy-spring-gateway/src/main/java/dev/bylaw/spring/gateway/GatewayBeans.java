package dev.bylaw.spring.gateway;

import org.springframework.beans.factory.BeanRegistrar;
import org.springframework.beans.factory.BeanRegistry;
import org.springframework.core.env.Environment;

/** Registers the beans, so that the starter need not name a gateway's types. */
public final class GatewayBeans {

  private GatewayBeans() {}

  /** For the gateway on WebFlux. */
  public static final class OnWebFlux implements BeanRegistrar {
    @Override
    public void register(BeanRegistry registry, Environment environment) {
      registry.registerBean("policyGateway", WebFluxGateway.class);
    }
  }

  /** For the gateway on Spring MVC. */
  public static final class OnMvc implements BeanRegistrar {
    @Override
    public void register(BeanRegistry registry, Environment environment) {
      registry.registerBean("policyGateway", MvcGateway.class);
    }
  }
}
