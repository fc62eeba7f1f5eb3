package dev.bylaw.spring.jdbc;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.RowMapper;

/**
 * A tenant's rows of one status, newest first. Drivers hold all the rows of a query in memory, so
 * it asks for ids and lengths first, and then for a page's worth of text at a time. No connection
 * is held in between.
 */
final class ApprovalRows {
  private static final int BATCH = Approvals.MAX_PAGE_SIZE + 1;

  private final Database database;
  private final String rows;
  private final Map<String, Object> values;
  private final Status status;
  private final Instant now;

  ApprovalRows(Database database, String tenantId, Status status, Instant now) {
    this.database = database;
    this.rows =
        " FROM bylaw_approval WHERE tenant_id = :tenant AND "
            + switch (status) {
              case PENDING, APPROVED -> "status = :status AND expires_at > :now";
              case REJECTED, USED -> "status = :status";
              case EXPIRED -> "status IN ('PENDING', 'APPROVED') AND expires_at <= :now";
            };
    this.values = Map.of("tenant", tenantId, "status", status.name(), "now", now.toEpochMilli());
    this.status = status;
    this.now = now;
  }

  Stream<ApprovalRequest> stream() {
    return Stream.iterate(
            after(new Head("", Long.MAX_VALUE, 0)),
            heads -> !heads.isEmpty(),
            heads -> heads.size() < BATCH ? List.of() : after(heads.get(BATCH - 1)))
        .flatMap(heads -> portions(heads).stream())
        .flatMap(ids -> fetch(ids).stream())
        .filter(request -> request.status() == status); // It may have been answered meanwhile.
  }

  private List<Head> after(Head last) {
    String query =
        "SELECT id, requested_at, OCTET_LENGTH(call_json)"
            + rows
            + " AND requested_at <= :at AND (requested_at < :at OR id < :id)"
            + " ORDER BY requested_at DESC, id DESC";
    Map<String, Object> after = Map.of("at", last.requestedAt(), "id", last.id());
    RowMapper<Head> head = (row, i) -> new Head(row.getString(1), row.getLong(2), row.getLong(3));
    return database.transact(sql ->
        sql.sql(query + database.firstRows(BATCH)).params(values).params(after).query(head).list());
  }

  private static List<List<String>> portions(List<Head> heads) {
    List<List<String>> portions = new ArrayList<>();
    long length = 0;
    for (Head head : heads) {
      length += head.length();
      if (portions.isEmpty() || length > Approvals.MAX_PAGE_LENGTH) {
        portions.add(new ArrayList<>());
        length = head.length();
      }
      portions.get(portions.size() - 1).add(head.id());
    }
    return portions;
  }

  /** By id alone and unordered, so that the database neither searches nor sorts large rows. */
  private List<ApprovalRequest> fetch(List<String> ids) {
    String query = "SELECT * FROM bylaw_approval WHERE id IN (:ids)";
    RowMapper<ApprovalRequest> mapper = (row, index) -> read(row).at(now);
    return database.transact(sql -> sql.sql(query).param("ids", ids).query(mapper).list()).stream()
        .sorted(Comparator.comparingInt(request -> ids.indexOf(request.id())))
        .toList();
  }

  static ApprovalRequest read(ResultSet row) throws SQLException {
    Long decidedAt = row.getObject("decided_at", Long.class);
    CallJson.Stored stored = CallJson.read(row.getString("call_json"));
    return new ApprovalRequest(
        row.getString("id"),
        Status.valueOf(row.getString("status")),
        row.getString("tenant_id"),
        stored.call(),
        row.getString("reason"),
        Instant.ofEpochMilli(row.getLong("requested_at")),
        Instant.ofEpochMilli(row.getLong("expires_at")),
        row.getString("decided_by"),
        decidedAt == null ? null : Instant.ofEpochMilli(decidedAt),
        row.getString("answer_comment"),
        stored.needs(),
        stored.approvedBy());
  }

  private record Head(String id, long requestedAt, long length) {}
}
