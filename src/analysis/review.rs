use gomoku_engine::Remark;
use gomoku_rules::Color;

/// A game is decided from the move after which the winner's chance stays at least this.
const DECIDED: f32 = 0.9;

/// A remark on each move of a finished game.
pub struct Review {
    pub remarks: Vec<Remark>,
    pub winner: Option<Color>,
}

impl Review {
    /// The ply, from 1, at which the game was decided.
    pub fn decided_at(&self) -> Option<usize> {
        let winner = self.winner?;
        let is_decided = |remark: &&Remark| match winner {
            Color::Black => remark.black_win_chance >= DECIDED,
            Color::White => remark.black_win_chance <= 1.0 - DECIDED,
        };
        let decided_plies = self.remarks.iter().rev().take_while(is_decided).count();
        (decided_plies > 0).then(|| self.remarks.len() - decided_plies + 1)
    }
}
