package dev.bylaw.spring.jdbc;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.support.DataAccessUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.Assert;

/**
 * Keeps requests in the table {@code bylaw_approval}. The database settles every race: unique keys
 * allow one open request for a call and one pending request for each of a sender's slots, and each
 * step updates a row only from the state before it. Only a tenant's size can be passed, by the
 * requests that its senders queue at the same moment.
 */
public final class JdbcApprovalStore implements ApprovalStore, AutoCloseable {
  private static final Schema SCHEMA =
      new Schema(
          "approvals", 1, "declare an ApprovalStore bean, or set policy.approvals.store=memory");

  /** Counted for each request on top of its call. */
  private static final long ROW_BYTES = 1_024;

  private final Database database;
  private final InitializeSchema mode;
  private final long tenantsShare;
  private final long sendersShare;
  private volatile boolean used;

  /** What the last cleanup deleted up to, for the databases that only callers can reach. */
  private volatile Instant keptFrom = Instant.EPOCH;

  private JdbcApprovalStore(Database database, InitializeSchema mode, long tenantsShare) {
    this.database = database;
    this.mode = mode;
    this.tenantsShare = tenantsShare;
    this.sendersShare = tenantsShare / 4;
  }

  /** Takes over the database, and prepares its tables now, or else touches it on first use. */
  public static JdbcApprovalStore open(
      Database database, InitializeSchema mode, long tenantsShare, boolean prepareNow) {
    try {
      JdbcApprovalStore store = new JdbcApprovalStore(database, mode, tenantsShare);
      if (prepareNow && !database.hasNoTarget()) {
        store.prepared();
      }
      return store;
    } catch (RuntimeException failure) {
      database.close();
      throw failure;
    }
  }

  /** Throws unless the tables are as expected. Nothing is read or written before they are. */
  private Database prepared() {
    if (!used || database.variesByCaller()) {
      SCHEMA.prepare(database, mode);
      used = true;
    }
    return database;
  }

  @Override
  public Optional<ApprovalRequest> findOpen(String callDigest, Instant now) {
    return selectOne("open_call = ? AND expires_at > ?", now, callDigest, now.toEpochMilli());
  }

  @Override
  public Queued queue(
      ApprovalRequest request, String callDigest, String senderDigest, int maxPending) {
    // A driver would send an unpaired surrogate as '?', and so file it under another tenant.
    Assert.isTrue(
        StandardCharsets.UTF_8.newEncoder().canEncode(request.tenantId()),
        "The tenant's id is not valid Unicode");
    String json = CallJson.write(request);
    prepared();
    if (database.variesByCaller()) {
      delete(keptFrom);
    }
    try {
      return database.write(
          sql -> insert(sql, request, json, callDigest, senderDigest, maxPending));
    } catch (DuplicateKeyException | ConcurrencyFailureException raced) {
      return Queued.RACED;
    }
  }

  private Queued insert(
      JdbcClient sql, ApprovalRequest request, String json, String call, String sender, int limit) {
    long now = request.requestedAt().toEpochMilli();
    closeLapsed(sql, sender, now);
    List<Slot> taken =
        sql.sql(
                """
                SELECT slot, open_call, OCTET_LENGTH(call_json) FROM bylaw_approval
                WHERE sender = ? AND slot IS NOT NULL\
                """)
            .param(sender)
            .query((row, index) -> new Slot(row.getInt(1), row.getString(2), row.getLong(3)))
            .list();
    if (taken.stream().anyMatch(slot -> slot.call().equals(call))) {
      return Queued.RACED;
    }
    long added = ROW_BYTES + json.length();
    long sendersBytes = taken.stream().mapToLong(slot -> ROW_BYTES + slot.length()).sum();
    if (taken.size() >= limit || sendersBytes + added > sendersShare) {
      return Queued.SENDER_FULL;
    }
    if (pendingBytes(sql, request.tenantId(), now) + added > tenantsShare) {
      return Queued.TENANT_FULL;
    }
    BitSet numbers = new BitSet();
    taken.forEach(slot -> numbers.set(slot.number()));
    sql.sql(
            """
            INSERT INTO bylaw_approval (id, tenant_id, status, call_json, reason, requested_at,
              expires_at, open_call, sender, slot)
            VALUES (?, ?, 'PENDING', ?, ?, ?, ?, ?, ?, ?)\
            """)
        .params(request.id(), request.tenantId(), json)
        .param(request.reason())
        .params(now, request.expiresAt().toEpochMilli())
        .params(call, sender, numbers.nextClearBit(0))
        .update();
    return Queued.ADDED;
  }

