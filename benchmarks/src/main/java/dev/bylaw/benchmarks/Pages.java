package dev.bylaw.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.bylaw.spring.data.PolicySpecifications;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.Subquery;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.support.SimpleJpaRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Times a page of a million rows in PostgreSQL, filtered by the policies and by hand in turns. It
 * works in a schema of its own, which it drops.
 */
public final class Pages {
  private static final String POLICY =
      """
      id: pages
      statements:
        - {action: /health}
        - {action: owned, condition: resource.owner == principal.id}
        - {action: open, condition: resource.owner == principal.id or resource.editor == principal.id}
        - {action: open, effect: deny, condition: resource.locked}
        - {action: shared, condition: resource.readers.contains(principal.id)}
      """;
  private static final String ROWS =
      """
      insert into doc (id, owner, editor, locked)
        select i, 'u' || i % 1000, 'u' || i % 997, i % 7 = 0 from generate_series(1, 1000000) i;
      insert into doc_readers (doc_id, readers) select id, 'u' || id % 991 from doc;
      create index on doc (owner); create index on doc (editor);
      create index on doc_readers (readers); create index on doc_readers (doc_id)
      """;
  private static final List<String> ACTIONS = List.of("owned", "open", "shared");
  private static final Pageable SECOND_PAGE = PageRequest.of(1, 20, Sort.by("id"));
  private static final String SCANS =
      "select sum(seq_tup_read) from pg_stat_xact_user_tables where schemaname = 'bylaw_pages'";
  private static final int ROUNDS = 1_000;

  /** Pages of the empty table, which are quick enough for the compiler to see many. */
  private static final int WARM_UP = 8_000;

  /** A row. */
  @Entity(name = "doc")
  @SuppressWarnings("NullAway.Init")
  public static class Doc {
    @Id public long id;
    public String owner;
    public String editor;
    public boolean locked;
    @ElementCollection public Set<String> readers = new HashSet<>();
  }

  private Pages() {}

  /** Takes the database's JDBC address. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    try (HikariDataSource database = new HikariDataSource();
        ConfigurableApplicationContext context = Applications.withoutServer(POLICY)) {
      database.setJdbcUrl(args[0]);
      database.setSchema("bylaw_pages");
      JdbcTemplate sql = new JdbcTemplate(database);
      sql.execute("create schema bylaw_pages");
      try (EntityManagerFactory unit = unitOn(database)) {
        PolicySpecifications policies = context.getBean(PolicySpecifications.class);
        ACTIONS.forEach(action -> warmUp(unit, action, policies.permitted(action, Doc.class)));
        sql.execute(ROWS);
        sql.execute("vacuum analyze doc, doc_readers");
        for (String action : ACTIONS) {
          compare(unit, action, user -> policies.permitted(action, Doc.class));
        }
      } finally {
        sql.execute("drop schema bylaw_pages cascade");
      }
    }
  }

  private static Specification<Doc> byHand(String action, String user) {
    return (doc, query, is) -> {
      if (action.equals("owned")) {
        return is.equal(doc.get("owner"), user);
      }
      if (action.equals("open")) {
        return is.and(
            is.or(is.equal(doc.get("owner"), user), is.equal(doc.get("editor"), user)),
            is.isFalse(doc.get("locked")));
      }
      Subquery<Integer> readers = query.subquery(Integer.class);
      Join<Doc, String> reader = readers.correlate(doc).join("readers");
      return is.exists(readers.select(is.literal(1)).where(is.equal(reader, user)));
    };
  }

  private static void signIn(String user) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken(user, "", "USER"));
  }

  private static void warmUp(
      EntityManagerFactory unit, String action, Specification<Doc> byPolicies) {
    signIn("nobody");
    try (EntityManager entities = unit.createEntityManager()) {
      var docs = new SimpleJpaRepository<>(Doc.class, entities);
      for (int round = 0; round < WARM_UP; round++) {
        docs.findAll(byPolicies, SECOND_PAGE);
        docs.findAll(byHand(action, "nobody"), SECOND_PAGE);
      }
    }
  }

  private static void compare(
      EntityManagerFactory unit, String action, Function<String, Specification<Doc>> byPolicies) {
    long[][] times = new long[2][ROUNDS];
    long scanned = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String user = "u" + round * 31 % 991;
      signIn(user);
      Set<String> answers = new HashSet<>();
      for (int turn = round; turn < round + 2; turn++) {
        try (EntityManager entities = unit.createEntityManager()) {
          entities.getTransaction().begin();
          long before = scans(entities);
          var docs = new SimpleJpaRepository<>(Doc.class, entities);
          long start = System.nanoTime();
          Page<Doc> page =
              docs.findAll(
                  turn % 2 == 0 ? byPolicies.apply(user) : byHand(action, user), SECOND_PAGE);
          times[turn % 2][round] = System.nanoTime() - start;
          answers.add(page.getTotalElements() + " " + page.map(doc -> doc.id).toList());
          scanned += turn % 2 == 0 ? scans(entities) - before : 0;
          entities.getTransaction().rollback();
        }
      }
      if (answers.size() != 1) {
        throw new IllegalStateException("The pages differ: " + answers);
      }
    }
    System.out.printf(
        "| %s | %.2f ms | %.2f ms | %.2fx | %d rows read without an index |%n",
        action, median(times[0]), median(times[1]), median(times[0]) / median(times[1]), scanned);
  }

  private static long scans(EntityManager entities) {
    return ((Number) entities.createNativeQuery(SCANS).getSingleResult()).longValue();
  }

  /** In milliseconds, of the later half of the rounds. */
  private static double median(long[] times) {
    return Arrays.stream(times, ROUNDS / 2, ROUNDS).sorted().toArray()[ROUNDS / 4] / 1e6;
  }

  private static EntityManagerFactory unitOn(HikariDataSource database) {
    HibernateJpaVendorAdapter hibernate = new HibernateJpaVendorAdapter();
    hibernate.setGenerateDdl(true);
    LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
    factory.setDataSource(database);
    factory.setJpaVendorAdapter(hibernate);
    factory.setManagedTypes(PersistenceManagedTypes.of(Doc.class.getName()));
    factory.afterPropertiesSet();
    return factory.getNativeEntityManagerFactory();
  }
}
