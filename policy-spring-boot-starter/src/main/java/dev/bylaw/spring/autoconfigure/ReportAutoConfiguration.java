package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.inventory.Inventories;
import dev.bylaw.spring.internal.report.Report;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextRefreshedEvent;

/** Logs the start-up report, once, to the logger {@code policy.report}. */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@ConditionalOnBean(PolicyEnforcer.class)
public final class ReportAutoConfiguration {
  private static final Log log = LogFactory.getLog("policy.report");

  @Bean
  ApplicationListener<ContextRefreshedEvent> policyStartupReport(
      ConfigurableApplicationContext context, PolicyEngine engine) {
    return event -> {
      // A management port has a context of its own, whose events arrive here too.
      if (event.getApplicationContext().equals(context) && log.isWarnEnabled()) {
        report(context, engine);
      }
    };
  }

  /** The report only advises, so a bean that cannot be inspected must not stop the start. */
  private static void report(ConfigurableApplicationContext context, PolicyEngine engine) {
    try {
      Report report =
          new Report(
              engine, Analyses.of(engine, context.getBeanFactory()), Inventories.of(context));
      if (report.hasFaults()) {
        log.warn(report);
      } else {
        log.info(report);
      }
    } catch (RuntimeException | LinkageError e) {
      log.warn("Could not check the policies against the application", e);
    }
  }
}
