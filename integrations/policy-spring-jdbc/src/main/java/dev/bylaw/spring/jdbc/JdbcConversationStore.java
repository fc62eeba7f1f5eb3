package dev.bylaw.spring.jdbc;

import dev.bylaw.conversation.Account;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.conversation.PastCall;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Keeps accounts in {@code bylaw_account}, and their calls in {@code bylaw_past_call}. An update
 * locks its rows in the order of their keys. Of those who race to add a row, the primary key lets
 * one through, and the others start over and find it.
 */
public final class JdbcConversationStore implements ConversationStore, AutoCloseable {

  private static final Schema SCHEMA =
      new Schema(
          "conversations",
          1,
          "approvals",
          "declare a ConversationStore bean, or set policy.approvals.store=memory");

  private static final int ATTEMPTS = 10;

  /** A sender gets this part of what its tenant does. */
  private static final int SENDERS_PART = 64;

  private static final String BYTES =
      "SELECT COALESCE(SUM(bytes), 0) FROM bylaw_account WHERE expires_at > ? AND tenant = ?";

  private final Database database;
  private final InitializeSchema mode;
  private final long tenantsShare;

  /** Summing a tenant's rows takes long, so it is done once between two cleanups. */
  private final Map<String, Long> tenantsBytes = new ConcurrentHashMap<>();

  private volatile boolean used;

  /** Takes over the database, and does not touch it yet. */
  public JdbcConversationStore(Database database, InitializeSchema mode, long tenantsShare) {
    this.database = database;
    this.mode = mode;
    this.tenantsShare = tenantsShare;
  }

  /**
   * Throws, saying what to do, unless the tables are as expected or only callers can reach them.
   */
  public void prepare() {
    if (!database.hasNoTarget()) {
      prepared();
    }
  }

  private Database prepared() {
    if (!used || database.variesByCaller()) {
      SCHEMA.prepare(database, mode);
      used = true;
    }
    return database;
  }

  @Override
  public Optional<Account> find(String key, Instant now) {
    String query = "SELECT account_json FROM bylaw_account WHERE id = ? AND expires_at > ?";
    return prepared().list(query, reading(Account.class), key, now.toEpochMilli()).stream()
        .findAny();
  }

  @Override
  public List<PastCall> calls(String key) {
    String query = "SELECT call_json FROM bylaw_past_call WHERE account = ? ORDER BY call_number";
    return database.list(query, reading(PastCall.class), key);
  }

  @Override
  public void update(
      Owner owner,
      SortedSet<String> keys,
      Instant now,
      Function<Map<String, Account>, Update> change) {
    prepared();
    for (int attempt = 1; ; attempt++) {
      try {
        long growth = database.write(sql -> update(sql, owner, keys, now, change));
        tenantsBytes.computeIfPresent(owner.tenant(), (_, bytes) -> bytes + growth);
        return;
      } catch (DuplicateKeyException raced) {
        if (attempt == ATTEMPTS) {
          throw raced;
        }
      }
    }
  }

  private long update(
      JdbcClient sql,
      Owner owner,
      SortedSet<String> keys,
      Instant now,
      Function<Map<String, Account>, Update> change) {
    Map<String, Account> before = lock(sql, keys, now);
    Update update = change.apply(before);
    long growth = update.growthFrom(before);
    if (growth > 0) {
      requireRoom(sql, owner, growth, now);
    }
    for (String key : keys) {
      Account account = update.accounts().get(key);
      if (account != null) {
        write(sql, owner, key, account, before.containsKey(key));
        update.calls().getOrDefault(key, List.of()).forEach(call -> write(sql, key, call));
      }
    }
    return growth;
  }

  private static Map<String, Account> lock(JdbcClient sql, SortedSet<String> keys, Instant now) {
    Map<String, Account> accounts = new HashMap<>();
    for (String key : keys) {
      String query = "SELECT account_json FROM bylaw_account WHERE id = ? FOR UPDATE";
      for (Account account : sql.sql(query).param(key).query(reading(Account.class)).list()) {
        if (now.isBefore(account.expiresAt())) {
          accounts.put(key, account);
        } else {
          sql.sql("DELETE FROM bylaw_account WHERE id = ?").param(key).update();
        }
      }
    }
    return accounts;
  }

  private void requireRoom(JdbcClient sql, Owner owner, long growth, Instant now) {
    List<Object> tenant = List.of(now.toEpochMilli(), owner.tenant());
    long senders =
        sql.sql(BYTES + " AND sender = ?")
            .params(tenant)
            .param(owner.sender())
            .query(long.class)
            .single();
    if (senders + growth > tenantsShare / SENDERS_PART) {
      throw new FullException(
          "the sender has used its share of policy.conversations.max-tenant-size");
    }
    Long tenants = tenantsBytes.get(owner.tenant());
    if (tenants == null) {
      if (database.variesByCaller()) {
        delete(sql, now); // No cleanup may be able to reach this database.
      }
      tenants = sql.sql(BYTES).params(tenant).query(long.class).single();
      tenantsBytes.put(owner.tenant(), tenants);
    }
    if (tenants + growth > tenantsShare) {
      throw new FullException("the tenant has reached policy.conversations.max-tenant-size");
    }
  }

  private static void write(
      JdbcClient sql, Owner owner, String key, Account account, boolean exists) {
    // Rounded up, so that the row never goes before the account in it has expired.
    long end = account.expiresAt().plusNanos(999_999).toEpochMilli();
    List<Object> values =
        List.of(CallJson.JSON.writeValueAsString(account), account.bytes(), end, key);
    if (exists) {
      sql.sql("UPDATE bylaw_account SET account_json = ?, bytes = ?, expires_at = ? WHERE id = ?")
          .params(values)
          .update();
    } else {
      sql.sql(
              """
              INSERT INTO bylaw_account (account_json, bytes, expires_at, id, tenant, sender)
              VALUES (?, ?, ?, ?, ?, ?)\
              """)
          .params(values)
          .params(owner.tenant(), owner.sender())
          .update();
    }
  }

  private static void write(JdbcClient sql, String key, PastCall call) {
    sql.sql(
            call.succeeded() == null
                ? "INSERT INTO bylaw_past_call (call_json, account, call_number) VALUES (?, ?, ?)"
                : "UPDATE bylaw_past_call SET call_json = ? WHERE account = ? AND call_number = ?")
        .params(CallJson.JSON.writeValueAsString(call), key, call.number())
        .update();
  }

  /** An application that has kept no conversation need not have the tables. */
  @Override
  public void deleteExpired(Instant now) {
    tenantsBytes.clear();
    if (used && !database.hasNoTarget() && SCHEMA.isInstalled(database)) {
      database.transact(sql -> delete(sql, now));
    }
  }

  private static int delete(JdbcClient sql, Instant now) {
    return sql.sql("DELETE FROM bylaw_account WHERE expires_at <= ?")
        .param(now.toEpochMilli())
        .update();
  }

  @Override
  public void close() {
    database.close();
  }

  private static <T> RowMapper<T> reading(Class<T> type) {
    return (row, _) -> CallJson.JSON.readValue(row.getString(1), type);
  }
}
