//! Random openings that neither side has lost yet.

use fastrand::Rng;
use gomoku_engine::{Engine, Limits};
use gomoku_rules::{Point, Position};

/// Two to eight clustered stones, after which a search of `nodes` gives the side to move a chance
/// within `tolerance` of even. After fifty tries it settles for the nearest.
pub fn balanced(
    engine: &mut Engine,
    empty: &Position,
    nodes: u64,
    tolerance: f32,
    rng: &mut Rng,
) -> Position {
    let mut nearest = empty.clone();
    let mut least_imbalance = f32::MAX;
    for _ in 0..50 {
        let position = clustered(empty, rng);
        let Some(report) = engine.search(&position, Limits::default().nodes(nodes)) else {
            continue;
        };
        let imbalance = (report.score.win_chance() - 0.5).abs();
        if imbalance < least_imbalance {
            nearest = position;
            least_imbalance = imbalance;
        }
        if least_imbalance <= tolerance {
            break;
        }
    }
    nearest
}

/// A random legal move within `radius` steps of `centre`.
pub fn near(position: &Position, centre: Point, radius: i8, rng: &mut Rng) -> Option<Point> {
    (0..50)
        .filter_map(|_| centre.offset(rng.i8(-radius..=radius), rng.i8(-radius..=radius)))
        .find(|&point| position.check(point).is_ok())
}

fn clustered(empty: &Position, rng: &mut Rng) -> Position {
    let (mut position, size) = (empty.clone(), empty.size());
    let centre = size.points().nth(rng.usize(..size.area()));
    let radius = rng.i8(2..=4);
    for _ in 0..rng.u8(2..=8) {
        let point = centre.and_then(|centre| near(&position, centre, radius, rng));
        if point.is_none_or(|point| position.play(point).is_err()) {
            break;
        }
    }
    position
}
