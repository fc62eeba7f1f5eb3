package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.testing.Contexts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;

class ApprovalUsageTests {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          policy.policies: [{id: p, statements: {action: 'order:*'}}]    | 0
          policy.policies: [{id: p, statements: {action: 'approval:*'}}] | 1
          policy.tools.policies: [{id: t, default: deny}]                | 1
          policy.approvals.store: memory                                 | 1
          policy.reload.enabled: true                                    | 1
          """)
  void approvalsAreInUseWhereverARequestCouldAriseOrBeAnswered(String yaml, int cleaners) {
    Contexts.with(yaml)
        .withConfiguration(AutoConfigurations.of(ApprovalAutoConfiguration.class))
        .withPropertyValues("policy.locations=optional:classpath:none/")
        .run(context ->
            assertThat(context.getBeanProvider(Repeater.class).stream()).hasSize(cleaners));
  }
}
