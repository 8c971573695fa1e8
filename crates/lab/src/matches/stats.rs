//! Elo and the sequential probability ratio test (SPRT), over colour-swapped pairs.

use std::fmt;

/// The log-likelihood ratio at which the test stops, for error rates of 5% each way.
pub const SPRT_BOUND: f64 = 2.944;

/// The first player's results.
#[derive(Default)]
pub struct Results {
    /// For each pair, the half points of its two games.
    pub pairs: Vec<[u8; 2]>,
}

/// The mean score, and the variance of that mean.
struct Estimate {
    mean: f64,
    variance: f64,
}

impl Results {
    /// A pair is one sample, since its two games share an opening.
    fn score(&self) -> Estimate {
        let count = self.pairs.len() as f64;
        let scores = || self.pairs.iter().map(|[one, two]| f64::from(one + two) / 4.0);
        let mean = scores().sum::<f64>() / count;
        // One imagined pair at the greatest distance keeps a short, even run from looking certain.
        let squares = scores().map(|score| (score - mean).powi(2)).sum::<f64>() + 0.25;
        Estimate { mean, variance: squares / count / count }
    }

    /// The evidence for a gain of `elo` against no gain.
    pub fn log_likelihood_ratio(&self, elo: f64) -> f64 {
        let Estimate { mean, variance } = self.score();
        let hoped = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        (hoped - 0.5) * (2.0 * mean - hoped - 0.5) / (2.0 * variance)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.pairs.as_flattened();
        let [losses, draws, wins] =
            [0, 1, 2].map(|points| games.iter().filter(|game| game.eq(&&points)).count());
        let Estimate { mean, variance } = self.score();
        let margin = 1.96 * variance.sqrt();
        let elo = |score: f64| -400.0 * (1.0 / score.clamp(0.001, 0.999) - 1.0).log10();
        write!(f, "+{wins} ={draws} -{losses}, {:.1}% ± {:.1}", 100.0 * mean, 100.0 * margin)?;
        write!(
            f,
            ", Elo {:+.0} ({:+.0} to {:+.0})",
            elo(mean),
            elo(mean - margin),
            elo(mean + margin)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(won: usize, split: usize, lost: usize) -> Results {
        Results { pairs: [vec![[2, 2]; won], vec![[2, 0]; split], vec![[0, 0]; lost]].concat() }
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(
            results(50, 50, 0).to_string(),
            "+150 =0 -50, 75.0% ± 5.0, Elo +191 (+147 to +241)"
        );
    }

    #[test]
    fn the_test_accepts_a_gain_rejects_none_and_waits_on_little_evidence() {
        assert!(results(150, 250, 100).log_likelihood_ratio(30.0) > SPRT_BOUND);
        assert!(results(125, 250, 125).log_likelihood_ratio(30.0) < -SPRT_BOUND);
        assert!(results(2, 1, 0).log_likelihood_ratio(30.0).abs() < SPRT_BOUND);
    }
}
