-- Bylaw's conversations and limits, version 1, for MySQL and MariaDB. Times are milliseconds since
-- the epoch. Ids, tenants and senders are digests.

CREATE TABLE IF NOT EXISTS bylaw_schema (
  component VARBINARY(32) PRIMARY KEY,
  version   INTEGER NOT NULL
) ENGINE = InnoDB;

-- One conversation, or what one limit has counted for one value of its "by".
CREATE TABLE IF NOT EXISTS bylaw_account (
  id           VARBINARY(64) PRIMARY KEY,
  tenant       VARBINARY(64) NOT NULL,
  sender       VARBINARY(64) NOT NULL,
  account_json LONGTEXT NOT NULL,
  bytes        BIGINT NOT NULL,
  expires_at   BIGINT NOT NULL,
  INDEX bylaw_account_owner (tenant, sender),
  INDEX bylaw_account_expiry (expires_at)
) ENGINE = InnoDB, ROW_FORMAT = DYNAMIC, CHARACTER SET = utf8mb4;

CREATE TABLE IF NOT EXISTS bylaw_past_call (
  account     VARBINARY(64) NOT NULL,
  call_number BIGINT NOT NULL,
  call_json   LONGTEXT NOT NULL,
  PRIMARY KEY (account, call_number),
  FOREIGN KEY (account) REFERENCES bylaw_account (id) ON DELETE CASCADE
) ENGINE = InnoDB, ROW_FORMAT = DYNAMIC, CHARACTER SET = utf8mb4;

INSERT INTO bylaw_schema (component, version) VALUES ('conversations', 1);
