-- A player's first tries at the puzzles.
CREATE TABLE puzzle_records (
    player     INTEGER PRIMARY KEY REFERENCES players,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    solved     INTEGER NOT NULL,
    failed     INTEGER NOT NULL,
    streak     INTEGER NOT NULL
) STRICT;

-- A row for each counted game of each player. A player's rows lie together.
CREATE TABLE results (
    player     INTEGER NOT NULL REFERENCES players,
    created_at INTEGER NOT NULL, -- the game's
    game       INTEGER NOT NULL,
    month      INTEGER NOT NULL, -- of created_at in UTC, as 202612
    opponent   INTEGER,          -- a player
    ai_level   INTEGER,
    plies      INTEGER NOT NULL,
    rated      INTEGER NOT NULL,
    result     TEXT NOT NULL,    -- win, loss or draw
    color      TEXT NOT NULL,
    rule       TEXT NOT NULL,
    reason     TEXT NOT NULL,
    opening    TEXT,             -- the code of its name, as D4
    PRIMARY KEY (player, created_at, game)
) STRICT, WITHOUT ROWID;

-- Stones 2 and 3 of each named opening, in every orientation. The offsets are from h8.
CREATE TEMP TABLE starts (stones TEXT PRIMARY KEY, code TEXT) WITHOUT ROWID;
WITH named (code, x2, x3, y3) AS (VALUES
    ('D1', 0, 0, 2), ('D2', 0, 1, 2), ('D3', 0, 2, 2), ('D4', 0, 1, 1), ('D5', 0, 2, 1), ('D6', 0, 1, 0), ('D7', 0, 2, 0),
    ('D8', 0, 0, -1), ('D9', 0, 1, -1), ('D10', 0, 2, -1), ('D11', 0, 0, -2), ('D12', 0, 1, -2), ('D13', 0, 2, -2),
    ('I1', 1, 2, 2), ('I2', 1, 2, 1), ('I3', 1, 2, 0), ('I4', 1, 2, -1), ('I5', 1, 2, -2), ('I6', 1, 1, 0), ('I7', 1, 1, -1),
    ('I8', 1, 1, -2), ('I9', 1, 0, -1), ('I10', 1, 0, -2), ('I11', 1, -1, -1), ('I12', 1, -1, -2), ('I13', 1, -2, -2)
), orientations (xx, xy, yx, yy) AS (VALUES
    (1, 0, 0, 1), (1, 0, 0, -1), (-1, 0, 0, 1), (-1, 0, 0, -1), (0, 1, 1, 0), (0, 1, -1, 0), (0, -1, 1, 0), (0, -1, -1, 0)
)
INSERT INTO starts
SELECT DISTINCT 'h8' || char(104 + xx * x2 + xy) || (8 + yx * x2 + yy) || char(104 + xx * x3 + xy * y3) || (8 + yx * x3 + yy * y3), code
FROM named, orientations;

-- The games that are stored already, in formats 1 and 2. Step 4 of a swap2 game is a choice, and
-- after two_more so is step 7. Seat 1 is black unless a choice says otherwise.
WITH counted AS MATERIALIZED (
    SELECT seq, player_1, player_2,
        document ->> 'created_at' AS created_at, document ->> 'rule' AS rule, document ->> 'rated' AS rated,
        document ->> '$.phase.over.winner' AS winner, document ->> '$.phase.over.reason' AS reason,
        coalesce(document ->> '$.seats[0].ai', document ->> '$.seats[1].ai') AS ai_level,
        json_array_length(document, '$.steps')
            - (document ->> '$.steps[3][1]' IN ('black', 'white', 'two_more') IS TRUE)
            - (document ->> '$.steps[6][1]' IN ('black', 'white') IS TRUE) AS plies,
        CASE
            WHEN document ->> '$.steps[3][1]' = 'black' THEN document ->> '$.steps[3][0]'
            WHEN document ->> '$.steps[3][1]' = 'white' THEN 3 - (document ->> '$.steps[3][0]')
            WHEN document ->> '$.steps[6][1]' = 'black' THEN document ->> '$.steps[6][0]'
            WHEN document ->> '$.steps[6][1]' = 'white' THEN 3 - (document ->> '$.steps[6][0]')
            ELSE 1
        END AS black,
        (SELECT code FROM starts WHERE document ->> 'size' = 15
            AND stones = (document ->> '$.steps[0][1]') || (document ->> '$.steps[1][1]') || (document ->> '$.steps[2][1]')) AS opening
    FROM games
    WHERE coalesce(player_1, player_2) IS NOT NULL AND CASE WHEN json_valid(document) THEN
        document ->> '$.phase.over.reason' IS NOT NULL AND document ->> 'imported' IS NOT TRUE
        AND document ->> 'given_moves' = '' AND document ->> 'setup' = '["",""]'
        AND json_type(document, '$.created_at') = 'integer' AND json_type(document, '$.steps') = 'array'
    END
), seats (seat) AS (VALUES (1), (2))
INSERT INTO results
SELECT iif(seat = 1, player_1, player_2) AS player, created_at, seq,
    CAST(strftime('%Y%m', created_at / 1000, 'unixepoch') AS INTEGER),
    iif(seat = 1, player_2, player_1), ai_level, plies, rated,
    CASE WHEN winner IS NULL THEN 'draw' WHEN winner = seat THEN 'win' ELSE 'loss' END,
    iif(seat = black, 'black', 'white'), rule, reason, opening
