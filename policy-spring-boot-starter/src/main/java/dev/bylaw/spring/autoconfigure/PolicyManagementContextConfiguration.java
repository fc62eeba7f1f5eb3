package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.servlet.ServletGuard;
import jakarta.servlet.Filter;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;

/** Guards the unsecured requests of a separate management port, which has its own filters. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnBean(ServletGuard.class)
final class PolicyManagementContextConfiguration {

  @Bean
  FilterRegistrationBean<Filter> policyManagementFilterRegistration(BeanFactory beans) {
    return ServletConfiguration.policyFilterRegistration(beans);
  }
}
