//! How a run of numbers follows its gradient: by Adam, or by Muon if it is a dense layer's. Both
//! have decoupled weight decay.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use std::array::from_fn;

use fastrand::Rng;
use gomoku_engine::training::layout::{HALF, WIDTH};
use pulp::{Arch, Simd, WithSimd};

use super::network::vector::{add, combine};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-2;
/// Keeps an average clear of subnormal numbers, which are slow.
const TINY: f32 = 1e-20;
/// The odd polynomial that Muon's authors chose to bring singular values near 1 in five rounds.
const NEWTON_SCHULZ: [f32; 3] = [3.4445, -4.775, 2.0315];

#[derive(Clone, Copy)]
pub enum Method {
    Adam,
    /// Muon, for one square matrix of the network's width.
    Muon,
    /// Muon, for a mixer's two matrices.
    MuonByHalves,
}

/// How a run of numbers learns.
#[derive(Clone, Copy)]
pub struct Hyperparameters {
    pub method: Method,
    /// Its share of the learning rate.
    pub rate: f32,
    /// How strongly it is drawn to zero.
    pub decay: f32,
    /// How far from zero it may start.
    pub spread: f32,
}

/// What one step is told.
#[derive(Clone, Copy)]
pub struct Step {
    /// Counted from 1.
    pub number: usize,
    pub learning_rate: f32,
    /// How much of Adam's weight decay is in force.
    pub decay: f32,
}

/// A run of numbers, each with its gradient's mean and mean square.
pub struct Descent {
    hyperparameters: Hyperparameters,
    pub values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Descent {
    pub fn new(len: usize, hyperparameters: Hyperparameters, rng: &mut Rng) -> Self {
        let values = (0..len).map(|_| hyperparameters.spread * (2.0 * rng.f32() - 1.0)).collect();
        Self { hyperparameters, values, means: vec![0.0; len], squares: vec![0.0; len] }
    }

    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.values.iter_mut().chain(&mut self.means).chain(&mut self.squares)
    }

    pub fn step(&mut self, gradient: &[f32], step: Step) {
        Arch::new().dispatch(Update { descent: self, gradient, step });
    }

    #[inline(always)]
    fn adam(&mut self, gradient: &[f32], step: Step) {
        let rate = step.learning_rate * self.hyperparameters.rate;
        let decay = step.decay * self.hyperparameters.decay;
        let number = step.number as f32;
        let unbias = (1.0 - BETA_2.powf(number)).sqrt() / (1.0 - BETA_1.powf(number));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, slope), (mean, square)) in self.values.iter_mut().zip(gradient).zip(moments) {
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope + TINY;
            *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope + TINY;
            *value -= rate * (unbias * *mean / (square.sqrt() + EPSILON) + decay * *value);
        }
    }

    /// Steps each matrix along its momentum, made orthogonal. The layers' inputs are sums that rise
    /// and fall together, and Adam would spend nearly all of a step on that one direction.
    #[inline(always)]
    fn muon<const N: usize>(&mut self, simd: impl Simd, gradient: &[f32], step: Step) {
        let rate = step.learning_rate * self.hyperparameters.rate;
        for start in (0..gradient.len()).step_by(N * N) {
            let mut direction = [[0.0; N]; N];
            let slopes = self.means[start..].iter_mut().zip(&gradient[start..]);
            for (ahead, (mean, slope)) in direction.as_flattened_mut().iter_mut().zip(slopes) {
                *mean = BETA_1 * *mean + slope + TINY;
                *ahead = BETA_1 * *mean + slope;
            }
            orthogonalise(simd, &mut direction);
            for (value, slope) in self.values[start..].iter_mut().zip(direction.as_flattened()) {
                *value -= rate * (slope + self.hyperparameters.decay * *value);
            }
        }
    }
}

struct Update<'a> {
    descent: &'a mut Descent,
    gradient: &'a [f32],
    step: Step,
}

impl WithSimd for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { descent, gradient, step } = self;
        match descent.hyperparameters.method {
            Method::Adam => descent.adam(gradient, step),
            Method::Muon => descent.muon::<WIDTH>(simd, gradient, step),
            Method::MuonByHalves => descent.muon::<HALF>(simd, gradient, step),
        }
    }
}

/// Brings every singular value of `matrix` near 1, by Newton-Schulz iteration.
#[inline(always)]
fn orthogonalise<const N: usize>(simd: impl Simd, matrix: &mut [[f32; N]; N]) {
    let norm = matrix.as_flattened().iter().map(|entry| entry * entry).sum::<f32>().sqrt();
    for entry in matrix.as_flattened_mut() {
        *entry /= norm + 1e-6;
    }
    let [linear, cubic, quintic] = NEWTON_SCHULZ;
    for _ in 0..5 {
        let mut gram = [[0.0; N]; N];
        for (column, products) in gram.iter_mut().enumerate() {
            *products = combine(simd, &from_fn(|row| matrix[row][column]), matrix);
        }
        let mut factor = [[0.0; N]; N];
        for (index, row) in factor.iter_mut().enumerate() {
            add(simd, row, cubic, &gram[index]);
            add(simd, row, quintic, &combine(simd, &gram[index], &gram));
            row[index] += linear;
        }
        for row in &mut *matrix {
            *row = combine(simd, row, &factor);
        }
    }
}
