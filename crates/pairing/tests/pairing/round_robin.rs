use gomoku_pairing::{
    Outcome, Pairing,
    round_robin::{pair, rounds, schedule},
};

use crate::{balance, meetings, played, players_in, sides};

#[test]
fn everyone_meets_once_and_opens_half_of_their_games() {
    for players in 2..=40 {
        let mut history = Vec::new();
        for round in 0..rounds(players) {
            let pairings = schedule(players, round);
            assert_eq!(players_in(&pairings), (0..players).collect::<Vec<_>>());
            history.extend(pairings);
        }
        for player in 0..players {
            assert!((0..player).all(|other| meetings(player, Some(other), &history) == 1));
            assert_eq!(meetings(player, None, &history), players % 2);
            assert_eq!(balance(player, &history).abs(), i64::from(players % 2 == 0));
            let sides: Vec<_> = sides(player, &history).collect();
            assert!(sides.windows(3).all(|run| run.iter().sum::<i64>().abs() < 3), "{sides:?}");
        }
    }
}

#[test]
fn a_latecomer_to_an_odd_field_takes_the_place_of_the_bye() {
    let mut history = schedule(5, 0);
    for round in 1..rounds(6) {
        let pairings = pair(6, &[0, 1, 2, 3, 4, 5], round, &history);
        assert_eq!(pairings, schedule(6, round));
        history.extend(pairings);
    }
}

#[test]
fn whoever_has_withdrawn_forfeits() {
    assert_eq!(schedule(5, 0), [Pairing::game(1, 4), Pairing::game(2, 3), Pairing::bye(0)]);
    assert_eq!(
        pair(5, &[1, 3], 0, &[]),
        [played(1, 4, Outcome::First), played(2, 3, Outcome::Second)]
    );
    assert_eq!(pair(5, &[0, 2, 3], 0, &[]), [Pairing::game(2, 3), Pairing::bye(0)]);
}

#[test]
fn a_round_that_was_paired_by_hand_is_not_repeated() {
    let mut history = schedule(4, 1);
    for round in 1..rounds(4) {
        history.extend(pair(4, &[0, 1, 2, 3], round, &history));
    }
    assert!((0..4).all(|one| (0..one).all(|other| meetings(one, Some(other), &history) == 1)));
}
