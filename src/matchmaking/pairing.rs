//! Chooses who plays whom, among seekers who want the same game.

use std::{collections::HashSet, ops::RangeInclusive, time::Duration};

use crate::players::PlayerId;

/// Ratings this close are paired at once.
const FIRST_GAP: f64 = 100.0;
const GAP_PER_SECOND: f64 = 200.0;
/// After this long, anyone whom both ranges allow will do.
const PATIENCE: Duration = Duration::from_secs(2);
/// Each pass pairs the nearest of those left. Whoever is still left waits for the next round.
const PASSES: usize = 8;

pub struct Seeker {
    pub player: PlayerId,
    pub rating: f64,
    /// The ratings that they will play against.
    pub range: RangeInclusive<f64>,
    pub waited: Duration,
}

/// Who has blocked whom.
pub type Blocks = HashSet<(PlayerId, PlayerId)>;

/// Pairs of indexes into `seekers`, nearest ratings first. Nobody is in two.
pub fn pair(seekers: &[Seeker], blocks: &Blocks) -> Vec<[usize; 2]> {
    let mut left: Vec<_> = (0..seekers.len()).collect();
    left.sort_by(|&one, &other| seekers[one].rating.total_cmp(&seekers[other].rating));
    let gap = |[lower, higher]: [usize; 2]| seekers[higher].rating - seekers[lower].rating;
    let longest_wait = |[one, other]: [usize; 2]| seekers[one].waited.max(seekers[other].waited);

    let mut pairs = Vec::new();
    let mut is_paired = vec![false; seekers.len()];
    for _ in 0..PASSES {
        let nearest_above = |(place, &lower): (usize, &usize)| {
            let suits = |&&higher: &&usize| seekers[lower].suits(&seekers[higher], blocks);
            left[place + 1..].iter().find(suits).map(|&higher| [lower, higher])
        };
        let mut candidates: Vec<_> = left.iter().enumerate().filter_map(nearest_above).collect();
        if candidates.is_empty() {
            break;
        }
        // Whoever has run out of patience goes first, or a stream of closer pairs could pass them for ever.
        candidates.sort_by(|&one, &other| {
            let is_patient = |pair| longest_wait(pair) < PATIENCE;
            is_patient(one).cmp(&is_patient(other)).then(gap(one).total_cmp(&gap(other)))
        });
        for [one, other] in candidates {
            if !is_paired[one] && !is_paired[other] {
                is_paired[one] = true;
                is_paired[other] = true;
                pairs.push([one, other]);
            }
        }
        left.retain(|&seeker| !is_paired[seeker]);
    }
    pairs
}

impl Seeker {
    fn suits(&self, other: &Self, blocks: &Blocks) -> bool {
        let waited = self.waited.max(other.waited);
        let is_close =
            (self.rating - other.rating).abs() <= FIRST_GAP + GAP_PER_SECOND * waited.as_secs_f64();
        self.range.contains(&other.rating)
            && other.range.contains(&self.rating)
            && (is_close || waited >= PATIENCE)
            && !blocks.contains(&(self.player, other.player))
            && !blocks.contains(&(other.player, self.player))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seekers(ratings: &[f64], waited: Duration) -> Vec<Seeker> {
        let seeker =
            |(id, &rating)| Seeker { player: PlayerId(id), rating, range: 0.0..=5000.0, waited };
        (0..).zip(ratings).map(seeker).collect()
    }

    #[test]
    fn the_nearest_are_paired_first_and_the_distant_after_a_wait() {
        let ratings = [1500.0, 2400.0, 1580.0, 1590.0];
        assert_eq!(pair(&seekers(&ratings, Duration::ZERO), &Blocks::new()), [[2, 3]]);
        assert_eq!(pair(&seekers(&ratings, PATIENCE), &Blocks::new()), [[2, 3], [0, 1]]);
    }

    #[test]
    fn nobody_is_paired_twice_or_against_their_wish_or_left_with_a_partner_waiting() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let ratings: Vec<_> =
                (0..rng.usize(..14)).map(|_| f64::from(rng.u16(10..20)) * 100.0).collect();
            let mut seekers = seekers(&ratings, PATIENCE);
            for seeker in &mut seekers {
                seeker.range =
                    f64::from(rng.u16(8..16)) * 100.0..=f64::from(rng.u16(14..22)) * 100.0;
            }
            let blocks: Blocks =
                (0..20).map(|_| (PlayerId(rng.i64(0..14)), PlayerId(rng.i64(0..14)))).collect();
            let allows = |one: &Seeker, other: &Seeker| {
                one.range.contains(&other.rating) && !blocks.contains(&(one.player, other.player))
            };
            let agree = |one: usize, other: usize| {
                allows(&seekers[one], &seekers[other]) && allows(&seekers[other], &seekers[one])
            };

            let mut left: HashSet<_> = (0..seekers.len()).collect();
            for [one, other] in pair(&seekers, &blocks) {
                assert!(left.remove(&one) && left.remove(&other) && agree(one, other));
            }
            assert!(
                left.iter()
                    .all(|&one| left.iter().all(|&other| one == other || !agree(one, other)))
            );
        }
    }
}
