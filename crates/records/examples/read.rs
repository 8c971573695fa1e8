//! Prints each game of a file as SGF, and its warnings.
//!
//! ```sh
//! cargo run -p gomoku-records --example read -- game.psq
//! ```

use std::{env, error::Error, fs};

use gomoku_records::{Format, ReadOptions, read_all};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("give the path of a game file")?;
    for game in read_all(&fs::read(path)?, &ReadOptions::default(), usize::MAX)? {
        let reading = game?;
        print!("{}", reading.record.write(Format::Sgf)?);
        for warning in &reading.warnings {
            println!("Warning: {warning}");
        }
    }
    Ok(())
}
