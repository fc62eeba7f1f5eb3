package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.autoconfigure.SpringDataAutoConfiguration;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.data.repository.CrudRepository;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Checks on and around Spring Data repositories, on Hibernate and H2, without open-in-view. */
class PersistenceTests {
  private final ApplicationContextRunner runner =
      Contexts.with(
              """
              policy.policies:
                - id: docs
                  statements:
                    - {action: 'doc:*', condition: resource.owner == principal.id}
                    - {action: 'doc:read', condition: resource.readers.contains(principal.id)}
                    - {action: 'archive:use', condition: hasRole('ADMIN')}
              """)
          .withUserConfiguration(Jpa.class)
          .withBean(Service.class);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aRepositoryMethodIsCheckedThroughEachOfItsDeclarations() {
    run(context -> {
      Docs docs = context.getBean(Docs.class);
      CrudRepository<Doc, Long> generic = docs;
      signIn("mallory");
      assertRefused(() -> docs.findById(1L));
      assertRefused(() -> generic.findById(1L));
      assertRefused(() -> docs.delete(new Doc(1, "alice")));
      assertRefused(() -> generic.delete(new Doc(1, "alice")));
      assertRefused(() -> docs.findByOwner("alice", Pageable.ofSize(5)));
      assertThat(docs.findById(99L)).isEmpty();
      assertThat(docs.count()).isOne();
      signIn("alice");
      assertThat(docs.findByOwner("alice", Pageable.ofSize(5))).hasSize(1);
      generic.delete(generic.findById(1L).orElseThrow());
      assertThat(docs.count()).isZero();
    });
  }

  @Test
  void aRepositorysResultIsCheckedInsideItsOwnTransaction() {
    run(context -> {
      CrudRepository<Doc, Long> docs = context.getBean(Docs.class);
      signIn("bob");
      assertThat(docs.findById(1L)).isPresent();
      assertRefused(() -> docs.save(new Doc(2, "alice")));
      assertThat(docs.count()).isOne();
      assertThat(context.getBean(AuditTrail.class).lines())
          .containsExactly("doc:read allow", "doc:save deny");
    });
  }

  @Test
  void theLazyCollectionOfAQueryMethodsResultCanBeRead() {
    run(context -> {
      Docs docs = context.getBean(Docs.class);

      signIn("bob");
      assertThat(docs.findAllByOwner("alice")).hasSize(1);
      signIn("mallory");
      assertRefused(() -> docs.findAllByOwner("alice"));
      assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
    });
  }

  @Test
  void aFilterCanReadTheLazyCollectionsOfARepositorysResult() {
    run(context -> {
      Docs docs = context.getBean(Docs.class);

      signIn("bob");
      assertThat(docs.readAllByOwner("alice")).hasSize(1);
      signIn("mallory");
      assertThat(docs.readAllByOwner("alice")).isEmpty();
      assertThat(context.getBean(AuditTrail.class).lines())
          .containsExactly("doc:read allow", "doc:read deny");
    });
  }

  @Test
  void hasPermissionCanReadTheLazyCollectionsOfAResult() {
    runner
        .withConfiguration(AutoConfigurations.of(SpringDataAutoConfiguration.class))
        .withUserConfiguration(MethodSecurity.class)
        .run(context -> {
          addAlicesDoc(context);
          Docs docs = context.getBean(Docs.class);
          Service service = context.getBean(Service.class);
          signIn("bob");
          assertThat(docs.queryAllByOwner("alice")).hasSize(1);
          assertThat(Hibernate.isInitialized(service.one(1).getReaders())).isTrue();
          signIn("mallory");
          assertThat(docs.queryAllByOwner("alice")).isEmpty();
          assertThatThrownBy(() -> service.one(1)).isInstanceOf(AccessDeniedException.class);
          assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
        });
  }

  @Test
  void anAnnotationOnARepositoryCoversWhatItInherits() {
    run(context -> {
      Archive archive = context.getBean(Archive.class);
      signIn("alice");
      assertRefused(archive::findAll);
      assertRefused(archive::deleteAll);
      assertRefused(() -> archive.findById(1L));
      signIn("root", "ROLE_ADMIN");
      assertThat(archive.findAll()).hasSize(1);
    });
  }

  @Test
  void aLookupsLazyCollectionCanBeRead() {
    run(context -> {
      Service service = context.getBean(Service.class);
      signIn("bob");
      assertThat(service.title(1)).isEqualTo("title");
      new TransactionTemplate(context.getBean(PlatformTransactionManager.class))
          .executeWithoutResult(status -> service.title(1));
      assertRefused(() -> service.title(99));
      signIn("mallory");
      assertRefused(() -> service.title(1));
      assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
    });
  }

  @Test
  void aStreamOfRowsIsReadAndJudgedWhileItsTransactionIsOpen() {
    run(context -> {
      Service service = context.getBean(Service.class);
      signIn("bob");
      assertThat(service.stream()).hasSize(1);
      signIn("mallory");
      assertRefused(service::stream);
    });
  }

