package dev.bylaw.spring.autoconfigure;

import dev.bylaw.RateLimitStore;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.conversation.LocalConversationStore;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.config.Databases;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.jdbc.JdbcConversationStore;
import dev.bylaw.spring.version.PolicyRequirement;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** Keeps history and the totals of limits where approvals are kept. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ConversationProperties.class)
final class ConversationConfiguration {

  private static final Log log = LogFactory.getLog(ConversationConfiguration.class);

  /** Created only once some version of the policies keeps conversations. */
  @Bean
  @Lazy
  @ConditionalOnMissingBean
  @DependsOnDatabaseInitialization
  ConversationStore policyConversationStore(
      ApprovalProperties approvals, ConversationProperties settings, ListableBeanFactory beans) {
    Database database =
        approvals.store() != ApprovalProperties.Store.MEMORY
            ? Databases.findByCaller(beans, "bylaw-conversations")
            : null;
    if (database != null) {
      return new JdbcConversationStore(
          database, approvals.initializeSchema(), settings.maxTenantSize().toBytes());
    }
    log.info(
        "Conversations and limits are kept in memory: a restart forgets them, and each instance counts alone.");
    return new LocalConversationStore();
  }

  /** Also asked of each version that is reloaded, so none is put in force without its store. */
  @Bean
  PolicyRequirement policyConversationsCanBeKept(
      ObjectProvider<ConversationStore> store, ObjectProvider<RateLimitStore> limiters) {
    return engine -> {
      if (!engine.policies().keepsConversations()) {
        return;
      }
      if (!(store.getObject() instanceof LocalConversationStore)) {
        prepare(store.getObject());
      } else if (limiters.stream().anyMatch(RateLimitStore::shared)) {
        throw new PolicySetupException(
            "Rate limiters are shared between instances, but history and limits would be kept in memory,"
                + " so each instance would grant a budget of its own.",
            Databases.REMEDY + " Leave policy.approvals.store at auto.");
      }
    };
  }

  private static void prepare(ConversationStore store) {
    if (store instanceof JdbcConversationStore jdbc) {
      jdbc.prepare();
    }
  }
}
