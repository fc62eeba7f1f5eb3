package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.servlet.PolicyFilters;
import jakarta.servlet.Filter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;

/** Guards the unsecured requests of a separate management port, which has its own filters. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnBean(PolicyFilters.class)
final class PolicyManagementContextConfiguration {

  @Bean
  FilterRegistrationBean<Filter> policyManagementFilterRegistration(
      ObjectProvider<PolicyFilters> filters, ObjectProvider<SecurityFilterProperties> security) {
    return PolicyFilters.registration(
        filters::getObject, security.getIfAvailable(SecurityFilterProperties::new).getOrder());
  }
}
