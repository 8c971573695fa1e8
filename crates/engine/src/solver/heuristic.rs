//! The proof number that each move has before it is tried, from the guide and the killer moves.

use super::{Edge, Solver};
use crate::{
    eval::{self, ScoredMove},
    pattern::Threat,
    score::{SCALE, is_win},
    square::{Square, SquareSet},
};

/// The proof number of the policy's first attack, in a position that the guide finds even.
const ATTACK_PROOF_NUMBER: f32 = 300.0;
/// How fast that falls, exponentially, with each unit of log-odds in the attacker's favour.
const ATTACK_SLOPE: f32 = 0.62;
/// How fast it grows with each unit by which an attack lies below the policy's first.
const GAP_SLOPE: f32 = 0.48;
/// The policy gap at which that growth levels off, as the guide knows little of such moves.
const MAX_GAP: f32 = 6.0;
/// How far a move that makes not even a two may lie below the first, in score points.
const QUIET_MARGIN: i32 = 690;

/// How much dearer an attack is that shares no five with the attacker's [`RECENT`] moves.
const UNRELATED_FACTOR: f32 = 1.7;
const RECENT: usize = 4;
/// How much dearer all others are, where the main search has found a winning attack.
const UNHINTED_FACTOR: f32 = 30.0;

/// What an attack's policy gains from having won somewhere.
const KILLER_BONUS: i32 = 250;
/// What it gains from having beaten this defence.
const COUNTER_MOVE_BONUS: i32 = 330;
/// What it gains from having won after the same attacks.
const FOLLOW_UP_BONUS: i32 = 240;
/// What it gains from being the main search's choice.
const TT_MOVE_BONUS: i32 = 300;

/// The proof number that the defences share between them, in a position that the guide finds even.
const DEFENCE_PROOF_NUMBER: f32 = 310.0;
/// How fast that grows, exponentially, with each unit of log-odds in the defender's favour.
const DEFENCE_SLOPE: f32 = 0.56;
/// How fast a defence's share of it falls as it lies below the policy's first.
const SHARE_SLOPE: f32 = 0.3;
/// What a counter-four keeps of its share, as most only put off the end.
const FOUR_SHARE: f32 = 0.62;
/// What even a hopeless defence costs to beat.
const LEAST_DEFENCE: f32 = 24.0;

/// Keeps every proof number finite, and so short of a disproof.
const MAX_EXPONENT: f32 = 20.0;

impl Solver<'_> {
    /// The attacks that are worth a thought.
    pub(super) fn attack_edges(&mut self) -> Vec<Edge> {
        self.board.sync_with(&self.vcf_board);
        let squares = self.board.viable_moves();
        let mut moves = self.score_moves(&squares);
        let score = eval::evaluate(&self.board, &mut self.accumulator).score;
        let tt_entry = self.table.probe(self.board.hash(), 0);
        let tt_move = tt_entry.and_then(|entry| entry.best);
        self.add_bonuses(&mut moves, tt_move);

        let is_won = tt_entry.is_some_and(|entry| is_win(entry.score) && entry.decides(score));
        let winner = match tt_move {
            Some(square) if is_won && squares.contains(square) => Some(square),
            _ => None,
        };
        let factor = match (is_won, winner) {
            (true, Some(_)) => UNHINTED_FACTOR,
            (true, None) => 1.0,
            (false, _) => growth(-ATTACK_SLOPE * log_odds(score)),
        };
        let base = ATTACK_PROOF_NUMBER * factor;
        let best = best_policy(&moves);

        let mut edges = Vec::with_capacity(moves.len());
        for scored in moves {
            let square = scored.square();
            let policy = scored.policy();
            let is_winner = winner == Some(square);
            let makes_a_two = self.board.threat(square, self.attacker) >= Threat::Two;
            let is_plausible = is_winner || makes_a_two || best - policy < QUIET_MARGIN;
            if !is_plausible || !self.board.allows(square, self.attacker) {
                continue;
            }
            edges.push(if is_winner {
                Edge::forced(square)
            } else {
                let gap = level_off(log_odds(best - policy), MAX_GAP);
                Edge::new(square, base * growth(GAP_SLOPE * gap) * self.distance_factor(square))
            });
        }
        edges.shrink_to_fit();
        edges
    }

    /// An edge for every one of the `defences`.
    pub(super) fn defence_edges(&mut self, defences: &SquareSet) -> Vec<Edge> {
        self.board.sync_with(&self.vcf_board);
        let moves = self.score_moves(defences);
        let score = eval::evaluate(&self.board, &mut self.accumulator).score;
        let best = best_policy(&moves);
        let share = |scored: &ScoredMove| {
            let is_four = self.board.threat(scored.square(), !self.attacker) >= Threat::Four;
            growth(-SHARE_SLOPE * log_odds(best - scored.policy()))
                * if is_four { FOUR_SHARE } else { 1.0 }
        };
        let shares: f32 = moves.iter().map(share).sum();
        let per_share = DEFENCE_PROOF_NUMBER * growth(DEFENCE_SLOPE * log_odds(score)) / shares;
        moves
            .iter()
            .map(|each| Edge::new(each.square(), LEAST_DEFENCE + per_share * share(each)))
            .collect()
    }

    /// Each of `squares`, with the guide's policy for it.
    fn score_moves(&mut self, squares: &SquareSet) -> Vec<ScoredMove> {
        let mut moves = Vec::with_capacity(self.board.size().area());
        eval::score_moves(&self.board, &mut self.accumulator, squares, &mut moves);
        moves
    }

    fn add_bonuses(&self, moves: &mut [ScoredMove], tt_move: Option<Square>) {
        let counter_move =
            self.vcf_board.last_move().and_then(|last| self.killers.counter_move(last));
        let hints = [
            (counter_move, COUNTER_MOVE_BONUS),
            (self.killers.follow_up(&self.path), FOLLOW_UP_BONUS),
            (tt_move, TT_MOVE_BONUS),
        ];
        for scored in moves {
            let square = scored.square();
            scored.add_policy(KILLER_BONUS * i32::from(self.killers.has_won(square)));
            for (hinted, bonus) in hints {
                scored.add_policy(bonus * i32::from(hinted == Some(square)));
            }
        }
    }

    fn distance_factor(&self, square: Square) -> f32 {
        let is_related = self.path.is_empty()
            || self.path.iter().rev().take(RECENT).any(|own| own.shares_a_five_with(square));
        if is_related { 1.0 } else { UNRELATED_FACTOR }
    }
}

fn best_policy(moves: &[ScoredMove]) -> i32 {
    moves.iter().map(|scored| scored.policy()).max().unwrap_or(0)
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
