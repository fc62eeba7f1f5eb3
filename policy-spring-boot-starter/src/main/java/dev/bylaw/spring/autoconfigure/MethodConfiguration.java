package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.data.JpaLookupScope;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.PolicyPermissionEvaluator;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.method.GuardedBeans;
import dev.bylaw.spring.method.LookupScope;
import dev.bylaw.spring.method.PolicyCheckAdvisor;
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
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.util.ClassUtils;

/** The advisor of {@code @PolicyCheck}. A bean named {@code policyCheckAspect} replaces it. */
@Configuration(proxyBeanMethods = false)
@Import(MethodConfiguration.ProxyCreatorRegistrar.class)
final class MethodConfiguration {

  private MethodConfiguration() {}

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static CheckedMethods policyCheckedMethods(BeanFactory beans) {
    ClassLoader loader = LookupScope.class.getClassLoader();
    boolean jpa =
        ClassUtils.isPresent("org.springframework.orm.jpa.EntityManagerHolder", loader)
            && ClassUtils.isPresent("jakarta.persistence.EntityManager", loader);
    return new CheckedMethods(beans, jpa ? JpaLookupScope.opener(beans) : () -> LookupScope.NONE);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  @ConditionalOnMissingBean(name = "policyCheckAspect")
  static PolicyCheckAdvisor policyCheckAspect(CheckedMethods methods, Enforcement enforcement) {
    return new PolicyCheckAdvisor(methods, enforcement);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static Enforcement policyEnforcement(
      ObjectProvider<PolicyEnforcer> enforcer,
      ObjectProvider<Callers> callers,
      ConfigurableListableBeanFactory beans) {
    return new Enforcement(
        enforcer::getObject, callers::getObject, () -> Declarations.blocking(beans));
  }

  /** A fallback too, since a library's auto-configuration may declare its own after this one. */
  @Bean
  @Fallback
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  @ConditionalOnMissingBean(PermissionEvaluator.class)
  static PolicyPermissionEvaluator policyPermissionEvaluator(Enforcement enforcement) {
    return new PolicyPermissionEvaluator(enforcement);
  }

  @Bean
  static PermissionPostProcessor policyPermissionPostProcessor(
      ObjectProvider<PermissionEvaluator> evaluator) {
    return new PermissionPostProcessor(evaluator);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static GuardedBeans policyGuardedBeans(
      ConfigurableListableBeanFactory beans,
      CheckedMethods methods,
      ObjectProvider<PolicyCheckAdvisor> advisor) {
    return new GuardedBeans(beans, methods, advisor.getIfAvailable());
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
