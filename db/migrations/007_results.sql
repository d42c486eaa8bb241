-- From the details.
ALTER TABLE games ADD COLUMN folded_title TEXT;
ALTER TABLE games ADD COLUMN dated TEXT; -- YYYY-MM-DD
CREATE INDEX games_by_title ON games (folded_title) WHERE folded_title IS NOT NULL;

-- The rest is derived, and can be rebuilt.
ALTER TABLE games ADD COLUMN creator TEXT;
ALTER TABLE games ADD COLUMN created_on TEXT; -- YYYY-MM-DD
ALTER TABLE games ADD COLUMN end_reason TEXT;

-- Where each person came in a game that counts in the standings.
CREATE TABLE placings (
    game INTEGER NOT NULL REFERENCES games,
    who TEXT NOT NULL, -- a player's id, or a folded name from the details
    label TEXT, -- that name as it was written; null for a player
    place INTEGER, -- from 1; null in a draw
    PRIMARY KEY (game, who)
) STRICT, WITHOUT ROWID;

-- The sums of each player's placings.
CREATE TABLE tallies (
    ruleset TEXT NOT NULL, -- '' for all of them
    player TEXT NOT NULL,
    played INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    placed INTEGER NOT NULL, -- games that were not drawn
    places INTEGER NOT NULL,
    PRIMARY KEY (ruleset, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_ranked ON tallies (ruleset, wins DESC, played, player);
