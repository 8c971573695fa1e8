//! Killer moves: attacks that have won before. Most defences are beside the point, so the same
//! attack beats them.

use rustc_hash::FxHashMap;

use crate::{
    board::zobrist,
    square::{Square, SquareSet},
};

#[derive(Default)]
pub struct Killers {
    winners: SquareSet,
    by_defence: FxHashMap<Square, Square>,
    /// By the hash of the attacker's earlier moves, in any order.
    by_path: FxHashMap<u64, Square>,
}

impl Killers {
    /// Notes that `attack` won, after the attacker's moves in `path` and then `defence`.
    pub fn note(&mut self, path: &[Square], defence: Option<Square>, attack: Square) {
        self.winners.insert(attack);
        if let Some(defence) = defence {
            self.by_defence.insert(defence, attack);
        }
        self.by_path.insert(hash(path), attack);
    }

    pub const fn has_won(&self, attack: Square) -> bool {
        self.winners.contains(attack)
    }

    /// The attack that last beat `defence`, in any position.
    pub fn counter_move(&self, defence: Square) -> Option<Square> {
        self.by_defence.get(&defence).copied()
    }

    /// The attack that last won after those of `path`, against any defences.
    pub fn follow_up(&self, path: &[Square]) -> Option<Square> {
        self.by_path.get(&hash(path)).copied()
    }
}

fn hash(path: &[Square]) -> u64 {
    path.iter().fold(0, |hash, square| hash ^ zobrist::mix(square.index() as u64))
}