  @Test
  void aLazyProxyIsLoggedAsPoliciesReadIt() {
    run(context -> {
      try (EntityManager entities =
          context.getBean(EntityManagerFactory.class).createEntityManager()) {
        ToolCall call =
            ToolCall.of("agent", "print", new ToolCall.Sender("http", "alice"))
                .withArguments(Map.of("doc", entities.getReference(Doc.class, 1L)));
        AuditRecord record =
            new AuditRecord.Decided(
                Instant.EPOCH,
                PolicyPrincipal.anonymous(),
                call,
                Decision.denied("No"),
                false,
                null);
        assertThat(new AuditFormat(List.of()).line(record))
            .contains("{\"id\":1,\"owner\":\"alice\",\"readers\":[\"bob\"]}");
      }
    });
  }

  @Test
  void aRefusalNamesAnEntityWithoutLoadingIt() {
    run(context -> {
      try (EntityManager entities =
          context.getBean(EntityManagerFactory.class).createEntityManager()) {
        Doc lazy = entities.getReference(Doc.class, 1L);
        signIn("mallory");

        PolicyDeniedException refusal =
            catchThrowableOfType(
                PolicyDeniedException.class,
                () -> context.getBean(PolicyGuard.class).check("archive:use", lazy));

        assertThat(refusal.getResourceType() + " " + refusal.getResourceId()).isEqualTo("Doc 1");
        assertThat(refusal).hasMessage("Access denied");
        assertThat(new AuditFormat(List.of()).line(context.getBean(AuditTrail.class).last()))
            .contains("\"resourceType\":\"Doc\",\"resourceId\":\"1\"");
        assertThat(Hibernate.isInitialized(lazy)).isFalse();
      }
    });
  }

  private void run(Consumer<ApplicationContext> test) {
    runner.run(context -> {
      addAlicesDoc(context);
      test.accept(context);
    });
  }

  private static void addAlicesDoc(ApplicationContext context) {
    Doc doc = new Doc(1, "alice");
    doc.getReaders().add("bob");
    context.getBean(Rows.class).save(doc);
  }

  @EnableMethodSecurity
  static class MethodSecurity {}

  private static void assertRefused(Runnable call) {
    assertThatThrownBy(call::run).isInstanceOf(PolicyDeniedException.class);
  }

  @Entity(name = "Doc")
  public static class Doc {
    @Id private long id;
    private String owner;
    @ElementCollection private Set<String> readers = new HashSet<>();

    protected Doc() {}

    Doc(long id, String owner) {
      this.id = id;
      this.owner = owner;
    }

    public long getId() {
      return id;
    }

    public String getOwner() {
      return owner;
    }

    public Set<String> getReaders() {
      return readers;
    }
  }

  public interface Rows extends CrudRepository<Doc, Long> {
    Stream<Doc> streamAllBy();
  }

  public interface Docs extends JpaRepository<Doc, Long> {
    @Override
    @PolicyCheck(action = "doc:read", resource = "#result")
    Optional<Doc> findById(Long id);

    @Override
    @PolicyCheck(action = "doc:delete", resource = "#doc")
    void delete(Doc doc);

    @Override
    @PolicyCheck(action = "doc:save", resource = "#result")
    <S extends Doc> S save(S doc);

    @PolicyCheck(action = "doc:list", resource = "#result")
    Page<Doc> findByOwner(String owner, Pageable page);

    @PolicyCheck(action = "doc:read", resource = "#result")
    List<Doc> findAllByOwner(String owner);

    @PolicyCheck(action = "doc:read", resource = "#result", filter = true)
    List<Doc> readAllByOwner(String owner);

    @PostFilter("hasPermission(filterObject, 'doc:read')")
    List<Doc> queryAllByOwner(String owner);
  }

  @PolicyCheck(action = "archive:use")
  public interface Archive extends JpaRepository<Doc, Long> {}

  static class Service {
    @Autowired Rows rows;

    @Transactional
    @PolicyCheck(action = "doc:read", resource = "@'persistenceTests.Rows'.findById(#id)")
    public String title(long id) {
      return "title";
    }

    @Transactional
    @PostAuthorize("hasPermission(returnObject, 'doc:read')")
    public Doc one(long id) {
      return rows.findById(id).orElseThrow();
    }

    @Transactional(readOnly = true)
    @PolicyCheck(action = "doc:read", resource = "#result")
    public Stream<Doc> stream() {
      return rows.streamAllBy();
    }
  }

  @EnableTransactionManagement
  @EnableJpaRepositories(considerNestedRepositories = true)
  static class Jpa {
    @Bean
    EmbeddedDatabase database() {
      return new EmbeddedDatabaseBuilder()
          .setType(EmbeddedDatabaseType.H2)
          .generateUniqueName(true)
          .build();
    }

    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource database) {
      HibernateJpaVendorAdapter hibernate = new HibernateJpaVendorAdapter();
      hibernate.setGenerateDdl(true);
      LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
      factory.setDataSource(database);
      factory.setJpaVendorAdapter(hibernate);
      factory.setManagedTypes(PersistenceManagedTypes.of(Doc.class.getName()));
      return factory;
    }

    @Bean
    PlatformTransactionManager transactionManager(EntityManagerFactory factory) {
      return new JpaTransactionManager(factory);
    }
  }
}
