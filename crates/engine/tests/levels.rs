//! What every level promises.
#![allow(clippy::unwrap_used)]

use std::{collections::HashSet, time::Duration};

use gomoku_engine::{Engine, Level, Limits, Stop};
use gomoku_rules::{Color, Point, Position, Rule, Size, parse_points};

fn played(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for point in parse_points(moves).unwrap() {
        position.play(point).unwrap();
    }
    position
}

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

/// Every move that some level plays here, without waiting a whole second for level 8.
fn replies(position: &Position) -> HashSet<Point> {
    let reply = |level| {
        Engine::new().reply_within(
            position,
            level,
            1,
            Limits::default().time(Duration::from_millis(50)),
        )
    };
    Level::all().map(|level| reply(level).unwrap()).collect()
}

fn only(point: &str) -> HashSet<Point> {
    HashSet::from([point.parse().unwrap()])
}

/// Plays a game out. `play` refuses an illegal move.
fn finish(mut position: Position, levels: [Level; 2], seed: u64, time: Duration) -> Option<Color> {
    let mut engine = Engine::new();
    while let Some(point) = engine.reply_within(
        &position,
        levels[position.turn().index()],
        seed,
        Limits::default().time(time),
    ) {
        position.play(point).unwrap();
    }
    assert!(position.verdict().is_some(), "no move in {position:?}");
    position.winner()
}

#[test]
fn winning_comes_before_blocking() {
    for rule in Rule::ALL {
        assert_eq!(replies(&played(rule, "h8 a1 i8 a2 j8 a3 o15 a4 k8")), only("a5"), "{rule}");
    }
}

#[test]
fn a_lone_four_is_blocked() {
    let moves = "h8 h7 i7 g9 h6 g5 g7 i6 g8 f8 f6 e5 f5 j10 i10 i11 k9 h10 j12 l10";
    assert_eq!(replies(&played(Rule::Freestyle, moves)), only("e7"));
    for rule in Rule::ALL {
        assert_eq!(replies(&played(rule, "a1 h8 a2 h10 a4 k3 a5")), only("a3"), "{rule}");
    }
}

