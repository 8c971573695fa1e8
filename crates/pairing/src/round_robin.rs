//! Everyone meets everyone once, by the Berger tables.

use std::collections::HashSet;

use crate::{Outcome, Pairing, swiss};

/// How many rounds so many players need. In an odd field, each has one bye.
#[must_use]
pub const fn rounds(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

/// The pairings of a round, counted from 0. Over all the rounds, each player opens half of their
/// games, to within one. A player who is added to an odd field takes the place of the bye.
#[must_use]
pub fn schedule(players: usize, round: usize) -> Vec<Pairing> {
    if players == 0 {
        return Vec::new();
    }
    // The last player of an even field stays put, and the others turn on a circle.
    let circle = rounds(players);
    let fixed = circle;
    let head = round % circle * circle.div_ceil(2) % circle;
    let mut pairings: Vec<_> = (1..=circle / 2)
        .map(|step| Pairing::game((head + step) % circle, (head + circle - step) % circle))
        .collect();
    if fixed == players {
        pairings.push(Pairing::bye(head));
    } else if round.is_multiple_of(2) {
        pairings.insert(0, Pairing::game(head, fixed));
    } else {
        pairings.insert(0, Pairing::game(fixed, head));
    }
    pairings
}

/// The [`schedule`] for a round, in which whoever is not `present` forfeits. If pairing by hand has
/// used any of its pairs already, those present are paired as in a [`swiss`] instead.
#[must_use]
pub fn pair(players: usize, present: &[usize], round: usize, history: &[Pairing]) -> Vec<Pairing> {
    let meeting = |pairing: &Pairing| {
        let first = Some(pairing.first);
        (first.min(pairing.second), first.max(pairing.second))
    };
    let met: HashSet<_> = history.iter().map(meeting).collect();
    let scheduled = schedule(players, round);
    if scheduled.iter().any(|pairing| met.contains(&meeting(pairing))) {
        return swiss(present, history);
    }
    scheduled.into_iter().filter_map(|pairing| with_forfeits(pairing, present)).collect()
}

/// Nothing is left of a pairing that nobody is there for.
fn with_forfeits(pairing: Pairing, present: &[usize]) -> Option<Pairing> {
    let is_present = |player| present.contains(&player);
    match (is_present(pairing.first), pairing.second.map(is_present)) {
        (true, Some(true) | None) => Some(pairing),
        (true, Some(false)) => Some(pairing.with_outcome(Some(Outcome::First))),
        (false, Some(true)) => Some(pairing.with_outcome(Some(Outcome::Second))),
        (false, Some(false) | None) => None,
    }
}
