//! What the dial of strength promises. Matches measure its steps; see docs/engine.md.
#![allow(clippy::unwrap_used)]

use gomoku_engine::{Engine, Level, Limits, Strength};
use gomoku_rules::{Point, Position, Rule, Size, parse_points};

fn rated(rating: u16) -> Strength {
    Strength::from_rating(rating).unwrap()
}

fn played(moves: &str) -> Position {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    parse_points(moves).unwrap().into_iter().for_each(|point| position.play(point).unwrap());
    position
}

fn replies(position: &Position, strength: Strength, seeds: u64) -> Vec<Point> {
    let mut engine = Engine::new();
    let reply = |seed| engine.reply_at(position, strength, seed, Limits::default()).unwrap();
    (0..seeds).map(reply).collect()
}

fn distance(one: Point, other: Point) -> u8 {
    one.row().abs_diff(other.row()).max(one.col().abs_diff(other.col()))
}

#[test]
fn the_dial_runs_from_100_to_3000_and_names_the_nearest_level() {
    assert_eq!([99, 3001].map(Strength::from_rating), [None, None]);
    let nearest = [100, 632, 633, 2240, 2241, 3000].map(|rating| rated(rating).level().get());
    assert_eq!(nearest, [1, 1, 2, 5, 6, 7]);
    assert!(Level::all().all(|level| Strength::from(level).level() == level));
    assert!((100..=3000).map(|rating| rated(rating).effort()).is_sorted());
}

#[test]
fn at_a_levels_rating_the_dial_makes_that_levels_moves() {
    let position = played("b2 d4 c5 f3 d6");
    for level in Level::all().filter(|&level| level < Level::MAX) {
        assert_eq!(
            replies(&position, rated(level.rating()), 4),
            replies(&position, level.into(), 4)
        );
    }
}

#[test]
fn the_shallow_levels_answer_a_first_stone_from_beside_it() {
    let position = played("h8");
    let stone = position.moves()[0];
    let level_3 = replies(&position, Level::default().into(), 60);
    let adjacent = level_3.iter().filter(|&&reply| distance(reply, stone) == 1).count();
    assert!(adjacent >= 58, "{level_3:?}");
    for rating in (100..=1800).step_by(100) {
        let found = replies(&position, rated(rating), 30);
        assert!(found.iter().all(|&reply| distance(reply, stone) <= 2), "{rating}: {found:?}");
    }
}

#[test]
fn the_weakest_often_overlooks_a_three_but_stays_near_and_never_misses_a_four() {
    let weakest = rated(Strength::MIN_RATING);
    let three = played("h8 h9 i9 a1 j10");
    let blocks = parse_points("f6 g7 k11 l12").unwrap();
    let found = replies(&three, weakest, 100);
    let blocked = found.iter().filter(|reply| blocks.contains(reply)).count();
    assert!((10..50).contains(&blocked), "{blocked} of 100");
    let is_near = |reply| three.moves().iter().any(|&stone| distance(reply, stone) <= 3);
    assert!(found.into_iter().all(is_near));

    let a5 = vec!["a5".parse::<Point>().unwrap(); 20];
    assert_eq!(replies(&played("a1 h8 a2 h10 a3 k3 a4"), weakest, 20), a5);
    assert_eq!(replies(&played("h8 a1 i8 a2 j8 a3 o15 a4 k8"), weakest, 20), a5);
}

#[test]
fn each_step_of_400_at_the_cheap_end_wins_most_games() {
    let mut engine = Engine::new();
    for weak in (100..=1300).step_by(400) {
        let mut wins = 0;
        for seed in 0..40 {
            let mut position = played("");
            let strong_color = position.color_of_move(seed % 2);
            while position.verdict().is_none() {
                let rating = if position.turn() == strong_color { weak + 400 } else { weak };
                let reply =
                    engine.reply_at(&position, rated(rating), seed as u64, Limits::default());
                position.play(reply.unwrap()).unwrap();
            }
            wins += u32::from(position.winner() == Some(strong_color));
        }
        assert!(wins >= 28, "{} won {wins} of 40 against {weak}", weak + 400);
    }
}
