LOCK TABLE games, listings;

-- What tells a game of an archive from its maker's others, so that a file sent twice adds nothing.
ALTER TABLE games ADD COLUMN fingerprint TEXT COLLATE "C";
CREATE UNIQUE INDEX games_by_fingerprint ON games (created_by, fingerprint) WHERE fingerprint IS NOT NULL;
-- Deleting an import checks this foreign key.
CREATE INDEX rating_changes_by_game ON rating_changes (game);

-- Lists are in the order of their games' creation, so that a period is a range of the index too.
CREATE TABLE new_listings (
    game       BIGINT NOT NULL,
    owner      BIGINT NOT NULL,           -- a player, or 0 for the list that anyone sees
    opponent   BIGINT,
    facet      TEXT COLLATE "C" NOT NULL, -- as in 'public finished renju win', and then ' rated' if it is
    created_at BIGINT NOT NULL,
    tournament TEXT COLLATE "C"
);
-- A damaged document would fail a cast to JSON. No string in one can hold these bare quotes.
INSERT INTO new_listings
SELECT game, owner, opponent,
    facet || CASE WHEN document ~ '"rated": ?true' THEN ' rated' ELSE '' END,
    coalesce(substring(document FROM '"created_at": ?(\d{1,18})')::BIGINT, 0),
    NULL
FROM listings JOIN games ON seq = game;

DROP TABLE listings;
ALTER TABLE new_listings RENAME TO listings;
ALTER TABLE listings ADD PRIMARY KEY (game, owner), ADD FOREIGN KEY (game) REFERENCES games;
CREATE INDEX listings_by_facet ON listings (owner, facet, created_at, game);
CREATE INDEX listings_by_opponent ON listings (owner, opponent, facet, created_at, game) WHERE opponent IS NOT NULL;
CREATE INDEX listings_by_tournament ON listings (tournament, owner, facet, created_at, game) WHERE tournament IS NOT NULL;
