ALTER TABLE players ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tokens ADD COLUMN label TEXT;
ALTER TABLE tokens ADD COLUMN last_used_at INTEGER; -- the start of that day, in UTC

-- Codes that a new device exchanges for a token. One that has been used stays until it expires, for retries.
CREATE TABLE links (
    number INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE, -- SHA-256 of the code
    player TEXT NOT NULL REFERENCES players,
    token INTEGER, -- the number of the token that made it; null if the operator did
    salt BLOB NOT NULL, -- of the token that it gives
    used INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX links_by_player ON links (player);
CREATE INDEX links_by_expiry ON links (expires_at);

CREATE TABLE blocks (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    blocker TEXT NOT NULL REFERENCES players,
    blocked TEXT NOT NULL REFERENCES players,
    UNIQUE (blocker, blocked)
) STRICT;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Erased players who may still have a seat in an unfinished game.
CREATE TABLE leavers (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL UNIQUE
) STRICT;

-- For stepping over a long run of chat that is erased, or hidden from its reader.
CREATE INDEX messages_by_writer ON messages (game, player, version, seq) WHERE text IS NOT NULL;

-- The game, if the webhook tells of its chat.
ALTER TABLE outbox ADD COLUMN chat_of INTEGER;
CREATE UNIQUE INDEX outbox_by_chat ON outbox (chat_of) WHERE chat_of IS NOT NULL;

-- What the operator has done. It holds no text, so it outlives an erasure.
CREATE TABLE operator_log (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    act TEXT NOT NULL,
    player TEXT,
    game_id TEXT,
    message INTEGER
) STRICT;
