-- Which layout the game's snapshot and derived columns have. Older ones are remade in the background.
ALTER TABLE games ADD COLUMN derived_version INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_by_derived_version ON games (derived_version);

-- Games that were found damaged since the server started. They take no changes.
CREATE TABLE set_aside (game INTEGER PRIMARY KEY) STRICT;

-- Always empty. Filling it for a moment shows whether the disk has room again.
CREATE TABLE ballast (bytes BLOB NOT NULL) STRICT;
