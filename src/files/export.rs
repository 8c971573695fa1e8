//! From a game to a file.

use gomoku_records::{Ending, Format, Record};
use gomoku_rules::Color;

use super::{Error, Files};
use crate::games::{Game, GameId};

impl Files {
    pub(super) async fn export(&self, id: GameId, format: Format) -> Result<String, Error> {
        let game = self.games.game(id).await?;
        Ok(record(&game).write(format)?)
    }
}

/// What a file can hold of the game.
fn record(game: &Game) -> Record {
    let mut record = Record::new(game.play.position().clone());
    record.names =
        Color::ALL.map(|color| game.holder(game.play.seat_of(color)).label().map(String::from));
    record.ending = game.play.outcome().map(|outcome| Ending {
        winner: outcome.winner.map(|seat| game.play.color_of(seat)),
        reason: outcome.reason,
    });
    record
}
