-- Bylaw's approvals, version 1, for PostgreSQL and H2. Times are milliseconds since the epoch.

CREATE TABLE IF NOT EXISTS bylaw_schema (
  component VARCHAR(32) PRIMARY KEY,
  version   INTEGER NOT NULL
);

CREATE TABLE bylaw_approval (
  id             VARCHAR(36) PRIMARY KEY,
  tenant_id      VARCHAR NOT NULL,
  status         VARCHAR(8) NOT NULL,
  call_json      VARCHAR NOT NULL,
  reason         VARCHAR,
  requested_at   BIGINT NOT NULL,
  expires_at     BIGINT NOT NULL,
  decided_by     VARCHAR,
  decided_at     BIGINT,
  answer_comment VARCHAR,
  -- The call's digest while a repeat of the call should find this request, then null.
  open_call      VARCHAR(64) UNIQUE,
  -- A pending request holds one of its sender's numbered slots, which bounds them under races.
  sender         VARCHAR(64) NOT NULL,
  slot           INTEGER,
  UNIQUE (sender, slot)
);

CREATE INDEX bylaw_approval_inbox ON bylaw_approval (tenant_id, status, requested_at, id);
CREATE INDEX bylaw_approval_expiry ON bylaw_approval (expires_at);

INSERT INTO bylaw_schema (component, version) VALUES ('approvals', 1);
