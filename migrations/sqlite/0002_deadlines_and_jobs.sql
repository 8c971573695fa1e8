-- Work that must happen even if the replica that promised it is killed.
CREATE TABLE jobs (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, so a late worker cannot end another job
    queue    TEXT NOT NULL,
    payload  TEXT NOT NULL,
    client   INTEGER NOT NULL, -- who is charged for it
    turn     INTEGER NOT NULL, -- its place in the queue
    run_at   INTEGER NOT NULL, -- the end of its lease or its back-off
    attempts INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX jobs_by_turn ON jobs (queue, turn);
CREATE INDEX jobs_by_client ON jobs (client, queue);

-- A rated game that had no deadline gets one, counted from now. The service works it out when it
-- finds the game overdue.
UPDATE games SET deadline = 0, document = json_set(document, '$.phase.playing.since', CAST(unixepoch('subsec') * 1000 AS INTEGER))
WHERE deadline IS NULL AND document GLOB '*"rated":true,*"phase":{"playing":*' AND json_valid(document);

UPDATE ratings SET rating = min(max(rating, 100), 4000), deviation = min(deviation, 350), volatility = min(volatility, 0.1)
WHERE rating NOT BETWEEN 100 AND 4000 OR deviation > 350 OR volatility > 0.1;

-- A service that knows only format 1 would drop the fields that it does not know.
CREATE TRIGGER refuse_format_1 BEFORE UPDATE OF version ON games WHEN NEW.document NOT GLOB '{"format":*'
BEGIN
    SELECT RAISE(ABORT, 'the database has been upgraded; upgrade gomoku');
END;
