//! The result property, `RE`.

use super::properties::color;
use crate::read::{
    draft::Draft,
    error::quoted,
    result::{self, Claim},
};

/// What programs write after the `+` of a game that was won on the board.
const FIVES: [&str; 6] = ["", "five", "5", "win", "line", "connect"];
/// Words after the `+` that take the win back.
const NO_RESULTS: [&str; 8] =
    ["?", "void", "unknown", "unfinished", "adjourned", "abort", "aborted", "cancelled"];

/// Notes a value such as `B+R`, `W+`, `B`, `0` or `Draw`.
pub fn read(draft: &mut Draft, value: &str) {
    let text = value.to_lowercase();
    if matches!(text.as_str(), "" | "?" | "void") {
        return;
    }
    let (side, how) = text.split_once('+').unwrap_or((&text, ""));
    let how = how.trim();
    let margin = how.parse::<f64>().ok();
    let winner = color(side).filter(|_| side.starts_with(char::is_alphabetic));
    let claim = match winner {
        _ if text == "0" || result::is_draw(&text) => Claim::Drawn,
        // Some servers write a colour before every result, a draw included.
        Some(_) if how.split_whitespace().any(result::is_draw) => Claim::Drawn,
        Some(_) if NO_RESULTS.contains(&how) || margin == Some(0.0) => Claim::Unclear,
        Some(winner) => {
            let termination = result::termination(how);
            if termination.is_none() && margin.is_none() && !FIVES.contains(&how) {
                let value = quoted(value);
                draft.warn_sparingly(format_args!("The result {value} is read as {winner}'s win."));
            }
            Claim::Won(winner, termination)
        }
        None => Claim::Unclear,
    };
    let contradicts = match (draft.result, claim) {
        (None, _) => false,
        (Some(Claim::Won(earlier, _)), Claim::Won(winner, _)) => earlier != winner,
        (Some(earlier), _) => earlier != claim,
    };
    draft.result = Some(if contradicts { Claim::Unclear } else { claim });
}
