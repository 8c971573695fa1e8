//! Trained weights, arranged for inference.

use std::{array::from_fn, sync::LazyLock};

use super::{
    features::FEATURE_TABLE,
    layout::{
        self, Architecture, BEARINGS, BUCKETS, CODES, FEATURES, HALF, HIDDEN, MIXER_BITS, RECENT,
        Section, THREAT_SETS, THREATS, WIDTH, group_threshold,
    },
};
use crate::{
    pattern::Pattern,
    simd::{Matrix, Mixer},
};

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

/// A dense layer, as the two halves of its outputs.
pub type Dense = [Matrix<HALF>; 2];

/// What a regional network has beyond a global one.
pub struct Regional {
    /// By black's feature of a window: what it adds to its own line.
    pub line_embeddings: Vec<Channels>,
    /// For the lines, and for the regions.
    pub mixers: [Mixer; 2],
    /// From the lines to the hidden layer, and from the regions.
    pub hidden: [Dense; 2],
    pub deep: Dense,
    pub deep_bias: [i16; HIDDEN],
    pub deep_output: [i16; HIDDEN],
    pub line_policy: Dense,
    pub line_policy_bias: [i16; WIDTH],
    /// For each hidden layer.
    pub uncertainty: [[i16; HIDDEN]; 2],
    pub uncertainty_bias: i16,
    /// By threat set: what it adds to the hidden layer.
    pub threat_biases: Vec<Channels>,
    /// By a stone's age, a move's bearing from it and the move's threat: what its policy gains.
    pub recency: [[[i16; THREATS]; BEARINGS]; RECENT],
}

impl Regional {
    fn new(weights: &[i16]) -> Self {
        let section = |section: Section| &weights[section.range()];
        let mixer = |weights: &[i16]| Mixer {
            common: Matrix::new(weights),
            contrast: Matrix::new(&weights[HALF * HALF..]),
            // Half a step more makes dropping the fraction round to the nearest.
            bias: from_fn(|channel| {
                (1 - 2 * i32::from(group_threshold(channel))) << (MIXER_BITS - 1)
            }),
        };
        Self {
            line_embeddings: embeddings(section(Section::LineEmbeddings)),
            mixers: [Section::LineMixer, Section::RegionMixer].map(section).map(mixer),
            hidden: [Section::LineHidden, Section::RegionHidden].map(section).map(dense),
            deep: dense(section(Section::Deep)),
            deep_bias: row(section(Section::DeepBias), 0),
            deep_output: row(section(Section::DeepOutput), 0),
            line_policy: dense(section(Section::LinePolicy)),
            line_policy_bias: row(section(Section::LinePolicyBias), 0),
            uncertainty: [0, 1].map(|layer| row(section(Section::Uncertainty), layer)),
            uncertainty_bias: section(Section::Uncertainty)[2 * HIDDEN],
            threat_biases: (0..THREAT_SETS)
                .map(|set| Channels(row(section(Section::ThreatBias), set)))
                .collect(),
            recency: from_fn(|age| {
                from_fn(|bearing| row(section(Section::Recency), age * BEARINGS + bearing))
            }),
        }
    }
}

/// A linear evaluation, and a small network that corrects it.
pub struct Model {
    pub(crate) buckets: Vec<Bucket>,
    /// By black's feature of a window.
    pub(crate) embeddings: Vec<Channels>,
    pub(crate) hidden: Dense,
    pub(crate) output: [i16; HIDDEN],
    pub(crate) policy: Dense,
    pub(crate) policy_bias: [i16; WIDTH],
    pub(crate) regional: Option<Regional>,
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

    /// Reads a weights file, if it holds a model of a known shape.
    #[must_use]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (architecture, weights) = layout::decode(bytes)?;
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
        Some(Self {
            buckets: (0..BUCKETS).map(bucket).collect(),
            embeddings: embeddings(section(Section::Embeddings)),
            hidden: dense(section(Section::Hidden)),
            output: row(section(Section::Output), 0),
            policy: dense(section(Section::Policy)),
            policy_bias: row(section(Section::PolicyBias), 0),
            regional: (architecture == Architecture::Regional).then(|| Regional::new(&weights)),
        })
    }
}

/// By black's feature of a window: black's row of `weights` and then white's.
fn embeddings(weights: &[i16]) -> Vec<Channels> {
    let channels = |feature: usize| {
        let halves: [[i16; HALF]; 2] =
            [feature, FEATURE_TABLE.opposite(feature).into()].map(|feature| row(weights, feature));
        Channels(row(halves.as_flattened(), 0))
    };
    (0..FEATURES).map(channels).collect()
}

fn dense(weights: &[i16]) -> Dense {
    [Matrix::new(weights), Matrix::new(&weights[HALF * WIDTH..])]
}

fn row<const N: usize>(weights: &[i16], index: usize) -> [i16; N] {
    weights.as_chunks().0[index]
}
