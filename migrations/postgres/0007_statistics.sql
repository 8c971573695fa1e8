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
