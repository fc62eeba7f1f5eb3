package dev.bylaw.spring.enforce;

import dev.bylaw.Request;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import org.jspecify.annotations.Nullable;

/** A sink that is also told during which HTTP request each decision was made. */
public interface RequestSink extends AuditSink {

  /** Takes a record. Like its values, the request can be read only until this returns. */
  void record(AuditRecord record, @Nullable Request during);

  @Override
  default void record(AuditRecord record) {
    record(record, null);
  }
}
