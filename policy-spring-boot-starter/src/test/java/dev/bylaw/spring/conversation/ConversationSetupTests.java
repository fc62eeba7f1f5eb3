package dev.bylaw.spring.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.RateLimitStore;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.jdbc.Pools;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ConversationSetupTests {

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(PolicyAutoConfiguration.class, ApprovalAutoConfiguration.class))
          .withPropertyValues("policy.locations=classpath:shop/budget.yml");

  private final RateLimitStore shared =
      new RateLimitStore() {
        @Override
        public Buckets buckets(Limit limit) {
          throw new UnsupportedOperationException();
        }

        @Override
        public boolean shared() {
          return true;
        }
      };

  @Test
  void sharedLimitersBesideBudgetsInMemoryFailTheStart() {
    runner
        .withBean(RateLimitStore.class, () -> shared)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContaining("each instance would grant a budget of its own"));
  }

  @Test
  void aDatabaseWithoutTheTablesFailsTheStartAndNamesTheScript() {
    withDatabase()
        .withPropertyValues("policy.approvals.initialize-schema=never")
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContaining("conversations-1.sql")
                .hasMessageContaining("policy.approvals.initialize-schema"));
  }

  @Test
  void policiesThatKeepNothingCreateNoStore() {
    withDatabase()
        .withPropertyValues("policy.locations=classpath:bylaw/shell-blocklist.yml")
        .run(context ->
            assertThat(context.getBeanFactory().containsSingleton("policyConversationStore"))
                .isFalse());
  }

  private ApplicationContextRunner withDatabase() {
    return runner.withBean(DataSource.class, () -> Pools.of(DatabaseServer.H2.newDatabase()));
  }
}
