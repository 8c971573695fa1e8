//! The engine's part in each opening, and its answer to a pass.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use fastrand::Rng;
use gomoku_engine::{Engine, Level, Limits, Stop, Strength};
use gomoku_rules::{
    Color, Position, Reason, Rule, Seat, Size, Symmetries, Timestamp, parse_points, referee::*,
};

const NOW: Timestamp = Timestamp::from_millis(0);

fn level(number: u8) -> Strength {
    Level::new(number).unwrap().into()
}

fn act(game: &mut Game, play: Play) {
    game.act(game.seat_to_act(), Action::Play(play), NOW).unwrap();
}

fn game(opening: Opening, rule: Rule, size: u8, plays: &str) -> Game {
    let position = Position::new(rule, Size::new(size).unwrap());
    let mut game = Game::new(position, Terms::new(opening, None)).unwrap();
    game.begin(NOW);
    for play in plays.split_terminator(',') {
        act(&mut game, play.trim().parse().unwrap());
    }
    game
}

fn renju(opening: Opening, plays: &str) -> Game {
    game(opening, Rule::Renju, 15, plays)
}

/// What level 6 does next.
fn answer(game: &Game) -> String {
    Engine::new().next_plays(game, level(6), 0, Limits::default())[0].to_string()
}

/// Lets the engine take the steps of `seats` until the opening is over, and chance the others.
fn play_opening(mut game: Game, seats: &[Seat], seed: u64, limits: &Limits) -> Game {
    let mut engine = Engine::new();
    let mut rng = Rng::with_seed(seed);
    while let Some(step) = game.opening_step() {
        let plays = if seats.contains(&step.seat()) {
            engine.next_plays(&game, level(3), seed, limits.clone())
        } else {
            vec![random_play(&game, step, &mut rng)]
        };
        assert!(!plays.is_empty(), "{step} in {game:?}");
        for play in plays {
            assert_eq!(game.seat_to_act(), step.seat());
            act(&mut game, play);
        }
    }
    game
}

fn random_play(game: &Game, step: OpeningStep, rng: &mut Rng) -> Play {
    let mut points: Vec<_> = game.legal_points().collect();
    rng.shuffle(&mut points);
    match step {
        OpeningStep::Choose { choices, .. } => Play::Choice(*rng.choice(choices).unwrap()),
        OpeningStep::Declare { min, max, .. } => Play::Declare(rng.usize(min..=max)),
        OpeningStep::Propose { count, .. } => {
            let symmetries = Symmetries::of(game.position().board());
            points.retain(|&point| symmetries.twins(point).all(|twin| point < twin));
            Play::Propose(Proposal::new(&points[..count]).unwrap())
        }
        OpeningStep::Select { .. } => Play::Select(points[0]),
        _ => Play::Stone(points[0]),
    }
}

#[test]
fn every_step_of_every_opening_is_played_from_either_seat() {
    for &opening in Opening::ALL {
        let (rule, sizes) = if opening.is_for_renju() {
            (Rule::Renju, &[15; 40][..])
        } else {
            (Rule::Caro, &[6, 20][..])
        };
        for (&size, seed) in sizes.iter().zip(0..) {
            for seat in Seat::ALL {
                play_opening(game(opening, rule, size, ""), &[seat], seed, &Limits::default());
            }
        }
    }
}

#[test]
fn a_stopped_engine_still_takes_its_steps() {
    let stop = Stop::default();
    stop.raise();
    for seat in Seat::ALL {
        let game = renju(Opening::Soosyrv8, "h8, h9, h10, black, a1");
        let game = play_opening(game, &[seat], 1, &Limits::default().stop(stop.clone()));
        assert_eq!(game.position().moves().len(), 5);
    }
}

