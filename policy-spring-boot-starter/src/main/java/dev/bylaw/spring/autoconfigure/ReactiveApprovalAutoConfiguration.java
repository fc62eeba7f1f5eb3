package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.ReactivePolicyGuard;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.webflux.ReactiveApprovalController;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.SecurityWebFiltersOrder;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;

/** Serves the approvals' endpoints on WebFlux. */
@AutoConfiguration(after = ApprovalAutoConfiguration.class)
@ConditionalOnBean(Approvals.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
public final class ReactiveApprovalAutoConfiguration {

  @Bean
  ReactiveApprovalController policyApprovalController(
      Approvals approvals, ReactivePolicyGuard guard) {
    return new ReactiveApprovalController(approvals, guard);
  }

  @Bean
  SmartInitializingSingleton policyApprovalWithdrawal(
      ApprovalAutoConfiguration.Usage usage,
      ObjectProvider<RequestMappingHandlerMapping> mappings) {
    return () -> {
      if (!usage.possible()) {
        mappings.forEach(ReactiveApprovalController::withdrawFrom);
      }
    };
  }

  @Bean
  Customizer<ServerHttpSecurity> policyApprovalCsrfCustomizer(
      ObjectProvider<ApprovalAutoConfiguration.Usage> usage) {
    return http -> {
      if (usage.getObject().possible()) {
        http.addFilterBefore(
            ReactiveApprovalController::exemptNoBrowser, SecurityWebFiltersOrder.CSRF);
      }
    };
  }
}
