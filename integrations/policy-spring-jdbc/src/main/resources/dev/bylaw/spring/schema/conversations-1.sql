-- Bylaw's conversations and limits, version 1, for PostgreSQL and H2. Times are milliseconds since
-- the epoch. Ids, tenants and senders are digests.

CREATE TABLE IF NOT EXISTS bylaw_schema (
  component VARCHAR(32) PRIMARY KEY,
  version   INTEGER NOT NULL
);

-- One conversation, or what one limit has counted for one value of its "by".
CREATE TABLE IF NOT EXISTS bylaw_account (
  id           VARCHAR(64) PRIMARY KEY,
  tenant       VARCHAR(64) NOT NULL,
  sender       VARCHAR(64) NOT NULL,
  account_json VARCHAR NOT NULL,
  bytes        BIGINT NOT NULL,
  expires_at   BIGINT NOT NULL
);

CREATE INDEX IF NOT EXISTS bylaw_account_owner ON bylaw_account (tenant, sender);
CREATE INDEX IF NOT EXISTS bylaw_account_expiry ON bylaw_account (expires_at);

CREATE TABLE IF NOT EXISTS bylaw_past_call (
  account     VARCHAR(64) NOT NULL REFERENCES bylaw_account (id) ON DELETE CASCADE,
  call_number BIGINT NOT NULL,
  call_json   VARCHAR NOT NULL,
  PRIMARY KEY (account, call_number)
);

INSERT INTO bylaw_schema (component, version) VALUES ('conversations', 1);
