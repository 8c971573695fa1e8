//! An earlier version of a game, told by how it differs from any later one.

use serde::{Deserialize, Serialize};

use super::{
    Document,
    parts::{StoredHolder, StoredPhase, StoredStep},
};
use crate::{
    db::{Error, Result},
    games::{Game, GameId, Status, store::cast::Cast},
};

/// All that can change, with the steps only counted. There is one for
/// each move that a client may repeat, so it is stored without field names.
#[derive(Serialize, Deserialize)]
pub struct Moment(
    /// The game's id and version.
    (String, i64),
    /// `updated_at`
    i64,
    /// How many steps there were, and `underway_after`.
    (usize, Option<usize>),
    StoredPhase,
    /// `offers`
    [u8; 2],
    /// `rematch`
    Option<String>,
    /// `rating_changes`
    Option<[f64; 2]>,
    /// The seats, while the game was waiting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    Option<[StoredHolder; 2]>,
);

/// What one undo took back.
pub struct Undone {
    /// How many steps came before these.
    pub kept: usize,
    /// As JSON.
    pub steps: String,
}

impl Undone {
    /// The steps of `old` that `new` does not have, if there are any.
    pub fn between(old: &Game, new: &Game) -> Option<Self> {
        let before = old.play.steps();
        let kept = before.iter().zip(new.play.steps()).take_while(|(old, new)| old == new).count();
        let steps: Vec<_> =
            before[kept..].iter().map(|step| StoredStep::new(step, old.created_at)).collect();
        (!steps.is_empty()).then(|| Self { kept, steps: serde_json::json!(steps).to_string() })
    }
}

impl Moment {
    pub fn of(game: &Game) -> Self {
        Self(
            (game.id.to_string(), game.version),
            game.updated_at.millis(),
            (game.play.steps().len(), game.play.underway_after()),
            game.play.phase().into(),
            game.offers,
            game.rematch.map(|id| id.to_string()),
            game.rating_changes,
            (game.status() == Status::Waiting)
                .then(|| game.holders.each_ref().map(StoredHolder::from)),
        )
    }

    pub fn game(&self) -> Result<(GameId, i64)> {
        let (id, version) = &self.0;
        Ok((id.parse().map_err(Error::unreadable)?, *version))
    }

    /// The game as it was, given what it is now and what has been undone since, the latest first.
    pub fn restore(self, current: &Game, undone: Vec<Undone>) -> Result<Game> {
        let Self(
            (_, version),
            updated_at,
            (step_count, underway_after),
            phase,
            offers,
            rematch,
            rating_changes,
            waiting_seats,
        ) = self;
        let mut document = Document {
            version,
            rematch,
            updated_at,
            rating_changes,
            underway_after,
            offers,
            phase,
            ..Document::of(current)
        };
        if let Some(seats) = waiting_seats {
            document.seats = seats;
            document.ratings = None;
        }
        for Undone { kept, steps } in undone {
            document.steps.truncate(kept);
            document.steps.append(&mut serde_json::from_str(&steps).map_err(Error::unreadable)?);
        }
        if document.steps.len() < step_count {
            return Err(Error::unreadable("a receipt's steps are missing"));
        }
        document.steps.truncate(step_count);
        document.into_game(&Cast::of(current)).map_err(Error::unreadable)
    }
}
