-- Times are milliseconds since 1970.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT, -- null once erased
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tokens (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players,
    hash BLOB NOT NULL UNIQUE, -- SHA-256 of the token
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    public INTEGER NOT NULL,
    invite TEXT NOT NULL,
    secret BLOB,
    labels TEXT, -- of an imported game, and only of one: JSON from player id to name
    remind_at INTEGER, -- when a webhook is to say that the deadline is near

    -- The rest is derived from the log, and can be rebuilt.
    status TEXT,
    ruleset TEXT,
    turn_seconds INTEGER,
    has_open_seat INTEGER,
    final_head BLOB,
    waits_for TEXT, -- the player whose turn it is
    deadline INTEGER, -- of that player; the largest integer if there is none
    bot_due INTEGER, -- if it is a bot's turn, its place in the queue
    snapshot BLOB
) STRICT;
CREATE INDEX games_listed ON games (number) WHERE public;
CREATE INDEX games_listed_by_status ON games (status) WHERE public;
CREATE INDEX games_listed_by_ruleset ON games (ruleset) WHERE public;
CREATE INDEX games_listed_by_both ON games (ruleset, status) WHERE public;
CREATE INDEX games_open ON games (number) WHERE public AND has_open_seat;
CREATE INDEX games_by_head ON games (final_head) WHERE final_head IS NOT NULL;
CREATE INDEX games_inbox ON games (waits_for, deadline) WHERE waits_for IS NOT NULL;
CREATE INDEX games_clocks ON games (deadline) WHERE waits_for IS NOT NULL AND turn_seconds IS NOT NULL;
CREATE INDEX games_bots ON games (bot_due) WHERE bot_due IS NOT NULL;
CREATE INDEX games_reminders ON games (remind_at) WHERE remind_at IS NOT NULL;

CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games,
    seq INTEGER NOT NULL,
    type TEXT NOT NULL,
    at INTEGER NOT NULL,
    fields TEXT NOT NULL, -- JSON: the fields of its type
    hash BLOB NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER events_no_update BEFORE UPDATE ON events
BEGIN SELECT RAISE(FAIL, 'the event log is append-only'); END;

CREATE TRIGGER events_no_delete BEFORE DELETE ON events
BEGIN SELECT RAISE(FAIL, 'the event log is append-only'); END;

-- REPLACE deletes without firing the trigger above.
CREATE TRIGGER events_no_replace BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE game = NEW.game AND seq = NEW.seq)
BEGIN SELECT RAISE(FAIL, 'the event log is append-only'); END;

-- For people at the sqlite3 shell.
CREATE VIEW event_log AS
SELECT games.id AS game, seq, type, strftime('%Y-%m-%dT%H:%M:%fZ', at / 1000.0, 'unixepoch') AS at,
       fields, lower(hex(hash)) AS hash
FROM events JOIN games ON games.number = events.game;

-- Derived: who created each game, sits in it, or is challenged to.
CREATE TABLE members (
    game INTEGER NOT NULL REFERENCES games,
    player TEXT NOT NULL,
    seated INTEGER NOT NULL,
    status TEXT NOT NULL, -- of the game
    PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player, game);
CREATE INDEX members_by_status ON members (player, status, game);

CREATE TABLE messages (
    game INTEGER NOT NULL REFERENCES games,
    seq INTEGER NOT NULL,
    version INTEGER NOT NULL, -- of the game then, which says who had sat down
    player TEXT NOT NULL REFERENCES players,
    text TEXT, -- null once erased; the row stays so that its seq is not used again
    at INTEGER NOT NULL,
    UNIQUE (game, seq)
) STRICT;
CREATE INDEX messages_by_player ON messages (player);

-- What each request with an idempotency key did, oldest first.
CREATE TABLE receipts (
    key BLOB NOT NULL UNIQUE, -- a hash of the player and the key
    request BLOB NOT NULL, -- a hash of the path and the body
    at INTEGER NOT NULL,
    status INTEGER NOT NULL,
    game INTEGER NOT NULL,
    after_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL
) STRICT;

-- Webhooks yet to be delivered.
CREATE TABLE outbox (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at INTEGER NOT NULL
) STRICT;
CREATE INDEX outbox_due ON outbox (due_at);

-- One row, written to learn whether writing works again.
CREATE TABLE probe (one INTEGER PRIMARY KEY, at INTEGER NOT NULL) STRICT;
