//! The engine behind the Gomocup protocol, for tournament managers and desktop boards.

mod brain;
mod settings;

use std::io::{self, BufRead, Write};

use brain::{Brain, Response};

fn main() -> io::Result<()> {
    let mut brain = Brain::default();
    let mut output = io::stdout().lock();
    // A folder's name may come in any encoding, so lines are read as bytes.
    for line in io::stdin().lock().split(b'\n') {
        match brain.respond(String::from_utf8_lossy(&line?).trim_start_matches('\u{feff}').trim()) {
            Ok(Response::Nothing) => {}
            Ok(Response::Line(answer)) => writeln!(output, "{answer}")?,
            Ok(Response::End) => break,
            Err(cause) => writeln!(output, "ERROR {cause}")?,
        }
        output.flush()?;
    }
    Ok(())
}
