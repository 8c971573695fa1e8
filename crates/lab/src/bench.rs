//! Searches fixed positions to a fixed depth.

use std::time::Instant;

use gomoku_engine::{Engine, Limits};
use gomoku_rules::{Position, Rule, Size, parse_points};

const DEPTH: u8 = 13;
const POSITIONS: [(Rule, u8, &str); 8] = [
    (Rule::Freestyle, 20, "b3 d4 c6"),
    (Rule::Freestyle, 20, "s18 q17 r15 p16 o15 q15 q16 r17"),
    (Rule::Freestyle, 20, "k2 k4 m3 l5 j3 m6 n7 l3"),
    (Rule::Freestyle, 15, "a1 c2 d5 e4 d3"),
    (Rule::Standard, 15, "m13 l11 n10 k12 m10"),
    (Rule::Renju, 15, "h8 i9 f6 g7 g8 i8"),
    (Rule::Renju, 15, "h8 h9 h5 g8 i10"),
    (Rule::Caro, 15, "h8 i9 g10 i7 i8 j8"),
];

/// Prints the node count, which changes with the search or the weights and with nothing else.
pub fn run() -> anyhow::Result<()> {
    let (mut nodes, mut seconds) = (0, 0.0);
    for (rule, side, moves) in POSITIONS {
        let (mut position, mut engine) = (Position::new(rule, Size::new(side)?), Engine::new());
        parse_points(moves)?.into_iter().try_for_each(|point| position.play(point))?;
        engine.search(&position, Limits::default().depth(0));
        let started = Instant::now();
        nodes += engine
            .search(&position, Limits::default().depth(DEPTH))
            .map_or(0, |report| report.nodes);
        seconds += started.elapsed().as_secs_f64();
    }
    println!("{nodes} nodes, {:.0} a second", nodes as f64 / seconds);
    Ok(())
}
