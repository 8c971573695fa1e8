//! Everything that can be written.

use std::sync::Arc;

use gomoku_rules::Timestamp;

use super::{Receipt, Result, games, players, receipts, sql::Connection};
use crate::model::{Digest, Game, Name};

/// Each has a condition. If that does not hold, nothing is written.
pub enum Write {
    Games(Change),
    /// Adds a registered player, if neither the name nor the token is in use.
    Register(Name, Digest),
    /// Gives a player a token, if no one else has it and theirs is still `old`, where one is given.
    SetToken {
        name: Name,
        old: Option<Digest>,
        new: Digest,
    },
    /// Deletes some of the receipts that have expired by then, if there are any.
    ForgetReceipts(Timestamp),
}

/// What one command does to the games.
#[derive(Default)]
pub struct Change {
    /// A game as it was loaded and as it is to be, if it has not changed in between.
    pub updated: Option<(Arc<Game>, Arc<Game>)>,
    /// A new game, if none of its guests has registered in the meantime.
    pub created: Option<Arc<Game>>,
    /// The answer to keep for a repeat, if none is kept already.
    pub receipt: Option<Receipt>,
}

impl Write {
    /// Gives `false` if the condition does not hold. Whatever it wrote must then be rolled back.
    pub(super) async fn apply(&self, db: &mut Connection<'_>) -> Result<bool> {
        match self {
            Self::Games(change) => change.apply(db).await,
            Self::Register(name, token) => players::register(db, name, token).await,
            Self::SetToken { name, old, new } => {
                players::set_token(db, name, old.as_ref(), new).await
            }
            Self::ForgetReceipts(now) => receipts::forget(db, *now).await,
        }
    }

    /// Whether it is one statement, which needs no rollback. An ordinary move is.
    pub(super) fn is_atomic(&self) -> bool {
        match self {
            Self::Games(Change { updated: Some((old, new)), created: None, receipt: None }) => {
                games::is_only_progress(old, new)
            }
            Self::Games(_) => false,
            Self::Register(..) | Self::SetToken { .. } | Self::ForgetReceipts(_) => true,
        }
    }
}

impl Change {
    /// Locks are always taken in this order, so that PostgreSQL cannot deadlock: the receipt, the
    /// game, then the players by key.
    async fn apply(&self, db: &mut Connection<'_>) -> Result<bool> {
        if let Some(receipt) = &self.receipt
            && !receipts::insert(db, receipt).await?
        {
            return Ok(false);
        }
        if let Some((old, new)) = &self.updated
            && !games::update(db, old, new).await?
        {
            return Ok(false);
        }
        match &self.created {
            Some(game) => games::insert(db, game).await,
            None => Ok(true),
        }
    }
}
