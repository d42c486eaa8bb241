-- Who pays for what the server does in a running game: a hash of an address, whose key is never stored. Its
-- lowest bit is set while the game plays itself. It is 0 once the game has ended.
ALTER TABLE games ADD COLUMN payer INTEGER NOT NULL DEFAULT 0;

-- The last turn in which a person rolled or moved and the server had to follow, or 0.
ALTER TABLE games ADD COLUMN played_turn INTEGER NOT NULL DEFAULT 0;

DROP INDEX games_bots;
CREATE INDEX games_bots_by_payer ON games (payer, bot_due) WHERE bot_due IS NOT NULL;
