-- A tournament is one row with a version, as a game is. Lists read all but its document.
CREATE TABLE tournaments (
    seq        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    version    INTEGER NOT NULL,
    organiser  INTEGER REFERENCES players, -- NULL once they are erased
    public     INTEGER NOT NULL,
    status     TEXT NOT NULL,
    round      INTEGER NOT NULL,
    entrants   INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    settings   TEXT NOT NULL, -- as JSON
    document   TEXT NOT NULL  -- the entrants and the rounds, as JSON
) STRICT;
CREATE INDEX tournaments_in_public ON tournaments (seq) WHERE public;
CREATE INDEX tournaments_by_status ON tournaments (status, seq) WHERE public;
CREATE INDEX tournaments_unfinished ON tournaments (organiser) WHERE status <> 'finished';

-- Each tournament's organiser and registered entrants.
CREATE TABLE tournament_players (
    player     INTEGER NOT NULL REFERENCES players,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    PRIMARY KEY (player, tournament)
) STRICT, WITHOUT ROWID;

-- The requests with an Idempotency-Key that have taken effect.
CREATE TABLE tournament_receipts (
    request_key  TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    tournament   TEXT NOT NULL,
    created_at   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tournament_receipts_by_age ON tournament_receipts (created_at);
