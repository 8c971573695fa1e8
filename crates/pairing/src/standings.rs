use std::cmp::Reverse;

use crate::{Pairing, Points};

/// A player's line in the table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The player's number.
    pub player: usize,
    /// From 1. Players who are level on all three scores share the better rank.
    pub rank: usize,
    /// One for a win or a bye, and a half for a draw.
    pub points: Points,
    /// The sum of the opponents' points.
    pub buchholz: Points,
    /// The points of the opponents who were beaten, and half of those who drew.
    pub sonneborn_berger: Points,
}

/// Ranks the players by points, then Buchholz, then Sonneborn-Berger. A bye adds to neither
/// tie-break, and a game counts once it has an outcome.
///
/// # Panics
/// If `history` has a player whose number is not below `players`.
#[must_use]
pub fn standings(players: usize, history: &[Pairing]) -> Vec<Standing> {
    let points = points(players, history);
    let unranked = |player| Standing { player, points: points[player], ..Standing::default() };
    let mut table: Vec<_> = (0..players).map(unranked).collect();
    for pairing in history {
        let (Some(second), Some(outcome)) = (pairing.second, pairing.outcome) else { continue };
        let sides = [(pairing.first, second), (second, pairing.first)];
        for ((player, opponent), scored) in sides.into_iter().zip(outcome.points()) {
            table[player].buchholz += points[opponent];
            table[player].sonneborn_berger += points[opponent].weighted_by(scored);
        }
    }

    let scores = |line: &Standing| (line.points, line.buchholz, line.sonneborn_berger);
    table.sort_by_key(|line| Reverse(scores(line)));
    let mut rank = 1;
    for level in table.chunk_by_mut(|one, other| scores(one) == scores(other)) {
        for line in &mut *level {
            line.rank = rank;
        }
        rank += level.len();
    }
    table
}

/// By player.
pub(crate) fn points(players: usize, history: &[Pairing]) -> Vec<Points> {
    let mut points = vec![Points::ZERO; players];
    for pairing in history {
        let Some(outcome) = pairing.outcome else { continue };
        for (player, scored) in pairing.players().zip(outcome.points()) {
            points[player] += scored;
        }
    }
    points
}
