package dev.bylaw.spring.data;

import dev.bylaw.query.Filter;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.H2Dialect;
import org.hibernate.dialect.MariaDBDialect;
import org.hibernate.dialect.MySQLDialect;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.query.criteria.HibernateCriteriaBuilder;

/**
 * Compares text character by character, whatever the column's collation and type. Where an index
 * could help, the column's own, wider comparison stands beside the exact one.
 */
record ExactText(HibernateCriteriaBuilder criteria, Database database) {

  /** How a database compares exactly. Each {@code ?} is a column or a bound parameter. */
  enum Database {
    // Unlike a cast, concat keeps the blanks that a char(n) is loaded with.
    POSTGRESQL("(concat(?) collate \"C\")", "strpos(concat(?) collate \"C\", ?)"),
    MYSQL(
        "cast(convert(? using utf8mb4) as binary)",
        "instr(cast(convert(? using utf8mb4) as binary), cast(convert(? using utf8mb4) as binary))"),
    H2("rawtohex(cast(? as varchar))", "instr(?, cast(? as varchar))");

    private final String exact;
    private final String position;

    Database(String exact, String position) {
      this.exact = exact;
      this.position = position;
    }

    static Database of(Dialect dialect) {
      if (dialect instanceof PostgreSQLDialect) {
        return POSTGRESQL;
      }
      if (dialect instanceof MySQLDialect) {
        return MYSQL;
      }
      if (dialect instanceof H2Dialect) {
        return H2;
      }
      throw new IllegalStateException(
          "Policies filter queries on PostgreSQL, MySQL, MariaDB and H2, and not with "
              + dialect.getClass().getSimpleName());
    }
  }

  /** Takes a column that the collation holds equal to the text, and that an index may serve. */
  Predicate in(
      Expression<String> column,
      Expression<String> text,
      Collection<String> values,
      boolean negated) {
    List<String> stored = values.stream().filter(this::canBeStored).sorted().toList();
    if (stored.isEmpty()) {
      return negated ? column.isNotNull() : criteria.disjunction();
    }
    Predicate listed =
        database == Database.POSTGRESQL
            ? exact(text).in(stored)
            : exact(text)
                .in(
                    stored.stream()
                        .map(it -> exact(criteria.value(it)))
                        .toArray(Expression<?>[]::new));
    return negated
        ? criteria.and(column.isNotNull(), listed.not())
        : criteria.and(column.in(stored), mostly(listed));
  }

  /**
   * Holds always, for a subquery that reads text of the query around it. MariaDB would give it the
   * result that it had for text that the collation holds equal, unless it might be random.
   */
  Predicate uncached(Dialect dialect) {
    return dialect instanceof MariaDBDialect
        ? criteria.ge(criteria.sql("rand()", Double.class), criteria.literal(0))
        : criteria.conjunction();
  }

  Predicate equal(Expression<String> one, Expression<String> other, boolean negated) {
    Predicate same = criteria.equal(exact(one), exact(other));
    return criteria.and(one.isNotNull(), other.isNotNull(), negated ? same.not() : same);
  }

  Predicate search(Expression<String> column, Filter.Search search) {
    String text = search.text();
    if (!canBeStored(text)) {
      return search.negated() ? column.isNotNull() : criteria.disjunction();
    }
    Expression<String> sought = criteria.value(text);
    Expression<Integer> position = criteria.sql(database.position, Integer.class, column, sought);
    Predicate found =
        switch (search.place()) {
          case START -> criteria.equal(position, criteria.literal(1));
          case ANYWHERE -> criteria.gt(position, criteria.literal(0));
          case END ->
              criteria.equal(
                  exact(
                      criteria.sql(
                          "right(concat(?, ''), char_length(?))", String.class, column, sought)),
                  exact(sought));
        };
    if (search.negated()) {
      return criteria.and(column.isNotNull(), found.not());
    }
    return search.place() == Filter.Search.Place.START
        ? criteria.and(
            criteria.like(column, criteria.value(text.replaceAll("[!%_]", "!$0") + "%"), '!'),
            mostly(found))
        : criteria.and(column.isNotNull(), found);
  }

  Expression<String> exact(Expression<String> text) {
    return criteria.sql(database.exact, String.class, text);
  }

  /** A planner takes an = without statistics to drop nearly all rows, and a {@code <>} none. */
  private Predicate mostly(Predicate test) {
    return criteria.notEqual(
        criteria
            .<Integer>selectCase()
            .when(test, criteria.literal(1))
            .otherwise(criteria.literal(0)),
        criteria.literal(0));
  }

  /** A driver would send half a surrogate pair as {@code ?}, and PostgreSQL refuses NUL. */
  private boolean canBeStored(String text) {
    return database == Database.H2
        || (StandardCharsets.UTF_8.newEncoder().canEncode(text)
            && (database == Database.MYSQL || text.indexOf(0) < 0));
  }
}
