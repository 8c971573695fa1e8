//! Swiss pairing, as one matching of the least cost over the whole field.

use std::cmp::{Ordering, Reverse};

use integer_blossom::min_weight_perfect_matching;

use crate::{Pairing, Points, standings::points};

/// How many things a pairing is judged by.
const CRITERIA: usize = 5;

/// What one pair adds to each criterion, from the weightiest down.
type Cost = [usize; CRITERIA];

/// What the rounds so far mean for one player's next pairing.
struct Card {
    player: usize,
    points: Points,
    /// One for each earlier pairing. `None` is a bye.
    opponents: Vec<Option<usize>>,
    /// How many more games they have opened than not.
    balance: isize,
    /// 1 if they opened their last game, -1 if they did not, and 0 before the first.
    last: isize,
    /// How many players have their score.
    group_size: usize,
}

/// Pairs the next round for the players who are `present`, given from the top seed down.
///
/// Of all the ways to pair them, it is the best by these criteria. Each only breaks the ties of
/// those before it.
///
/// 1. The fewest earlier meetings of its pairs, and earlier byes of whoever has the bye.
/// 2. The bye for the lowest score.
/// 3. The least sum of the squares of the differences in score.
/// 4. The fewest and weakest clashes between players who are both due to open, or both due not to.
/// 5. The top half of each score group against its bottom half, in order.
///
/// This is not FIDE's Dutch system, and it does not look ahead to later rounds. The leaders' game
/// comes first, and any bye last.
#[must_use]
pub fn swiss(present: &[usize], history: &[Pairing]) -> Vec<Pairing> {
    let cards = ranked_cards(present, history);
    // In an odd field, the bye is the opponent in the last place.
    let places = cards.len().next_multiple_of(2);
    let partners = min_weight_perfect_matching(&cost_matrix(&cards, places), places);

    let mut pairings = Vec::new();
    let mut bye = None;
    for (place, &partner) in partners.iter().enumerate() {
        if partner == cards.len() {
            bye = Some(Pairing::bye(cards[place].player));
        } else if place < partner {
            pairings.push(seat(&cards[place], &cards[partner], pairings.len()));
        }
    }
    pairings.extend(bye);
    pairings
}

/// By score, and then by seed.
fn ranked_cards(present: &[usize], history: &[Pairing]) -> Vec<Card> {
    let everyone = history.iter().flat_map(Pairing::players).chain(present.iter().copied());
    let points = points(everyone.max().map_or(0, |last| last + 1), history);
    let mut cards: Vec<_> =
        present.iter().map(|&player| Card::new(player, points[player], history)).collect();
    cards.sort_by_key(|card| Reverse(card.points));
    for group in cards.chunk_by_mut(|one, other| one.points == other.points) {
        let size = group.len();
        for card in group {
            card.group_size = size;
        }
    }
    cards
}

/// Each pair's cost as one number, above the diagonal of a square matrix.
fn cost_matrix(cards: &[Card], places: usize) -> Vec<i128> {
    let pairs = || (0..places).flat_map(|high| (high + 1..places).map(move |low| (high, low)));
    // A criterion's radix is above its sum over any round, so it never carries into a weightier one.
    let mut radices = [1; CRITERIA];
    for (high, low) in pairs() {
        for (radix, part) in radices.iter_mut().zip(cost(cards, high, low)) {
            *radix = (part * places / 2 + 1).max(*radix);
        }
    }
    let mut matrix = vec![0; places * places];
    for (high, low) in pairs() {
        let digits = radices.into_iter().zip(cost(cards, high, low));
        matrix[high * places + low] =
            digits.fold(0, |number, (radix, part)| number * radix as i128 + part as i128);
    }
    matrix
}

/// Of pairing the players in two places, of which `high` is the better.
fn cost(cards: &[Card], high: usize, low: usize) -> Cost {
    let one = &cards[high];
    let distance = low - high;
    let Some(other) = cards.get(low) else {
        let above_last = one.points.gap(cards[low - 1].points) as usize;
        return [one.meetings(None), above_last, 0, 0, distance.pow(2)];
    };
    let gap = one.points.gap(other.points) as usize;
    let clash = if one.lean().signum() == other.lean().signum() {
        one.lean().unsigned_abs().min(other.lean().unsigned_abs())
    } else {
        0
    };
    // Across groups, the last of one meets the first of the next.
    let ideal_distance = if gap == 0 { one.group_size / 2 } else { 0 };
    let off_ideal = distance.abs_diff(ideal_distance);
    [one.meetings(Some(other.player)), 0, gap.pow(2), clash, off_ideal.pow(2)]
}

/// Whoever is more due to open does. Between equals, the boards take it in turns.
fn seat(higher: &Card, lower: &Card, board: usize) -> Pairing {
    let higher_opens = match higher.lean().cmp(&lower.lean()) {
        Ordering::Less => true,
        Ordering::Greater => false,
        Ordering::Equal if higher.lean() == 0 => board.is_multiple_of(2),
        Ordering::Equal => higher.lean() < 0,
    };
    if higher_opens {
        Pairing::game(higher.player, lower.player)
    } else {
        Pairing::game(lower.player, higher.player)
    }
}

impl Card {
    fn new(player: usize, points: Points, history: &[Pairing]) -> Self {
        let mut card =
            Self { player, points, opponents: Vec::new(), balance: 0, last: 0, group_size: 0 };
        for pairing in history {
            let (opponent, side) = if pairing.first == player {
                (pairing.second, 1)
            } else if pairing.second == Some(player) {
                (Some(pairing.first), -1)
            } else {
                continue;
            };
            card.opponents.push(opponent);
            if opponent.is_some() {
                card.balance += side;
                card.last = side;
            }
        }
        card
    }

    fn meetings(&self, opponent: Option<usize>) -> usize {
        self.opponents.iter().filter(|&&met| met == opponent).count()
    }

    /// Below zero if they are due to open, and above if they are due not to. The balance outweighs
    /// taking turns.
    const fn lean(&self) -> isize {
        4 * self.balance + self.last
    }
}
