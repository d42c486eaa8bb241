ALTER TABLE players ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE players ADD COLUMN push_kinds INTEGER NOT NULL DEFAULT 63; -- a bit for each NoticeKind
ALTER TABLE players ADD COLUMN email_kinds INTEGER NOT NULL DEFAULT 7;

-- The server's VAPID key. Subscriptions are bound to it.
CREATE TABLE push_key (one INTEGER PRIMARY KEY, private_key BLOB NOT NULL, public_key BLOB NOT NULL) STRICT;

CREATE TABLE subscriptions (
    number INTEGER PRIMARY KEY,
    token INTEGER NOT NULL UNIQUE REFERENCES tokens ON DELETE CASCADE,
    player TEXT NOT NULL,
    endpoint TEXT NOT NULL UNIQUE,
    service TEXT NOT NULL, -- the push service that the endpoint belongs to
    public_key BLOB NOT NULL,
    auth BLOB NOT NULL
) STRICT;
CREATE INDEX subscriptions_by_player ON subscriptions (player);

-- A player has at most one confirmed address, and one that is yet to be.
CREATE TABLE emails (
    player TEXT NOT NULL REFERENCES players,
    confirmed INTEGER NOT NULL,
    address TEXT NOT NULL COLLATE NOCASE,
    token INTEGER NOT NULL, -- the number of the token that set it
    in_doubt INTEGER NOT NULL DEFAULT 0, -- another token has revoked that one
    code TEXT NOT NULL UNIQUE, -- confirms it; once that is done, another code, which unsubscribes
    set_at INTEGER NOT NULL,
    UNIQUE (player, confirmed)
) STRICT;
CREATE INDEX emails_by_address ON emails (address);

-- Everywhere that a player's notices can go.
CREATE VIEW recipients (player, channel, service, recipient, kinds) AS
SELECT player, 1, service, CAST(token AS TEXT), push_kinds
FROM subscriptions CROSS JOIN players ON id = player WHERE NOT suspended
UNION ALL
SELECT player, 2, '', address, email_kinds
FROM emails CROSS JOIN players ON id = player WHERE confirmed AND NOT suspended;

-- The outbox holds notices too. See OutboxItem for these.
ALTER TABLE outbox ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN place INTEGER NOT NULL DEFAULT 0; -- counts up within the channel
ALTER TABLE outbox ADD COLUMN service TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN recipient TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
ALTER TABLE outbox ADD COLUMN kind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN player TEXT;
ALTER TABLE outbox ADD COLUMN game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN seq INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET place = number;
DROP INDEX outbox_due;
CREATE INDEX outbox_due ON outbox (channel, service, due_at);
CREATE INDEX outbox_in_order ON outbox (channel, place);
CREATE UNIQUE INDEX outbox_by_player ON outbox (player, game, kind, recipient) WHERE player IS NOT NULL;
CREATE INDEX outbox_by_address ON outbox (recipient) WHERE channel = 2;

CREATE TABLE channel_totals (
    channel INTEGER PRIMARY KEY,
    delivered INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0 -- attempts
) STRICT;
INSERT INTO channel_totals (channel) VALUES (0), (1), (2);

-- How the operator's last test e-mail ended. There is no row while it waits.
CREATE TABLE email_test (one INTEGER PRIMARY KEY, error TEXT NOT NULL) STRICT;

-- The last line of a game's chat that a player has read.
CREATE TABLE chat_read (
    game INTEGER NOT NULL,
    player TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
INSERT INTO chat_read
SELECT game, player, last FROM (SELECT game, max(seq) AS last FROM messages GROUP BY game) JOIN members USING (game);
