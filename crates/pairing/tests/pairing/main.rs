//! Pairing and standings, through the public interface.

#![allow(clippy::unwrap_used)]

mod round_robin;
mod standings;
mod swiss;

use gomoku_pairing::{Outcome, Pairing};

/// How many more games the player has opened than not.
fn balance(player: usize, history: &[Pairing]) -> i64 {
    sides(player, history).sum()
}

/// For each of the player's games, 1 if they opened it and otherwise -1.
fn sides(player: usize, history: &[Pairing]) -> impl Iterator<Item = i64> {
    history.iter().filter_map(move |pairing| match pairing.second? {
        _ if pairing.first == player => Some(1),
        second => (second == player).then_some(-1),
    })
}

fn meetings(one: usize, other: Option<usize>, history: &[Pairing]) -> usize {
    let is_theirs = |pairing: &&Pairing| {
        (pairing.first == one && pairing.second == other)
            || (Some(pairing.first) == other && pairing.second == Some(one))
    };
    history.iter().filter(is_theirs).count()
}

fn played(first: usize, second: usize, outcome: Outcome) -> Pairing {
    Pairing::game(first, second).with_outcome(Some(outcome))
}

/// Everyone who is in a round, in order.
fn players_in(round: &[Pairing]) -> Vec<usize> {
    let mut players: Vec<_> = round.iter().flat_map(Pairing::players).collect();
    players.sort_unstable();
    players
}
