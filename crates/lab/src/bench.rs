//! Searches fixed positions to a fixed depth.

use std::time::{Duration, Instant};

use anyhow::Context;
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
    let Totals { nodes, time } = search_all()?;
    println!("{nodes} nodes, {:.0} a second", nodes as f64 / time.as_secs_f64());
    Ok(())
}

#[derive(Default)]
struct Totals {
    nodes: u64,
    time: Duration,
}

fn search_all() -> anyhow::Result<Totals> {
    let mut totals = Totals::default();
    for (rule, size, moves) in POSITIONS {
        let mut position = Position::new(rule, Size::new(size)?);
        for point in parse_points(moves)? {
            position.play(point)?;
        }
        // An empty search builds the lookup tables, which are not to be timed.
        let mut engine = Engine::new();
        engine.search(&position, Limits::default().depth(0));

        let started = Instant::now();
        let report = engine.search(&position, Limits::default().depth(DEPTH));
        totals.time += started.elapsed();
        totals.nodes += report.context("a bench position is decided")?.nodes;
    }
    Ok(totals)
}

#[cfg(test)]
mod tests {
    /// A change that is meant to affect play updates this count. Any other must leave it.
    #[test]
    fn the_node_count_is_unchanged() -> anyhow::Result<()> {
        assert_eq!(super::search_all()?.nodes, 42_252);
        Ok(())
    }
}
