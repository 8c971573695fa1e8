LOCK TABLE games, players, tallies, ratings, rating_changes;

-- A player's first tries at the puzzles.
CREATE TABLE puzzle_records (
    player     BIGINT PRIMARY KEY REFERENCES players,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    solved     BIGINT NOT NULL,
    failed     BIGINT NOT NULL,
    streak     BIGINT NOT NULL
);

-- A row for each counted game of each player.
CREATE TABLE results (
    player     BIGINT NOT NULL,
    created_at BIGINT NOT NULL,           -- the game's
    game       BIGINT NOT NULL,
    month      BIGINT NOT NULL,           -- of created_at in UTC, as 202612
    opponent   BIGINT,                    -- a player
    ai_level   BIGINT,
    plies      BIGINT NOT NULL,
    rated      BOOLEAN NOT NULL,
    result     TEXT COLLATE "C" NOT NULL, -- win, loss or draw
    color      TEXT COLLATE "C" NOT NULL,
    rule       TEXT COLLATE "C" NOT NULL,
    reason     TEXT COLLATE "C" NOT NULL,
    opening    TEXT COLLATE "C"           -- the code of its name, as D4
);

-- A damaged document must not stop the upgrade.
CREATE FUNCTION pg_temp.parsed(document TEXT) RETURNS JSONB LANGUAGE plpgsql AS $$
BEGIN
    RETURN document::jsonb;
EXCEPTION WHEN data_exception THEN
    RETURN NULL;
END
$$;

