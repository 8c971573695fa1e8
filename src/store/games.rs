//! The `games` table.

use gomoku_rules::{Seat, Timestamp};

use super::{
    Pool, Result, Store, StoreError, document, listings, players, results,
    sql::{Connection, sql},
};
use crate::model::{Game, GameId, Holder, Name};

/// A game as stored, not yet decoded.
#[derive(Clone)]
pub struct GameRow {
    document: String,
    /// By seat: whether its player is registered now, whatever they were when it was written.
    registered: [bool; 2],
}

impl GameRow {
    pub fn decode(&self) -> Result<Game> {
        let mut game = document::decode(&self.document)?;
        for (holder, registered) in game.holders.iter_mut().zip(self.registered) {
            if let (Holder::Guest(name), true) = (&*holder, registered) {
                *holder = Holder::Registered(name.clone());
            }
        }
        Ok(game)
    }
}

impl Store {
    pub async fn game(&self, id: GameId) -> Result<Option<Game>> {
        self.loader.load(id).await?.as_ref().map(GameRow::decode).transpose()
    }

    /// Up to `limit` games whose deadline has passed, the most overdue first.
    pub async fn overdue_games(&self, now: Timestamp, limit: i64) -> Result<Vec<GameId>> {
        let overdue = sql!(
            "SELECT id FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2",
            now.millis(),
            limit
        );
        let ids: Vec<(String,)> = self.pool.fetch(overdue).await?;
        ids.iter().map(|(id,)| id.parse().map_err(StoreError::unreadable)).collect()
    }
}

/// Those of `ids` that exist, in any order.
pub async fn rows(
    pool: &Pool,
    ids: impl Iterator<Item = GameId>,
) -> Result<Vec<(GameId, GameRow)>> {
    let select = sql!(
        "SELECT id, document, one.token_hash IS NOT NULL, two.token_hash IS NOT NULL FROM games
         LEFT JOIN players AS one ON one.key = player_1
         LEFT JOIN players AS two ON two.key = player_2
         WHERE id"
    );
    let rows = pool.fetch(pool.one_of(select, ids.map(|id| id.to_string()))).await?;
    let keyed = |(id, document, one, two): (String, _, _, _)| {
        Ok((
            id.parse().map_err(StoreError::unreadable)?,
            GameRow { document, registered: [one, two] },
        ))
    };
    rows.into_iter().map(keyed).collect()
}

pub async fn insert(db: &mut Connection<'_>, game: &Game) -> Result<bool> {
    if !players::admit_guests(db, game.holders.iter()).await? {
        return Ok(false);
    }
    let insert = sql!(
        "INSERT INTO games (id, version, deadline, document, player_1, player_2)
         VALUES ($1, $2, $3, $4, $5, $6)",
        game.id.to_string(),
        game.version,
        game.deadline().map(Timestamp::millis),
        document::encode(game),
        player_key(game, Seat::One),
        player_key(game, Seat::Two),
    );
    db.execute(insert).await?;
    listings::write(db, game).await?;
    Ok(true)
}

/// Whether a change leaves the lists and the records alone.
pub fn is_only_progress(old: &Game, new: &Game) -> bool {
    old.status() == new.status() && old.holders == new.holders
}

pub async fn update(db: &mut Connection<'_>, old: &Game, new: &Game) -> Result<bool> {
    let update = sql!(
        "UPDATE games SET version = $3, deadline = $4, document = $5 WHERE id = $1 AND version = $2",
        old.id.to_string(),
        old.version,
        new.version,
        new.deadline().map(Timestamp::millis),
        document::encode(new),
    );
    let current = db.execute(update).await? == 1;
    if !current || is_only_progress(old, new) {
        return Ok(current);
    }
    if old.holders != new.holders {
        let newcomers = new.holders.iter().filter(|holder| !old.holders.contains(holder));
        if !players::admit_guests(db, newcomers).await? {
            return Ok(false);
        }
        let seat = sql!(
            "UPDATE games SET player_1 = $2, player_2 = $3 WHERE id = $1",
            new.id.to_string(),
            player_key(new, Seat::One),
            player_key(new, Seat::Two),
        );
        db.execute(seat).await?;
    }
    listings::write(db, new).await?;
    if old.play.outcome().is_none() {
        results::count(db, new).await?;
    }
    Ok(true)
}

pub fn player_key(game: &Game, seat: Seat) -> Option<&str> {
    game.holder(seat).name().map(Name::key)
}
