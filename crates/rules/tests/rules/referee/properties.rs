//! Random games under every opening.

use gomoku_rules::{Color, Point, Start, Symmetries};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

/// One of the plays that the game says are open to the seat to act. There must be one.
fn pick_play(game: &Game, pick: Index) -> Play {
    let points: Vec<_> = game.legal_points().collect();
    match game.opening_step() {
        Some(OpeningStep::Choose { choices, .. }) => Play::Choice(*pick.get(choices)),
        Some(OpeningStep::Declare { min, max, .. }) => {
            Play::Declare(min + pick.index(max - min + 1))
        }
        Some(OpeningStep::Propose { count, .. }) => {
            let symmetries = Symmetries::of(game.position().board());
            let mut proposed = Vec::new();
            for &point in points.iter().cycle().skip(pick.index(points.len())).take(points.len()) {
                if !symmetries.twins(point).any(|twin| proposed.contains(&twin)) {
                    proposed.push(point);
                }
            }
            Play::Propose(Proposal::new(&proposed[..count]).unwrap())
        }
        Some(OpeningStep::Select { .. }) => Play::Select(*pick.get(&points)),
        None if pick.index(12) == 0 && game.position().check_pass().is_ok() => Play::Pass,
        _ => Play::Stone(crowded(game, points, pick)),
    }
}

/// A point among the nearest to the centre, where symmetries and forbidden points arise.
fn crowded(game: &Game, mut points: Vec<Point>, pick: Index) -> Point {
    points.sort_by_key(|&point| point.distance(game.position().size().centre()));
    points.truncate(16);
    *pick.get(&points)
}

/// Every rule that the opening allows, on the smallest boards and with either colour first.
fn new_games(opening: Opening) -> Vec<Game> {
    let control =
        TimeControl { initial: Duration::from_hours(1), increment: Duration::from_secs(1) };
    let mut games = Vec::new();
    for rule in Rule::ALL {
        for size in [5, 6, 15].map(|side| Size::new(side).unwrap()) {
            for first in Color::ALL {
                let position =
                    Position::from_start(Start { rule, size, first, ..Start::default() });
                games.extend(
                    position.and_then(|at| Game::new(at, Terms::new(opening, Some(control)))),
                );
            }
        }
    }
    games
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), cases: 600, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_game_can_be_played_to_its_end_and_restored_from_text(
        opening in proptest::sample::select(Opening::ALL),
        start: Index,
        picks in proptest::collection::vec(any::<Index>(), 61),
    ) {
        let new = start.get(&new_games(opening)).clone();
        let mut game = new.clone();
        game.begin(second(0));
        for (&pick, time) in picks.iter().cycle().zip(1..) {
            if game.outcome().is_some() {
                break;
            }
            let before = game.clone();
            let seat = game.seat_to_act();
            let action = Action::Play(pick_play(&game, pick));
            prop_assert_eq!(game.act(!seat, action, second(time)), Err(Refusal::NotYourTurn));
            prop_assert_eq!(&game, &before);
            prop_assert_eq!(game.act(seat, action, second(time)), Ok(()));

            let mut undone = game.clone();
            let is_undone = undone.act(seat, Action::Undo(1), second(time)).is_ok();
            prop_assert_eq!(is_undone, before.opening_step().is_none() && game.outcome().is_none());
            if is_undone {
                prop_assert_eq!(undone.position(), before.position());
                prop_assert_eq!(undone.clocks().unwrap().left, before.clocks().unwrap().left);
            }
        }
        let stones: Vec<_> = game.steps().iter().filter_map(|step| step.play.stone()).collect();
        prop_assert_eq!(stones, game.position().moves());
        prop_assert!(game.position().opening_name().is_some() || !opening.is_for_renju());

        let read = |step: &Step| {
            Step::new(step.seat, step.play.to_string().parse().unwrap(), step.at, step.took)
        };
        prop_assert_eq!(new.restore(game.steps().iter().map(read), game.phase()), Ok(game));
    }
}
