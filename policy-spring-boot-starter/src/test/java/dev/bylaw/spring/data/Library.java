package dev.bylaw.spring.data;

import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PostLoad;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.annotations.SoftDelete;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** Documents in folders, with each kind of mapping. */
public final class Library {
  private Library() {}

  static LocalContainerEntityManagerFactoryBean on(DataSource database) {
    return on(database, Doc.class, Folder.class, Person.class, Share.class, Topic.class);
  }

  static LocalContainerEntityManagerFactoryBean on(DataSource database, Class<?>... types) {
    HibernateJpaVendorAdapter hibernate = new HibernateJpaVendorAdapter();
    hibernate.setGenerateDdl(true);
    LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
    factory.setDataSource(database);
    factory.setJpaVendorAdapter(hibernate);
    factory.setJpaPropertyMap(
        Map.of("hibernate.generate_statistics", true, "hibernate.session.events.log", false));
    factory.setManagedTypes(
        PersistenceManagedTypes.of(Stream.of(types).map(Class::getName).toArray(String[]::new)));
    return factory;
  }

  public enum Status {
    OPEN,
    DRAFT,
    CLOSED
  }

  @Embeddable
  public record Address(String city, String street) {}

  @Entity(name = "Person")
  public static class Person {
    @Id Long id;
    String name;

    public Long getId() {
      return id;
    }

    public String getName() {
      return name;
    }
  }

  @Entity(name = "Sharing")
  public static class Share {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Doc doc;

    @ManyToOne(fetch = FetchType.LAZY)
    Person person;

    Status status;

    public Person getPerson() {
      return person;
    }

    public Status getStatus() {
      return status;
    }
  }

  @MappedSuperclass
  public static class Identified<T> {
    @Id T id;
  }

  @SoftDelete
  @Entity(name = "Topic")
  public static class Topic {
    @Id public Long id;
  }

  @Entity(name = "Folder")
  public static class Folder extends Identified<Long> {
    String name;
    Boolean sealed;

    @ManyToOne(fetch = FetchType.LAZY)
    Folder parent;

    @ManyToMany List<Folder> parents = new ArrayList<>();
    @ElementCollection List<String> viewers = new ArrayList<>();

    public String getName() {
      return name;
    }

    public Boolean getSealed() {
      return sealed;
    }

    public Folder getParent() {
      return parent;
    }

    public List<Folder> getParents() {
      return parents;
    }

    public List<String> getViewers() {
      return viewers;
    }
  }

  @Entity(name = "Doc")
  public static class Doc {
    @Id Long id;
    String title;

    @ManyToOne(fetch = FetchType.LAZY)
    Person owner;

    @Embedded Address address;
    @ElementCollection Map<String, String> members = new HashMap<>();

    @ManyToOne(fetch = FetchType.LAZY)
    Folder folder;

    Integer pages;

    @Column(precision = 10, scale = 2)
    BigDecimal price;

    Instant expiresAt;
    LocalDateTime createdAt;
    LocalDate due;
    OffsetDateTime seenAt;
    boolean locked;
    Boolean archived;

    @Enumerated(EnumType.STRING)
    Status status;

    UUID uuid;
    @ElementCollection List<String> tags = new ArrayList<>();

    @OneToMany(mappedBy = "doc")
    List<Share> shares = new ArrayList<>();

    @ManyToMany public List<Topic> topics = new ArrayList<>();
    @ElementCollection public List<Address> copies = new ArrayList<>();
    public String code;
    String label;
    @Lob String body;

    @PostLoad
    void loaded() {
      decode();
    }

    private void decode() {
      code = code == null ? null : code.strip();
    }

    public Long getId() {
      return id;
    }

    public String getTitle() {
      return title;
    }

    public Person getOwner() {
      return owner;
    }

    public Address getAddress() {
      return address;
    }

    public Map<String, String> getMembers() {
      return members;
    }

    public Folder getFolder() {
      return folder;
    }

    public Integer getPages() {
      return pages;
    }

    public BigDecimal getPrice() {
      return price;
    }

    public Instant getExpiresAt() {
      return expiresAt;
    }

    public LocalDateTime getCreatedAt() {
      return createdAt;
    }

    public LocalDate getDue() {
      return due;
    }

    public OffsetDateTime getSeenAt() {
      return seenAt;
    }

    public boolean isLocked() {
      return locked;
    }

    public Boolean getArchived() {
      return archived;
    }

    public Status getStatus() {
      return status;
    }

    public UUID getUuid() {
      return uuid;
    }

    public List<String> getTags() {
      return Collections.unmodifiableList(tags);
    }

    public List<Share> getShares() {
      return shares;
    }

    public String getLabel() {
      return label == null ? title : label;
    }

    public String getBody() {
      return body;
    }

    public boolean isShort() {
      return pages < 3;
    }
  }
}
