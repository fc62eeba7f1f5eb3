package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.ReactivePolicyGuard;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.reactive.DefaultReactivePolicyGuard;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The guard for reactive code, in any application that has Reactor. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "reactor.core.publisher.Mono")
final class ReactorConfiguration {

  @Bean
  @ConditionalOnMissingBean
  ReactivePolicyGuard reactivePolicyGuard(Enforcement enforcement, BeanFactory beans) {
    return new DefaultReactivePolicyGuard(enforcement, () -> beans.getBean(PolicyGuard.class));
  }
}
