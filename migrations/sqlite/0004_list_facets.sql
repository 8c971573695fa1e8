-- A game's entry in each list that it belongs to. All that a filter can ask of it besides the
-- opponent is one facet, so any filter is a few ranges of one index.
CREATE TABLE new_listings (
    game     INTEGER NOT NULL REFERENCES games,
    owner    TEXT NOT NULL, -- a player's key, or '' for the list that anyone sees
    opponent TEXT,
    facet    TEXT NOT NULL, -- its visibility, status, rule and result, as in 'public finished renju win'
    PRIMARY KEY (game, owner)
) STRICT, WITHOUT ROWID;

INSERT INTO new_listings
SELECT game, owner, opponent,
    CASE
        WHEN shown THEN 'public'
        WHEN accepted AND opponent_accepted THEN 'private'
        WHEN accepted THEN 'challenger'
        WHEN opponent_accepted THEN 'challenged'
        ELSE 'proposed'
    END || ' ' || status || ' ' || rule || ' ' || coalesce(outcome, CASE WHEN counted THEN 'counted' ELSE 'uncounted' END)
FROM listings ORDER BY game;

DROP TABLE listings;
ALTER TABLE new_listings RENAME TO listings;
CREATE INDEX listings_by_facet ON listings (owner, facet, game);
CREATE INDEX listings_by_opponent ON listings (owner, opponent, facet, game) WHERE opponent IS NOT NULL;

CREATE INDEX rating_changes_by_rule ON rating_changes (player, rule, seq);