FROM counted CROSS JOIN seats
WHERE player IS NOT NULL AND player NOT IN (SELECT id FROM players WHERE key IS NULL)
ORDER BY player, created_at, seq;
DROP TABLE starts;

ALTER TABLE ratings ADD best REAL NOT NULL DEFAULT 0;
-- Four times the rating, rounded down. It is NULL if the rating is provisional or has no sort key.
ALTER TABLE ratings ADD band INTEGER;
UPDATE ratings SET
    best = max(rating, min(4000, coalesce(
        (SELECT max(rating) FROM rating_changes WHERE player = ratings.player AND rule = ratings.rule), 0))),
    band = CASE WHEN deviation <= 110 AND sort_key IS NOT NULL THEN CAST(rating * 4 AS INTEGER) END;
CREATE INDEX established_by_rating ON ratings (rule, rating DESC, sort_key) WHERE band IS NOT NULL;

-- How many ratings are in each run of 1, 16 and 256 bands. A rank is a sum of a few of these.
CREATE TABLE rating_bands (
    rule    TEXT NOT NULL,
    width   INTEGER NOT NULL,
    run     INTEGER NOT NULL, -- band / width
    members INTEGER NOT NULL,
    PRIMARY KEY (rule, width, run)
) STRICT, WITHOUT ROWID;
WITH widths (width) AS (VALUES (1), (16), (256))
INSERT INTO rating_bands
SELECT rule, width, band / width, count(*) FROM ratings, widths WHERE band IS NOT NULL GROUP BY 1, 2, 3;

CREATE TABLE new_tallies (
    player      INTEGER NOT NULL REFERENCES players,
    month       INTEGER NOT NULL, -- as in results, or 0 for all time
    scope       TEXT NOT NULL,    -- all or a rule; for all time, also vs_people, vs_ai, as_black and as_white
    games       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    sort_key    TEXT,             -- the player's key, or NULL to keep the row off the leaderboards
    established INTEGER NOT NULL, -- whether the player has a band under the scope's rule, or under any for all
    PRIMARY KEY (player, month, scope)
) STRICT, WITHOUT ROWID;
INSERT INTO new_tallies
SELECT player, month, scope, games, wins, losses,
    (SELECT key FROM players WHERE id = player AND NOT anonymous AND NOT suspended
        AND scope NOT IN ('vs_people', 'vs_ai', 'as_black', 'as_white')),
    EXISTS (SELECT 1 FROM ratings WHERE ratings.player = counts.player AND band IS NOT NULL AND scope IN ('all', rule))
FROM (
    SELECT player, 0 AS month, scope, games, wins, losses FROM tallies
    UNION ALL SELECT player, month, 'all', count(*), sum(result = 'win'), sum(result = 'loss') FROM results GROUP BY 1, 2
    UNION ALL SELECT player, month, rule, count(*), sum(result = 'win'), sum(result = 'loss') FROM results GROUP BY 1, 2, 3
) AS counts;
DROP TABLE tallies;
ALTER TABLE new_tallies RENAME TO tallies;
CREATE INDEX tallies_by_games ON tallies (month, scope, games DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX tallies_by_wins ON tallies (month, scope, wins DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX established_by_games ON tallies (month, scope, games DESC, sort_key) WHERE established;
CREATE INDEX established_by_wins ON tallies (month, scope, wins DESC, sort_key) WHERE established;

CREATE INDEX listed_players ON players (key) WHERE NOT anonymous AND NOT suspended;
