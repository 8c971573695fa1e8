//! Compares win chances with how self-play games really ended.

use std::{fs, path::PathBuf};

use gomoku_engine::Score;
use gomoku_rules::Position;

use crate::game_log::GameLog;

const BANDS: usize = 10;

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

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut bands = [Band::default(); BANDS];
    for line in fs::read_to_string(&args.games)?.lines() {
        let game: GameLog = line.parse()?;
        let mut position = Position::new(game.rule, game.size);
        for point in game.moves() {
            position.play(point)?;
        }
        // The last mover's result. What came before a random move is no fair prediction of it.
        let mut result = position.winner().map_or(0.5, |_| 1.0);
        for turn in game.turns.iter().rev().take_while(|turn| turn.played == turn.best) {
            let score = Score::from_points(turn.score);
            if !score.is_decisive() {
                let chance = f64::from(score.win_chance());
                let band = &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
                band.positions += 1;
                band.predicted += chance;
                band.actual += result;
            }
            result = 1.0 - result;
        }
    }
    println!("positions  predicted  actual");
    for band in bands.iter().filter(|band| band.positions > 0) {
        let count = band.positions as f64;
        println!("{count:9} {:10.3} {:7.3}", band.predicted / count, band.actual / count);
    }
    let error: f64 = bands.iter().map(|band| (band.predicted - band.actual).abs()).sum();
    let positions: usize = bands.iter().map(|band| band.positions).sum();
    println!("mean error {:.3}", error / positions as f64);
    Ok(())
}
