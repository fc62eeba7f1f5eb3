package dev.bylaw.spring.jdbc;

/** Boot's {@code DatabaseInitializationMode}, which an application without JDBC does not have. */
public enum InitializeSchema {
  ALWAYS,
  /** Only in an in-memory database. */
  EMBEDDED,
  NEVER
}
