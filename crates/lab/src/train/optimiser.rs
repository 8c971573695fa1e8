//! Trains weights that are each a sum of three parts: a fixed start, a part that is shared with like
//! weights, and a correction of its own.
//!
//! A linear weight shares a part with the other rules, and an embedding with the features of the
//! same shapes. What has seldom been seen then falls back on what is like it.

use std::ops::Range;

use fastrand::Rng;
use gomoku_engine::training::{
    FEATURE_CLASSES, feature_class,
    layout::{Architecture, BUCKETS, FEATURES, HALF, Section},
};

use super::{
    descent::{Descent, Hyperparameters, Method, Step},
    network::{Network, Weights},
};

/// The weight decay of a shared part, which has much data behind it.
const SHARED_DECAY: f32 = 0.01;

const fn hyperparameters(section: Section) -> Hyperparameters {
    use Method::{Adam, Muon, MuonByHalves};
    let (method, rate, decay, spread) = match section {
        Section::LinearValue => (Adam, 0.045, 4.0, 0.0),
        Section::LinearPolicy | Section::Threats | Section::ThreatBias | Section::Recency => {
            (Adam, 1.0, 1.0, 0.0)
        }
        Section::Embeddings => (Adam, 1.0, 1.0, 0.3),
        Section::LineEmbeddings => (Adam, 1.2, 1.0, 0.2),
        Section::LineMixer | Section::RegionMixer => (MuonByHalves, 0.05, 0.6, 0.008),
        Section::Hidden | Section::LineHidden | Section::RegionHidden => (Muon, 1.2, 0.02, 0.1),
        Section::Deep => (Muon, 1.5, 0.02, 0.3),
        Section::Policy => (Muon, 1.5, 0.02, 0.05),
        Section::LinePolicy => (Muon, 4.0, 0.007, 0.2),
        Section::HiddenBias | Section::DeepBias => (Adam, 0.3, 1.0, 0.0),
        Section::Output | Section::DeepOutput => (Adam, 0.3, 0.02, 0.05),
        Section::Uncertainty => (Adam, 0.1, 0.0, 0.0),
        Section::PolicyBias | Section::LinePolicyBias => (Adam, 1.0, 0.0, 0.3),
    };
    Hyperparameters { method, rate, decay, spread }
}

/// Which rows of a section share a part.
struct Sharing {
    row_len: usize,
    /// By row: its class. A row without one is not trained.
    classes: Vec<Option<usize>>,
    class_count: usize,
    /// How fast a row's own correction learns, beside its shared part.
    own_rate: f32,
}

impl Sharing {
    fn of(section: Section) -> Option<Self> {
        match section {
            Section::Embeddings | Section::LineEmbeddings => Some(Self {
                row_len: HALF,
                classes: (0..FEATURES).map(feature_class).collect(),
                class_count: FEATURE_CLASSES,
                own_rate: 0.35,
            }),
            Section::LinearValue
            | Section::LinearPolicy
            | Section::Threats
            | Section::HiddenBias => {
                let row_len = section.range().len() / BUCKETS;
                Some(Self {
                    row_len,
                    classes: vec![Some(0); BUCKETS],
                    class_count: 1,
                    own_rate: 0.25,
                })
            }
            _ => None,
        }
    }

    /// Where each trained row lies in the section, and where its class lies among the shared parts.
    fn rows(&self) -> impl Iterator<Item = [Range<usize>; 2]> {
        let span = |row: usize| row * self.row_len..(row + 1) * self.row_len;
        let classes = self.classes.iter().enumerate();
        classes.filter_map(move |(row, &class)| Some([span(row), span(class?)]))
    }
}

/// What is trained of one section.
struct Trained {
    section: Section,
    own: Descent,
    shared: Option<(Sharing, Descent)>,
}

impl Trained {
    fn new(section: Section, hyperparameters: Hyperparameters, rng: &mut Rng) -> Self {
        let len = section.range().len();
        let Some(sharing) = Sharing::of(section) else {
            return Self { section, own: Descent::new(len, hyperparameters, rng), shared: None };
        };
        let rate = hyperparameters.rate * sharing.own_rate;
        let own = Descent::new(len, Hyperparameters { rate, spread: 0.0, ..hyperparameters }, rng);
        let shared_len = sharing.class_count * sharing.row_len;
        let shared = Descent::new(
            shared_len,
            Hyperparameters { decay: SHARED_DECAY, ..hyperparameters },
            rng,
        );
        Self { section, own, shared: Some((sharing, shared)) }
    }

    fn step(&mut self, gradient: &[f32], step: Step) {
        self.own.step(gradient, step);
        if let Some((sharing, shared)) = &mut self.shared {
            let mut shared_gradient = vec![0.0; shared.values.len()];
            for [row, class] in sharing.rows() {
                add(&mut shared_gradient[class], &gradient[row]);
            }
            shared.step(&shared_gradient, step);
        }
    }

    fn add_to(&self, weights: &mut [f32]) {
        let Some((sharing, shared)) = &self.shared else { return add(weights, &self.own.values) };
        for [row, class] in sharing.rows() {
            add(&mut weights[row.clone()], &self.own.values[row.clone()]);
            add(&mut weights[row], &shared.values[class]);
        }
    }
}

pub struct Optimiser {
    pub architecture: Architecture,
    start: Weights,
    sections: Vec<Trained>,
}

impl Optimiser {
    /// Trains the `sections` from these weights, and from random ones where a section is all zeros.
    pub fn new(
        architecture: Architecture,
        start: Weights,
        sections: &[Section],
        rng: &mut Rng,
    ) -> Self {
        let trained = |&section: &Section| {
            let mut hyperparameters = hyperparameters(section);
            if start[section.range()].iter().any(|&weight| weight != 0.0) {
                hyperparameters.spread = 0.0;
            }
            Trained::new(section, hyperparameters, rng)
        };
        Self { architecture, sections: sections.iter().map(trained).collect(), start }
    }

    /// The model as it stands.
    pub fn network(&self) -> Network {
        let mut weights = self.start.clone();
        for trained in &self.sections {
            trained.add_to(&mut weights[trained.section.range()]);
        }
        Network::new(self.architecture, weights)
    }

    /// Takes a step down the `gradient` of the model's weights.
    pub fn step(&mut self, gradient: &[f32], step: Step) {
        for trained in &mut self.sections {
            trained.step(&gradient[trained.section.range()], step);
        }
    }

    /// Every number that a step changes.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.sections.iter_mut().flat_map(|trained| {
            let shared = trained.shared.iter_mut().flat_map(|(_, shared)| shared.state());
            trained.own.state().chain(shared)
        })
    }
}

pub fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
