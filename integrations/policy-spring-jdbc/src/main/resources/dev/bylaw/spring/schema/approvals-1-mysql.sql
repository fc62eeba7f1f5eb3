-- Bylaw's approvals, version 1, for MySQL and MariaDB. Times are milliseconds since the epoch.
-- Whatever is compared is binary: the usual collations ignore case, accents or trailing blanks.

CREATE TABLE IF NOT EXISTS bylaw_schema (
  component VARBINARY(32) PRIMARY KEY,
  version   INTEGER NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS bylaw_approval (
  id             VARBINARY(36) PRIMARY KEY,
  tenant_id      VARBINARY(3000) NOT NULL,
  status         VARBINARY(8) NOT NULL,
  call_json      LONGTEXT NOT NULL,
  reason         LONGTEXT,
  requested_at   BIGINT NOT NULL,
  expires_at     BIGINT NOT NULL,
  decided_by     LONGTEXT,
  decided_at     BIGINT,
  answer_comment LONGTEXT,
  -- The call's digest while a repeat of the call should find this request, then null.
  open_call      VARBINARY(64) UNIQUE,
  -- A pending request holds one of its sender's numbered slots, which bounds them under races.
  sender         VARBINARY(64) NOT NULL,
  slot           INTEGER,
  UNIQUE (sender, slot),
  INDEX bylaw_approval_inbox (tenant_id, status, requested_at, id),
  INDEX bylaw_approval_expiry (expires_at)
) ENGINE = InnoDB, ROW_FORMAT = DYNAMIC, CHARACTER SET = utf8mb4;

INSERT INTO bylaw_schema (component, version) VALUES ('approvals', 1);
