//! From what is known of each position to a verdict on each move.

use gomoku_rules::{Color, Point};

use super::{Annotation, Fault, Grade, Reason, Remark, Review, turn::Turn};
use crate::{
    pattern::Threat,
    score::is_loss,
    search::Searcher,
    square::{Square, SquareSet},
};

/// The most win chance that a move of each grade gives away.
const GOOD: f32 = 0.08;
const INACCURACY: f32 = 0.15;
const MISTAKE: f32 = 0.3;

/// A fault, and the move that avoids it.
struct Correction {
    fault: Fault,
    best: Point,
}

impl Correction {
    fn new(reason: Reason, line: &[Point], best: Point) -> Self {
        Self { fault: Fault { reason, line: line.to_vec() }, best }
    }
}

pub fn judge(turns: &[Turn], opening: usize, searcher: &Searcher) -> Review {
    let mut annotations = Vec::new();
    let mut next: Option<&Turn> = None;
    let mut after = 0.5;
    for turn in turns.iter().rev() {
        let before = turn.chance(after);
        if let Some((played, next)) = turn.played.zip(next) {
            let correction = missed_five_or_block(turn, played, searcher)
                .or_else(|| missed_or_allowed_win(turn, next));
            annotations.push(annotate(turn, played, correction, before, after));
        }
        after = 1.0 - before;
        next = Some(turn);
    }
    annotations.reverse();

    let winner = turns.last().and_then(|end| end.position.winner());
    let turning_point = winner.and_then(|winner| {
        costliest(&annotations, !winner, opening).or_else(|| costliest(&annotations, !winner, 0))
    });
    if let Some(index) = turning_point
        && let grade @ Grade::Good = &mut annotations[index].remark.grade
    {
        *grade = Grade::Inaccuracy;
    }
    Review { annotations, turning_point }
}

/// `before` and `after` are the mover's chances.
fn annotate(
    turn: &Turn,
    played: Point,
    correction: Option<Correction>,
    before: f32,
    after: f32,
) -> Annotation {
    let color = turn.position.turn();
    let best = correction.as_ref().map(|it| it.best).or(turn.best).unwrap_or(played);
    let fault = correction.map(|it| it.fault);
    let cost = if best == played { 0.0 } else { (before - after).max(0.0) };
    let grade = match (cost, fault.as_ref().map(|fault| fault.reason)) {
        _ if best == played => Grade::Best,
        (..=MISTAKE, Some(Reason::MissedFive | Reason::MissedBlock)) => Grade::Mistake,
        (..=GOOD, None) => Grade::Good,
        (..=INACCURACY, _) => Grade::Inaccuracy,
        (..=MISTAKE, _) => Grade::Mistake,
        _ => Grade::Blunder,
    };
    let black_win_chance = if color == Color::Black { after } else { 1.0 - after };
    Annotation { color, remark: Remark { played, best, black_win_chance, grade }, cost, fault }
}

/// These two are read off the board, so they do not depend on how far the search got.
fn missed_five_or_block(turn: &Turn, played: Point, searcher: &Searcher) -> Option<Correction> {
    let mut board = searcher.board(&turn.position);
    let us = board.turn();
    let played = Square::from(played);
    let fives: SquareSet = board.threat_squares(us, Threat::Five).collect();
    if let Some(five) = fives.iter().next().map(Square::point) {
        return (!fives.contains(played))
            .then(|| Correction::new(Reason::MissedFive, &[five], five));
    }
    if !board.has(!us, Threat::Five) {
        return None;
    }

    let blocks: SquareSet =
        board.five_stoppers().iter().filter(|&at| board.allows(at, us)).collect();
    let preferred = turn.best.filter(|&best| blocks.contains(best.into()));
    let block = preferred.or_else(|| blocks.iter().next().map(Square::point))?;
    board.play(played);
    let five = board.threat_squares(!us, Threat::Five).next()?;
    Some(Correction::new(Reason::MissedBlock, &[five.point()], block))
}

fn missed_or_allowed_win(turn: &Turn, next: &Turn) -> Option<Correction> {
    let us = turn.position.turn();
    let best = turn.best.filter(|&best| Some(best) != turn.played)?;
    if let Some(win) = turn.win_for(us) {
        // That the search finds no way out for the opponent is no proof, but it is no cause for blame.
        let is_kept = next.win_for(us).is_some() || is_loss(next.score.0);
        return (!is_kept).then(|| Correction::new(Reason::MissedWin, &win.moves, best));
    }
    let win = next.win_for(!us)?;
    (turn.is_defended && !is_loss(turn.score.0))
        .then(|| Correction::new(Reason::AllowedWin, &win.moves, best))
}

/// The index of the move of `color` that cost most, `from` an index on. Among equals it is one with a
/// fault, and then the last.
fn costliest(annotations: &[Annotation], color: Color, from: usize) -> Option<usize> {
    let avoidable = annotations
        .iter()
        .enumerate()
        .skip(from)
        .filter(|(_, each)| each.color == color && each.remark.grade != Grade::Best);
    let (index, _) = avoidable.max_by(|(_, one), (_, other)| {
        one.cost.total_cmp(&other.cost).then(one.fault.is_some().cmp(&other.fault.is_some()))
    })?;
    Some(index)
}