  /** By id, since InnoDB would lock every row that a search passes, in an order of its own. */
  private static void closeLapsed(JdbcClient sql, String sender, long now) {
    String lapsed = " AND open_call IS NOT NULL AND expires_at <= ?";
    String find = "SELECT id FROM bylaw_approval WHERE sender = ?" + lapsed + " ORDER BY id";
    String close = "UPDATE bylaw_approval SET open_call = NULL, slot = NULL WHERE id = ?" + lapsed;
    for (String id : sql.sql(find).params(sender, now).query((row, _) -> row.getString(1)).list()) {
      sql.sql(close).params(id, now).update();
    }
  }

  /** A sender that has more than its share, from before it was set, costs the others no more. */
  private long pendingBytes(JdbcClient sql, String tenantId, long now) {
    return sql.sql(
            """
            SELECT COALESCE(SUM(LEAST(bytes, ?)), 0) FROM (
              SELECT SUM(OCTET_LENGTH(call_json) + ?) AS bytes FROM bylaw_approval
              WHERE tenant_id = ? AND status = 'PENDING' AND expires_at > ? GROUP BY sender) senders\
            """)
        .params(sendersShare, ROW_BYTES, tenantId, now)
        .query(long.class)
        .single();
  }

  @Override
  public Optional<ApprovalRequest> find(String tenantId, String id, Instant now) {
    return selectOne("tenant_id = ? AND id = ?", now, tenantId, id);
  }

  @Override
  public Stream<ApprovalRequest> list(String tenantId, Status status, Instant now) {
    return new ApprovalRows(prepared(), tenantId, status, now).stream();
  }

  @Override
  public boolean answer(ApprovalRequest answered, Instant now) {
    String json = CallJson.write(answered);
    return prepared().write(sql -> follows(sql, answered, now) && replace(sql, answered, json));
  }

  /** Locks the row, if it is pending. */
  private static boolean follows(JdbcClient sql, ApprovalRequest answered, Instant now) {
    return sql.sql(
            "SELECT call_json FROM bylaw_approval WHERE id = ? AND slot IS NOT NULL AND expires_at > ? FOR UPDATE")
        .params(answered.id(), now.toEpochMilli())
        .query((row, _) -> CallJson.read(row.getString(1)).approvedBy())
        .optional()
        .filter(answered.approvedBy()::containsAll)
        .isPresent();
  }

  private static boolean replace(JdbcClient sql, ApprovalRequest answered, String json) {
    Instant decidedAt = answered.decidedAt();
    String statement =
        """
        UPDATE bylaw_approval
        SET status = ?, call_json = ?, decided_by = ?, answer_comment = ?, decided_at = ?, expires_at = ?,
          slot = %s
        WHERE id = ?\
        """
            .formatted(answered.status() == Status.PENDING ? "slot" : "NULL");
    return sql.sql(statement)
            .params(answered.status().name(), json)
            .param(answered.decidedBy())
            .param(answered.comment())
            .param(decidedAt == null ? null : decidedAt.toEpochMilli())
            .params(answered.expiresAt().toEpochMilli(), answered.id())
            .update()
        == 1;
  }

  @Override
  public boolean collect(ApprovalRequest answered, Instant now) {
    return updateOne(
        """
        UPDATE bylaw_approval SET status = ?, open_call = NULL
        WHERE id = ? AND status = ? AND open_call IS NOT NULL AND expires_at > ?\
        """,
        answered.collected().status().name(),
        answered.id(),
        answered.status().name(),
        now.toEpochMilli());
  }

  /** An application that has not used approvals need not have the table, nor a router's default. */
  @Override
  public void deleteExpiredBefore(Instant instant) {
    keptFrom = instant;
    if (used && !database.hasNoTarget() && SCHEMA.isInstalled(database)) {
      delete(instant);
    }
  }

  @Override
  public void close() {
    database.close();
  }

  private void delete(Instant expiredBefore) {
    String delete = "DELETE FROM bylaw_approval WHERE expires_at < ?";
    database.transact(sql -> sql.sql(delete).param(expiredBefore.toEpochMilli()).update());
  }

  private Optional<ApprovalRequest> selectOne(String condition, Instant now, Object... values) {
    String query = "SELECT * FROM bylaw_approval WHERE " + condition;
    return DataAccessUtils.optionalResult(
        prepared().list(query, (row, index) -> ApprovalRows.read(row).at(now), values));
  }

  private boolean updateOne(String statement, @Nullable Object... values) {
    return prepared().write(sql -> sql.sql(statement).params(Arrays.asList(values)).update()) == 1;
  }

  private record Slot(int number, String call, long length) {}
}
