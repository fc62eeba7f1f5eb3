package dev.bylaw.object;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Probe;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.SessionFactory;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HibernateProxyTests {
  @Entity(name = "Item")
  public static class Item {
    @Id Long id = 1L;
    public String owner;

    public Long getId() {
      return id;
    }
  }

  @Entity(name = "Document")
  public static class Document extends Item {
    String deletedAt;

    public String getDeletedAt() {
      return deletedAt;
    }
  }

  @AutoClose private static SessionFactory sessions;

  @BeforeAll
  static void storeADeletedDocument() {
    sessions =
        new HibernatePersistenceConfiguration("test")
            .managedClasses(Item.class, Document.class)
            .jdbcUrl("jdbc:h2:mem:proxies;DB_CLOSE_DELAY=-1")
            .schemaToolingAction(org.hibernate.tool.schema.Action.CREATE)
            .createEntityManagerFactory();
    Document document = new Document();
    document.owner = "u1";
    document.deletedAt = "today";
    sessions.inTransaction(session -> session.persist(document));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "resource.deletedAt != null, true",
        "resource.owner == 'u1', true",
        "resource.deletedAtt != null, undecided",
        "resource.hibernateLazyInitializer != null, undecided"
      })
  void aLazyProxyReadsAsItsRow(String condition, String truth) {
    sessions.inSession(session -> {
      Item proxy = session.getReference(Item.class, 1L);

      assertThat(proxy).isNotInstanceOf(Document.class);
      assertThat(Probe.truthOf(condition, proxy)).isEqualTo(truth);
    });
  }

  @Test
  void withoutASessionOnlyItsIdIsKnown() {
    Item detached = sessions.fromSession(session -> session.getReference(Item.class, 1L));

    assertThat(Probe.truthOf("resource.id == 1", detached)).isEqualTo("true");
    assertThat(Probe.truthOf("resource.deletedAt != null", detached)).isEqualTo("undecided");
    assertThat(Probe.truthOf("resource.owner == null", detached)).isEqualTo("undecided");
  }
}
