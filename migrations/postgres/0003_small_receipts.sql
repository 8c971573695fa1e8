-- A receipt no longer holds its game, but says how far the game had come. The keys keep 128 bits.
-- With the new name, a replica that cannot read such receipts fails its readiness check.
ALTER TABLE receipts RENAME COLUMN key_hash TO key;
ALTER TABLE receipts
    ALTER COLUMN key TYPE TEXT COLLATE "C" USING substr(key, 1, 32),
    ALTER COLUMN request_hash TYPE TEXT USING substr(request_hash, 1, 32);

-- What each undo took back, for as long as a receipt from before it may be replayed.
CREATE TABLE undone_steps (
    game       TEXT COLLATE "C" NOT NULL,
    version    BIGINT NOT NULL, -- that the undo made
    kept       BIGINT NOT NULL, -- how many steps came before these
    steps      TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (game, version)
);
CREATE INDEX undone_steps_by_expiry ON undone_steps (expires_at);
