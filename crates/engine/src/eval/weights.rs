use std::sync::OnceLock;

use gomoku_rules::{Color, Rule};

use super::{MOVER_THREATS, THREAT_SETS, WAITER_THREATS};
use crate::pattern::{CODES, Cross, Patterns, Rank, Shape, Shapes};

/// What one colour's cross on an empty square is worth.
#[derive(Debug, Clone, Copy, Default)]
pub struct CrossWeights {
    /// To the position, when that colour is to move.
    pub mover: i16,
    /// To the position, when the other colour is to move.
    pub waiter: i16,
    /// To that colour's move on the square.
    pub attack: i16,
    /// To the other colour's move on the square.
    pub defence: i16,
}

/// One rule's linear evaluation.
pub struct Weights {
    /// By colour and code.
    crosses: [Vec<CrossWeights>; 2],
    /// By the colour to move and the threat set.
    pub(super) threats: [Vec<i16>; 2],
}

impl Weights {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Weights>; 4] = [const { OnceLock::new() }; 4];
        TABLES[rule as usize].get_or_init(|| Self {
            crosses: Color::ALL.map(|color| cross_weights(rule, color)),
            threats: Color::ALL.map(|_| (0..THREAT_SETS).map(threat_weight).collect()),
        })
    }

    pub fn cross(&self, color: Color, cross: Cross) -> CrossWeights {
        self.crosses[color.index()][usize::from(cross.code)]
    }
}

fn cross_weights(rule: Rule, color: Color) -> Vec<CrossWeights> {
    let mut weights = vec![CrossWeights::default(); CODES];
    for shapes in Shapes::every() {
        let cross = Patterns::of(rule).cross(color, shapes);
        let lines = shapes.all().map(line_worth);
        let sum: i16 = lines.iter().sum();
        // Lines that cross are worth more than the same lines apart.
        let pairs = (sum * sum - lines.iter().map(|line| line * line).sum::<i16>()) / 2;
        let worth = if cross.suspect { 0 } else { sum + pairs / 2 };
        let urgency = 30 * sum + 4 * pairs + rank_urgency(cross.rank);
        weights[usize::from(cross.code)] = CrossWeights {
            mover: worth,
            waiter: -worth * 4 / 5,
            attack: urgency,
            defence: if cross.suspect { 0 } else { urgency / 5 * 4 },
        };
    }
    weights
}

const fn line_worth(shape: Shape) -> i16 {
    match shape {
        Shape::Dead | Shape::Foul | Shape::ClosedOne | Shape::One => 0,
        Shape::ClosedTwo => 1,
        Shape::Two => 2,
        Shape::WideTwo | Shape::WidestTwo => 3,
        Shape::ClosedThree => 4,
        Shape::Three | Shape::Four => 7,
        Shape::WideThree => 9,
        Shape::OpenFour | Shape::Five => 12,
    }
}

const fn rank_urgency(rank: Rank) -> i16 {
    match rank {
        Rank::DoubleThree => 200,
        Rank::FourThree => 400,
        Rank::OpenFour => 600,
        Rank::Five => 2000,
        _ => 0,
    }
}

fn threat_weight(set: usize) -> i16 {
    const WORTH: [i16; MOVER_THREATS.len() + WAITER_THREATS.len()] =
        [20, 60, 200, 40, 200, -10, -30, -10, -50, -60];
    WORTH.iter().rev().enumerate().filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, w)| w).sum()
}
