-- +goose Up
PRAGMA user_version = 1;

-- An asset keeps its row, and so its history, when it is renamed or deleted.
-- Times are milliseconds since 1970.
CREATE TABLE assets (
  id      INTEGER PRIMARY KEY,
  kind    TEXT NOT NULL,
  name    TEXT NOT NULL,
  deleted INTEGER
) STRICT;
CREATE INDEX assets_by_name ON assets (kind, name);

-- An asset's newest revision is its present content, in the file form.
CREATE TABLE revisions (
  id      INTEGER PRIMARY KEY,
  asset   INTEGER NOT NULL REFERENCES assets,
  name    TEXT NOT NULL DEFAULT '',
  label   TEXT NOT NULL,
  edits   INTEGER NOT NULL DEFAULT 1,
  started INTEGER NOT NULL,
  ended   INTEGER NOT NULL,
  sealed  INTEGER NOT NULL,
  body    BLOB NOT NULL
) STRICT;
CREATE INDEX revisions_by_asset ON revisions (asset);

-- The last edit of each page, so that one sent again is not applied twice.
CREATE TABLE clients (
  id   TEXT PRIMARY KEY,
  seq  INTEGER NOT NULL,
  seen INTEGER NOT NULL
) STRICT;

-- Each asset as it was when a project folder and the database last agreed on it.
CREATE TABLE synced (
  folder TEXT NOT NULL,
  kind   TEXT NOT NULL,
  name   TEXT NOT NULL,
  body   BLOB NOT NULL,
  PRIMARY KEY (folder, kind, name)
) STRICT;

CREATE TABLE blobs (
  name    TEXT PRIMARY KEY,
  version INTEGER NOT NULL,
  data    BLOB NOT NULL
) STRICT;

CREATE TABLE recordings (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  name    TEXT NOT NULL,
  created INTEGER NOT NULL,
  meta    BLOB NOT NULL,
  data    BLOB NOT NULL
) STRICT;
