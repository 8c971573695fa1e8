//! What renju costs the referee, each as a ratio to plainer work in the same run.

use std::{
    error::Error,
    hint::black_box,
    time::{Duration, Instant},
};

use gomoku_rules::{IllegalMove, Point, Position, Rule, Setup, Size, Start, StartError};

const RUNS: usize = 500;
const LONG_GAME: usize = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let empty = Position::new(Rule::Renju, Size::MAX);
    let baseline = fastest(|| empty.forbidden());
    // Nearly every vacant point of these boards starts a long chain of seeming double threes.
    for (name, position) in [
        ("two columns in six", set_up(|point| point.col() % 6 < 2)?),
        ("one row in three", set_up(|point| point.row() % 3 == 0)?),
    ] {
        let time = fastest(|| position.forbidden());
        report(&format!("Forbidden points, black on {name}"), time, "an empty board", baseline);
    }

    let moves = long_game();
    replay(Rule::Freestyle, &moves)?;
    let renju = fastest(|| replay(Rule::Renju, &moves));
    let freestyle = fastest(|| replay(Rule::Freestyle, &moves));
    report(&format!("Replaying {} moves of renju", moves.len()), renju, "freestyle", freestyle);
    Ok(())
}

fn set_up(is_black: impl Fn(&Point) -> bool) -> Result<Position, StartError> {
    let size = Size::MAX;
    // A stripe from edge to edge is an overline, which does not win for black.
    let setup = Setup { black: size.points().filter(is_black).collect(), white: Vec::new() };
    Position::from_start(Start { rule: Rule::Renju, size, setup, ..Start::default() })
}

/// Legal renju moves, scattered over the largest board, none of which wins.
fn long_game() -> Vec<Point> {
    let mut scattered: Vec<_> = Size::MAX.points().zip(0_u32..).collect();
    scattered.sort_by_key(|&(_, index)| index.pow(3).wrapping_mul(0x9E37_79B9));
    let mut position = Position::new(Rule::Renju, Size::MAX);
    for (point, _) in scattered {
        if position.play(point).is_ok() && position.verdict().is_some() {
            position.undo();
        }
    }
    position.moves().iter().copied().take(LONG_GAME).collect()
}

fn replay(rule: Rule, moves: &[Point]) -> Result<Position, IllegalMove> {
    let mut position = Position::new(rule, Size::MAX);
    for &point in moves {
        position.play(point)?;
    }
    Ok(position)
}

/// The best of many runs, which is the one that other processes disturbed least.
fn fastest<T>(work: impl Fn() -> T) -> Duration {
    let run = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

fn report(name: &str, time: Duration, baseline_name: &str, baseline: Duration) {
    let ratio = time.div_duration_f64(baseline);
    println!("{name}: {time:.1?}, {ratio:.1} times {baseline_name} ({baseline:.1?})");
}