#[test]
fn a_seed_fixes_the_opening_and_other_seeds_vary_it() {
    for opening in [Opening::Yamaguchi, Opening::Soosyrv8, Opening::Taraguchi10] {
        let opened = |seed| play_opening(renju(opening, ""), &Seat::ALL, seed, &Limits::default());
        assert_eq!(opened(1), opened(1));
        let names: HashSet<_> =
            (0..20).map(|seed| opened(seed).position().opening_name()).collect();
        assert!(names.len() >= 5, "{opening}: {names:?}");
    }
}

#[test]
fn its_own_openings_are_even_by_a_search_of_their_own() {
    let mut engine = Engine::new();
    for opening in [Opening::Soosyrv8, Opening::Taraguchi10] {
        let chances = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|seed| {
            let game = play_opening(renju(opening, ""), &Seat::ALL, seed, &Limits::default());
            let report = engine.search(game.position(), Limits::default().nodes(30_000)).unwrap();
            report.score.win_chance()
        });
        // Two searches of one position can differ by 0.25, so only the mean says much.
        let mean_gap = chances.iter().map(|chance| (chance - 0.5).abs()).sum::<f32>() / 10.0;
        assert!(mean_gap < 0.15, "{opening}: {chances:?}");
    }
}

#[test]
fn a_lopsided_opening_is_punished() {
    for (opening, plays, expected) in [
        // Kagetsu is a known win for black.
        (Opening::Rif, "h8, h9, i9", "black"),
        (Opening::Yamaguchi, "h8, h9, i9, declare 1", "black"),
        (Opening::Yamaguchi, "h8, i9, f6, declare 12", "white"),
        (Opening::Soosyrv8, "h8, h9, i9, white, a1, declare 8", "black"),
        (Opening::Taraguchi10, "h8, white, h9, black, i9, white, e5", "ten"),
        (Opening::Taraguchi10, "h8, white, i9, black, f6, white, h9, black, d12", "white"),
        (Opening::Rif, "h8, h9, i9, white, g7, propose i8 a1", "select a1"),
    ] {
        assert_eq!(answer(&renju(opening, plays)), expected, "{opening}: {plays}");
    }
}

#[test]
fn twelve_points_are_found_round_the_most_symmetric_stones() {
    for fourth in ["h8, h9, i9, declare 12, white, i8", "h8, h9, h7, declare 12, white, h6"] {
        let mut game = renju(Opening::Yamaguchi, fourth);
        let proposal = answer(&game);
        act(&mut game, proposal.parse().unwrap());
        assert_eq!(parse_points(proposal.strip_prefix("propose").unwrap()).unwrap().len(), 12);
    }
}

#[test]
fn after_a_pass_the_engine_plays_its_own_colour() {
    // White passes with black's four on the board, and black passes with white's.
    let black_four = renju(Opening::Free, "h8, g8, i8, a1, j8, a3, k8, pass");
    assert_eq!(answer(&black_four), "l8");
    let white_four = renju(Opening::Free, "g8, h8, a1, i8, a3, j8, o15, k8, pass");
    assert_eq!(answer(&white_four), "l8");
    // Black's pass is past, and it still has to block.
    let later = renju(Opening::Free, "g8, h8, a1, i8, a3, j8, pass, k8");
    assert_eq!(answer(&later), "l8");
}

#[test]
fn a_pass_is_returned_for_a_draw_only_when_there_is_no_hope() {
    let mut lost = renju(Opening::Free, "a1, h8, a3, i8, a5, j8, o15, k8, o1, pass");
    assert_eq!(lost.position().turn(), Color::Black);
    let play = answer(&lost).parse().unwrap();
    act(&mut lost, play);
    assert_eq!(lost.outcome().map(|outcome| outcome.reason), Some(Reason::Agreement));
    assert_eq!(Engine::new().next_plays(&lost, level(6), 0, Limits::default()), []);

    let even = renju(Opening::Free, "h8, h9, j10, i9, g9, i7, pass");
    assert_ne!(answer(&even), "pass");
}
