use gomoku_engine::Annotation;
use gomoku_rules::Color;

/// A game is decided from the move after which the winner's chance stays at least this.
const DECIDED: f32 = 0.9;

/// What the engine says of each move of a finished game.
pub struct Review {
    pub annotations: Vec<Annotation>,
    /// The ply, from 1, of the loser's move that cost most.
    pub turning_point: Option<usize>,
    pub winner: Option<Color>,
}

impl Review {
    /// The ply, from 1, at which the game was decided.
    pub fn decided_at(&self) -> Option<usize> {
        let winner = self.winner?;
        let is_decided = |each: &&Annotation| match winner {
            Color::Black => each.remark.black_win_chance >= DECIDED,
            Color::White => each.remark.black_win_chance <= 1.0 - DECIDED,
        };
        let decided_plies = self.annotations.iter().rev().take_while(is_decided).count();
        (decided_plies > 0).then(|| self.annotations.len() - decided_plies + 1)
    }
}