-- The games that are stored already, in formats 1 and 2. Step 4 of a swap2 game is a choice, and
-- after two_more so is step 7. Seat 1 is black unless a choice says otherwise.
WITH named (code, x2, x3, y3) AS (VALUES
    ('D1', 0, 0, 2), ('D2', 0, 1, 2), ('D3', 0, 2, 2), ('D4', 0, 1, 1), ('D5', 0, 2, 1), ('D6', 0, 1, 0), ('D7', 0, 2, 0),
    ('D8', 0, 0, -1), ('D9', 0, 1, -1), ('D10', 0, 2, -1), ('D11', 0, 0, -2), ('D12', 0, 1, -2), ('D13', 0, 2, -2),
    ('I1', 1, 2, 2), ('I2', 1, 2, 1), ('I3', 1, 2, 0), ('I4', 1, 2, -1), ('I5', 1, 2, -2), ('I6', 1, 1, 0), ('I7', 1, 1, -1),
    ('I8', 1, 1, -2), ('I9', 1, 0, -1), ('I10', 1, 0, -2), ('I11', 1, -1, -1), ('I12', 1, -1, -2), ('I13', 1, -2, -2)
), orientations (xx, xy, yx, yy) AS (VALUES
    (1, 0, 0, 1), (1, 0, 0, -1), (-1, 0, 0, 1), (-1, 0, 0, -1), (0, 1, 1, 0), (0, 1, -1, 0), (0, -1, 1, 0), (0, -1, -1, 0)
), starts (stones, code) AS (
    -- Stones 2 and 3 of each named opening, in every orientation. The offsets are from h8.
    SELECT DISTINCT 'h8' || chr(104 + xx * x2 + xy) || (8 + yx * x2 + yy) || chr(104 + xx * x3 + xy * y3) || (8 + yx * x3 + yy * y3), code
    FROM named, orientations
), counted AS MATERIALIZED (
    SELECT seq, player_1, player_2,
        (game ->> 'created_at')::bigint AS created_at, game ->> 'rule' AS rule, game ->> 'rated' = 'true' AS rated,
        game #>> '{phase,over,winner}' AS winner, game #>> '{phase,over,reason}' AS reason,
        coalesce(game #>> '{seats,0,ai}', game #>> '{seats,1,ai}')::bigint AS ai_level,
        jsonb_array_length(game -> 'steps')
            - (game #>> '{steps,3,1}' IN ('black', 'white', 'two_more') IS TRUE)::int
            - (game #>> '{steps,6,1}' IN ('black', 'white') IS TRUE)::int AS plies,
        CASE
            WHEN game #>> '{steps,3,1}' = 'black' THEN (game #>> '{steps,3,0}')::int
            WHEN game #>> '{steps,3,1}' = 'white' THEN 3 - (game #>> '{steps,3,0}')::int
            WHEN game #>> '{steps,6,1}' = 'black' THEN (game #>> '{steps,6,0}')::int
            WHEN game #>> '{steps,6,1}' = 'white' THEN 3 - (game #>> '{steps,6,0}')::int
            ELSE 1
        END AS black,
        CASE WHEN game ->> 'size' = '15' THEN
            (game #>> '{steps,0,1}') || (game #>> '{steps,1,1}') || (game #>> '{steps,2,1}')
        END AS stones
    FROM games, pg_temp.parsed(document) AS game
    WHERE coalesce(player_1, player_2) IS NOT NULL
        AND game #>> '{phase,over,reason}' IS NOT NULL AND game ->> 'imported' IS DISTINCT FROM 'true'
        AND game ->> 'given_moves' = '' AND game -> 'setup' = '["",""]'
        AND jsonb_typeof(game -> 'created_at') = 'number' AND jsonb_typeof(game -> 'steps') = 'array'
)
INSERT INTO results
SELECT player, created_at, seq, to_char(to_timestamp(created_at / 1000) AT TIME ZONE 'UTC', 'YYYYMM')::bigint,
    opponent, ai_level, plies, rated,
    CASE WHEN winner IS NULL THEN 'draw' WHEN winner = seat::text THEN 'win' ELSE 'loss' END,
    CASE WHEN seat = black THEN 'black' ELSE 'white' END, rule, reason, code
FROM counted LEFT JOIN starts USING (stones),
    LATERAL (VALUES (1, player_1, player_2), (2, player_2, player_1)) AS seats (seat, player, opponent)
WHERE player IS NOT NULL AND NOT EXISTS (SELECT 1 FROM players WHERE id = player AND key IS NULL);

-- The index holds every column, so that a player's rows are read from where they lie together.
ALTER TABLE results
    ADD PRIMARY KEY (player, created_at, game)
        INCLUDE (month, opponent, ai_level, plies, rated, result, color, rule, reason, opening),
    ADD FOREIGN KEY (player) REFERENCES players;

-- A band is four times the rating, rounded down. It is NULL if the rating is provisional or has no sort key.
ALTER TABLE ratings ADD best DOUBLE PRECISION NOT NULL DEFAULT 0, ADD band BIGINT;
UPDATE ratings SET
    best = greatest(rating, least(4000, coalesce(
        (SELECT max(rating) FROM rating_changes WHERE player = ratings.player AND rule = ratings.rule), 0))),
    band = CASE WHEN deviation <= 110 AND sort_key IS NOT NULL THEN floor(rating * 4) END;
CREATE INDEX established_by_rating ON ratings (rule, rating DESC, sort_key) WHERE band IS NOT NULL;

-- How many ratings are in each run of 1, 16 and 256 bands. A rank is a sum of a few of these.
CREATE TABLE rating_bands (
    rule    TEXT NOT NULL,
    width   BIGINT NOT NULL,
    run     BIGINT NOT NULL, -- band / width
    members BIGINT NOT NULL,
    PRIMARY KEY (rule, width, run)
);
WITH widths (width) AS (VALUES (1), (16), (256))
INSERT INTO rating_bands
SELECT rule, width, band / width, count(*) FROM ratings, widths WHERE band IS NOT NULL GROUP BY 1, 2, 3;

CREATE TABLE new_tallies (
    player      BIGINT NOT NULL,
    month       BIGINT NOT NULL,  -- as in results, or 0 for all time
    scope       TEXT NOT NULL,    -- all or a rule; for all time, also vs_people, vs_ai, as_black and as_white
    games       BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    losses      BIGINT NOT NULL,
    sort_key    TEXT COLLATE "C", -- the player's key, or NULL to keep the row off the leaderboards
    established BOOLEAN NOT NULL  -- whether the player has a band under the scope's rule, or under any for all
);
INSERT INTO new_tallies
SELECT player, month, scope, games, wins, losses,
    CASE WHEN NOT anonymous AND NOT suspended AND scope NOT IN ('vs_people', 'vs_ai', 'as_black', 'as_white') THEN key END,
    rules IS NOT NULL AND (scope = 'all' OR scope = ANY (rules))
FROM (
    SELECT player, 0 AS month, scope, games, wins, losses FROM tallies
    UNION ALL
    SELECT player, month, coalesce(rule, 'all') COLLATE "default",
        count(*), count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'loss')
    FROM results GROUP BY player, month, ROLLUP (rule)
) AS counts
JOIN players ON id = player
LEFT JOIN (SELECT player, array_agg(rule) AS rules FROM ratings WHERE band IS NOT NULL GROUP BY player) AS banded USING (player);
DROP TABLE tallies;
ALTER TABLE new_tallies RENAME TO tallies;
ALTER TABLE tallies ADD PRIMARY KEY (player, month, scope), ADD FOREIGN KEY (player) REFERENCES players;
CREATE INDEX tallies_by_games ON tallies (month, scope, games DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX tallies_by_wins ON tallies (month, scope, wins DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX established_by_games ON tallies (month, scope, games DESC, sort_key) WHERE established;
CREATE INDEX established_by_wins ON tallies (month, scope, wins DESC, sort_key) WHERE established;

CREATE INDEX listed_players ON players (key) WHERE NOT anonymous AND NOT suspended;
ANALYZE results, ratings, rating_bands, tallies;
