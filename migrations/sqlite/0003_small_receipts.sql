-- A receipt no longer holds its game, but says how far the game had come. The keys keep 128 bits.
-- With the new name, a service that cannot read such receipts fails its readiness check.
ALTER TABLE receipts RENAME COLUMN key_hash TO key;
UPDATE receipts SET key = substr(key, 1, 32), request_hash = substr(request_hash, 1, 32);

-- What each undo took back, for as long as a receipt from before it may be replayed.
CREATE TABLE undone_steps (
    game       TEXT NOT NULL,
    version    INTEGER NOT NULL, -- that the undo made
    kept       INTEGER NOT NULL, -- how many steps came before these
    steps      TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (game, version)
) STRICT, WITHOUT ROWID;
CREATE INDEX undone_steps_by_expiry ON undone_steps (expires_at);
