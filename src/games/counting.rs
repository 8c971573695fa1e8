//! What a game hands to the statistics.

use gomoku_rules::Seat;

use super::{Game, Status};
use crate::stats::{GameResult, PlayerResult, Side};

impl Game {
    /// Whether the result enters, or will enter, the players' records.
    pub fn is_counted(&self) -> bool {
        !self.imported && !self.has_start_position() && self.status() != Status::Aborted
    }

    /// What the game has added to the record of the player in `seat`.
    pub fn result_for(&self, seat: Seat) -> Option<PlayerResult> {
        if !self.is_counted() {
            return None;
        }
        Some(match self.play.outcome()?.winner {
            Some(winner) if winner == seat => PlayerResult::Win,
            Some(_) => PlayerResult::Loss,
            None => PlayerResult::Draw,
        })
    }

    /// What the statistics are to count, if anything.
    pub fn result(&self) -> Option<GameResult> {
        let side = |seat| {
            Some(Side {
                competitor: self.holder(seat).competitor(),
                color: self.play.color_of(seat),
                result: self.result_for(seat)?,
            })
        };
        Some(GameResult {
            sides: [side(Seat::One)?, side(Seat::Two)?],
            game: self.id.to_string(),
            rule: self.play.position().rule(),
            rated: self.rated,
            contested: self.play.underway_after().is_some(),
            reason: self.play.outcome()?.reason,
            opening: self.play.position().opening_name(),
            plies: self.play.position().moves().len(),
            created_at: self.created_at,
            ended_at: self.updated_at,
        })
    }
}