#[test]
fn a_forbidden_block_is_not_played() {
    let position = played(Rule::Renju, "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    assert!(position.check("g7".parse().unwrap()).is_err());
    assert!(replies(&position).into_iter().all(|point| position.check(point).is_ok()));
}

#[test]
fn every_level_plays_legally_to_the_end_under_every_rule_and_size() {
    for (side, rule) in (5..=26).flat_map(|side| Rule::ALL.map(|rule| (side, rule))) {
        let levels = [level(side % 8 + 1), level((side / 3 + rule as u8) % 8 + 1)];
        let start = Position::new(rule, Size::new(side).unwrap());
        finish(start, levels, side.into(), Duration::from_millis(1));
    }
}

#[test]
fn the_seed_alone_decides_the_reply() {
    let position = played(Rule::Freestyle, "h8");
    let mut engine = Engine::new();
    for level in (1..=6).map(level) {
        let mut play =
            || (0..12).map(|seed| engine.reply(&position, level, seed)).collect::<Vec<_>>();
        let first = play();
        assert_eq!(first, play(), "level {level}");
        assert!(first.iter().any(|&reply| reply != first[0]), "level {level} never varies");
    }
}

/// Stored ratings were earned against these levels, so no change to the engine may alter their play.
#[test]
fn levels_1_to_7_play_as_they_were_rated() {
    let continuation = |rule, number| {
        let mut position = played(rule, "b2 d4 c5 f3 d6");
        let mut engine = Engine::new();
        for _ in 0..14 {
            let Some(point) = engine.reply(&position, level(number), 1) else { break };
            position.play(point).unwrap();
        }
        let points: Vec<_> = position.moves()[5..].iter().map(Point::to_string).collect();
        format!("{rule} {number}: {}", points.join(" "))
    };
    let games = Rule::ALL.into_iter().flat_map(|rule| (1..=7).map(move |number| (rule, number)));
    let games: Vec<_> = games.map(|(rule, number)| continuation(rule, number)).collect();
    assert_eq!(games, include_str!("rated_play.txt").lines().collect::<Vec<_>>());
}

#[test]
fn no_reply_or_decision_empties_the_table_that_level_8_uses() {
    let position = played(Rule::Freestyle, "b2 d4 c5");
    let mut engine = Engine::new();
    let nodes =
        |engine: &mut Engine| engine.search(&position, Limits::default().depth(9)).unwrap().nodes;
    let afresh = nodes(&mut engine);

    let other_game = played(Rule::Renju, "h8");
    for number in [5, 8] {
        engine.reply_within(&other_game, level(number), 1, Limits::default().time(Duration::ZERO));
    }
    engine.can_expect_to_win(&other_game, Color::White, Limits::default());
    let again = nodes(&mut engine);
    // From an empty table, the search would repeat itself node for node.
    assert!(again < afresh, "{again} nodes, and {afresh} afresh");
}

#[test]
fn a_higher_level_beats_a_lower_one_even_with_white() {
    for (weak, strong) in [(1, 3), (2, 5)] {
        let game = |seed| {
            finish(played(Rule::Freestyle, ""), [weak, strong].map(level), seed, Duration::MAX)
        };
        let wins = (0..20).filter(|&seed| game(seed) == Some(Color::White)).count();
        assert!(wins >= 14, "level {strong} won {wins} of 20 against level {weak}");
    }
}

#[test]
fn a_win_by_fours_is_seen_at_the_lowest_depth() {
    let position = played(Rule::Freestyle, "b2 a2 c2 e6 d2 o1 e4 o3 e5 o5 f4 m1 g5 m3 h5 m15");
    let report = Engine::new().search(&position, Limits::default().depth(2)).unwrap();
    assert!(report.score.is_decisive() && report.score.win_chance() > 0.5, "{report:?}");
}

#[test]
fn a_draw_is_taken_only_without_hope() {
    let mut engine = Engine::new();
    assert!(engine.can_expect_to_win(
        &played(Rule::Freestyle, ""),
        Color::White,
        Limits::default()
    ));
    let lost = played(Rule::Freestyle, "h8 a1 i8 a3 j8 a5");
    assert!(engine.can_expect_to_win(&lost, Color::Black, Limits::default()));
    assert!(!engine.can_expect_to_win(&lost, Color::White, Limits::default()));
}

#[test]
fn swap2_openings_are_even_and_the_better_colour_is_taken() {
    let mut engine = Engine::new();
    assert_eq!(
        engine.better_color(&played(Rule::Standard, "h8 a1 i9"), Limits::default()),
        Color::Black
    );
    assert_eq!(
        engine.better_color(&played(Rule::Standard, "a1 h8 o15"), Limits::default()),
        Color::White
    );
    for seed in 0..3 {
        let mut position = played(Rule::Standard, "");
        for point in engine.balanced_moves(&position, 3, seed, Limits::default()) {
            position.play(point).unwrap();
        }
        assert_eq!(position.moves().len(), 3);
        let chance =
            engine.search(&position, Limits::default().nodes(50_000)).unwrap().score.win_chance();
        assert!((0.3..0.7).contains(&chance), "{chance} after {:?}", position.moves());
    }
}

#[test]
fn a_judgement_that_is_stopped_still_gives_an_answer() {
    let stop = Stop::default();
    stop.raise();
    let empty = played(Rule::Caro, "");
    let stopped = Limits::default().stop(stop);
    let hurried = |seed| Engine::new().balanced_moves(&empty, 3, seed, stopped.clone());
    let careful = |seed| Engine::new().balanced_moves(&empty, 3, seed, Limits::default());
    assert!((0..5).all(|seed| hurried(seed).len() == 3));
    assert!((0..5).any(|seed| hurried(seed) != careful(seed)));
}

#[test]
fn the_best_first_move_is_the_centre() {
    let analysis =
        Engine::new().analyse(&played(Rule::Renju, ""), 3, Limits::default().nodes(5_000));
    let firsts: HashSet<_> =
        analysis.as_ref().unwrap().lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((analysis.unwrap().lines[0].moves[0].to_string(), firsts.len()), ("h8".into(), 3));
}
