package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.data.HibernateSpecifications;
import dev.bylaw.spring.data.JpaLookupScope;
import dev.bylaw.spring.data.ListedActions;
import dev.bylaw.spring.data.PermissionScopeAdvisor;
import dev.bylaw.spring.data.PolicySpecifications;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.version.PolicyRequirement;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Role;

/** Filters Spring Data JPA's queries by the policies. */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@ConditionalOnClass(
    name = {"org.springframework.data.jpa.domain.Specification", "org.hibernate.SessionFactory"})
@ConditionalOnBean(Enforcement.class)
public final class SpringDataAutoConfiguration {
  private SpringDataAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  static PolicySpecifications policySpecifications(Enforcement enforcement) {
    return new HibernateSpecifications(enforcement);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static PermissionScopeAdvisor policyPermissionScope(BeanFactory beans) {
    return new PermissionScopeAdvisor(JpaLookupScope.opener(beans));
  }

  @Bean
  static PolicyRequirement policyListsCanBeFiltered(ConfigurableListableBeanFactory beans) {
    return new ListedActions(beans, engine -> Analyses.of(engine, beans));
  }
}
