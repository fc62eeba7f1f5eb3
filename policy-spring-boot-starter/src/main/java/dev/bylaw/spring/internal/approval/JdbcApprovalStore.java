package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.internal.jdbc.Database;
import dev.bylaw.spring.internal.jdbc.InitializeSchema;
import dev.bylaw.spring.internal.jdbc.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps requests in the table {@code bylaw_approval}. The database settles every race: unique keys
 * allow one open request for a call and one pending request for each of a sender's slots, and each
 * step updates a row only from the state before it.
 */
final class JdbcApprovalStore implements ApprovalStore {
  private static final Schema SCHEMA = new Schema("approvals", 1, "policy.approvals.store=memory");

  /** Reads back exactly what it wrote, however long, and whatever the database's encoding. */
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNameLength(Integer.MAX_VALUE)
                          .maxNumberLength(Integer.MAX_VALUE)
                          .build())
                  .build())
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private final Database database;
  private volatile boolean verified;

  private JdbcApprovalStore(Database database) {
    this.database = database;
  }

  /** Takes over the database, and checks its tables now or else on first use. */
  static ApprovalStore open(Database database, InitializeSchema mode, boolean verifyNow) {
    try {
      SCHEMA.initialize(database, mode);
      JdbcApprovalStore store = new JdbcApprovalStore(database);
      if (verifyNow) {
        store.verify();
      }
      return store;
    } catch (RuntimeException failure) {
      database.close();
      throw failure;
    }
  }

  /** Throws unless the tables are as expected. Nothing is read or written before they are. */
  private void verify() {
    if (!verified) {
      SCHEMA.verify(database);
      verified = true;
    }
  }

  @Override
  public Optional<ApprovalRequest> findOpen(BoundCall call, Instant now) {
    return select("open_call = ? AND expires_at > ?", now, call.digest(), now.toEpochMilli())
        .stream()
        .findFirst();
  }

  @Override
  public Queued queue(BoundCall call, ApprovalRequest request, int maxPending) {
    try {
      return transact(sql -> insert(sql, call, request, maxPending));
    } catch (DuplicateKeyException | ConcurrencyFailureException raced) {
      return Queued.RACED;
    }
  }

  private Queued insert(JdbcClient sql, BoundCall call, ApprovalRequest request, int maxPending) {
    long now = request.requestedAt().toEpochMilli();
    sql.sql(
            """
            UPDATE bylaw_approval SET open_call = NULL, slot = NULL
            WHERE sender = ? AND open_call IS NOT NULL AND expires_at <= ?""")
        .params(call.sender(), now)
        .update();
    Set<Slot> taken =
        sql.sql("SELECT slot, open_call FROM bylaw_approval WHERE sender = ? AND slot IS NOT NULL")
            .param(call.sender())
            .query((row, index) -> new Slot(row.getInt(1), row.getString(2)))
            .set();
    if (taken.stream().anyMatch(slot -> slot.call().equals(call.digest()))) {
      return Queued.RACED;
    }
    if (taken.size() >= maxPending) {
      return Queued.FULL;
    }
    BitSet numbers = new BitSet();
    taken.forEach(slot -> numbers.set(slot.number()));
    sql.sql(
            """
            INSERT INTO bylaw_approval (id, tenant_id, status, call_json, reason, requested_at,
              expires_at, open_call, sender, slot)
            VALUES (?, ?, 'PENDING', ?, ?, ?, ?, ?, ?, ?)""")
        .params(request.id(), request.tenantId(), JSON.writeValueAsString(request.call()))
        .param(request.reason())
        .params(now, request.expiresAt().toEpochMilli())
        .params(call.digest(), call.sender(), numbers.nextClearBit(0))
        .update();
    return Queued.ADDED;
  }

  @Override
  public Optional<ApprovalRequest> find(String tenantId, String id, Instant now) {
    return select("tenant_id = ? AND id = ?", now, tenantId, id).stream().findFirst();
  }

  @Override
  public List<ApprovalRequest> list(
      String tenantId, Status status, @Nullable ApprovalRequest after, int limit, Instant now) {
    String inStatus =
        switch (status) {
          case PENDING, APPROVED -> "status = :status AND expires_at > :now";
          case REJECTED, USED -> "status = :status";
          case EXPIRED -> "status IN ('PENDING', 'APPROVED') AND expires_at <= :now";
        };
    return transact(
        sql ->
            sql.sql(
                    "SELECT * FROM bylaw_approval WHERE tenant_id = :tenant AND "
                        + inStatus
                        + " AND (requested_at, id) < (:at, :id)"
                        + " ORDER BY requested_at DESC, id DESC FETCH FIRST :limit ROWS ONLY")
                .param("tenant", tenantId)
                .param("status", status.name())
                .param("now", now.toEpochMilli())
                .param("at", after == null ? Long.MAX_VALUE : after.requestedAt().toEpochMilli())
                .param("id", after == null ? "" : after.id())
                .param("limit", limit)
                .query((row, index) -> Requests.at(now, read(row)))
                .list());
  }

  @Override
  public boolean answer(ApprovalRequest answered, Instant now) {
    return updateOne(
        """
        UPDATE bylaw_approval
        SET status = ?, decided_by = ?, answer_comment = ?, decided_at = ?, expires_at = ?, slot = NULL
        WHERE id = ? AND slot IS NOT NULL AND expires_at > ?""",
        answered.status().name(),
        answered.decidedBy(),
        answered.comment(),
        now.toEpochMilli(),
        answered.expiresAt().toEpochMilli(),
        answered.id(),
        now.toEpochMilli());
  }

  @Override
  public boolean collect(ApprovalRequest answered, Instant now) {
    return updateOne(
        """
        UPDATE bylaw_approval SET status = ?, open_call = NULL
        WHERE id = ? AND status = ? AND open_call IS NOT NULL AND expires_at > ?""",
        Requests.collected(answered).status().name(),
        answered.id(),
        answered.status().name(),
        now.toEpochMilli());
  }

  @Override
  public void deleteExpiredBefore(Instant instant) {
    if (!verified) {
      return; // The application has not used approvals, and need not have the table.
    }
    transact(
        sql ->
            sql.sql("DELETE FROM bylaw_approval WHERE expires_at < ?")
                .param(instant.toEpochMilli())
                .update());
  }

  @Override
  public void close() {
    database.close();
  }

  private List<ApprovalRequest> select(String condition, Instant now, Object... values) {
    return transact(
        sql ->
            sql.sql("SELECT * FROM bylaw_approval WHERE " + condition)
                .params(values)
                .query((row, index) -> Requests.at(now, read(row)))
                .list());
  }

  private boolean updateOne(String statement, @Nullable Object... values) {
    return transact(sql -> sql.sql(statement).params(Arrays.asList(values)).update()) == 1;
  }

  private <T> T transact(Function<JdbcClient, T> work) {
    verify();
    return database.transact(work);
  }

  private static ApprovalRequest read(ResultSet row) throws SQLException {
    Long decidedAt = row.getObject("decided_at", Long.class);
    return new ApprovalRequest(
        row.getString("id"),
        Status.valueOf(row.getString("status")),
        row.getString("tenant_id"),
        JSON.readValue(row.getString("call_json"), RequestedCall.class),
        row.getString("reason"),
        Instant.ofEpochMilli(row.getLong("requested_at")),
        Instant.ofEpochMilli(row.getLong("expires_at")),
        row.getString("decided_by"),
        decidedAt == null ? null : Instant.ofEpochMilli(decidedAt),
        row.getString("answer_comment"));
  }

  private record Slot(int number, String call) {}
}
