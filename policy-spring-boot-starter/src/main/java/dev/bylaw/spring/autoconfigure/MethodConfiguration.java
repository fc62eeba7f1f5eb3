package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.method.GuardedBeans;
import dev.bylaw.spring.method.PolicyCheckAspect;
import dev.bylaw.spring.version.PolicyRequirement;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.type.AnnotationMetadata;

/** The {@code @PolicyCheck} aspect. A bean named {@code policyCheckAspect} replaces it. */
@Configuration(proxyBeanMethods = false)
@Import(MethodConfiguration.ProxyCreatorRegistrar.class)
final class MethodConfiguration {

  private MethodConfiguration() {}

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static CheckedMethods policyCheckedMethods(BeanFactory beans) {
    return new CheckedMethods(beans);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  @ConditionalOnMissingBean(name = "policyCheckAspect")
  static PolicyCheckAspect policyCheckAspect(
      CheckedMethods methods,
      ObjectProvider<PolicyEnforcer> enforcer,
      ObjectProvider<Callers> callers) {
    return new PolicyCheckAspect(methods, enforcer::getObject, callers::getObject);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static GuardedBeans policyGuardedBeans(
      ConfigurableListableBeanFactory beans,
      CheckedMethods methods,
      ObjectProvider<PolicyCheckAspect> aspect) {
    return new GuardedBeans(beans, methods, aspect.getIfAvailable());
  }

  @Bean
  static PolicyRequirement policyToolsFitTheirRules(CheckedMethods methods) {
    return methods::validate;
  }

  /** Keeps the annotation in force under {@code spring.aop.auto=false}. */
  static final class ProxyCreatorRegistrar implements ImportBeanDefinitionRegistrar {
    @Override
    public void registerBeanDefinitions(
        AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
      AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
    }
  }
}
