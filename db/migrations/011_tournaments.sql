-- See StoredTournament and Tournament for the columns.
CREATE TABLE tournaments (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    options TEXT NOT NULL, -- JSON
    format INTEGER NOT NULL,
    online INTEGER NOT NULL,
    turn_seconds INTEGER NOT NULL, -- -1 for none
    on_timeout INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    status INTEGER NOT NULL DEFAULT 0,
    public INTEGER NOT NULL DEFAULT 0,
    title TEXT NOT NULL DEFAULT '',
    place TEXT NOT NULL DEFAULT '',
    date TEXT NOT NULL DEFAULT '',
    rounds INTEGER NOT NULL DEFAULT 0,
    rounds_given INTEGER NOT NULL DEFAULT 0,
    round INTEGER NOT NULL DEFAULT 0,
    entrant_code TEXT NOT NULL DEFAULT '',
    organiser_code TEXT NOT NULL DEFAULT '',
    last_entrant INTEGER NOT NULL DEFAULT 0,
    last_table INTEGER NOT NULL DEFAULT 0,
    payer INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0 -- a game of it has ended, or a round is to be paired
) STRICT;
CREATE INDEX tournaments_public ON tournaments (number) WHERE public;
CREATE INDEX tournaments_due ON tournaments (number) WHERE due;

CREATE TABLE organisers (
    number INTEGER PRIMARY KEY, -- in order of joining
    tournament INTEGER NOT NULL,
    player TEXT NOT NULL,
    UNIQUE (tournament, player)
) STRICT;
CREATE INDEX organisers_by_player ON organisers (player, tournament);

CREATE TABLE entrants (
    tournament INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT, -- null for a player, who has their own
    player TEXT,
    withdrawn INTEGER NOT NULL,
    PRIMARY KEY (tournament, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player, tournament) WHERE player IS NOT NULL;

CREATE TABLE tournament_tables (
    tournament INTEGER NOT NULL,
    id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    seats TEXT NOT NULL, -- entrants' ids, with commas between
    places TEXT NOT NULL, -- the same; empty until there is a result
    game_id TEXT,
    PRIMARY KEY (tournament, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX tables_awaiting_game ON tournament_tables (game_id) WHERE game_id IS NOT NULL AND places = '';

CREATE TABLE byes (
    tournament INTEGER NOT NULL,
    round INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    PRIMARY KEY (tournament, round, entrant)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_log (
    tournament INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    by_player TEXT, -- null for the server
    act TEXT NOT NULL,
    round INTEGER NOT NULL, -- 0 for none, here and in the next two
    entrant INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    player TEXT,
    places TEXT NOT NULL,
    PRIMARY KEY (tournament, seq)
) STRICT, WITHOUT ROWID;

ALTER TABLE games ADD COLUMN tournament TEXT; -- the id of the one that started it
