//! Plays a draft out under the rules.

use gomoku_rules::{IllegalMove, Position, Rule, Verdict};

use super::{
    ReadError, ReadOptions, Reading, Result,
    draft::{Claim, Draft, Move},
    error::quoted,
    rule, start,
};
use crate::{Ending, Record};

pub fn replay(mut draft: Draft, options: &ReadOptions) -> Result<Reading> {
    let mut warnings = std::mem::take(&mut draft.warnings);
    let rule = options.rule.or_else(|| {
        let text = draft.rule.as_deref().filter(|text| !text.trim().is_empty())?;
        rule::named(text).or_else(|| {
            warnings.push(format!("The rule {} is unknown, so freestyle is used.", quoted(text)));
            None
        })
    });
    let size = match (options.size, &draft.size) {
        (None, Some(written)) => Some(written.parse()?),
        (given, _) => given,
    };
    let (rule_or_default, size_or_default) = (rule.unwrap_or_default(), size.unwrap_or_default());
    let position =
        start::position(&draft, rule_or_default, size_or_default, options.first, &mut warnings)?;

    let mut replay =
        Replay { position, rule_is_known: rule.is_some(), size_is_known: size.is_some(), warnings };
    let reached_the_end = replay.play(draft.moves())?;
    let ending = draft.result.filter(|_| reached_the_end).and_then(|claim| replay.weigh(claim));
    replay.note_an_overline();
    let record = Record { position: replay.position, names: draft.take_names(), ending };
    Ok(Reading { record, warnings: replay.warnings })
}

struct Replay {
    position: Position,
    rule_is_known: bool,
    size_is_known: bool,
    warnings: Vec<String>,
}

impl Replay {
    /// Plays as far as is right, and says whether the file's result belongs to that position.
    fn play(&mut self, moves: &[Move]) -> Result<bool> {
        for (index, step) in moves.iter().enumerate() {
            let (number, size) = (index + 1, self.position.size());
            let is_last = || moves[number..].iter().all(|later| later.stone(size).is_none());
            let broken = |cause| ReadError::at_line(step.line, format!("move {number}: {cause}"));
            let Some(spot) = step.stone(size) else {
                self.warnings
                    .push(format!("Move {number} is a pass, so the game is read up to it."));
                return Ok(is_last());
            };
            if let Some(color) = step.color.filter(|&color| color != self.position.turn()) {
                return Err(broken(format!(
                    "{color} moves out of turn; the colours must alternate"
                )));
            }
            let cause = match spot.on(size).map(|point| self.position.play(point)) {
                Some(Ok(())) => continue,
                Some(Err(illegal)) => self.explain(illegal),
                None if self.size_is_known => format!("{spot} is off the board of size {size}"),
                None => {
                    let advice = "the file has no size, so give one";
                    return Err(broken(format!("{spot} is off a board of size {size}; {advice}")));
                }
            };
            if !is_last() {
                return Err(broken(cause));
            }
            self.warnings
                .push(format!("Move {number}, the last, is illegal and is left out: {cause}."));
            break;
        }
        Ok(true)
    }

    fn explain(&self, illegal: IllegalMove) -> String {
        use IllegalMove::{Decided, Forbidden, Occupied, OffBoard};
        let rule = self.position.rule();
        match illegal {
            Decided if self.rule_is_known => format!("the game is already over under {rule}"),
            Decided => {
                format!("the game is already over under {rule}; give the rule if it is another")
            }
            Occupied(point, color) => format!("{point} already holds a {color} stone"),
            Forbidden(point, foul) => format!("{point} makes {foul}, which renju forbids"),
            OffBoard(..) => illegal.to_string(),
        }
    }

    /// The file's result, if it is clear and the board has none of its own.
    fn weigh(&mut self, claim: Claim) -> Option<Ending> {
        let on_board = self.position.verdict().map(|_| self.position.winner());
        let warning = match (claim, on_board) {
            (Claim::Clear(ending), None) => return Some(ending),
            (Claim::Clear(ending), Some(winner)) if ending.winner == winner => return None,
            (Claim::SomebodyWon, Some(Some(_))) | (Claim::Unclear, Some(_)) => return None,
            (Claim::Unclear, None) => {
                "The file's result is not understood, so the game is left unfinished."
            }
            (_, Some(_)) => "The file's result differs from the board's, which is the one kept.",
            (Claim::SomebodyWon, None) => {
                "The file does not tell which colour won, so the game is left unfinished."
            }
        };
        self.warnings.push(warning.to_owned());
        None
    }

    /// The one ending on which the rules disagree without any move being illegal.
    fn note_an_overline(&mut self) {
        if let Some(Verdict::Five { line, .. }) = self.position.verdict()
            && line.len() > 5
            && !self.rule_is_known
        {
            let (rule, length) = (Rule::default(), line.len());
            self.warnings
                .push(format!("No rule is given. Under {rule}, the line of {length} wins."));
        }
    }
}
