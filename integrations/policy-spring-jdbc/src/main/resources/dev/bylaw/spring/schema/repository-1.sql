-- Bylaw's stored policies, version 1, for PostgreSQL and H2. Times are milliseconds since the epoch.

CREATE TABLE IF NOT EXISTS bylaw_schema (
  component VARCHAR(32) PRIMARY KEY,
  version   INTEGER NOT NULL
);

CREATE TABLE bylaw_policy_revision (
  -- Counts all revisions in the order of their commits. Instances poll for higher numbers.
  change_number BIGINT PRIMARY KEY,
  tenant_id     VARCHAR(255) NOT NULL,
  policy_id     VARCHAR(255) NOT NULL,
  revision      BIGINT NOT NULL,
  -- Null for a deletion.
  policy_text   VARCHAR,
  -- Whether this is the policy's latest revision, and no deletion.
  in_force      BOOLEAN NOT NULL,
  author        VARCHAR(255) NOT NULL,
  saved_at      BIGINT NOT NULL,
  UNIQUE (tenant_id, policy_id, revision)
);

CREATE INDEX bylaw_policy_in_force ON bylaw_policy_revision (in_force, tenant_id, policy_id);

INSERT INTO bylaw_schema (component, version) VALUES ('repository', 1);
