package dev.bylaw.spring.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.query.QueryPolicies;
import dev.bylaw.reference.Dice;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.data.Library.Address;
import dev.bylaw.spring.data.Library.Doc;
import dev.bylaw.spring.data.Library.Folder;
import dev.bylaw.spring.data.Library.Person;
import dev.bylaw.spring.data.Library.Share;
import dev.bylaw.spring.data.Library.Status;
import jakarta.persistence.EntityManager;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A database returns a row exactly when a decision allows the loaded entity. */
class QueryLawTests {
  @Test
  void onH2ThatIgnoresCase() {
    check(DatabaseServer.H2.newDatabase() + ";IGNORECASE=TRUE");
  }

  @NeedsServers
  @ParameterizedTest
  @EnumSource(names = "H2", mode = EnumSource.Mode.EXCLUDE)
  void onAServerWithItsDefaultCollation(DatabaseServer server) {
    String url = server.newDatabase();
    if (server == DatabaseServer.MARIADB) {
      new JdbcTemplate(new DriverManagerDataSource(url))
          .execute("ALTER DATABASE CHARACTER SET utf8mb4");
    }
    check(url);
  }

  private static void check(String url) {
    try (HikariDataSource database = new HikariDataSource()) {
      database.setJdbcUrl(url);
      var unit = Library.on(database);
      unit.afterPropertiesSet();
      Dice.rounds(1, dice -> unit.getObject().runInTransaction(entities -> fill(entities, dice)));
      try (EntityManager entities = unit.getObject().createEntityManager()) {
        List<Doc> docs = entities.createQuery("from Doc order by id", Doc.class).getResultList();
        List<Integer> sizes = new ArrayList<>();
        Dice.rounds(
            Dice.CASES / 100, dice -> compare(entities, docs, new QueryPolicies(dice), sizes));
        assertThat(sizes)
            .filteredOn(it -> it > 0 && it < docs.size())
            .hasSizeGreaterThan(sizes.size() / 3);
      } finally {
        unit.destroy();
      }
    }
  }

  private static void compare(
      EntityManager entities, List<Doc> docs, QueryPolicies generator, List<Integer> sizes) {
    String policy = generator.policy();
    PolicyEngine engine =
        new PolicyLoader()
            .add(new PolicySource("p.yml", policy))
            .tolerateFirstMatch()
            .clock(QueryPolicies.CLOCK)
            .load();
    for (int i = 0; i < 2; i++) {
      PolicyPrincipal caller = generator.caller();
      Request request = generator.request();
      CriteriaBuilder builder = entities.getCriteriaBuilder();
      CriteriaQuery<Doc> query = builder.createQuery(Doc.class);
      Root<Doc> root = query.from(Doc.class);
      Action list = new Action("doc:read", null, request);
      query.where(
          Predicates.of(it -> engine.residual(caller, list, it).filter(), root, query, builder));
      List<Long> found =
          entities.createQuery(query.select(root)).getResultList().stream()
              .map(Doc::getId)
              .sorted()
              .toList();
      assertThat(found)
          .as("%s%s %s %s", policy, caller, caller.attributes(), request.query("q"))
          .isEqualTo(
              docs.stream()
                  .filter(doc ->
                      engine.decide(caller, new Action("doc:read", doc, request)).permitted())
                  .map(Doc::getId)
                  .toList());
      sizes.add(found.size());
    }
  }

  private static void fill(EntityManager entities, Dice dice) {
    Supplier<String> text = () -> dice.pickFrom(QueryPolicies.TEXTS);
    List<Person> people = dice.list(12, 12, Person::new);
    for (Person person : people) {
      person.id = (long) people.indexOf(person);
      person.name = dice.maybe(text);
      entities.persist(person);
    }
    List<Folder> folders = dice.list(20, 20, Folder::new);
    for (Folder folder : folders) {
      folder.id = (long) folders.indexOf(folder);
      folder.name = dice.maybe(text);
      folder.sealed = dice.maybe(() -> dice.oneIn(4));
      folder.viewers.addAll(dice.list(0, 1, text));
      entities.persist(folder);
    }
    for (Folder folder : folders) {
      folder.parent = dice.maybe(() -> dice.pickFrom(folders));
      dice.list(0, 2, () -> dice.pickFrom(folders)).stream()
          .distinct()
          .forEach(folder.parents::add);
    }
    for (long id = 0; id < 80; id++) {
      Doc doc = doc(dice, text);
      doc.id = id;
      doc.owner = dice.maybe(() -> dice.pickFrom(people));
      doc.folder = dice.maybe(() -> dice.pickFrom(folders));
      entities.persist(doc);
      for (Share share : dice.list(0, 2, Share::new)) {
        share.doc = doc;
        share.person = dice.maybe(() -> dice.pickFrom(people));
        share.status = dice.maybe(() -> dice.pick(Status.values()));
        entities.persist(share);
      }
    }
  }

  private static Doc doc(Dice dice, Supplier<String> text) {
    QueryPolicies times = new QueryPolicies(dice);
    Doc doc = new Doc();
    doc.title = dice.maybe(text);
    doc.address = dice.maybe(() -> new Address(dice.maybe(text), dice.pick("Main", null)));
    // Keys that a collation takes for each other could not share a primary key.
    dice.list(0, 2, () -> dice.pick("bob", "a%", "7"))
        .forEach(key -> doc.members.put(key, text.get()));
    doc.members.put(dice.pick("ann", "ann", "Ann", "ann ", "ánn"), text.get());
    doc.members.keySet().removeIf(key -> dice.oneIn(3));
    doc.pages = dice.maybe(() -> dice.pick(0, 1, 2, 3, 5, 7, -3));
    doc.price = dice.maybe(() -> new BigDecimal(dice.pick("1", "2.5", "7", "7.5", "3")));
    doc.expiresAt = dice.maybe(times::time);
    doc.createdAt =
        dice.maybe(
            () -> LocalDateTime.ofInstant(times.time(), ZoneOffset.ofHours(dice.pick(1, 2))));
    doc.due = dice.maybe(() -> LocalDate.ofInstant(times.time(), ZoneOffset.UTC));
    doc.seenAt = dice.maybe(() -> times.time().atOffset(ZoneOffset.ofHours(3)));
    doc.locked = dice.oneIn(2);
    doc.archived = dice.maybe(() -> dice.oneIn(2));
    doc.status = dice.maybe(() -> dice.pick(Status.values()));
    doc.uuid = dice.maybe(() -> dice.pickFrom(QueryPolicies.IDS));
    doc.tags.addAll(dice.list(0, 3, text));
    return doc;
  }
}
