//! Compares win chances with how self-play games really ended, and fits their curve.

use std::path::PathBuf;

use anyhow::{Context, Result};
use gomoku_engine::Score;
use gomoku_rules::Position;

use crate::{files, game_log::GameLog};

const BANDS: usize = 10;

/// A search's score, and how the game ended for the side that was to move.
struct Prediction {
    score: Score,
    result: f64,
}

/// The positions whose win chances lie in one range.
#[derive(Clone, Copy, Default)]
struct Band {
    positions: usize,
    /// The sum of their win chances.
    predicted: f64,
    /// The sum of their results.
    actual: f64,
}

#[derive(clap::Args)]
pub struct Args {
    /// Self-play games that the model was not trained on
    games: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let mut predictions = Vec::new();
    for line in files::read_text(&args.games)?.lines() {
        predictions.extend(predictions_in(&line.parse()?)?);
    }
    let (height, knee) =
        best_curve(&predictions).context("the file holds no undecided position")?;

    let mut bands = [Band::default(); BANDS];
    for prediction in &predictions {
        let chance = f64::from(prediction.score.win_chance());
        let band = &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
        band.positions += 1;
        band.predicted += chance;
        band.actual += prediction.result;
    }
    println!("positions  predicted  actual");
    for band in bands.iter().filter(|band| band.positions > 0) {
        let count = band.positions as f64;
        println!("{count:9} {:10.3} {:7.3}", band.predicted / count, band.actual / count);
    }
    let error: f64 = bands.iter().map(|band| (band.predicted - band.actual).abs()).sum();
    println!("mean error {:.3}", error / predictions.len() as f64);
    println!("the best curve for these games has a height of {height:.1} and a knee of {knee:.0}");
    Ok(())
}

fn predictions_in(game: &GameLog) -> Result<Vec<Prediction>> {
    let mut position = Position::new(game.rule, game.size);
    for point in game.moves() {
        position.play(point)?;
    }
    // The last mover's result. What came before a random move is no fair prediction of it.
    let mut result = position.winner().map_or(0.5, |_| 1.0);
    let mut predictions = Vec::new();
    for turn in game.turns.iter().rev().take_while(|turn| turn.played == turn.best) {
        let score = Score::from_points(turn.score);
        if !score.is_decisive() {
            predictions.push(Prediction { score, result });
        }
        result = 1.0 - result;
    }
    Ok(predictions)
}

/// The height and knee, for [`Score::win_chance`], under which the results are likeliest.
fn best_curve(predictions: &[Prediction]) -> Option<(f64, f64)> {
    if predictions.is_empty() {
        return None;
    }
    let mut best = None;
    let mut least_loss = f64::MAX;
    for knee in (2..=20).map(|step| 50.0 * f64::from(step)) {
        let bend = |prediction: &Prediction| (f64::from(prediction.score.points()) / knee).asinh();
        let bent: Vec<_> = predictions.iter().map(bend).collect();
        for height in (5..=60).map(|step| f64::from(step) / 10.0) {
            let losses = bent.iter().zip(predictions).map(|(bent, prediction)| {
                let log_odds = height * bent;
                log_odds.exp().ln_1p() - prediction.result * log_odds
            });
            let loss = losses.sum();
            if loss < least_loss {
                (best, least_loss) = (Some((height, knee)), loss);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_that_results_follow_is_found() {
        let prediction = |points: i32| {
            let log_odds = 2.4 * (f64::from(points) / 450.0).asinh();
            Prediction {
                score: Score::from_points(points),
                result: 1.0 / (1.0 + (-log_odds).exp()),
            }
        };
        let predictions: Vec<_> = (-1_500..1_500).step_by(100).map(prediction).collect();
        assert_eq!(best_curve(&predictions), Some((2.4, 450.0)));
        assert_eq!(best_curve(&[]), None);
    }
}
