-- How each player's first try at a puzzle ended. The puzzles themselves are in the binary.
CREATE TABLE puzzle_tries (
    player   INTEGER NOT NULL REFERENCES players,
    puzzle   TEXT NOT NULL,
    solved   INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;
