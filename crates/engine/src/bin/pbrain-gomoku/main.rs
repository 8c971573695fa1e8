//! The engine behind the Gomocup protocol, for tournament managers and desktop boards.

mod board;
mod brain;
mod input;
mod settings;

use std::io::{self, Write};

use brain::{Brain, Response};

/// An error is the cause that follows `ERROR`.
type Outcome<T> = Result<T, String>;

fn main() -> io::Result<()> {
    let mut brain = Brain::default();
    let mut output = io::stdout().lock();
    for line in input::lines() {
        let line = line?;
        match brain.respond(&line.text, &line.stop) {
            Ok(Response::Nothing) => {}
            Ok(Response::Text(answer)) => writeln!(output, "{answer}")?,
            Ok(Response::End) => break,
            Err(cause) => writeln!(output, "ERROR {cause}")?,
        }
        output.flush()?;
    }
    Ok(())
}
