//! Adam over weights that are each a shared part plus a decayed correction.
//!
//! A linear weight shares a part with the other rules, and a feature with the features of the same
//! shapes. What has seldom been seen then falls back on what is like it.

use fastrand::Rng;
use gomoku_engine::training::{
    FEATURE_CLASSES, feature_class,
    layout::{BUCKETS, HALF, Section},
};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;

/// How one number learns.
#[derive(Clone, Copy, Default)]
struct Hyperparameters {
    /// Its share of the learning rate. Zero freezes it.
    rate: f32,
    /// How strongly it is drawn to zero.
    decay: f32,
}

pub struct Optimiser {
    /// For each of the model's weights, the index of its shared part, if it has one.
    shared: Vec<Option<usize>>,
    hyperparameters: Vec<Hyperparameters>,
    /// The corrections and then the shared parts, each with its gradient's mean and mean square.
    pub state: Vec<[f32; 3]>,
}

impl Optimiser {
    /// Random starting weights. With `linear`, the network stays at zero.
    pub fn new(linear: bool, rng: &mut Rng) -> Self {
        let (shared, hyperparameters, state) = (Vec::new(), Vec::new(), Vec::new());
        let mut own = Self { shared, hyperparameters, state };
        let mut parts = Vec::new();
        for section in Section::ALL {
            let len = section.range().len();
            // The learning rate, the spread at the start, the decay, and the number of shared parts.
            let (rate, spread, decay, sharing) = match section {
                Section::LinearValue => (0.15, 0.0, 4.0, len / BUCKETS),
                Section::LinearPolicy | Section::Threats => (1.0, 0.0, 1.0, len / BUCKETS),
                _ if linear => (0.0, 0.0, 0.0, 0),
                Section::Embeddings => (1.0, 0.3, 1.0, FEATURE_CLASSES * HALF),
                Section::HiddenBias => (0.5, 0.0, 1.0, len / BUCKETS),
                Section::Hidden => (0.3, 0.1, 0.02, 0),
                Section::Output | Section::Policy => (0.3, 0.05, 0.02, 0),
                Section::PolicyBias => (1.0, 0.3, 0.0, 0),
            };
            let mut random = || spread * (2.0 * rng.f32() - 1.0);
            let first = Section::TOTAL + parts.len();
            parts.extend((0..sharing).map(|_| (Hyperparameters { rate, decay: 0.01 }, random())));
            for index in 0..len {
                let (part, hyper, start) = match section {
                    _ if sharing == 0 => (None, Hyperparameters { rate, decay }, random()),
                    Section::Embeddings => match feature_class(index / HALF) {
                        Some(class) => (
                            Some(class * HALF + index % HALF),
                            Hyperparameters { rate: rate / 2.0, decay },
                            0.0,
                        ),
                        None => (None, Hyperparameters::default(), 0.0),
                    },
                    _ => (Some(index % sharing), Hyperparameters { rate: rate / 4.0, decay }, 0.0),
                };
                own.shared.push(part.map(|part| first + part));
                own.hyperparameters.push(hyper);
                own.state.push([start, 0.0, 0.0]);
            }
        }
        own.hyperparameters.extend(parts.iter().map(|&(hyper, _)| hyper));
        own.state.extend(parts.iter().map(|&(_, start)| [start, 0.0, 0.0]));
        own
    }

    /// The model's weights, in the order of its file.
    pub fn weights(&self) -> Vec<f32> {
        let whole = |(own, part): (&[f32; 3], &Option<usize>)| {
            own[0] + part.map_or(0.0, |at| self.state[at][0])
        };
        self.state.iter().zip(&self.shared).map(whole).collect()
    }

    /// Takes step number `step`, counted from 1, down the `gradient` of the model's weights.
    pub fn step(&mut self, mut gradient: Vec<f32>, rate: f32, decay: f32, step: usize) {
        gradient.resize(self.state.len(), 0.0);
        for (index, part) in self.shared.iter().enumerate() {
            if let Some(part) = *part {
                gradient[part] += gradient[index];
            }
        }
        let unbias = (1.0 - BETA_2.powf(step as f32)).sqrt() / (1.0 - BETA_1.powf(step as f32));
        for (([weight, mean, square], hyper), slope) in
            self.state.iter_mut().zip(&self.hyperparameters).zip(gradient)
        {
            // The tiny terms keep both averages clear of subnormal numbers, which are slow.
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope + 1e-20;
            *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope + 1e-20;
            *weight -= rate
                * hyper.rate
                * (unbias * *mean / (square.sqrt() + 1e-2) + decay * hyper.decay * *weight);
        }
    }
}
