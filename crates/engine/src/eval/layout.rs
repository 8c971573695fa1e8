//! The model's dimensions, and how a weights file lays them out.
//!
//! A file is the [`Section`]s in order, as little-endian 16-bit integers.

use std::ops::Range;

use gomoku_rules::{Color, Rule};

pub use crate::pattern::CODES;

/// The sets of linear weights, which [`sides`] and [`roles`] hand out.
pub const SIDES: usize = 5;
/// The combinations of threats that the two colours can have.
pub const THREAT_SETS: usize = 1 << 10;
/// The different line windows, as one colour sees them from either end.
pub const VIEWS: usize = 7381;
/// The numbers in one colour's half of a square's features.
pub const HALF: usize = 16;
/// The numbers in a square's features.
pub const WIDTH: usize = 2 * HALF;
/// The units in the hidden layer.
pub const HIDDEN: usize = 32;

/// A feature of 1.0, as an integer. Hidden units and the policy vector share the scale.
pub const ONE: i16 = 256;
/// The greatest activation of a square's feature.
pub const CEILING: i16 = 3 * ONE;
/// The hidden layer's inputs are the features' sums over the board, divided by this.
pub const POOL: i32 = 8;
/// The bits after the point in the dense layers' weights.
pub const WEIGHT_BITS: u32 = 11;
/// The parts of a score point in which the squares' linear values are summed.
pub const VALUE_PARTS: i32 = 16;

/// What each feature must exceed to be active. Those above zero answer to crossing lines.
#[must_use]
pub const fn threshold(feature: usize) -> i16 {
    if feature.is_multiple_of(2) { 0 } else { ONE / 2 }
}

/// By colour: which of the playing model's [`SIDES`] it has. Each rule has one, and black in renju.
#[must_use]
pub fn sides(rule: Rule) -> [usize; 2] {
    Color::ALL.map(|color| if rule.restricts(color) { SIDES - 1 } else { rule as usize })
}

/// By colour: which of the guide's [`SIDES`] it has, as it attacks or defends.
#[must_use]
pub fn roles(rule: Rule, attacker: Color) -> [usize; 2] {
    Color::ALL.map(|color| match (color == attacker, rule.restricts(color)) {
        (true, false) if rule.restricts(!color) => 2,
        (true, false) => 0,
        (false, false) => 1,
        (false, true) => 3,
        (true, true) => 4,
    })
}

/// A run of weights of one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// By side and code: a square's value when that side is to move, and when it waits.
    Values,
    /// By side and code: a move's promise from that side's pattern, for itself and for the other.
    Promises,
    /// By the side to move and the threat set.
    Threats,
    /// By view: half of a square's features.
    Views,
    /// By hidden unit and input.
    Hidden,
    /// By the side to move and hidden unit.
    HiddenBias,
    /// By hidden unit.
    Output,
    /// By feature and hidden unit: the vector that scores a square's features as a move.
    Policy,
    /// By feature.
    PolicyBias,
}

impl Section {
    /// Every section, in the order of the file.
    pub const ALL: [Self; 9] = [
        Self::Values,
        Self::Promises,
        Self::Threats,
        Self::Views,
        Self::Hidden,
        Self::HiddenBias,
        Self::Output,
        Self::Policy,
        Self::PolicyBias,
    ];
    /// How many weights a model has.
    pub const TOTAL: usize = Self::PolicyBias.range().end;

    /// Where the section lies among all the weights.
    #[must_use]
    pub const fn range(self) -> Range<usize> {
        let (mut start, mut earlier) = (0, 0);
        while earlier < self as usize {
            start += Self::ALL[earlier].len();
            earlier += 1;
        }
        start..start + self.len()
    }

    /// The integer that stands for a weight of 1.0, with outputs in log-odds.
    #[cfg(feature = "training")]
    #[must_use]
    pub const fn unit(self) -> f32 {
        use crate::score::SCALE;
        match self {
            Self::Values => SCALE * VALUE_PARTS as f32,
            Self::Promises | Self::Threats => SCALE,
            Self::Views | Self::HiddenBias | Self::PolicyBias => ONE as f32,
            Self::Hidden | Self::Output | Self::Policy => (1 << WEIGHT_BITS) as f32,
        }
    }

    const fn len(self) -> usize {
        match self {
            Self::Values | Self::Promises => SIDES * CODES * 2,
            Self::Threats => SIDES * THREAT_SETS,
            Self::Views => VIEWS * HALF,
            Self::Hidden | Self::Policy => HIDDEN * WIDTH,
            Self::HiddenBias => SIDES * HIDDEN,
            Self::Output => HIDDEN,
            Self::PolicyBias => WIDTH,
        }
    }
}
