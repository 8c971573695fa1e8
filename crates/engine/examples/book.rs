//! Writes the renju opening book from the engine's own searches.
//!
//! ```sh
//! cargo run --release -p gomoku-engine --example book > book.txt
//! mv book.txt crates/engine/src/decisions/
//! ```

use std::{cmp::Reverse, error::Error};

use gomoku_engine::{Engine, Limits, Score};
use gomoku_rules::{
    OpeningName, Point, Position, Rule, Size, Symmetries,
    referee::{Proposal, Zone},
};

/// How many of white's best fourth stones each start gets a line for.
const FOURTHS: usize = 12;
const FOURTH_NODES: u64 = 10_000;
/// Every fifth stone gets a short search, and this many of the best get a long one.
const SHORTLIST: usize = 16;
const SHORT_NODES: u64 = 2_000;
const LONG_NODES: u64 = 30_000;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    for name in OpeningName::ALL {
        let mut engine = Engine::new();
        let mut position = Position::new(Rule::Renju, Size::default());
        for stone in name.stones() {
            position.play(stone)?;
        }
        // Taraguchi-10's zones, which the other openings allow too.
        let fourths = distinct_points(&position, Zone::Within(3));
        for (fourth, _) in best(&mut engine, &position, &fourths, FOURTH_NODES, FOURTHS)? {
            position.play(fourth)?;
            println!("{}", line(&mut engine, &position)?);
            position.undo();
        }
    }
    Ok(())
}

/// The four stones, and then black's best fifth stones with their scores.
fn line(engine: &mut Engine, position: &Position) -> Result<String> {
    let points = distinct_points(position, Zone::Within(4));
    let shortlist = best(engine, position, &points, SHORT_NODES, SHORTLIST)?;
    let shortlist: Vec<_> = shortlist.into_iter().map(|(point, _)| point).collect();
    let fifths = best(engine, position, &shortlist, LONG_NODES, Proposal::MAX)?;

    let mut words = vec![position.moves().iter().map(Point::to_string).collect::<String>()];
    words.extend(fifths.iter().map(|(point, score)| format!("{point}:{}", score.points())));
    Ok(words.join(" "))
}

/// The legal points of `zone`, with one of each symmetric set.
fn distinct_points(position: &Position, zone: Zone) -> Vec<Point> {
    let symmetries = Symmetries::of(position.board());
    let mut points = Vec::new();
    for point in position.legal_moves().filter(|&point| zone.contains(position.size(), point)) {
        if !symmetries.twins(point).any(|twin| points.contains(&twin)) {
            points.push(point);
        }
    }
    points
}

/// The `count` best of `points` for the side to move, by a search after each.
fn best(
    engine: &mut Engine,
    position: &Position,
    points: &[Point],
    nodes: u64,
    count: usize,
) -> Result<Vec<(Point, Score)>> {
    let mut scored = Vec::new();
    for &point in points {
        let mut after = position.clone();
        after.play(point)?;
        let reply = engine.search(&after, Limits::default().nodes(nodes));
        scored.push((point, -reply.ok_or("five stones decide no game")?.score));
    }
    scored.sort_by_key(|&(_, score)| Reverse(score));
    scored.truncate(count);
    Ok(scored)
}
