//! The model's dimensions, and how a weights file lays them out.
//!
//! A file is a header and then the [`Section`]s in order, all as little-endian 16-bit integers.

use std::ops::Range;

use gomoku_rules::{Color, Rule};

pub use crate::pattern::CODES;

/// The sets of linear weights, which [`rule_buckets`] and [`role_buckets`] hand out.
pub const BUCKETS: usize = 5;
/// The combinations of threats that the two colours can have.
pub const THREAT_SETS: usize = 1 << 10;
/// The input features: the different line windows, as one colour sees them from either end.
pub const FEATURES: usize = 7381;
/// The numbers in one colour's half of a square's channels.
pub const HALF: usize = 16;
/// The numbers in a square's channels.
pub const WIDTH: usize = 2 * HALF;
/// The units in the hidden layer.
pub const HIDDEN: usize = 32;

/// A channel of 1.0, as an integer. Hidden units and the policy vector share the scale.
pub const ONE: i16 = 256;
/// The greatest activation of a square's channel.
pub const CEILING: i16 = 3 * ONE;
/// The hidden layer's inputs are the channels' sums over the board, divided by this.
pub const POOL: i32 = 8;
/// The bits after the point in the dense layers' weights.
pub const WEIGHT_BITS: u32 = 11;
/// The parts of a score point in which the squares' linear values are summed.
pub const VALUE_PARTS: i32 = 16;

/// What each channel must exceed to be active. Those above zero answer to crossing lines.
#[must_use]
pub const fn threshold(channel: usize) -> i16 {
    if channel.is_multiple_of(2) { 0 } else { ONE / 2 }
}

/// By colour: which of the playing model's [`BUCKETS`] it has. Each rule has one, and black in renju.
#[must_use]
pub fn rule_buckets(rule: Rule) -> [usize; 2] {
    Color::ALL.map(|color| if rule.restricts(color) { BUCKETS - 1 } else { rule as usize })
}

/// By colour: which of the guide's [`BUCKETS`] it has, as it attacks or defends.
#[must_use]
pub fn role_buckets(rule: Rule, attacker: Color) -> [usize; 2] {
    Color::ALL.map(|color| match (color == attacker, rule.restricts(color)) {
        (true, false) if rule.restricts(!color) => 2,
        (true, false) => 0,
        (false, false) => 1,
        (false, true) => 3,
        (true, true) => 4,
    })
}

/// What a file starts with: `GMKW` in ASCII, and the shape of the model.
const HEADER: [i16; 7] = [
    i16::from_le_bytes(*b"GM"),
    i16::from_le_bytes(*b"KW"),
    BUCKETS as i16,
    CODES as i16,
    FEATURES as i16,
    WIDTH as i16,
    HIDDEN as i16,
];

/// The weights in `file`, if it holds a model of this shape.
#[must_use]
pub fn decode(file: &[u8]) -> Option<Vec<i16>> {
    let (pairs, []) = file.as_chunks() else { return None };
    let numbers: Vec<_> = pairs.iter().copied().map(i16::from_le_bytes).collect();
    let weights = numbers.strip_prefix(&HEADER)?;
    (weights.len() == Section::TOTAL).then(|| weights.to_vec())
}

/// The file that holds `weights`.
#[cfg(feature = "training")]
#[must_use]
pub fn encode(weights: &[i16]) -> Vec<u8> {
    HEADER.iter().chain(weights).flat_map(|number| number.to_le_bytes()).collect()
}

/// A run of weights of one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// By bucket and code: a square's value when its colour is to move, and when it waits.
    LinearValue,
    /// By bucket and code: a move's policy from one colour's pattern, for itself and for the other.
    LinearPolicy,
    /// By the mover's bucket and the threat set.
    Threats,
    /// By feature: half of a square's channels.
    Embeddings,
    /// By hidden unit and input.
    Hidden,
    /// By the mover's bucket and hidden unit.
    HiddenBias,
    /// By hidden unit.
    Output,
    /// By channel and hidden unit: the vector that scores a square's channels as a move.
    Policy,
    /// By channel.
    PolicyBias,
}

impl Section {
    /// Every section, in the order of the file.
    pub const ALL: [Self; 9] = [
        Self::LinearValue,
        Self::LinearPolicy,
        Self::Threats,
        Self::Embeddings,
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
        let mut start = 0;
        let mut earlier = 0;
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
            Self::LinearValue => SCALE * VALUE_PARTS as f32,
            Self::LinearPolicy | Self::Threats => SCALE,
            Self::Embeddings | Self::HiddenBias | Self::PolicyBias => ONE as f32,
            Self::Hidden | Self::Output | Self::Policy => (1 << WEIGHT_BITS) as f32,
        }
    }

    const fn len(self) -> usize {
        match self {
            Self::LinearValue | Self::LinearPolicy => BUCKETS * CODES * 2,
            Self::Threats => BUCKETS * THREAT_SETS,
            Self::Embeddings => FEATURES * HALF,
            Self::Hidden | Self::Policy => HIDDEN * WIDTH,
            Self::HiddenBias => BUCKETS * HIDDEN,
            Self::Output => HIDDEN,
            Self::PolicyBias => WIDTH,
        }
    }
}
