//! Compares win chances with how self-play games really ended.

use std::{fs, path::PathBuf};

use gomoku_engine::Score;
use gomoku_rules::Position;

use crate::record::Record;

const BANDS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Self-play games that the model was not trained on
    games: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // For each band of predictions: the positions, their predictions' sum and their results' sum.
    let mut bands = [[0.0_f64; 3]; BANDS];
    for line in fs::read_to_string(&args.games)?.lines() {
        let record: Record = line.parse()?;
        let mut position = Position::new(record.rule, record.size);
        let moves =
            record.opening.iter().copied().chain(record.turns.iter().map(|turn| turn.played));
        moves.into_iter().try_for_each(|point| position.play(point))?;
        // The last mover's result. What came before a random move is no fair prediction of it.
        let mut result = position.winner().map_or(0.5, |_| 1.0);
        for turn in record.turns.iter().rev().take_while(|turn| turn.played == turn.best) {
            let score = Score::from_points(turn.score);
            if !score.is_decisive() {
                let chance = f64::from(score.win_chance());
                let band = &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
                *band = [band[0] + 1.0, band[1] + chance, band[2] + result];
            }
            result = 1.0 - result;
        }
    }
    println!("positions  predicted  actual");
    for [count, predicted, actual] in bands.into_iter().filter(|band| band[0] > 0.0) {
        println!("{count:9} {:10.3} {:7.3}", predicted / count, actual / count);
    }
    let error = bands.iter().map(|[_, predicted, actual]| (predicted - actual).abs()).sum::<f64>();
    println!("mean error {:.3}", error / bands.iter().map(|band| band[0]).sum::<f64>());
    Ok(())
}
