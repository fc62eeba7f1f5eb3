package dev.bylaw.spring.jdbc;

import static dev.bylaw.spring.repository.PolicyRepository.NEW;

import dev.bylaw.spring.repository.PolicyRevision;
import dev.bylaw.spring.repository.StaleRevisionException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The table {@code bylaw_policy_revision}, which is also the log of changes.
 *
 * <p>A sequence or a timestamp would let a lower number commit after a poller had seen a higher
 * one, and be missed for good. Here writers take turns, and each numbers its change from the rows
 * already committed, so whoever sees a change sees all before it.
 */
record RevisionTable(Database database) {
  private static final String TAKE_TURN =
      "SELECT version FROM bylaw_schema WHERE component = 'repository' FOR UPDATE";
  private static final String ROWS = "SELECT * FROM bylaw_policy_revision WHERE ";
  private static final String LAST_NUMBER =
      "SELECT COALESCE(MAX(change_number), 0) FROM bylaw_policy_revision";

  /**
   * Adds the policy's next revision, which deletes it if there is no text.
   *
   * @param beside the tenant's policies in force that the text was checked with; null for a
   *     deletion
   * @return empty if those have changed since
   */
  Optional<PolicyRevision> append(
      String tenantId,
      String policyId,
      @Nullable String text,
      @Nullable List<PolicyRevision> beside,
      long expectedRevision,
      String author,
      Instant now) {
    return database.write(sql -> {
      sql.sql(TAKE_TURN).query(Integer.class).single();
      if (beside != null && !revisionsOf(beside).equals(revisionsInForce(sql, tenantId))) {
        return Optional.<PolicyRevision>empty();
      }
      long revision = retire(sql, tenantId, policyId, expectedRevision) + 1;
      long last = sql.sql(LAST_NUMBER).query(long.class).single();
      sql.sql(
              """
              INSERT INTO bylaw_policy_revision (change_number, tenant_id, policy_id, revision,
                policy_text, in_force, author, saved_at)
              VALUES (?, ?, ?, ?, ?, ?, ?, ?)\
              """)
          .params(last + 1, tenantId, policyId, revision)
          .param(text)
          .params(text != null, author, now.toEpochMilli())
          .update();
      return Optional.of(new PolicyRevision(tenantId, policyId, revision, text, author, now));
    });
  }

  /** Takes the expected revision out of force, and returns the last revision's number. */
  private long retire(JdbcClient sql, String tenantId, String policyId, long expected) {
    String newest =
        "tenant_id = ? AND policy_id = ? ORDER BY revision DESC" + database.firstRows(1);
    Optional<PolicyRevision> last =
        sql.sql(ROWS + newest).params(tenantId, policyId).query(RevisionTable::read).optional();
    long current = last.filter(row -> row.text() != null).map(PolicyRevision::revision).orElse(NEW);
    if (current != expected) {
      throw new StaleRevisionException(policyId, expected, current);
    }
    sql.sql(
            """
            UPDATE bylaw_policy_revision SET in_force = FALSE
            WHERE tenant_id = ? AND policy_id = ? AND revision = ?\
            """)
        .params(tenantId, policyId, current)
        .update();
    return last.map(PolicyRevision::revision).orElse(NEW);
  }

  private static Set<Map.Entry<String, Long>> revisionsOf(List<PolicyRevision> policies) {
    return policies.stream()
        .map(it -> Map.entry(it.policyId(), it.revision()))
        .collect(Collectors.toSet());
  }

  private static Set<Map.Entry<String, Long>> revisionsInForce(JdbcClient sql, String tenantId) {
    return sql.sql(
            "SELECT policy_id, revision FROM bylaw_policy_revision WHERE in_force = TRUE AND tenant_id = ?")
        .param(tenantId)
        .query((row, i) -> Map.entry(row.getString(1), row.getLong(2)))
        .set();
  }

  /** The tenants that have a policy in force, without reading all their text. */
  List<String> tenants() {
    String query = "SELECT DISTINCT tenant_id FROM bylaw_policy_revision WHERE in_force = TRUE";
    return database.list(query, (row, i) -> row.getString(1));
  }

  List<PolicyRevision> inForce() {
    return select("in_force = TRUE");
  }

  List<PolicyRevision> inForce(String tenantId) {
    return select("in_force = TRUE AND tenant_id = ?", tenantId);
  }

  Optional<PolicyRevision> inForce(String tenantId, String policyId) {
    return selectOne("in_force = TRUE AND tenant_id = ? AND policy_id = ?", tenantId, policyId);
  }

  Optional<PolicyRevision> find(String tenantId, String policyId, long revision) {
    return selectOne(
        "tenant_id = ? AND policy_id = ? AND revision = ?", tenantId, policyId, revision);
  }

  List<PolicyRevision> history(String tenantId, String policyId) {
    return select("tenant_id = ? AND policy_id = ? ORDER BY revision DESC", tenantId, policyId);
  }

  Optional<Change> lastChange() {
    return changes("WHERE change_number = (" + LAST_NUMBER + ")").stream().findFirst();
  }

  /** Lists the changes from this number on. */
  List<Change> changesFrom(long number) {
    return changes("WHERE change_number >= ? ORDER BY change_number", number);
  }

  private List<Change> changes(String clauses, Object... values) {
    String query = "SELECT change_number, tenant_id, saved_at FROM bylaw_policy_revision ";
    RowMapper<Change> change =
        (row, i) -> new Change(row.getLong(1), row.getString(2), row.getLong(3));
    return database.list(query + clauses, change, values);
  }

  private List<PolicyRevision> select(String condition, Object... values) {
    return database.list(ROWS + condition, RevisionTable::read, values);
  }

  private Optional<PolicyRevision> selectOne(String condition, Object... values) {
    return select(condition, values).stream().findFirst();
  }

  private static PolicyRevision read(ResultSet row, int index) throws SQLException {
    return new PolicyRevision(
        row.getString("tenant_id"),
        row.getString("policy_id"),
        row.getLong("revision"),
        row.getString("policy_text"),
        row.getString("author"),
        Instant.ofEpochMilli(row.getLong("saved_at")));
  }

  /** An entry of the log. After a restore from backup, its number may belong to another. */
  record Change(long number, String tenantId, long savedAt) {}
}
