//! The search's parameters as text: `name = value` on each line.

use anyhow::{Context, Result};
use gomoku_engine::training::{Params, Tunable};

/// The line in which the tuner counts its pairs of games.
pub const PAIRS: &str = "pairs";

/// A parameter that `text` leaves out keeps the engine's value.
pub fn parse(text: &str) -> Result<Params> {
    let mut params = Params::default();
    let mut tunables = params.tunables();
    for line in text.lines() {
        let (name, value) =
            line.split_once(" = ").with_context(|| format!("{line:?} is not name = value"))?;
        if name != PAIRS {
            let tunable = tunables.iter_mut().find(|tunable| tunable.name == name);
            *tunable.with_context(|| format!("{name} is no parameter"))?.value = value.parse()?;
        }
    }
    Ok(params)
}

pub fn write(mut params: Params) -> String {
    let line = |Tunable { name, value, .. }| format!("{name} = {value}\n");
    params.tunables().into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_the_parameters_that_it_names() -> Result<()> {
        let changed = write(parse("pairs = 3\niir = 7.5\n")?);
        let unchanged = write(Params::default());
        let differences = changed.lines().filter(|line| !unchanged.contains(line));
        assert_eq!(differences.collect::<Vec<_>>(), ["iir = 7.5"]);
        assert!(parse("irr = 7.5").is_err());
        Ok(())
    }
}
