//! Adam with decoupled weight decay, over weights that are each a sum of three parts: a fixed start,
//! a part that is shared with like weights, and a correction of its own.
//!
//! A linear weight shares a part with the other rules, and an embedding with the features of the
//! same shapes. What has seldom been seen then falls back on what is like it.

use std::ops::Range;

use fastrand::Rng;
use gomoku_engine::training::{
    FEATURE_CLASSES, feature_class,
    layout::{BUCKETS, FEATURES, HALF, Section},
};
use multiversion::multiversion;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-2;
/// The weight decay of a shared part, which has much data behind it.
const SHARED_DECAY: f32 = 0.01;

/// How a run of numbers learns.
#[derive(Clone, Copy)]
struct Hyperparameters {
    /// Its share of the learning rate.
    rate: f32,
    /// How strongly it is drawn to zero.
    decay: f32,
    /// How far from zero it may start.
    spread: f32,
}

impl Hyperparameters {
    const fn of(section: Section) -> Self {
        match section {
            Section::LinearValue => Self { rate: 0.15, decay: 4.0, spread: 0.0 },
            Section::LinearPolicy | Section::Threats => Self { rate: 1.0, decay: 1.0, spread: 0.0 },
            Section::Embeddings => Self { rate: 1.0, decay: 1.0, spread: 0.3 },
            Section::HiddenBias => Self { rate: 0.5, decay: 1.0, spread: 0.0 },
            Section::Hidden => Self { rate: 0.3, decay: 0.02, spread: 0.1 },
            Section::Output | Section::Policy => Self { rate: 0.3, decay: 0.02, spread: 0.05 },
            Section::PolicyBias => Self { rate: 1.0, decay: 0.0, spread: 0.3 },
        }
    }
}

/// What one step is told.
#[derive(Clone, Copy)]
pub struct Step {
    /// Counted from 1.
    pub number: usize,
    pub learning_rate: f32,
    /// How much of the weight decay is in force.
    pub decay: f32,
}

/// A run of numbers, each with its gradient's mean and mean square.
struct Adam {
    hyperparameters: Hyperparameters,
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn new(len: usize, hyperparameters: Hyperparameters, rng: &mut Rng) -> Self {
        let values = (0..len).map(|_| hyperparameters.spread * (2.0 * rng.f32() - 1.0)).collect();
        Self { hyperparameters, values, means: vec![0.0; len], squares: vec![0.0; len] }
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.values.iter_mut().chain(&mut self.means).chain(&mut self.squares)
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn descend(adam: &mut Adam, gradient: &[f32], step: Step) {
    let rate = step.learning_rate * adam.hyperparameters.rate;
    let decay = step.decay * adam.hyperparameters.decay;
    let number = step.number as f32;
    let unbias = (1.0 - BETA_2.powf(number)).sqrt() / (1.0 - BETA_1.powf(number));
    let moments = adam.means.iter_mut().zip(&mut adam.squares);
    for ((value, slope), (mean, square)) in adam.values.iter_mut().zip(gradient).zip(moments) {
        // The tiny terms keep both averages clear of subnormal numbers, which are slow.
        *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope + 1e-20;
        *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope + 1e-20;
        *value -= rate * (unbias * *mean / (square.sqrt() + EPSILON) + decay * *value);
    }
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
            Section::Embeddings => Some(Self {
                row_len: HALF,
                classes: (0..FEATURES).map(feature_class).collect(),
                class_count: FEATURE_CLASSES,
                own_rate: 0.5,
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
struct Group {
    section: Section,
    own: Adam,
    shared: Option<(Sharing, Adam)>,
}

impl Group {
    fn new(section: Section, hyperparameters: Hyperparameters, rng: &mut Rng) -> Self {
        let len = section.range().len();
        let Some(sharing) = Sharing::of(section) else {
            return Self { section, own: Adam::new(len, hyperparameters, rng), shared: None };
        };
        let rate = hyperparameters.rate * sharing.own_rate;
        let own = Adam::new(len, Hyperparameters { rate, spread: 0.0, ..hyperparameters }, rng);
        let shared_len = sharing.class_count * sharing.row_len;
        let shared =
            Adam::new(shared_len, Hyperparameters { decay: SHARED_DECAY, ..hyperparameters }, rng);
        Self { section, own, shared: Some((sharing, shared)) }
    }

    fn step(&mut self, gradient: &[f32], step: Step) {
        descend(&mut self.own, gradient, step);
        if let Some((sharing, shared)) = &mut self.shared {
            let mut shared_gradient = vec![0.0; shared.values.len()];
            for [row, class] in sharing.rows() {
                add(&mut shared_gradient[class], &gradient[row]);
            }
            descend(shared, &shared_gradient, step);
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
    start: Vec<f32>,
    groups: Vec<Group>,
}

impl Optimiser {
    /// Trains the `sections` from these weights, and from random ones where a section is all zeros.
    pub fn new(start: Vec<f32>, sections: &[Section], rng: &mut Rng) -> Self {
        let group = |&section: &Section| {
            let mut hyperparameters = Hyperparameters::of(section);
            if start[section.range()].iter().any(|&weight| weight != 0.0) {
                hyperparameters.spread = 0.0;
            }
            Group::new(section, hyperparameters, rng)
        };
        Self { groups: sections.iter().map(group).collect(), start }
    }

    /// The model's weights, in the order of its file.
    pub fn weights(&self) -> Vec<f32> {
        let mut weights = self.start.clone();
        for group in &self.groups {
            group.add_to(&mut weights[group.section.range()]);
        }
        weights
    }

    /// Takes a step down the `gradient` of the model's weights.
    pub fn step(&mut self, gradient: &[f32], step: Step) {
        for group in &mut self.groups {
            group.step(&gradient[group.section.range()], step);
        }
    }

    /// Every number that a step changes.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.groups.iter_mut().flat_map(|group| {
            let shared = group.shared.iter_mut().flat_map(|(_, shared)| shared.state());
            group.own.state().chain(shared)
        })
    }
}

pub fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
