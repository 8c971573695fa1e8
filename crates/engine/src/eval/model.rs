//! Trained weights, arranged for inference.

use std::sync::LazyLock;

use super::{
    features::FEATURE_TABLE,
    layout::{self, BUCKETS, CODES, FEATURES, HALF, HIDDEN, Section, THREAT_SETS, WIDTH},
};
use crate::pattern::Pattern;

/// What one colour's pattern on an empty square is worth.
#[derive(Debug, Clone, Copy, Default)]
pub struct PatternWeights {
    /// To the position, when that colour is to move.
    pub mover: i16,
    /// To the position, when the other colour is to move.
    pub waiter: i16,
    /// To that colour's move on the square.
    pub attack: i16,
    /// To the other colour's move on the square.
    pub defence: i16,
}

/// The weights that differ by rule and colour.
pub struct Bucket {
    /// By code, padded to a power of two to spare a bounds check.
    patterns: [PatternWeights; Pattern::CODE_SPACE],
    pub threats: [i16; THREAT_SETS],
    pub hidden_bias: [i16; HIDDEN],
}

impl Bucket {
    pub const fn pattern(&self, pattern: Pattern) -> &PatternWeights {
        &self.patterns[pattern.code()]
    }
}

/// Black's half of a square's channels and then white's, in one cache line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[repr(align(64))]
pub struct Channels(pub [i16; WIDTH]);

/// A linear evaluation, and a small network that corrects it.
pub struct Model {
    pub(crate) buckets: Vec<Bucket>,
    /// By black's feature of a window.
    pub(crate) embeddings: Vec<Channels>,
    pub(crate) hidden: [[i16; WIDTH]; HIDDEN],
    pub(crate) output: [i16; HIDDEN],
    pub(crate) policy: [[i16; HIDDEN]; WIDTH],
    pub(crate) policy_bias: [i16; WIDTH],
}

impl Model {
    /// The model of level 8 and of analysis.
    pub(crate) fn strongest() -> &'static Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::embedded(include_bytes!("../../weights/strongest.bin")));
        &MODEL
    }

    /// The model that levels 2 to 7 were rated with, and which therefore never changes.
    pub(crate) fn rated() -> &'static Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::embedded(include_bytes!("../../weights/rated.bin")));
        &MODEL
    }

    /// The model that leads the solver. Its value is how cheaply the attacker's win can be proven.
    pub(crate) fn guide() -> &'static Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::embedded(include_bytes!("../../weights/guide.bin")));
        &MODEL
    }

    fn embedded(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("the embedded weights fit the layout")
    }

    /// Reads a weights file, if it holds a model of this shape.
    #[must_use]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let weights = layout::decode(bytes)?;
        let section = |section: Section| &weights[section.range()];

        #[expect(clippy::large_stack_arrays, reason = "32 KB, once")]
        let bucket = |bucket: usize| {
            let mut patterns = [PatternWeights::default(); _];
            for (code, pattern) in patterns.iter_mut().enumerate().take(CODES) {
                let [mover, waiter] = row(section(Section::LinearValue), bucket * CODES + code);
                let [attack, defence] = row(section(Section::LinearPolicy), bucket * CODES + code);
                *pattern = PatternWeights { mover, waiter, attack, defence };
            }
            let threats = row(section(Section::Threats), bucket);
            Bucket { patterns, threats, hidden_bias: row(section(Section::HiddenBias), bucket) }
        };
        let channels = |feature: usize| {
            let halves: [[i16; HALF]; 2] = [feature, FEATURE_TABLE.opposite(feature).into()]
                .map(|v| row(section(Section::Embeddings), v));
            Channels(row(halves.as_flattened(), 0))
        };
        Some(Self {
            buckets: (0..BUCKETS).map(bucket).collect(),
            embeddings: (0..FEATURES).map(channels).collect(),
            hidden: std::array::from_fn(|unit| row(section(Section::Hidden), unit)),
            output: row(section(Section::Output), 0),
            policy: std::array::from_fn(|channel| row(section(Section::Policy), channel)),
            policy_bias: row(section(Section::PolicyBias), 0),
        })
    }
}

fn row<const N: usize>(weights: &[i16], index: usize) -> [i16; N] {
    weights.as_chunks().0[index]
}
