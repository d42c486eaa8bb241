ALTER TABLE games ADD COLUMN rematch TEXT; -- its id
ALTER TABLE games ADD COLUMN abandon_offers INTEGER NOT NULL DEFAULT 0; -- a bit for each seat
ALTER TABLE games ADD COLUMN restarted_at INTEGER; -- if the present wait counts from another time than the log's

-- Nobody has known until now that a seat can be claimed.
UPDATE games INDEXED BY games_inbox SET restarted_at = CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)
WHERE waits_for IS NOT NULL AND turn_seconds IS NULL;

-- Derived.
ALTER TABLE games ADD COLUMN waiting_since INTEGER; -- for the player whose turn it is
ALTER TABLE games ADD COLUMN open_since INTEGER; -- the latest event of a table with an open seat
-- Until it is remade, a table counts as lively.
UPDATE games INDEXED BY games_open SET open_since = 1000 * strftime('%s', 'now') WHERE public AND has_open_seat;
CREATE INDEX games_open_by_age ON games (open_since) WHERE open_since IS NOT NULL;

ALTER TABLE members ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN challenged INTEGER NOT NULL DEFAULT 0; -- by someone else, and yet to answer
CREATE INDEX members_challenged ON members (player, game) WHERE challenged;

-- Time away. Coming back early brings `until` forward.
CREATE TABLE absences (
    number INTEGER PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players,
    began INTEGER NOT NULL,
    until INTEGER NOT NULL
) STRICT;
CREATE INDEX absences_by_player ON absences (player);

-- Players whose time away has changed, and how far the stored deadlines of their games have followed.
CREATE TABLE retimings (player TEXT PRIMARY KEY, done_up_to INTEGER NOT NULL) STRICT;
