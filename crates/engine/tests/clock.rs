//! Every kind of search keeps to a time by the caller's clock.
#![allow(clippy::unwrap_used)]

use std::{cell::Cell, time::Duration};

use gomoku_engine::{Engine, Level, Limits};
use gomoku_rules::{Color, Position, Rule, Size};

const HOUR: Duration = Duration::from_hours(1);

thread_local! {
    static READINGS: Cell<u32> = const { Cell::new(0) };
}

/// Gains an hour at each reading.
fn racing() -> Duration {
    READINGS.set(READINGS.get() + 1);
    READINGS.get() * HOUR
}

fn opening() -> Position {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    position.play("b2".parse().unwrap()).unwrap();
    position
}

#[test]
fn a_search_ends_when_the_callers_clock_says_so() {
    let limits = Limits::default().nodes(100_000).time(10 * HOUR).clock(racing);
    let nodes = Engine::new().search(&opening(), limits).unwrap().nodes;
    assert!((10..20).contains(&nodes), "{nodes}");
}

#[test]
fn a_search_goes_on_while_the_callers_clock_stands_still() {
    let limits = Limits::default().nodes(6_400).time(Duration::from_nanos(1)).clock(|| HOUR);
    assert!(Engine::new().search(&opening(), limits).unwrap().nodes >= 6_400);
}

#[test]
fn replies_and_decisions_pass_the_clock_on_to_their_searches() {
    // By the wall clock the time would never run out, and the racing one would be read seldom.
    let readings = |ask: fn(&mut Engine, &Position, Limits)| {
        READINGS.set(0);
        ask(&mut Engine::new(), &opening(), Limits::default().time(50 * HOUR).clock(racing));
        READINGS.get()
    };
    let counts = [
        readings(|engine, at, limits| {
            _ = engine.reply_within(at, Level::new(7).unwrap(), 1, limits);
        }),
        readings(|engine, at, limits| _ = engine.better_color(at, limits)),
        readings(|engine, at, limits| _ = engine.can_expect_to_win(at, Color::Black, limits)),
        readings(|engine, at, limits| _ = engine.balanced_moves(at, 2, 1, limits)),
    ];
    assert!(counts.iter().all(|count| (50..200).contains(count)), "{counts:?}");
}
