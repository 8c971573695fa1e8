-- How each player's first try at a puzzle ended. The puzzles themselves are in the binary.
CREATE TABLE puzzle_tries (
    player   BIGINT NOT NULL REFERENCES players,
    puzzle   TEXT COLLATE "C" NOT NULL,
    solved   BOOLEAN NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (player, puzzle)
);
