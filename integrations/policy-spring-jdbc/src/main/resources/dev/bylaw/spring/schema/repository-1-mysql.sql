-- Bylaw's stored policies, version 1, for MySQL and MariaDB. Times are milliseconds since the epoch.
-- Whatever is compared is binary: the usual collations ignore case, accents or trailing blanks.

CREATE TABLE IF NOT EXISTS bylaw_schema (
  component VARBINARY(32) PRIMARY KEY,
  version   INTEGER NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS bylaw_policy_revision (
  -- Counts all revisions in the order of their commits. Instances poll for higher numbers.
  change_number BIGINT PRIMARY KEY,
  -- Room for 255 characters of UTF-8.
  tenant_id     VARBINARY(1020) NOT NULL,
  policy_id     VARBINARY(1020) NOT NULL,
  revision      BIGINT NOT NULL,
  -- Null for a deletion.
  policy_text   LONGTEXT,
  -- Whether this is the policy's latest revision, and no deletion.
  in_force      BOOLEAN NOT NULL,
  author        VARCHAR(255) NOT NULL,
  saved_at      BIGINT NOT NULL,
  UNIQUE (tenant_id, policy_id, revision),
  INDEX bylaw_policy_in_force (in_force, tenant_id, policy_id)
) ENGINE = InnoDB, ROW_FORMAT = DYNAMIC, CHARACTER SET = utf8mb4;

INSERT INTO bylaw_schema (component, version) VALUES ('repository', 1);
