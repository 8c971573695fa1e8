-- A player's identity is a random id. Their name is in their own row and nowhere else, apart from
-- the leaderboards' sort keys. An erased player's row stays, with no name, for their games to refer to.
LOCK TABLE games, players, listings, tallies, rivalries, ratings, rating_changes, receipts;

CREATE FUNCTION pg_temp.random_id() RETURNS BIGINT LANGUAGE sql AS $$
    SELECT ('x' || left(md5(random()::text || clock_timestamp()), 15))::bit(60)::bigint + 1
$$;
-- A seat in a document, such as {"guest":["Ana","ana"]}, becomes its kind alone: "guest".
CREATE FUNCTION pg_temp.without_names(document TEXT) RETURNS TEXT LANGUAGE sql AS $$
    SELECT regexp_replace(document, '\{("(?:invited|registered|guest)"):\["(?:[^"\\]|\\.)*","(?:[^"\\]|\\.)*"\]\}', '\1', 'g')
$$;

ALTER TABLE players DROP CONSTRAINT players_pkey CASCADE;
ALTER TABLE players
    ADD id BIGINT PRIMARY KEY DEFAULT pg_temp.random_id(),
    ADD UNIQUE (key),
    ALTER key DROP NOT NULL,
    ALTER name DROP NOT NULL,
    ADD skeleton TEXT COLLATE "C", -- what the name looks like; the service fills in a NULL
    ADD registered BOOLEAN NOT NULL DEFAULT FALSE,
    ADD anonymous BOOLEAN NOT NULL DEFAULT FALSE,
    ADD bot BOOLEAN NOT NULL DEFAULT FALSE,
    ADD private BOOLEAN NOT NULL DEFAULT FALSE,
    ADD suspended BOOLEAN NOT NULL DEFAULT FALSE,
    ADD password_hash TEXT,
    ADD created_at BIGINT;
UPDATE players SET
    skeleton = CASE WHEN name !~ '[^ -~]' THEN key END,
    registered = token_hash IS NOT NULL,
    created_at = coalesce(
        (SELECT substring(document FROM '"created_at":(\d{1,15})')::bigint FROM games
         WHERE seq = (SELECT min(game + 0) FROM listings WHERE owner = key)),
        (extract(epoch FROM now()) * 1000)::bigint);

CREATE TABLE tokens (
    id        BIGINT PRIMARY KEY,
    player    BIGINT NOT NULL REFERENCES players,
    hash      TEXT COLLATE "C" NOT NULL UNIQUE,
    label     TEXT,
    issued_at BIGINT NOT NULL
);
INSERT INTO tokens SELECT pg_temp.random_id(), id, token_hash, NULL, created_at FROM players WHERE token_hash IS NOT NULL;
ALTER TABLE players ALTER id DROP DEFAULT, ALTER created_at SET NOT NULL, DROP token_hash;

CREATE FUNCTION pg_temp.id_of(wanted TEXT) RETURNS BIGINT LANGUAGE sql STABLE STRICT AS $$
    SELECT id FROM players WHERE key = wanted COLLATE "C"
$$;

DROP TRIGGER refuse_format_1 ON games;
ALTER TABLE games
    ALTER player_1 TYPE BIGINT USING pg_temp.id_of(player_1),
    ALTER player_2 TYPE BIGINT USING pg_temp.id_of(player_2),
    ALTER document TYPE TEXT USING pg_temp.without_names(document),
    ADD created_by BIGINT REFERENCES players,
    ADD FOREIGN KEY (player_1) REFERENCES players,
    ADD FOREIGN KEY (player_2) REFERENCES players;
CREATE TRIGGER refuse_format_1 AFTER UPDATE OF version ON games
FOR EACH ROW WHEN (NEW.document NOT LIKE '{"format":%') EXECUTE FUNCTION refuse_format();

UPDATE receipts SET answer = jsonb_set(answer::jsonb, '{game}', to_jsonb(pg_temp.without_names(answer::jsonb ->> 'game')))
WHERE answer LIKE '%"game":"%';

