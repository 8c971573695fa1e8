-- A player's identity is a random id. Their name is in their own row and nowhere else, apart from
-- the leaderboards' sort keys. An erased player's row stays, with no name, for their games to refer to.
CREATE TABLE new_players (
    id            INTEGER PRIMARY KEY,
    key           TEXT UNIQUE, -- the name without letter case or Unicode form
    name          TEXT,
    skeleton      TEXT,        -- what the name looks like; the service fills in a NULL
    registered    INTEGER NOT NULL DEFAULT 0,
    anonymous     INTEGER NOT NULL DEFAULT 0,
    bot           INTEGER NOT NULL DEFAULT 0,
    private       INTEGER NOT NULL DEFAULT 0,
    suspended     INTEGER NOT NULL DEFAULT 0,
    password_hash TEXT,
    created_at    INTEGER NOT NULL,
    current_wins  INTEGER NOT NULL DEFAULT 0,
    best_wins     INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO new_players (id, key, name, skeleton, registered, created_at, current_wins, best_wins)
SELECT (random() & 0x7fffffffffffffff) | 1, key, name, iif(name GLOB '*[^ -~]*', NULL, key), token_hash IS NOT NULL,
    coalesce(
        (SELECT document ->> 'created_at' FROM games
         WHERE seq = (SELECT min(game) FROM listings WHERE owner = players.key) AND json_valid(document)),
        unixepoch() * 1000),
    current_wins, best_wins
FROM players;

CREATE TABLE tokens (
    id        INTEGER PRIMARY KEY,
    player    INTEGER NOT NULL REFERENCES new_players,
    hash      TEXT NOT NULL UNIQUE,
    label     TEXT,
    issued_at INTEGER NOT NULL
) STRICT;
INSERT INTO tokens
SELECT random() & 0x7fffffffffffffff, id, token_hash, NULL, created_at
FROM players JOIN new_players USING (key) WHERE token_hash IS NOT NULL;

-- A seat in a document, such as {"guest":["Ana","ana"]}, becomes its kind alone: "guest".
CREATE TABLE new_games (
    seq        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    version    INTEGER NOT NULL,
    player_1   INTEGER REFERENCES new_players,
    player_2   INTEGER REFERENCES new_players,
    created_by INTEGER REFERENCES new_players,
    deadline   INTEGER,      -- when a flag falls or a wait runs out
    document   TEXT NOT NULL -- the game, as JSON, but for who its players are
) STRICT;
INSERT INTO new_games
SELECT seq, games.id, version, one.id, two.id, NULL, deadline,
    CASE WHEN json_valid(document) THEN json_replace(document,
        '$.seats[0]', coalesce((SELECT key FROM json_each(document, '$.seats[0]') WHERE type = 'array'), document -> '$.seats[0]'),
        '$.seats[1]', coalesce((SELECT key FROM json_each(document, '$.seats[1]') WHERE type = 'array'), document -> '$.seats[1]'))
    ELSE document END
FROM games LEFT JOIN new_players AS one ON one.key = player_1 LEFT JOIN new_players AS two ON two.key = player_2;

UPDATE receipts SET answer = json_replace(answer, '$.game', (
    SELECT '' || json_replace(document,
        '$.seats[0]', coalesce((SELECT key FROM json_each(document, '$.seats[0]') WHERE type = 'array'), document -> '$.seats[0]'),
        '$.seats[1]', coalesce((SELECT key FROM json_each(document, '$.seats[1]') WHERE type = 'array'), document -> '$.seats[1]'))
    FROM (SELECT answer ->> 'game' AS document)))
WHERE json_valid(answer) AND json_valid(answer ->> 'game');

CREATE TABLE new_listings (
    game     INTEGER NOT NULL REFERENCES new_games,
    owner    INTEGER NOT NULL, -- a player, or 0 for the list that anyone sees
    opponent INTEGER,
    facet    TEXT NOT NULL,    -- its visibility, status, rule and result, as in 'public finished renju win'
    PRIMARY KEY (game, owner)
) STRICT, WITHOUT ROWID;
INSERT INTO new_listings
SELECT game, coalesce(own.id, 0), other.id, facet
FROM listings LEFT JOIN new_players AS own ON own.key = owner LEFT JOIN new_players AS other ON other.key = opponent;

CREATE TABLE new_tallies (
    player   INTEGER NOT NULL REFERENCES new_players,
    scope    TEXT NOT NULL, -- all, vs_people, vs_ai, as_black, as_white, or a rule
    games    INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    sort_key TEXT,          -- the player's key, or NULL to keep them off the leaderboards
    PRIMARY KEY (player, scope)
) STRICT, WITHOUT ROWID;
INSERT INTO new_tallies SELECT id, scope, games, wins, losses, key FROM tallies JOIN new_players ON key = player;

CREATE TABLE new_rivalries (
    player   INTEGER NOT NULL REFERENCES new_players,
    opponent INTEGER NOT NULL REFERENCES new_players,
    games    INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    PRIMARY KEY (player, opponent)
) STRICT, WITHOUT ROWID;
INSERT INTO new_rivalries
SELECT own.id, other.id, games, wins, losses
FROM rivalries JOIN new_players AS own ON own.key = player JOIN new_players AS other ON other.key = opponent;

CREATE TABLE new_ratings (
    player     INTEGER NOT NULL REFERENCES new_players,
    rule       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    sort_key   TEXT,
    PRIMARY KEY (player, rule)
) STRICT, WITHOUT ROWID;
INSERT INTO new_ratings SELECT id, rule, rating, deviation, volatility, games, key FROM ratings JOIN new_players ON key = player;

CREATE TABLE new_rating_changes (
    seq    INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES new_players,
    rule   TEXT NOT NULL,
    rating REAL NOT NULL,
    game   TEXT NOT NULL REFERENCES new_games (id),
    at     INTEGER NOT NULL
) STRICT;
INSERT INTO new_rating_changes SELECT seq, id, rule, rating, game, at FROM rating_changes JOIN new_players ON key = player;

DROP TABLE rating_changes;
DROP TABLE ratings;
DROP TABLE rivalries;
DROP TABLE tallies;
DROP TABLE listings;
DROP TABLE games;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;
ALTER TABLE new_games RENAME TO games;
ALTER TABLE new_listings RENAME TO listings;
ALTER TABLE new_tallies RENAME TO tallies;
ALTER TABLE new_rivalries RENAME TO rivalries;
ALTER TABLE new_ratings RENAME TO ratings;
ALTER TABLE new_rating_changes RENAME TO rating_changes;

CREATE INDEX players_by_skeleton ON players (skeleton);
CREATE INDEX tokens_by_player ON tokens (player, issued_at);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX listings_by_facet ON listings (owner, facet, game);
CREATE INDEX listings_by_opponent ON listings (owner, opponent, facet, game) WHERE opponent IS NOT NULL;
CREATE INDEX tallies_by_games ON tallies (scope, games DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX tallies_by_wins ON tallies (scope, wins DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX ratings_by_rating ON ratings (rule, rating DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX rating_changes_by_player ON rating_changes (player, seq);
CREATE INDEX rating_changes_by_rule ON rating_changes (player, rule, seq);

CREATE TRIGGER refuse_format_1 BEFORE UPDATE OF version ON games WHEN NEW.document NOT GLOB '{"format":*'
BEGIN
    SELECT RAISE(ABORT, 'the database has been upgraded; upgrade gomoku');
END;

CREATE TABLE blocks (
    player  INTEGER NOT NULL REFERENCES players,
    blocked INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Recent wrong passwords.
CREATE TABLE failed_sign_ins (
    subject  TEXT PRIMARY KEY, -- the hash of a name, a client, or both
    failures INTEGER NOT NULL,
    last_at  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX failed_sign_ins_by_time ON failed_sign_ins (last_at);

CREATE TABLE seeks (
    player       INTEGER PRIMARY KEY REFERENCES players,
    id           TEXT NOT NULL UNIQUE,
    settings     TEXT NOT NULL, -- as JSON
    rating       REAL NOT NULL,
    min_rating   REAL NOT NULL,
    max_rating   REAL NOT NULL,
    created_at   INTEGER NOT NULL,
    expires_at   INTEGER NOT NULL,
    game         TEXT,          -- once it is matched
    request_key  TEXT,          -- as in receipts
    request_hash TEXT
) STRICT;
CREATE INDEX seeks_waiting ON seeks (expires_at) WHERE game IS NULL;
CREATE INDEX seeks_by_expiry ON seeks (expires_at);
