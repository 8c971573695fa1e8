//! What each move is guessed to cost before it is tried, from the guide and from precedent.

use super::{Edge, Solver};
use crate::{
    eval::{self, ScoredMove},
    pattern::Threat,
    score::{SCALE, is_win},
    square::{Square, SquareSet},
};

/// The cost of the most promising attack, in a position that the guide finds even.
const ATTACK_COST: f32 = 300.0;
/// How fast that falls, exponentially, with each unit of log-odds in the attacker's favour.
const ATTACK_SLOPE: f32 = 0.62;
/// How fast it grows with each unit by which an attack lags the most promising one.
const LAG_SLOPE: f32 = 0.48;
/// The lag at which that growth levels off, as the guide knows little of such moves.
const MAX_LAG: f32 = 6.0;
/// How far a move that makes not even a two may lag, in score points.
const QUIET_MARGIN: i32 = 690;

/// How much dearer an attack is that shares no five with the attacker's [`RECENT`] moves.
const UNRELATED_HANDICAP: f32 = 1.7;
const RECENT: usize = 4;
/// How much dearer all others are, where the main search has found a winning attack.
const DOUBT: f32 = 30.0;

/// What an attack's promise gains from having won somewhere.
const WINNER_BONUS: i32 = 250;
/// What it gains from having beaten this defence.
const REFUTATION_BONUS: i32 = 330;
/// What it gains from having won after the same attacks.
const SEQUEL_BONUS: i32 = 240;
/// What it gains from being the main search's choice.
const SEARCHED_BONUS: i32 = 300;

/// The cost that the defences share between them, in a position that the guide finds even.
const DEFENCE_COST: f32 = 310.0;
/// How fast that grows, exponentially, with each unit of log-odds in the defender's favour.
const DEFENCE_SLOPE: f32 = 0.56;
/// How fast a defence's share of it falls as it lags the most promising one.
const SHARE_SLOPE: f32 = 0.3;
/// What a counter-four keeps of its share, as most only put off the end.
const FOUR_SHARE: f32 = 0.62;
/// What even a hopeless defence costs to beat.
const LEAST_DEFENCE: f32 = 24.0;

/// Keeps every cost finite, and so short of a refutation.
const MAX_EXPONENT: f32 = 20.0;

impl Solver<'_> {
    /// The attacks that are worth a thought.
    pub(super) fn attack_edges(&mut self) -> Vec<Edge> {
        self.board.sync_with(&self.vcf_board);
        let squares = self.board.defences().unwrap_or_else(|| self.board.candidates());
        let (score, mut moves) = self.consult_guide(&squares);
        let stored = self.table.probe(self.board.hash(), 0);
        let searched = stored.and_then(|entry| entry.best);
        self.add_bonuses(&mut moves, searched);

        let is_won = stored.is_some_and(|entry| is_win(entry.score) && entry.decides(score));
        let winner = searched.filter(|&square| is_won && squares.contains(square));
        let cost = ATTACK_COST * if is_won { 1.0 } else { growth(-ATTACK_SLOPE * log_odds(score)) };
        let cost = if winner.is_some() { DOUBT * cost } else { cost };
        let top = best_policy(&moves);

        let mut edges = Vec::with_capacity(moves.len());
        for ScoredMove { square, policy } in moves {
            let threat = self.board.threat(square, self.attacker);
            let is_plausible = threat >= Threat::Two || top - policy < QUIET_MARGIN;
            if !(is_plausible || winner == Some(square))
                || !self.board.allows(square, self.attacker)
            {
                continue;
            }
            edges.push(if winner == Some(square) {
                Edge::forced(square)
            } else {
                let lag = level_off(log_odds(top - policy), MAX_LAG);
                Edge::new(square, cost * growth(LAG_SLOPE * lag) * self.handicap(square))
            });
        }
        edges.shrink_to_fit();
        edges
    }

    /// An edge for every one of the `defences`.
    pub(super) fn defence_edges(&mut self, defences: &SquareSet) -> Vec<Edge> {
        self.board.sync_with(&self.vcf_board);
        let (score, moves) = self.consult_guide(defences);
        let top = best_policy(&moves);
        let share = |&ScoredMove { square, policy }: &ScoredMove| {
            let is_four = self.board.threat(square, !self.attacker) >= Threat::Four;
            growth(-SHARE_SLOPE * log_odds(top - policy)) * if is_four { FOUR_SHARE } else { 1.0 }
        };
        let shares: f32 = moves.iter().map(share).sum();
        let cost = DEFENCE_COST * growth(DEFENCE_SLOPE * log_odds(score)) / shares;
        moves
            .iter()
            .map(|each| Edge::new(each.square, LEAST_DEFENCE + cost * share(each)))
            .collect()
    }

    /// The board's score for the side to move, and the promise of each of `squares`.
    fn consult_guide(&mut self, squares: &SquareSet) -> (i32, Vec<ScoredMove>) {
        let mut moves = Vec::with_capacity(self.board.size().area());
        eval::score_moves(&self.board, &mut self.accumulator, squares, &mut moves);
        (eval::evaluate(&self.board, &mut self.accumulator), moves)
    }

    fn add_bonuses(&self, moves: &mut [ScoredMove], searched: Option<Square>) {
        let refutation =
            self.vcf_board.last_move().and_then(|last| self.precedents.refutation(last));
        let hints = [
            (refutation, REFUTATION_BONUS),
            (self.precedents.sequel(&self.path), SEQUEL_BONUS),
            (searched, SEARCHED_BONUS),
        ];
        for ScoredMove { square, policy } in moves {
            *policy += WINNER_BONUS * i32::from(self.precedents.has_won(*square));
            for (hinted, bonus) in hints {
                *policy += bonus * i32::from(hinted == Some(*square));
            }
        }
    }

    fn handicap(&self, square: Square) -> f32 {
        let is_related = self.path.is_empty()
            || self.path.iter().rev().take(RECENT).any(|own| own.shares_a_five_with(square));
        if is_related { 1.0 } else { UNRELATED_HANDICAP }
    }
}

fn best_policy(moves: &[ScoredMove]) -> i32 {
    moves.iter().map(|scored| scored.policy).max().unwrap_or(0)
}

fn log_odds(points: i32) -> f32 {
    points as f32 / SCALE
}

fn growth(exponent: f32) -> f32 {
    exponent.clamp(-MAX_EXPONENT, MAX_EXPONENT).exp()
}

/// About `value` while that is small, and never quite `limit`.
fn level_off(value: f32, limit: f32) -> f32 {
    value / (1.0 + (value / limit).powi(2)).sqrt()
}
