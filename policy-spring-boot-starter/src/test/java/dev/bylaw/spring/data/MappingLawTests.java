package dev.bylaw.spring.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.query.UntranslatableException;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;
import jakarta.persistence.EntityManager;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** Whatever the mapping, a list has what a decision allows, or its statement is refused. */
class MappingLawTests {

  private static final String ROWS =
      """
      insert into Account (id, team, boss_id) values ('ann', 'a', null), ('bob', 'b', 'ann'), ('cy', 'b', null);
      insert into Account (id, team, boss_id) values ('di', 'b', 'ANN'), ('ed', 'b', 'CY');
      insert into Account_Account (Account_id, pals_id) values ('bob', 'ANN'), ('CY', 'ann');
      insert into Account_tags (Account_id, tags) values ('ann', 'x'), ('BOB', 'x');
      insert into Crew (id, name, gone, parent_id) values (1, 'ann', false, null), (2, 'ann', true, null);
      insert into Crew (id, name, gone, parent_id) values (3, 'x', false, 1), (4, 'x', false, 2), (5, 'x', false, null);
      insert into Part (org, num, parent_org, parent_num) values ('a', 1, null, null), ('a', 2, 'a', 1);
      insert into Box (id, owner, town, sealed) values (1, 'ann', 'Bern', 'Y'), (2, null, null, 'N'), (3, null, 'x', null);
      insert into Box_readers (Box_id, readers) values (2, 'ann');
      insert into Box_steps (Box_id, pos, steps) values (1, 1, 'ann'), (2, 2, 'ann'), (3, 1, 'x');
      insert into Note (id, title, box_id) values (1, 'ann', 2), (2, 'ANN', 2), (3, 'Ann', 2), (4, 'ann', 2);
      insert into Bean (id, owner, nick) values (1, 'x', 'ann'), (2, 'x', 'x')
      """;

  private static final PolicyPrincipal ANN = PolicyPrincipal.builder("ann").build();

  private static LocalContainerEntityManagerFactoryBean unit;

  @BeforeAll
  static void fill() {
    unit = filled(DatabaseServer.H2.newDatabase() + ";IGNORECASE=TRUE");
  }

  private static LocalContainerEntityManagerFactoryBean filled(String url) {
    // H2 2.4.240 cannot check a constraint once the connection that made it is closed.
    var database = new SingleConnectionDataSource(url, true);
    var filled = Library.on(database, Mappings.class.getClasses());
    filled.afterPropertiesSet();
    Stream.of(ROWS.split(";")).forEach(new JdbcTemplate(database)::execute);
    return filled;
  }

  @AfterAll
  static void close() {
    unit.destroy();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = ": ",
      quoteCharacter = '`',
      textBlock =
          """
          Account: resource.boss?.id == principal.id
          Account: resource.tags.contains('x')
          Account: resource.staff.isEmpty()
          Account: resource.pals.any(p, p.id == principal.id)
          Account: resource.pals.any(p, p.tags.contains('x'))
          Account: resource.team == 'a' or permitted('it', resource.boss)
          Crew: resource.parent == null
          Crew: resource.parent?.name == principal.id
          Crew: resource.parent?.id == 2
          Crew: resource.name == principal.id or permitted('it', resource.parent)
          Part: resource.parent == null
          Box: resource.acl.readers.contains(principal.id)
          Box: resource.acl != null and resource.acl.owner == null
          Box: resource.steps.all(s, s == principal.id)
          Box: {'ann'}.containsAll(resource.steps)
          Box: resource.contact?.town == 'Bern'
          Box: resource.sealed
          Bean: resource.nick == principal.id
          """)
  void aListHasWhatADecisionAllows(String entity, String condition) throws Exception {
    for (String action : List.of("it", "opposite")) {
      assertLaw(unit, entity, condition, action);
    }
  }

