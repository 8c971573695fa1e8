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
/// How many of the last stones the policy knows.
pub const RECENT: usize = 2;
/// The ways that a move can lie from a stone, as far as the policy tells them apart.
pub const BEARINGS: usize = 32;
/// The threats that a move can make, rounded up to a power of two.
pub const THREATS: usize = 16;
/// The squares along the side of a region.
pub const REGION_SIDE: usize = 4;
/// The numbers that groups can have. A group is a line or a region.
pub const GROUPS: usize = 256;
/// The groups below this number are lines.
pub const LINES: usize = 192;

/// A channel of 1.0, as an integer. Hidden units and the policy vector share the scale.
pub const ONE: i16 = 256;
/// The greatest activation of a square's channel.
pub const CEILING: i16 = 3 * ONE;
/// The hidden layer's inputs are the channels' sums over the board, divided by this.
pub const POOL: i32 = 8;
/// The bits after the point in the dense layers' weights.
pub const WEIGHT_BITS: u32 = 11;
/// The greatest output of a group. The largest board's 154 lines then sum within 16 bits.
pub const GROUP_CEILING: i16 = 3 * ONE / 2;
/// The hidden layer's inputs from the groups are their outputs' sums, divided by this.
pub const GROUP_POOL: u16 = 2;
/// The bits after the point in a mixer's weights, which are small as its inputs are sums.
pub const MIXER_BITS: u32 = 15;
/// The parts of a score point in which the squares' linear values are summed.
pub const VALUE_PARTS: i32 = 16;

/// What each channel must exceed to be active. Those above zero answer to crossing lines.
#[must_use]
pub const fn threshold(channel: usize) -> i16 {
    if channel.is_multiple_of(2) { 0 } else { ONE / 2 }
}

/// The same for a group's channels.
#[must_use]
pub const fn group_threshold(channel: usize) -> i16 {
    threshold(channel) / 4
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

/// Which layers a network has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Architecture {
    /// It sums the squares over the whole board.
    Global,
    /// It also sums them over each line and each region, and its value has a second hidden layer.
    Regional,
}

impl Architecture {
    /// The sections of its file, in order. A global network's are the first of a regional one's.
    #[must_use]
    pub fn sections(self) -> &'static [Section] {
        match self {
            Self::Global => &Section::ALL[..Section::LineEmbeddings as usize],
            Self::Regional => &Section::ALL,
        }
    }

    /// How many weights it has.
    #[must_use]
    pub fn weight_count(self) -> usize {
        self.sections().iter().map(|section| section.len()).sum()
    }

    /// What its file starts with: `GMKW` or `GMKR` in ASCII, and the shape of the model.
    fn header(self) -> Vec<i16> {
        let shape = [BUCKETS, CODES, FEATURES, WIDTH, HIDDEN, REGION_SIDE].map(|len| len as i16);
        let (magic, shape) = match self {
            Self::Global => ([*b"GM", *b"KW"], &shape[..5]),
            Self::Regional => ([*b"GM", *b"KR"], &shape[..]),
        };
        [&magic.map(i16::from_le_bytes), shape].concat()
    }
}

/// The weights in `file`, if it holds a model of a known shape.
#[must_use]
pub fn decode(file: &[u8]) -> Option<(Architecture, Vec<i16>)> {
    let (pairs, []) = file.as_chunks() else { return None };
    let numbers: Vec<_> = pairs.iter().copied().map(i16::from_le_bytes).collect();
    [Architecture::Global, Architecture::Regional].into_iter().find_map(|architecture| {
        let weights = numbers.strip_prefix(&architecture.header()[..])?;
        (weights.len() == architecture.weight_count()).then(|| (architecture, weights.to_vec()))
    })
}

/// The file that holds `weights`.
#[cfg(feature = "training")]
#[must_use]
pub fn encode(architecture: Architecture, weights: &[i16]) -> Vec<u8> {
    architecture.header().iter().chain(weights).flat_map(|number| number.to_le_bytes()).collect()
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
    /// By feature: what it adds to half of its own line's inputs.
    LineEmbeddings,
    /// By output and input: the weights of the two colours' sum, and then those of their difference.
    LineMixer,
    /// The same for a region.
    RegionMixer,
    /// By hidden unit and the lines' channel.
    LineHidden,
    /// By hidden unit and the regions' channel.
    RegionHidden,
    /// By unit of the second hidden layer and unit of the first.
    Deep,
    /// By unit of the second hidden layer.
    DeepBias,
    /// By unit of the second hidden layer.
    DeepOutput,
    /// By channel and hidden unit: the vector that scores the lines through a move.
    LinePolicy,
    /// By channel.
    LinePolicyBias,
    /// By unit of each hidden layer in turn, and then a bias: the value's uncertainty.
    Uncertainty,
    /// By the threat set and hidden unit.
    ThreatBias,
    /// By how long ago a stone was placed, a move's bearing from it, and the move's threat.
    Recency,
}

impl Section {
    /// Every section, in the order of the file.
    pub const ALL: [Self; 22] = [
        Self::LinearValue,
        Self::LinearPolicy,
        Self::Threats,
        Self::Embeddings,
        Self::Hidden,
        Self::HiddenBias,
        Self::Output,
        Self::Policy,
        Self::PolicyBias,
        Self::LineEmbeddings,
        Self::LineMixer,
        Self::RegionMixer,
        Self::LineHidden,
        Self::RegionHidden,
        Self::Deep,
        Self::DeepBias,
        Self::DeepOutput,
        Self::LinePolicy,
        Self::LinePolicyBias,
        Self::Uncertainty,
        Self::ThreatBias,
        Self::Recency,
    ];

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
            Self::LinearPolicy | Self::Threats | Self::Recency => SCALE,
            Self::Embeddings
            | Self::HiddenBias
            | Self::PolicyBias
            | Self::LineEmbeddings
            | Self::DeepBias
            | Self::ThreatBias
            | Self::LinePolicyBias => ONE as f32,
            Self::LineMixer | Self::RegionMixer => (1 << MIXER_BITS) as f32,
            Self::Hidden
            | Self::Output
            | Self::Policy
            | Self::LineHidden
            | Self::RegionHidden
            | Self::Deep
            | Self::DeepOutput
            | Self::LinePolicy
            | Self::Uncertainty => (1 << WEIGHT_BITS) as f32,
        }
    }

    const fn len(self) -> usize {
        match self {
            Self::LinearValue | Self::LinearPolicy => BUCKETS * CODES * 2,
            Self::Threats => BUCKETS * THREAT_SETS,
            Self::Embeddings | Self::LineEmbeddings => FEATURES * HALF,
            Self::LineMixer | Self::RegionMixer => 2 * HALF * HALF,
            Self::Hidden
            | Self::Policy
            | Self::LineHidden
            | Self::RegionHidden
            | Self::LinePolicy => HIDDEN * WIDTH,
            Self::Deep => HIDDEN * HIDDEN,
            Self::HiddenBias => BUCKETS * HIDDEN,
            Self::Output | Self::DeepBias | Self::DeepOutput => HIDDEN,
            Self::PolicyBias | Self::LinePolicyBias => WIDTH,
            Self::Uncertainty => 2 * HIDDEN + 1,
            Self::ThreatBias => THREAT_SETS * HIDDEN,
            Self::Recency => RECENT * BEARINGS * THREATS,
        }
    }
}
