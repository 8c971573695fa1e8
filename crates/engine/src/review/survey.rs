//! Finds the best move in each position of a game, and a proof where either side wins by force.
//!
//! It goes backwards, as what happened is the best hint to what could be forced. A move into a
//! position that the opponent loses proves the position before it, and a move that loses is one
//! defence fewer to refute.

use gomoku_rules::{Position, referee::Game};

use super::{
    rescue::{Outcome, Rescue},
    turn::{Turn, turns_of},
};
use crate::{
    ForcedWin, Limits, Report, Score,
    proof::Prover,
    score::is_win,
    search::{Bound, Budget, Entry, Searcher},
    solver::Solver,
    square::SquareSet,
};

/// A first look is a search and a try at a proof. Each has this fraction of a position's even share,
/// and the rest is kept for the critical positions.
const FIRST_LOOK_DIVISOR: u64 = 6;
/// One critical position may take this fraction of what is kept.
const CRITICAL_DIVISOR: u64 = 2;
/// A move that turns out this much worse than the search expected is no longer its choice.
const SURPRISE: f32 = 0.08;

struct Surveyor<'a> {
    searcher: &'a mut Searcher,
    /// Keeps the time, and counts the positions.
    budget: Budget,
    /// The positions for one part of a first look.
    look_nodes: u64,
    /// The positions for all that has been looked at so far, and for the critical positions.
    granted_nodes: u64,
}

/// Every position of `game`, within about `nodes` in all.
pub fn survey(searcher: &mut Searcher, game: &Game, nodes: u64, limits: Limits) -> Vec<Turn> {
    let mut turns = turns_of(game);
    let count = turns.len() as u64;
    let look_nodes = nodes / count / FIRST_LOOK_DIVISOR;
    searcher.clear_table(&Limits::default().nodes(nodes));
    let mut surveyor = Surveyor {
        searcher,
        budget: Budget::new(Limits { nodes: None, helpers: 0, ..limits }),
        look_nodes,
        granted_nodes: nodes - 2 * look_nodes * count,
    };

    let mut after = 0.5;
    for index in (0..turns.len()).rev() {
        let (earlier, later) = turns.split_at_mut(index + 1);
        let turn = &mut earlier[index];
        surveyor.look_at(turn, later.first(), after);
        after = 1.0 - turn.chance(after);
    }
    for index in 1..turns.len() {
        let (earlier, later) = turns.split_at_mut(index);
        surveyor.follow_win(&earlier[index - 1], &mut later[0]);
    }
    turns
}

impl Surveyor<'_> {
    /// Looks at a position, knowing the `next` one and the mover's chance `after` their move.
    fn look_at(&mut self, turn: &mut Turn, next: Option<&Turn>, after: f32) {
        self.granted_nodes += 2 * self.look_nodes;
        if turn.position.verdict().is_some() {
            return;
        }
        if let Some(restriction) = &turn.restriction {
            // A selected stone was not its owner's choice.
            let is_own_choice = !restriction.is_selection();
            match self.search(&turn.position, &restriction.barred) {
                Some(report) if is_own_choice || turn.played.is_none() => turn.adopt(&report),
                _ => turn.best = turn.played,
            }
            return;
        }
        let us = turn.position.turn();
        let Some(report) = self.search(&turn.position, &SquareSet::default()) else { return };
        turn.adopt(&report);
        self.leave_hint(turn);

        let sequel = turn.played.zip(next);
        let carried = sequel.and_then(|(played, next)| Some(next.win_for(us)?.preceded_by(played)));
        let is_critical = carried.is_none() && is_win(report.score.0);
        let found = self.prove_win(&turn.position, is_critical);
        // Of two equally short wins, the one that was played comes first.
        if let Some(proof) = carried.into_iter().chain(found).min_by_key(|win| win.moves.len()) {
            turn.set_proof(proof);
        } else if let Some((played, next)) = sequel {
            if let refutation @ Some(_) = next.win_for(!us) {
                self.defend(turn, refutation);
            } else if report.best == played && after < report.score.win_chance() - SURPRISE {
                let excluded = SquareSet::from_iter([played.into()]);
                let other = self.search(&turn.position, &excluded);
                if let Some(other) = other.filter(|other| other.score.win_chance() > after) {
                    turn.adopt(&other);
                }
            }
        }
        self.leave_hint(turn);
    }

    /// Tries to show that a win that was proven in the `previous` position still stands.
    fn follow_win(&mut self, previous: &Turn, turn: &mut Turn) {
        let (Some(proof), Some(played)) = (&previous.proof, previous.played) else { return };
        if turn.proof.is_some() || turn.position.verdict().is_some() {
            return;
        }
        let winner = proof.winner;
        if let [first, rest @ ..] = &proof.moves[..]
            && *first == played
        {
            turn.set_proof(ForcedWin { winner, moves: rest.to_vec() });
        } else if winner == turn.position.turn() {
            if let Some(proof) = self.prove_win(&turn.position, true) {
                turn.set_proof(proof);
            }
        } else if !turn.is_defended {
            self.defend(turn, None);
        }
    }

    /// Finds a move after which no win is found for the opponent, or else proves the position lost,
    /// or gives it up for lost. `refutation` is the win against the move that was played.
    fn defend(&mut self, turn: &mut Turn, refutation: Option<&ForcedWin>) {
        turn.is_defended = true;
        let mut budget = self.part(self.critical_nodes());
        let known = turn.played.zip(refutation).map(|(played, win)| win.preceded_by(played));
        let rescue = Rescue::new(self.searcher, &turn.position, &mut budget, self.look_nodes);
        match rescue.run(turn.best, known) {
            Outcome::Holds(report) => turn.adopt(&report),
            Outcome::Lost(proof) => turn.set_proof(proof),
            Outcome::Hopeless => turn.score = Score::LOST,
        }
        self.budget.nodes += budget.nodes;
    }

    /// A budget of `nodes`, within the time that is left.
    fn part(&self, nodes: u64) -> Budget {
        Budget::new(self.budget.share(1.0).nodes(nodes))
    }

    fn search(&mut self, position: &Position, excluded: &SquareSet) -> Option<Report> {
        let limits = self.budget.share(1.0).nodes(self.look_nodes);
        let report = self.searcher.run(self.searcher.board(position), &limits, excluded)?;
        self.budget.nodes += report.nodes;
        Some(report)
    }

    /// A win for the side to move.
    fn prove_win(&mut self, position: &Position, is_critical: bool) -> Option<ForcedWin> {
        let mut budget =
            self.part(if is_critical { self.critical_nodes() / 2 } else { self.look_nodes });
        let method = if is_critical { Solver::solve } else { Solver::solve_if_likely };
        let mut prover = Prover { searcher: self.searcher, position, budget: &mut budget };
        let proof = prover.prove(position.turn(), method, 1.0);
        self.budget.nodes += budget.nodes;
        proof
    }

    fn critical_nodes(&self) -> u64 {
        let kept = self.granted_nodes.saturating_sub(self.budget.nodes);
        self.look_nodes.max(kept / CRITICAL_DIVISOR)
    }

    /// Leaves what is known in the table, for the solver and for the searches of earlier positions.
    fn leave_hint(&self, turn: &Turn) {
        if turn.score.is_decisive() {
            let best = turn.best.map(Into::into);
            let entry = Entry { best, score: turn.score.0, depth: i32::MAX, bound: Bound::Exact };
            self.searcher.table.store(self.searcher.board(&turn.position).hash(), 0, entry);
        }
    }
}
