ALTER TABLE games ADD COLUMN from_sheet INTEGER NOT NULL DEFAULT 0;

-- A signature that fails is kept too, so that its game never looks merely unsigned.
ALTER TABLE signatures ADD COLUMN holds INTEGER NOT NULL DEFAULT 1;
-- JSON: the `names` and `details` that it signs, if Tablas would write them otherwise.
ALTER TABLE signatures ADD COLUMN as_written TEXT;

-- `first` now marks each player whose file had the copy's very labels. They go with the last of those.
CREATE INDEX imports_by_game ON imports (game) WHERE first;

-- An erasure used to leave the names in a player's imports.
INSERT OR IGNORE INTO leavers (player)
SELECT DISTINCT player FROM imports CROSS JOIN players ON id = player WHERE name IS NULL;
