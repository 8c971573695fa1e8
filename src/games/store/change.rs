//! Writes what one command does to the games, and all that follows from it.

use std::sync::Arc;

use gomoku_rules::{Seat, Timestamp};

use super::{Receipt, document, listings};
use crate::{
    db::{Connection, Rollback, Write, sql},
    games::{Game, Holder},
    players::{self, Name},
    stats,
};

#[derive(Default)]
pub struct Change {
    pub revised: Option<Revision>,
    pub created: Option<Arc<Game>>,
    /// The answer to keep for a repeat.
    pub receipt: Option<Receipt>,
}

/// A game as it was loaded, and as it is to be.
pub struct Revision {
    pub old: Arc<Game>,
    pub new: Arc<Game>,
}

/// What got in first.
#[derive(Debug, Clone, Copy)]
pub enum Conflict {
    /// Another change to the game.
    NewerVersion,
    /// A twin of the request, whose receipt is kept.
    Repeat,
    /// The registration of one of the guests, whom nobody may now seat without their consent.
    GuestRegistered,
}

type Written = Result<(), Rollback<Conflict>>;

impl Write for Change {
    type Output = ();
    type Conflict = Conflict;

    /// Locks are always taken in this order, so that PostgreSQL cannot deadlock: the receipt, the
    /// game, then the players by key.
    async fn apply(&self, db: &mut Connection<'_>) -> Written {
        if let Some(receipt) = &self.receipt {
            receipt.insert(db).await?;
        }
        if let Some(revision) = &self.revised {
            revision.update(db).await?;
        }
        if let Some(game) = &self.created {
            insert(db, game).await?;
        }
        Ok(())
    }

    fn is_single_statement(&self) -> bool {
        matches!(self, Self { revised: Some(revision), created: None, receipt: None } if revision.is_only_progress())
    }
}

impl Revision {
    /// Whether it leaves the lists and the records alone, as an ordinary move does.
    fn is_only_progress(&self) -> bool {
        self.old.status() == self.new.status() && self.old.holders == self.new.holders
    }

    async fn update(&self, db: &mut Connection<'_>) -> Written {
        let Self { old, new } = self;
        let update = sql!(
            "UPDATE games SET version = $3, deadline = $4, document = $5 WHERE id = $1 AND version = $2",
            old.id.to_string(),
            old.version,
            new.version,
            new.deadline().map(Timestamp::millis),
            document::encode(new),
        );
        if db.execute(update).await? == 0 {
            return Err(Rollback::Conflict(Conflict::NewerVersion));
        }
        if self.is_only_progress() {
            return Ok(());
        }
        if old.holders != new.holders {
            let newcomers = new.holders.iter().filter(|holder| !old.holders.contains(holder));
            add_guests(db, newcomers.collect()).await?;
            let seat = sql!(
                "UPDATE games SET player_1 = $2, player_2 = $3 WHERE id = $1",
                new.id.to_string(),
                player_key(new, Seat::One),
                player_key(new, Seat::Two),
            );
            db.execute(seat).await?;
        }
        listings::write(db, new).await?;
        if old.play.outcome().is_none()
            && let Some(result) = new.result()
        {
            stats::store::count(db, &result).await?;
        }
        Ok(())
    }
}

async fn insert(db: &mut Connection<'_>, game: &Game) -> Written {
    add_guests(db, game.holders.iter().collect()).await?;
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
    Ok(listings::write(db, game).await?)
}

async fn add_guests(db: &mut Connection<'_>, mut holders: Vec<&Holder>) -> Written {
    holders.sort_by_key(|holder| holder.name().map(Name::key));
    for holder in holders {
        if let Holder::Guest(name) = holder
            && !players::store::add_guest(db, name).await?
        {
            return Err(Rollback::Conflict(Conflict::GuestRegistered));
        }
    }
    Ok(())
}

fn player_key(game: &Game, seat: Seat) -> Option<&str> {
    game.holder(seat).name().map(Name::key)
}
