package dev.bylaw.spring.data;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.autoconfigure.SpringDataAutoConfiguration;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.data.Library.Doc;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.function.BiConsumer;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.DeleteSpecification;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.security.core.context.SecurityContextHolder;

/** Lists through a repository, as an application has them. */
class PolicySpecificationsTests {
  private static final String TAGGED =
      "resource.tags.contains(principal.id) or resource.title == principal.id";

  interface Docs extends JpaRepository<Doc, Long>, JpaSpecificationExecutor<Doc> {}

  record Pages(Docs docs, PolicySpecifications specifications) {
    Specification<Doc> readable() {
      return specifications.permitted("doc:read", Doc.class);
    }

    Page<Doc> page(Specification<Doc> search) {
      return docs.findAll(readable().and(search), PageRequest.of(1, 4, Sort.by("id")));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @EnableJpaRepositories(considerNestedRepositories = true)
  static class Jpa {
    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory() {
      return Library.on(new DriverManagerDataSource(DatabaseServer.H2.newDatabase()));
    }

    @Bean
    JpaTransactionManager transactionManager(EntityManagerFactory factory) {
      return new JpaTransactionManager(factory);
    }

    @Bean
    Pages pages(Docs docs, PolicySpecifications specifications) {
      return new Pages(docs, specifications);
    }
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aPageTakesTwoStatementsAndOneAuditRecord() {
    run(
        allowing(TAGGED),
        (pages, context) -> {
          Statistics sql =
              context
                  .getBean(EntityManagerFactory.class)
                  .unwrap(SessionFactory.class)
                  .getStatistics();
          sql.clear();

          Page<Doc> page = pages.page((root, query, criteria) -> criteria.gt(root.get("id"), 0));

          assertThat(page).extracting(Doc::getId).containsExactly(15L, 18L, 21L, 24L);
          assertThat(page.getTotalElements()).isEqualTo(9);
          assertThat(sql.getPrepareStatementCount()).isEqualTo(2);
          assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("doc:read allow");
        });
  }

  @Test
  void aSpecificationThatIsKeptServesWhoeverCallsNext() {
    run(
        allowing(TAGGED),
        (pages, context) -> {
          Specification<Doc> kept = pages.readable();
          assertThat(pages.docs().findAll(kept)).hasSize(10);
          signIn("bob");
          assertThat(pages.docs().count(kept)).isEqualTo(20);
          signIn("mallory");
          assertThat(pages.docs().findAll(kept)).isEmpty();
          assertThat(pages.docs().exists(kept)).isFalse();
        });
  }

  @Test
  void aCountThatBelongsToNoPageIsEvaluatedAfresh() {
    run(
        allowing(TAGGED),
        (pages, context) -> {
          Specification<Doc> kept = pages.readable();
          assertThat(pages.docs().findAll(kept))
              .hasSize((int) pages.docs().count(pages.readable()));
          assertThat(pages.docs().count(kept)).isEqualTo(10);
          assertThat(context.getBean(AuditTrail.class).lines()).hasSize(3);
        });
  }

  @Test
  void aBulkDeleteIsRefusedAndLosesNothing() {
    run(
        allowing(TAGGED),
        (pages, context) -> {
          DeleteSpecification<Doc> bulk =
              (root, delete, criteria) -> pages.readable().toPredicate(root, null, criteria);

          assertThatThrownBy(() -> pages.docs().delete(bulk))
              .hasMessageContaining("no bulk update or delete");
          assertThat(pages.docs().count(pages.readable())).isEqualTo(10);
        });
  }

  @ParameterizedTest
  @CsvSource({"topics, 1", "copies, 3"})
  void rowsThatHibernateDoesNotLoadAreNoItems(String collection, long id) {
    run(
        allowing("not resource." + collection + ".isEmpty()"),
        (pages, context) -> {
          context
              .getBean(EntityManagerFactory.class)
              .runInTransaction(entities ->
                  entities
                      .createNativeQuery(
                          """
                          insert into Topic (id, deleted) values (1, false), (2, true);
                          insert into Doc_Topic (Doc_id, topics_id) values (1, 1), (2, 2);
                          insert into Doc_copies (Doc_id, city) values (3, 'Bern'), (4, null)
                          """)
                      .executeUpdate());

          assertThat(pages.docs().findAll(pages.readable()))
              .extracting(Doc::getId)
              .containsExactly(id);
        });
  }

  @Test
  void auditModeFiltersNothing() {
    run(
        allowing("hasRole('ADMIN')").withPropertyValues("policy.mode=audit"),
        (pages, context) -> {
          assertThat(pages.docs().findAll(pages.readable())).hasSize(30);
          assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("doc:read deny");
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          resource.label == principal.id ==> Doc.getLabel() does more than return the field label
          resource.code == 'a' ==> Doc.code is changed by a @PostLoad method
          resource.short ==> Doc.short is no mapped attribute
          resource.body == 'a' ==> Doc.body is in a column of another type
          resource.folder.id == 1 ==> Folder.id has no public getter
          resource.title matches 'a.*' ==> cannot apply a regex to resource.title
          """)
  void whatNoQueryCanSayStopsTheStart(String condition, String cause) {
    allowing(condition)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasStackTraceContaining("docs/readers cannot filter a query")
                .hasStackTraceContaining(cause));
  }

  private static ApplicationContextRunner allowing(String condition) {
    return Contexts.with(
            "policy.policies: [{id: docs, statements: [{name: readers, action: 'doc:read', condition: \"%s\"}]}]"
                .formatted(condition))
        .withConfiguration(AutoConfigurations.of(SpringDataAutoConfiguration.class))
        .withUserConfiguration(Jpa.class);
  }

  private static void run(
      ApplicationContextRunner runner, BiConsumer<Pages, ApplicationContext> test) {
    runner.run(context -> {
      Pages pages = context.getBean(Pages.class);
      for (long id = 0; id < 30; id++) {
        Doc doc = new Doc();
        doc.id = id;
        doc.tags.addAll(id % 3 == 0 ? List.of("ann", "ann", "all") : List.of("bob", "Ann"));
        pages.docs().save(doc);
      }
      signIn("ann");
      test.accept(pages, context);
    });
  }
}
