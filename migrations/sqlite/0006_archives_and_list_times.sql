-- What tells a game of an archive from its maker's others, so that a file sent twice adds nothing.
ALTER TABLE games ADD COLUMN fingerprint TEXT;
CREATE UNIQUE INDEX games_by_fingerprint ON games (created_by, fingerprint) WHERE fingerprint IS NOT NULL;
-- Deleting an import checks this foreign key.
CREATE INDEX rating_changes_by_game ON rating_changes (game);

-- Lists are in the order of their games' creation, so that a period is a range of the index too.
CREATE TABLE new_listings (
    game       INTEGER NOT NULL REFERENCES games,
    owner      INTEGER NOT NULL, -- a player, or 0 for the list that anyone sees
    opponent   INTEGER,
    facet      TEXT NOT NULL,    -- as in 'public finished renju win', and then ' rated' if it is
    created_at INTEGER NOT NULL,
    tournament TEXT,
    PRIMARY KEY (game, owner)
) STRICT, WITHOUT ROWID;
INSERT INTO new_listings
SELECT game, owner, opponent,
    facet || iif(json_valid(document) AND document ->> 'rated', ' rated', ''),
    coalesce(iif(json_valid(document), CAST(document ->> 'created_at' AS INTEGER), NULL), 0),
    NULL
FROM listings JOIN games ON seq = game;

DROP TABLE listings;
ALTER TABLE new_listings RENAME TO listings;
CREATE INDEX listings_by_facet ON listings (owner, facet, created_at, game);
CREATE INDEX listings_by_opponent ON listings (owner, opponent, facet, created_at, game) WHERE opponent IS NOT NULL;
CREATE INDEX listings_by_tournament ON listings (tournament, owner, facet, created_at, game) WHERE tournament IS NOT NULL;
