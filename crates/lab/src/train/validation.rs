//! How well weights fit a set of samples.

use std::fmt;

use super::{
    network::{Activations, Network},
    samples::Sample,
};

#[derive(Default)]
pub struct Losses {
    positions: usize,
    value: f64,
    uncertainty: f64,
    /// How many of the positions have a move to imitate.
    moves: usize,
    policy: f64,
    /// How many of those moves the policy put first.
    foreseen: usize,
}

impl Losses {
    pub fn add(&mut self, network: &Network, samples: &[Sample]) {
        let mut activations = Activations::default();
        for sample in samples {
            let outcome = network.run(&mut activations, sample, None);
            self.positions += 1;
            self.value += f64::from(outcome.value_loss);
            self.uncertainty += f64::from(outcome.uncertainty_loss);
            self.moves += usize::from(sample.best.is_some());
            self.policy += f64::from(outcome.policy_loss);
            self.foreseen += usize::from(outcome.agrees);
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "value loss {:.4}, uncertainty loss {:.4}, policy loss {:.4}, {:.1}% of moves foreseen",
            self.value / self.positions as f64,
            self.uncertainty / self.positions as f64,
            self.policy / self.moves as f64,
            100.0 * self.foreseen as f64 / self.moves as f64,
        )
    }
}
