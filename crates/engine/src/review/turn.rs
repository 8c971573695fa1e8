//! What a review knows of one position.

use gomoku_rules::{Color, Point, Position, referee::Game};

use crate::{
    ForcedWin, Report, Score,
    restriction::Restriction,
    score::{loss_in, win_in},
};

/// A position of the game, and what is known of it.
pub struct Turn {
    pub position: Position,
    /// The stone that was played. A pass and the final position have none.
    pub played: Option<Point>,
    pub restriction: Option<Restriction>,
    /// The move to play, unless the game is over.
    pub best: Option<Point>,
    /// The worth of `best` to the side to move.
    pub score: Score,
    pub proof: Option<ForcedWin>,
    /// Whether the position has been searched for a defence.
    pub is_defended: bool,
}

impl Turn {
    fn new(game: &Game, position: Position, played: Option<Point>) -> Self {
        Self {
            restriction: Restriction::at(game, position.moves().len()),
            proof: position.winner().map(|winner| ForcedWin { winner, moves: Vec::new() }),
            position,
            played,
            best: None,
            score: Score::default(),
            is_defended: false,
        }
    }

    pub fn win_for(&self, color: Color) -> Option<&ForcedWin> {
        self.proof.as_ref().filter(|proof| proof.winner == color)
    }

    /// The chance of the side to move, given their chance `after` the move that they made.
    pub fn chance(&self, after: f32) -> f32 {
        match (&self.proof, self.played) {
            (Some(proof), _) => f32::from(proof.winner == self.position.turn()),
            // The search after the move saw further, so it has the last word on the move itself.
            (None, Some(played)) if self.best == Some(played) => after,
            (None, Some(_)) => self.score.win_chance().max(after),
            (None, None) => self.score.win_chance(),
        }
    }

    pub fn adopt(&mut self, report: &Report) {
        self.best = Some(report.best);
        self.score = report.score;
    }

    pub fn set_proof(&mut self, proof: ForcedWin) {
        let plies = proof.moves.len() as i32;
        if proof.winner == self.position.turn() {
            self.best = proof.moves.first().copied();
            self.score = Score(win_in(plies));
        } else {
            self.score = Score(loss_in(plies));
        }
        self.proof = Some(proof);
    }
}

/// Every position of `game`, with nothing known yet.
pub fn turns_of(game: &Game) -> Vec<Turn> {
    let mut position = game.position().clone();
    let mut turns = vec![Turn::new(game, position.clone(), None)];
    loop {
        let played = match position.undo_pass() {
            Some(_) => None,
            None if position.moves().is_empty() => break,
            None => position.undo(),
        };
        turns.push(Turn::new(game, position.clone(), played));
    }
    turns.reverse();
    turns
}
