package dev.bylaw.spring.console;

import dev.bylaw.spring.autoconfigure.CandidateAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RepositoryAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;

/**
 * The {@link ConsoleApplication} with stored policies, files that reload, a candidate and secrets.
 */
@ImportAutoConfiguration({
  RepositoryAutoConfiguration.class,
  ReloadAutoConfiguration.class,
  CandidateAutoConfiguration.class
})
class TenantsApplication {

  static final String FILE = "{id: files, statements: {name: products, action: GET /products}}";

  /** What only the platform and other tenants may know. */
  static final String[] SECRETS = {"s3cr3t", "77777", "globex", "hidden-user"};

  private static final String YAML =
      """
      logging.level.policy: {audit: warn, report: 'off'}
      secret: {key: s3cr3t, limit: 77777}
      policy:
        locations: file:%s
        candidate.locations: file:%s
        reload: {enabled: true, poll-interval: 20ms, quiet-period: 20ms}
        console: {enabled: true, editor: true}
        repository:
          enabled: true
          may-grant: [GET /orders/**, 'order:*']
          may-not-deny: [/policy/**, 'console:*']
        policies:
          - id: shared
            description: Uses ${secret.key}
            statements:
              - {name: pages, action: /policy/**}
              - {name: managers, action: 'console:*', condition: hasRole('MANAGER')}
              - {name: readers, action: ['console:read', 'console:policies'], condition: hasRole('READER')}
              - {name: hook, action: 'GET /orders/${secret.key}'}
              - {name: keyed, action: GET /orders/*, condition: "request.header['X-Key'] == '${secret.key}'"}
              - name: ceiling
                effect: deny
                action: order:refund
                condition: resource.total > ${secret.limit}
                message: Over ${secret.limit}
              - {name: special, action: GET /orders/*, condition: "tenantId == 'globex' or principal.id == 'hidden-user'"}
          - id: named
            type: system
            attachTo: {principals: hidden-user-2}
            statements: {action: ['order:*', GET /orders/**]}
          - id: globex-extras
            tenantId: globex
            statements: {action: GET /orders/**, condition: hasRole('GLOBEX_AUDITOR')}
        tools.policies:
          - id: agents
            default: deny
            rules:
              - {id: vip, match: {toolName: exec, senderIds: hidden-user}, action: allow}
              - {id: keyed, match: {toolName: pay, condition: "arguments.apiKey == '${secret.key}'"}, action: allow, reason: 'Has ${secret.key}'}
      """;

  static TestServer start(Path folder, Class<?>... more) throws IOException {
    Stream<Class<?>> sources =
        Stream.concat(
            Stream.of(ConsoleApplication.class, TenantsApplication.class), Stream.of(more));
    return TestServer.start(yaml(folder), sources.toArray(Class<?>[]::new));
  }

  static String yaml(Path folder) throws IOException {
    Path live = Files.writeString(folder.resolve("live.yml"), FILE);
    Path next =
        Files.writeString(folder.resolve("next.yml"), FILE.replace("GET /products", "GET /export"));
    return YAML.formatted(live, next);
  }

  @Bean
  EmbeddedDatabase database() {
    return new EmbeddedDatabaseBuilder()
        .setType(EmbeddedDatabaseType.H2)
        .generateUniqueName(true)
        .build();
  }
}
