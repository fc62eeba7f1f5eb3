package dev.bylaw.spring.data;

import static jakarta.persistence.FetchType.LAZY;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.PostLoad;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.ListIndexBase;
import org.hibernate.annotations.SQLRestriction;
import org.hibernate.type.YesNoConverter;
import org.springframework.util.ReflectionUtils;

/** Mappings with which an entity, once it is loaded, is not simply its row. */
public final class Mappings {
  private Mappings() {}

  @Entity(name = "Account")
  public static class Account {
    @Id String id;
    String team;

    @ManyToOne(fetch = LAZY)
    Account boss;

    @ManyToMany List<Account> pals;

    @OneToMany(mappedBy = "boss")
    List<Account> staff;

    @ElementCollection List<String> tags;

    public String getId() {
      return id;
    }

    public String getTeam() {
      return team;
    }

    public Account getBoss() {
      return boss;
    }

    public List<Account> getPals() {
      return pals;
    }

    public List<Account> getStaff() {
      return staff;
    }

    public List<String> getTags() {
      return tags;
    }
  }

  @MappedSuperclass
  public static class Base<T> {
    @Id T id;

    public T getId() {
      return id;
    }
  }

  @SQLRestriction("gone = false")
  @Entity(name = "Crew")
  public static class Crew extends Base<Long> {
    String name;
    boolean gone;

    @ManyToOne(fetch = LAZY)
    Crew parent;

    public String getName() {
      return name;
    }

    public Crew getParent() {
      return parent;
    }
  }

  @FilterDef(name = "some", defaultCondition = "id > 0")
  @Filter(name = "some")
  @Entity(name = "Club")
  public static class Club {
    @Id public Long id;
    @ManyToOne public Club parent;
  }

  public record Key(Long num, String org) implements Serializable {}

  @IdClass(Key.class)
  @Entity(name = "Part")
  public static class Part {
    @Id public String org;
    @Id public Long num;
    @ManyToOne public Part parent;
  }

  @Inheritance(strategy = InheritanceType.JOINED)
  @Entity(name = "Asset")
  public static class Asset {
    @Id public Long id;
  }

  @Entity(name = "Car")
  public static class Car extends Asset {
    public String plate;
  }

  @Entity(name = "Boat")
  public static class Boat extends Asset {
    public String plate;
  }

  @Embeddable
  public static class Acl {
    public String owner;
    @ElementCollection public List<String> readers;
  }

  @Embeddable
  public record Contact(String mail, String town) {
    public Contact {
      mail = mail == null ? null : mail.toLowerCase(Locale.ROOT);
    }
  }

  public static class NoByDefault implements AttributeConverter<Boolean, String> {
    @Override
    public String convertToDatabaseColumn(Boolean flag) {
      return Boolean.TRUE.equals(flag) ? "Y" : "N";
    }

    @Override
    public Boolean convertToEntityAttribute(String code) {
      return "Y".equals(code);
    }
  }

  @Entity(name = "Box")
  public static class Box {
    @Id public Long id;
    @Embedded public Acl acl;
    @Embedded public Contact contact;

    @ElementCollection
    @OrderColumn(name = "pos")
    @ListIndexBase(1)
    public List<String> steps;

    @Convert(converter = NoByDefault.class)
    public Boolean secret;

    @Convert(converter = YesNoConverter.class)
    public Boolean sealed;
  }

  @Entity(name = "Note")
  public static class Note {
    @Id public Long id;
    public String title;
    @ManyToOne public Box box;
  }

  /** Is loaded through its setters. */
  @Entity(name = "Bean")
  public static class Bean {
    private Long id;
    private String owner;
    private String nick;
    private String shown;

    @Id
    public Long getId() {
      return id;
    }

    public void setId(Long id) {
      this.id = id;
    }

    public String getOwner() {
      return owner;
    }

    public void setOwner(String owner) {
      this.owner = owner.toLowerCase(Locale.ROOT);
    }

    public String getNick() {
      return nick;
    }

    public void setNick(String nick) {
      this.nick = Objects.requireNonNull(nick);
      shown = nick;
    }

    public String getShown() {
      return shown;
    }

    public void setShown(String shown) {
      this.shown = shown;
    }
  }

  @EntityListeners(Renamer.class)
  @Entity(name = "Post")
  public static class Post {
    @Id public Long id;
    public String title;
    public String slug;
    public String author;
    public String body;
    @Embedded public Acl acl;
    @ElementCollection public List<String> tags;

    @PostLoad
    void loaded() {
      new Slugs(this).fill();
      tags.removeIf(String::isEmpty);
      Runnable later = () -> acl.owner = "nobody";
      later.run();
    }

    void rename() {
      title = body;
    }
  }

  public static class Renamer {
    @PostLoad
    void loaded(Post post) {
      post.rename();
    }
  }

  record Slugs(Post post) {
    void fill() {
      post.slug = post.author;
    }
  }

  @Entity(name = "Vault")
  public static class Vault {
    @Id public Long id;
    public String owner;

    @PostLoad
    void decrypt() {
      ReflectionUtils.setField(ReflectionUtils.findField(Vault.class, "owner"), this, "ann");
    }
  }
}
