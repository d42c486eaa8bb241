-- Who has imported which game. Several players may send the same archive.
CREATE TABLE imports (
    player TEXT NOT NULL REFERENCES players,
    game INTEGER NOT NULL REFERENCES games,
    first INTEGER NOT NULL, -- whether it was stored from this player's file, and so has their details
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

-- The signatures that imported games came with. A game played here is signed whenever it is exported.
CREATE TABLE signatures (
    game INTEGER PRIMARY KEY REFERENCES games,
    key BLOB NOT NULL,
    value BLOB NOT NULL
) STRICT;

-- One row: the private key with which this server signs.
CREATE TABLE signing_key (one INTEGER PRIMARY KEY, private_key BLOB NOT NULL) STRICT;
