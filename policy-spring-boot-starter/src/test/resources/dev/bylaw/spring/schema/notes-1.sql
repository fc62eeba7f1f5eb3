CREATE TABLE IF NOT EXISTS bylaw_schema (component VARCHAR(32) PRIMARY KEY, version INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS note (body VARCHAR(32));
INSERT INTO bylaw_schema (component, version) VALUES ('notes', 1);
