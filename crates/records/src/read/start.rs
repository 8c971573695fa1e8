//! The position before a draft's first move.

use std::collections::HashSet;

use gomoku_rules::{Board, Color, Point, Position, Rule, Setup, Size, Start, StartError};

use super::{ReadError, Result, draft::Draft};
use crate::record::likely_turn;

/// What one stone makes of two fours. Any longer line had won before its last stone.
const LONGEST_LINE: usize = 9;

pub fn position(
    draft: &Draft,
    rule: Rule,
    size: Size,
    first: Option<Color>,
    warnings: &mut Vec<String>,
) -> Result<Position> {
    let (board, setup) = set_up(draft, size)?;
    let written = draft.moves().first().and_then(|step| step.color);
    if let Some((written, given)) = written.zip(first).filter(|(written, given)| written != given) {
        let cause = format!("the file's first move is {written}'s, not {given}'s; leave out first");
        return Err(ReadError::invalid(cause));
    }
    let first = written.or(first).or(draft.turn).unwrap_or_else(|| likely_turn(&board));
    let start = Start { rule, size, first, setup };
    match Position::from_start(start.clone()) {
        Err(StartError::Decided) if draft.moves().is_empty() => {
            let (position, last) = finished(&start, &board).ok_or_else(|| {
                ReadError::invalid(format!("no one move can have ended this game under {rule}"))
            })?;
            warnings.push(format!("The file has no order of moves; {last} is shown as the last."));
            Ok(position)
        }
        Err(StartError::Decided) => {
            Err(ReadError::invalid(format!("the set-up stones already end the game under {rule}")))
        }
        position => position.map_err(ReadError::invalid),
    }
}

/// The stones, in the file's order. A later word on a point replaces an earlier one.
fn set_up(draft: &Draft, size: Size) -> Result<(Board, Setup)> {
    let mut board = Board::new(size);
    let mut order = Vec::new();
    let mut settled = HashSet::new();
    for &(spot, stone) in draft.setup.iter().rev() {
        let point = spot.on(size).ok_or_else(|| {
            ReadError::invalid(format!("the stone on {spot} is off a board of size {size}"))
        })?;
        if settled.insert(point) {
            board.set(point, stone);
            order.push(point);
        }
    }
    order.reverse();
    let of = |color| order.iter().copied().filter(|&at| board.get(at) == Some(color)).collect();
    let setup = Setup { black: of(Color::Black), white: of(Color::White) };
    Ok((board, setup))
}

/// A saved board that is already won or full, as a start and the one move that ends it.
fn finished(start: &Start, board: &Board) -> Option<(Position, Point)> {
    let mut lines =
        board.stones().filter_map(|(point, color)| start.rule.winning_line(board, point, color));
    let candidates: Vec<_> = match lines.next() {
        Some(line) if line.len() > LONGEST_LINE => return None,
        // The last stone is in every winning line.
        Some(mut shared) => {
            for line in lines {
                shared.retain(|point| line.contains(point));
                if shared.is_empty() {
                    return None;
                }
            }
            board.stones().filter(|(point, _)| shared.contains(point)).collect()
        }
        None => board.stones().filter(|&(_, color)| color != start.first).collect(),
    };
    candidates.into_iter().find_map(|(last, first)| {
        let mut start = Start { first, ..start.clone() };
        start.setup.black.retain(|&point| point != last);
        start.setup.white.retain(|&point| point != last);
        let mut position = Position::from_start(start).ok()?;
        position.play(last).ok()?;
        position.verdict().is_some().then_some((position, last))
    })
}