-- The list that anyone sees has the owner 0.
ALTER TABLE listings
    ALTER owner TYPE BIGINT USING coalesce(pg_temp.id_of(owner), 0),
    ALTER opponent TYPE BIGINT USING pg_temp.id_of(opponent);

-- A sort key is the player's key, or NULL to keep them off the leaderboards.
DROP INDEX tallies_by_games, tallies_by_wins, ratings_by_rating;
ALTER TABLE tallies ADD sort_key TEXT COLLATE "C";
ALTER TABLE tallies
    ALTER sort_key TYPE TEXT COLLATE "C" USING player,
    ALTER player TYPE BIGINT USING pg_temp.id_of(player),
    ADD FOREIGN KEY (player) REFERENCES players;
ALTER TABLE ratings ADD sort_key TEXT COLLATE "C";
ALTER TABLE ratings
    ALTER sort_key TYPE TEXT COLLATE "C" USING player,
    ALTER player TYPE BIGINT USING pg_temp.id_of(player),
    ADD FOREIGN KEY (player) REFERENCES players;
ALTER TABLE rivalries
    ALTER player TYPE BIGINT USING pg_temp.id_of(player),
    ALTER opponent TYPE BIGINT USING pg_temp.id_of(opponent),
    ADD FOREIGN KEY (player) REFERENCES players,
    ADD FOREIGN KEY (opponent) REFERENCES players;
ALTER TABLE rating_changes
    ALTER player TYPE BIGINT USING pg_temp.id_of(player),
    ADD FOREIGN KEY (player) REFERENCES players;

CREATE INDEX players_by_skeleton ON players (skeleton);
CREATE INDEX tokens_by_player ON tokens (player, issued_at);
CREATE INDEX tallies_by_games ON tallies (scope, games DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX tallies_by_wins ON tallies (scope, wins DESC, sort_key) WHERE sort_key IS NOT NULL;
CREATE INDEX ratings_by_rating ON ratings (rule, rating DESC, sort_key) WHERE sort_key IS NOT NULL;

CREATE TABLE blocks (
    player  BIGINT NOT NULL REFERENCES players,
    blocked BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Recent wrong passwords.
CREATE TABLE failed_sign_ins (
    subject  TEXT COLLATE "C" PRIMARY KEY, -- the hash of a name, a client, or both
    failures BIGINT NOT NULL,
    last_at  BIGINT NOT NULL
);
CREATE INDEX failed_sign_ins_by_time ON failed_sign_ins (last_at);

CREATE TABLE seeks (
    player       BIGINT PRIMARY KEY REFERENCES players,
    id           TEXT COLLATE "C" NOT NULL UNIQUE,
    settings     TEXT NOT NULL, -- as JSON
    rating       DOUBLE PRECISION NOT NULL,
    min_rating   DOUBLE PRECISION NOT NULL,
    max_rating   DOUBLE PRECISION NOT NULL,
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT NOT NULL,
    game         TEXT,          -- once it is matched
    request_key  TEXT,          -- as in receipts
    request_hash TEXT
);
CREATE INDEX seeks_waiting ON seeks (expires_at) WHERE game IS NULL;
CREATE INDEX seeks_by_expiry ON seeks (expires_at);

-- Every replica is told of a game's players too, for their inboxes, and of a new game that has any.
CREATE OR REPLACE FUNCTION announce_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('gomoku_games', concat_ws(' ', NEW.id, NEW.version, to_hex(NEW.player_1), to_hex(NEW.player_2)));
    RETURN NULL;
END
$$;
CREATE TRIGGER announce_new AFTER INSERT ON games
FOR EACH ROW WHEN (coalesce(NEW.player_1, NEW.player_2) IS NOT NULL) EXECUTE FUNCTION announce_game();

CREATE FUNCTION announce_revocation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('gomoku_tokens', to_hex(OLD.player));
    RETURN NULL;
END
$$;
CREATE TRIGGER announce AFTER DELETE ON tokens FOR EACH ROW EXECUTE FUNCTION announce_revocation();
