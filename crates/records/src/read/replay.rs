//! Plays a draft out under the rules.

use gomoku_rules::{Color, IllegalMove, Position, Rule, Seat, Verdict};

use super::{
    ReadError, ReadOptions, Reading, Result,
    draft::{Draft, Move, Seats},
    result::Claim,
    start,
};
use crate::{Ending, Record, Termination};

const DIFFERS: &str = "The file's result differs from the board's, which is the one kept.";

/// A rule that is `None` is not known, and freestyle stands in for it.
pub fn replay(
    rule: Option<Rule>,
    rule_warning: Option<String>,
    draft: &Draft,
    options: &ReadOptions,
) -> Result<Reading> {
    let mut warnings = draft.warnings.clone();
    warnings.extend(rule_warning);
    let size = match (options.size, &draft.size) {
        (None, Some(written)) => Some(written.parse()?),
        (given, _) => given,
    };
    let position = start::position(
        draft,
        rule.unwrap_or_default(),
        size.unwrap_or_default(),
        options.first,
        &mut warnings,
    )?;

    let mut replay =
        Replay { position, rule_is_known: rule.is_some(), size_is_known: size.is_some(), warnings };
    let stop = replay.play(draft.moves())?;
    let claim = match stop {
        Stop::AtTheEnd => draft.result.and_then(|claim| replay.weigh(claim)),
        Stop::AtAFoul => Some(replay.forfeit(draft.result)),
        Stop::Early => None,
    };
    replay.note_an_overline();
    let winner = if stop == Stop::AtAFoul { Some(Color::White) } else { replay.position.winner() };
    let names = replay.names(draft, winner);

    let mut record = Record { names, info: draft.info.clone(), ..Record::new(replay.position) };
    match claim {
        Some(Claim::Won(winner, termination)) => {
            record.ending = Some(Ending::recorded(Some(winner)));
            record.termination = termination;
        }
        Some(Claim::Drawn) => record.ending = Some(Ending::recorded(None)),
        Some(Claim::SomebodyWon | Claim::Unclear) | None => {}
    }
    Ok(Reading { record, warnings: replay.warnings })
}

struct Replay {
    position: Position,
    rule_is_known: bool,
    size_is_known: bool,
    warnings: Vec<String>,
}

/// Where the playing out of a file's moves stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    AtTheEnd,
    /// Before the last move, which renju forbids to black.
    AtAFoul,
    /// With stones still to come, so that the file's result is not of this position.
    Early,
}

impl Replay {
    fn play(&mut self, moves: &[Move]) -> Result<Stop> {
        let size = self.position.size();
        let last_stone = moves.iter().rposition(|step| step.stone(size).is_some());
        for (index, step) in moves.iter().enumerate() {
            let number = index + 1;
            let stones_follow = last_stone.is_some_and(|last| last > index);
            let broken = |cause| {
                let cause = format!("move {number}: {cause}");
                step.line
                    .map_or(ReadError::invalid(&cause), |line| ReadError::at_line(line, &cause))
            };
            let out_of_turn = step.color.filter(|&color| color != self.position.turn());
            let Some(spot) = step.stone(size) else {
                if out_of_turn.is_none() && self.pass(stones_follow) {
                    continue;
                }
                self.warnings
                    .push(format!("Move {number} is a pass, so the game is read up to it."));
                return Ok(if stones_follow { Stop::Early } else { Stop::AtTheEnd });
            };
            if let Some(color) = out_of_turn {
                return Err(broken(format!(
                    "{color} moves out of turn; the colours must alternate"
                )));
            }
            let (cause, stop) = match spot.on(size).map(|point| self.position.play(point)) {
                Some(Ok(())) => continue,
                Some(Err(foul @ IllegalMove::Forbidden(..))) => (self.explain(foul), Stop::AtAFoul),
                Some(Err(illegal)) => (self.explain(illegal), Stop::AtTheEnd),
                None if self.size_is_known => {
                    (format!("{spot} is off the board of size {size}"), Stop::AtTheEnd)
                }
                None => {
                    let advice = "the file has no size, so give one";
                    return Err(broken(format!("{spot} is off a board of size {size}; {advice}")));
                }
            };
            if stones_follow {
                return Err(broken(cause));
            }
            self.warnings
                .push(format!("Move {number}, the last, is illegal and is left out: {cause}."));
            return Ok(stop);
        }
        Ok(Stop::AtTheEnd)
    }

    /// Passes, if the rule allows it and it does not end a game that goes on.
    fn pass(&mut self, stones_follow: bool) -> bool {
        if self.position.pass().is_err() {
            return false;
        }
        if stones_follow && self.position.verdict().is_some() {
            self.position.undo_pass();
            return false;
        }
        true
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
    fn weigh(&mut self, claim: Claim) -> Option<Claim> {
        // Editors made for go close any game with two passes, whoever won it.
        if self.position.is_drawn_by_passes() && matches!(claim, Claim::Won(..)) {
            self.position.undo_pass();
            let warning =
                "The file names a winner, so its last pass, which would draw, is left out.";
            self.warnings.push(warning.to_owned());
        }
        let on_board = self.position.verdict().map(|_| self.position.winner());
        let warning = match (claim, on_board) {
            (Claim::Won(..) | Claim::Drawn, None) => return Some(claim),
            (Claim::Won(claimed, _), Some(Some(winner))) if claimed == winner => return None,
            (Claim::Drawn, Some(None))
            | (Claim::SomebodyWon, Some(Some(_)))
            | (Claim::Unclear, Some(_)) => return None,
            (Claim::Unclear, None) => {
                "The file's result is not understood, so the game is left unfinished."
            }
            (_, Some(_)) => DIFFERS,
            (Claim::SomebodyWon, None) => {
                "The file does not tell which colour won, so the game is left unfinished."
            }
        };
        self.warnings.push(warning.to_owned());
        None
    }

    /// Black loses by a forbidden move, whatever the file says.
    fn forfeit(&mut self, claim: Option<Claim>) -> Claim {
        self.warnings.push("White has won by black's forbidden move.".to_owned());
        if matches!(claim, Some(Claim::Won(Color::Black, _) | Claim::Drawn)) {
            self.warnings.push(DIFFERS.to_owned());
        }
        Claim::Won(Color::White, Some(Termination::Forfeit))
    }

    /// Black's name and white's. Of a file that names seats, the winner's has the winning colour.
    fn names(&mut self, draft: &Draft, winner: Option<Color>) -> [Option<String>; 2] {
        let mut names = draft.names.clone();
        match (draft.seats, winner) {
            (Some(Seats { winner: Some(seat) }), Some(color)) => {
                let have_swapped = (seat == Seat::One) != (color == Color::Black);
                if have_swapped {
                    names.reverse();
                }
            }
            (Some(_), _) if names.iter().any(Option::is_some) => {
                let warning = "The first team is taken to be black, though they may have swapped.";
                self.warnings.push(warning.to_owned());
            }
            _ => {}
        }
        names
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
