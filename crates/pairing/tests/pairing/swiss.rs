use fastrand::Rng;
use gomoku_pairing::{Outcome, Pairing, swiss};

use crate::{balance, meetings, played, players_in, sides};

const OUTCOMES: [Outcome; 6] = [
    Outcome::First,
    Outcome::First,
    Outcome::Second,
    Outcome::Second,
    Outcome::Draw,
    Outcome::Neither,
];

fn play(round: Vec<Pairing>, random: &mut Rng) -> Vec<Pairing> {
    let decide = |pairing: Pairing| {
        pairing.with_outcome(pairing.outcome.or_else(|| random.choice(OUTCOMES)))
    };
    round.into_iter().map(decide).collect()
}

fn half_points(player: usize, history: &[Pairing]) -> i64 {
    let scored = |pairing: &Pairing| match pairing.outcome {
        Some(Outcome::First) if pairing.first == player => 2,
        Some(Outcome::Second) if pairing.second == Some(player) => 2,
        Some(Outcome::Draw) if pairing.players().any(|one| one == player) => 1,
        _ => 0,
    };
    history.iter().map(scored).sum()
}

/// The first four criteria, worked out apart from the crate: repeats, the bye's score, the
/// differences in score, and how strongly anyone is due the side that they cannot have.
fn faults(round: &[Pairing], history: &[Pairing]) -> [i64; 4] {
    let lean = |player| 4 * balance(player, history) + sides(player, history).last().unwrap_or(0);
    let mut faults = [0; 4];
    for &Pairing { first, second, .. } in round {
        faults[0] += i64::try_from(meetings(first, second, history)).unwrap();
        let Some(second) = second else {
            faults[1] += half_points(first, history);
            continue;
        };
        faults[2] += (half_points(first, history) - half_points(second, history)).pow(2);
        faults[3] += lean(first).max(0) + (-lean(second)).max(0);
    }
    faults
}

/// The least faults of any way to finish `round` with the players who are `left`.
fn least_faults(round: &[Pairing], left: &[usize], history: &[Pairing]) -> [i64; 4] {
    let Some((&player, others)) = left.split_first() else { return faults(round, history) };
    let with = |pairing, left: &[usize]| least_faults(&[round, &[pairing]].concat(), left, history);
    let bye = (left.len() % 2 == 1).then(|| with(Pairing::bye(player), others));
    let games = others.iter().map(|&other| {
        let left: Vec<_> = others.iter().copied().filter(|&one| one != other).collect();
        let seatings = [Pairing::game(player, other), Pairing::game(other, player)];
        with(seatings.into_iter().min_by_key(|&game| faults(&[game], history)).unwrap(), &left)
    });
    games.chain(bye).min().unwrap()
}

#[test]
fn no_pairing_of_a_small_field_is_better() {
    let mut random = Rng::with_seed(1);
    let mut forced_repeats = 0;
    for tournament in 0..80 {
        let players = 2 + tournament % 8;
        let mut history = Vec::new();
        for _ in 0..=players {
            // Players come late, miss rounds and leave.
            let present: Vec<_> = (0..players).filter(|_| random.u8(..8) > 0).collect();
            let round = swiss(&present, &history);
            assert_eq!(players_in(&round), present);
            let least = least_faults(&[], &present, &history);
            assert_eq!(faults(&round, &history), least, "{round:?} after {history:?}");
            forced_repeats += least[0];
            history.extend(play(round, &mut random));
        }
    }
    assert!(forced_repeats > 0);
}

#[test]
fn the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye() {
    assert_eq!(
        swiss(&[6, 5, 4, 3, 2, 1, 0], &[]),
        [Pairing::game(6, 3), Pairing::game(2, 5), Pairing::game(4, 1), Pairing::bye(0)]
    );
}

#[test]
fn leaders_who_have_met_are_kept_apart() {
    let history = [played(0, 1, Outcome::Draw), played(2, 3, Outcome::Neither)];
    assert_eq!(swiss(&[0, 1, 2, 3], &history), [Pairing::game(3, 0), Pairing::game(1, 2)]);
}

#[test]
fn nothing_repeats_in_half_as_many_rounds_as_there_are_players() {
    let mut random = Rng::with_seed(2);
    for players in [6_usize, 9, 10, 17, 24, 41] {
        let present: Vec<_> = (0..players).collect();
        let mut history = Vec::new();
        for _ in 0..players.div_ceil(2) {
            let round = swiss(&present, &history);
            assert_eq!(faults(&round, &history)[0], 0);
            history.extend(play(round, &mut random));
        }
    }
}
