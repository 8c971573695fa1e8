//! A review in a few plain sentences.

use std::fmt;

use gomoku_engine::{Annotation, Fault, Reason};
use gomoku_rules::Color;

use crate::analysis::review::Review;

/// How many faults besides the turning point get a sentence.
const MAX_FAULTS: usize = 4;

pub struct ReviewText<'a>(pub &'a Review);

impl fmt::Display for ReviewText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.0;
        let moves = counted(review.annotations.len(), "move");
        match review.winner {
            Some(winner) => writeln!(f, "{} won after {moves}.", capitalised(winner))?,
            None => writeln!(f, "The game was drawn after {moves}.")?,
        }

        let mut faults: Vec<_> = (1..)
            .zip(&review.annotations)
            .filter(|&(ply, each)| each.fault.is_some() && Some(ply) != review.turning_point)
            .collect();
        faults.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
        let untold = faults.len().saturating_sub(MAX_FAULTS);
        faults.truncate(MAX_FAULTS);

        let mut told = faults;
        told.extend(review.turning_point.map(|ply| (ply, &review.annotations[ply - 1])));
        told.sort_by_key(|&(ply, _)| ply);
        for &(ply, annotation) in &told {
            write_move(f, ply, annotation, review.turning_point == Some(ply))?;
        }
        if told.is_empty() {
            writeln!(f, "No move is shown to have missed a win or allowed one.")?;
        }
        if untold > 0 {
            writeln!(f, "The review as JSON has a reason for {}.", counted(untold, "more move"))?;
        }
        Ok(())
    }
}

fn write_move(
    f: &mut fmt::Formatter<'_>,
    ply: usize,
    annotation: &Annotation,
    is_turning_point: bool,
) -> fmt::Result {
    let Annotation { color, remark, cost, .. } = *annotation;
    write!(f, "{}'s move {ply}, {}, ", capitalised(color), remark.played)?;
    if is_turning_point {
        write!(f, "was the turning point. It ")?;
    }
    let best = remark.best;
    let Some(Fault { reason, line, .. }) = &annotation.fault else {
        let black = remark.black_win_chance;
        let after = if color == Color::Black { black } else { 1.0 - black };
        let [from, to] = [after + cost, after].map(|chance| (100.0 * chance).round());
        return if from > to {
            writeln!(f, "cut {color}'s chance from {from}% to {to}%, and {best} was better.")
        } else {
            writeln!(f, "cost little, as {color}'s chance was only {to}%, but {best} was better.")
        };
    };
    let line = line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let opponent = !color;
    match reason {
        Reason::MissedFive => writeln!(f, "missed a five at {best}."),
        Reason::MissedBlock => {
            writeln!(f, "did not block {opponent}'s four, as {best} would have.")
        }
        Reason::MissedWin => writeln!(f, "missed a forced win: {line}."),
        _ => writeln!(f, "let {opponent} force a win: {line}. None is found after {best}."),
    }
}

const fn capitalised(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
