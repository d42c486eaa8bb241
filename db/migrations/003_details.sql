-- JSON: a game's title, place, date and names. Null if it has none.
ALTER TABLE games ADD COLUMN details TEXT;
