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
