-- Times are milliseconds since the Unix epoch. Hashes are SHA-256 in hexadecimal.

CREATE TABLE players (
    key          TEXT PRIMARY KEY, -- the name without letter case or Unicode form
    name         TEXT NOT NULL,
    token_hash   TEXT UNIQUE,      -- NULL for a guest
    current_wins INTEGER NOT NULL DEFAULT 0,
    best_wins    INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    seq      INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    version  INTEGER NOT NULL,
    player_1 TEXT REFERENCES players,
    player_2 TEXT REFERENCES players,
    deadline INTEGER,              -- when a flag falls or a wait runs out
    document TEXT NOT NULL         -- the whole game, as JSON
) STRICT;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;

-- A game's entry in each list that it belongs to.
CREATE TABLE listings (
    owner             TEXT NOT NULL,    -- a player's key, or '' for the list that anyone sees
    game              INTEGER NOT NULL REFERENCES games,
    status            TEXT NOT NULL,
    rule              TEXT NOT NULL,
    counted           INTEGER NOT NULL,
    outcome           TEXT,
    opponent          TEXT,
    shown             INTEGER NOT NULL, -- finished, or public and no challenge
    accepted          INTEGER NOT NULL, -- false while the owner is only challenged
    opponent_accepted INTEGER NOT NULL,
    PRIMARY KEY (owner, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX listings_by_counted ON listings (owner, counted, game);
CREATE INDEX listings_by_rule ON listings (owner, rule, game);
CREATE INDEX listings_by_status ON listings (owner, status, game);
CREATE INDEX listings_by_outcome ON listings (owner, outcome, game) WHERE outcome IS NOT NULL;
CREATE INDEX listings_by_opponent ON listings (owner, opponent, game) WHERE opponent IS NOT NULL;

CREATE TABLE tallies (
    player TEXT NOT NULL REFERENCES players,
    scope  TEXT NOT NULL, -- all, vs_people, vs_ai, as_black, as_white, or a rule
    games  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, scope)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_by_games ON tallies (scope, games DESC, player);
CREATE INDEX tallies_by_wins ON tallies (scope, wins DESC, player);

CREATE TABLE rivalries (
    player   TEXT NOT NULL REFERENCES players,
    opponent TEXT NOT NULL REFERENCES players,
    games    INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    PRIMARY KEY (player, opponent)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player     TEXT NOT NULL REFERENCES players,
    rule       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    PRIMARY KEY (player, rule)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_rating ON ratings (rule, rating DESC, player);

CREATE TABLE rating_changes (
    seq    INTEGER PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players,
    rule   TEXT NOT NULL,
    rating REAL NOT NULL,
    game   TEXT NOT NULL REFERENCES games (id),
    at     INTEGER NOT NULL
) STRICT;
CREATE INDEX rating_changes_by_player ON rating_changes (player, seq);

-- The first answer to each request that carried an Idempotency-Key.
CREATE TABLE receipts (
    key_hash     TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    expires_at   INTEGER NOT NULL,
    answer       TEXT NOT NULL
) STRICT;
CREATE INDEX receipts_by_expiry ON receipts (expires_at);
