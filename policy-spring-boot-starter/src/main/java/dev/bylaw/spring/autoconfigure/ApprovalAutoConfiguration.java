package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.approval.queue.ApprovalQueue;
import dev.bylaw.spring.approval.queue.GuardedApprovals;
import dev.bylaw.spring.approval.queue.MemoryApprovalStore;
import dev.bylaw.spring.approval.queue.QueueingApprovalGate;
import dev.bylaw.spring.approval.queue.Waiters;
import dev.bylaw.spring.autoconfigure.ApprovalProperties.Store;
import dev.bylaw.spring.call.Entities;
import dev.bylaw.spring.data.HibernateEntities;
import dev.bylaw.spring.enforce.ApprovalGate;
import dev.bylaw.spring.enforce.Auditor;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.config.Databases;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.jdbc.JdbcApprovalStore;
import dev.bylaw.spring.servlet.ApprovalController;
import dev.bylaw.spring.support.Repeater;
import java.time.Clock;
import java.time.Duration;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.CsrfConfigurer;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.util.ClassUtils;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Gives {@code require_approval} somewhere to lead: a store, a bean and HTTP endpoints. */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@ConditionalOnBean(PolicyEnforcer.class)
@EnableConfigurationProperties(ApprovalProperties.class)
@Import(ConversationConfiguration.class)
public final class ApprovalAutoConfiguration {
  private static final Log log = LogFactory.getLog(ApprovalAutoConfiguration.class);
  private static final Duration CLEANUP_PAUSE = Duration.ofMinutes(1);
  private static final boolean HIBERNATE =
      ClassUtils.isPresent("org.hibernate.proxy.HibernateProxy", Entities.class.getClassLoader());

  /**
   * An application whose policies ask for no approval starts without touching the database. Should
   * it meet a command that cannot be read, which needs approval, and have no tables, that call is
   * refused and the log says why.
   */
  @Bean
  @Lazy(false)
  @ConditionalOnMissingBean
  @DependsOnDatabaseInitialization
  ApprovalStore policyApprovalStore(
      ApprovalProperties settings, PolicyEngine engine, ListableBeanFactory beans) {
    Database database =
        settings.store() != Store.MEMORY ? Databases.findByCaller(beans, "bylaw-approvals") : null;
    if (database != null) {
      return JdbcApprovalStore.open(
          database,
          settings.initializeSchema(),
          settings.maxTenantSize().toBytes(),
          settings.store() == Store.JDBC || asksForApproval(engine.policies()));
    }
    if (settings.store() == Store.JDBC) {
      throw new PolicySetupException(
          "policy.approvals.store is jdbc, but there is no database.", Databases.REMEDY);
    }
    if (!engine.policies().toolPolicies().isEmpty()) {
      log.info(
          "Approvals are kept in memory: a restart loses them, and other instances do not see"
              + " them."
              + (settings.store() == Store.AUTO ? " " + Databases.REMEDY : ""));
    }
    return new MemoryApprovalStore();
  }

  @Bean
  ApprovalQueue policyApprovalQueue(
      ApprovalStore store,
      ApprovalProperties settings,
      ObjectProvider<Clock> clock,
      Auditor auditor,
      ApplicationEventPublisher events) {
    var limits = new ApprovalQueue.Limits(settings.expireAfter(), settings.maxPending());
    Entities entities = HIBERNATE ? new HibernateEntities() : Entities.NONE;
    return new ApprovalQueue(
        store, limits, entities, clock.getIfUnique(Clock::systemUTC), auditor, events);
  }

  @Bean
  Waiters policyApprovalWaiters(ApprovalProperties settings) {
    return new Waiters(settings.maxWait(), settings.maxWaiting());
  }

  @Bean
  ApprovalGate policyApprovalGate(ApprovalQueue queue, Waiters waiters) {
    return new QueueingApprovalGate(queue, waiters);
  }

  @Bean
  Approvals policyApprovals(
      ApprovalQueue queue, PolicyEnforcer enforcer, Callers callers, PolicyEngine engine) {
    return new GuardedApprovals(queue, enforcer, callers, engine);
  }

  /**
   * Whether requests can arise or be answered here. No condition can tell, as it takes the
   * policies.
   */
  record Usage(boolean possible) {}

  @Bean
  Usage policyApprovalUsage(
      ApprovalProperties settings,
      ApprovalStore store,
      PolicyEngine engine,
      Environment environment) {
    boolean storeIsChosen =
        settings.store() != Store.AUTO
            || !(store instanceof MemoryApprovalStore || store instanceof JdbcApprovalStore);
    boolean policiesMayChange =
        !(engine instanceof PolicyVersions)
            || environment.getProperty("policy.reload.enabled", Boolean.class, false)
            || environment.getProperty(RepositoryAutoConfiguration.ENABLED, Boolean.class, false);
    return new Usage(storeIsChosen || policiesMayChange || hasToolsOrApprovers(engine.policies()));
  }

  @Bean
  @Nullable Repeater policyApprovalCleanup(
      ApprovalQueue queue,
      ApprovalProperties settings,
      Usage usage,
      PolicyEngine engine,
      ObjectProvider<ConversationStore> conversations,
      ObjectProvider<Clock> clock) {
    Runnable cleanUp =
        () -> {
          queue.cleanUp(settings.retention());
          if (engine.policies().keepsConversations()) {
            conversations.getObject().deleteExpired(clock.getIfUnique(Clock::systemUTC).instant());
          }
        };
    return usage.possible() ? new Repeater("bylaw-approvals", CLEANUP_PAUSE, cleanUp) : null;
  }

  /**
   * Any tool policy may meet an unreadable command. Approvers may answer another application's
   * requests.
   */
  private static boolean hasToolsOrApprovers(PolicySet policies) {
    return !policies.toolPolicies().isEmpty()
        || policies.policies().stream()
            .flatMap(policy -> policy.statements().stream())
            .flatMap(statement -> statement.actions().stream())
            .anyMatch(action -> action.pattern().startsWith("approval:"));
  }

  private static boolean asksForApproval(PolicySet policies) {
    return policies.toolPolicies().stream()
        .anyMatch(policy ->
            policy.defaultAction() == ToolPolicy.Default.REQUIRE_APPROVAL
                || policy.asksOthers()
                || policy.asksCaller());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(DispatcherServlet.class)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static final class Endpoints {

    @Bean
    ApprovalController policyApprovalController(Approvals approvals) {
      return new ApprovalController(approvals);
    }

    @Bean
    SmartInitializingSingleton policyApprovalWithdrawal(
        Usage usage, ObjectProvider<RequestMappingHandlerMapping> mappings) {
      return () -> {
        if (!usage.possible()) {
          mappings.forEach(ApprovalController::withdrawFrom);
        }
      };
    }

    @Bean
    @SuppressWarnings("unchecked") // A configurer is looked up by its raw class.
    Customizer<HttpSecurity> policyApprovalCsrfCustomizer(
        ObjectProvider<PathPatternRequestMatcher.Builder> paths) {
      RequestMatcher answers =
          ApprovalController.answersOfNoBrowser(
              paths.getIfUnique(PathPatternRequestMatcher::withDefaults));
      return http -> {
        // Configuring it would switch it on again where an earlier customizer has switched it off.
        if (http.getConfigurer(CsrfConfigurer.class) != null) {
          http.csrf(csrf -> csrf.ignoringRequestMatchers(answers));
        }
      };
    }
  }
}