  @NeedsServers
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void aSubqueryTellsApartTextThatTheCollationDoesNot(DatabaseServer server) throws Exception {
    var other = filled(server.newDatabase());
    try {
      for (String action : List.of("it", "opposite")) {
        assertLaw(other, "Note", "resource.box.acl.readers.contains(resource.title)", action);
        assertLaw(other, "Account", "resource.boss.tags.contains('x')", action);
        assertLaw(other, "Account", "resource.pals.any(p, p.id == principal.id)", action);
      }
    } finally {
      other.destroy();
    }
  }

  @Test
  void whatIsGrantedToAnIdDoesNotPassToAnotherSpellingOfIt() throws Exception {
    assertLaw(
        unit, "Account", "resource.id == principal.id or permitted('it', resource.boss)", "it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          Asset ==> resource.plate == 'a' ==> Asset.plate is no mapped attribute
          Box ==> resource.secret ==> converter that loads one value from several
          Box ==> resource.contact.mail == 'a' ==> Contact.mail is loaded through the constructor
          Bean ==> resource.owner == 'a' ==> Bean.owner is loaded through setOwner()
          Bean ==> resource.shown == 'a' ==> another attribute, Bean.setNick()
          Post ==> resource.title == 'a' ==> changed by a @PostLoad method, Renamer.loaded()
          Post ==> resource.slug == 'a' ==> Post.slug is changed by a @PostLoad method
          Post ==> resource.tags.isEmpty() ==> Post.tags is changed by a @PostLoad method
          Post ==> resource.acl.owner == 'a' ==> Acl.owner is changed by a @PostLoad method
          Vault ==> resource.owner == 'a' ==> leads to java.lang.reflect.Field.set()
          Part ==> resource.num == 1 or permitted('it', resource.parent) ==> no id of one column
          Club ==> resource.id == 1 or permitted('it', resource.parent) ==> set applyToLoadByKey
          """)
  void whatAQueryWouldReadOtherwiseIsRefused(String entity, String condition, String cause) {
    assertThatThrownBy(() -> assertLaw(unit, entity, condition, "it"))
        .isInstanceOf(UntranslatableException.class)
        .hasMessageContainingAll("p/tested cannot filter a query", cause);
  }

  @Test
  void aFieldThatCallbacksOnlyReadCanBeFiltered() {
    try (EntityManager entities = unit.getObject().createEntityManager()) {
      assertThat(list(entities, Mappings.Post.class, engine("resource.author == 'a'"), "it"))
          .isEmpty();
    }
  }

  private static void assertLaw(
      LocalContainerEntityManagerFactoryBean on, String entity, String condition, String action)
      throws Exception {
    Class<?> type = Class.forName(Mappings.class.getName() + "$" + entity);
    PolicyEngine engine = engine(condition);
    try (EntityManager entities = on.getObject().createEntityManager()) {
      List<Object> all = entities.createQuery("from " + entity, Object.class).getResultList();
      List<Object> allowed =
          all.stream()
              .filter(it -> engine.decide(ANN, new Action(action, it)).permitted())
              .toList();
      assertThat(list(entities, type, engine, action))
          .as(action)
          .containsExactlyInAnyOrderElementsOf(allowed)
          .isNotEmpty()
          .hasSizeLessThan(all.size());
    }
  }

  private static List<Object> list(
      EntityManager entities, Class<?> type, PolicyEngine engine, String action) {
    CriteriaBuilder builder = entities.getCriteriaBuilder();
    CriteriaQuery<Object> query = builder.createQuery();
    Root<?> root = query.from(type);
    Action list = new Action(action, null);
    query.where(Predicates.of(it -> engine.residual(ANN, list, it).filter(), root, query, builder));
    return entities.createQuery(query.select(root)).getResultList();
  }

  private static PolicyEngine engine(String condition) {
    String policy =
        """
        id: p
        statements:
          - {name: tested, action: it, condition: "%s"}
          - {action: opposite}
          - {action: opposite, effect: deny, condition: "permitted('it', resource)"}
        """
            .formatted(condition);
    return new PolicyLoader().add(new PolicySource("p.yml", policy)).load();
  }
}
