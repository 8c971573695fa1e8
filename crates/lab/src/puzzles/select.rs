//! Which position of a game makes a good puzzle.

use anyhow::Result;
use gomoku_engine::Score;
use gomoku_puzzles::{Goal, Puzzle};
use gomoku_rules::{Color, Point, Position};

use super::mine::Kind;
use crate::game_log::GameLog;

/// A board with more stones is hard to read, and has less room to spare.
const MAX_STONES: usize = 80;
const MAX_VCF_MOVES: u8 = 25;
const MAX_VCT_MOVES: u8 = 8;
/// A VCF is passed over if threes win sooner, and within this many moves.
const MAX_SHORTCUT: u8 = 4;
const MAX_FIRST_MOVES: usize = 3;
/// What may be spent on finding a position's shortest win.
const FIND_NODES: u64 = 150_000;
/// What may be spent on judging all of a puzzle's lines.
const AUDIT_NODES: u64 = 1_500_000;

/// The positions in which the engine saw a forced win for the side to move, in the game's order.
pub fn winning_positions(game: &GameLog) -> Result<Vec<Position>> {
    let mut position = Position::new(game.rule, game.size);
    game.opening.iter().try_for_each(|&point| position.play(point))?;
    let mut winning = Vec::new();
    for turn in &game.turns {
        let is_win = turn.score > 0 && Score::from_points(turn.score).is_decisive();
        if is_win && position.moves().len() <= MAX_STONES {
            winning.push(position.clone());
        }
        position.play(turn.played)?;
    }
    Ok(winning)
}

/// The longest good puzzle of a kind that is wanted, among the positions of one game.
pub fn best_puzzle(positions: &[Position], is_wanted: impl Fn(Kind) -> bool) -> Option<Puzzle> {
    let mut puzzles = Vec::new();
    // Wins get longer towards the start of a game, so the first that is too long ends the search for VCTs.
    let mut vct_in_reach = true;
    for position in positions.iter().rev().filter(|position| !faces_a_four(position)) {
        match Puzzle::find(position, Goal::Vcf, MAX_VCF_MOVES, FIND_NODES) {
            Ok(Some(vcf)) => puzzles.push(vcf),
            // A solver who wins a VCT by fours, however slowly, would not like to be told "wrong".
            Ok(None) if vct_in_reach => {
                let kind = |moves| Kind { rule: position.rule(), goal: Goal::Vct, moves };
                let longest = (1..=MAX_VCT_MOVES).rfind(|&moves| is_wanted(kind(moves)));
                match Puzzle::find(position, Goal::Vct, longest.unwrap_or(0), FIND_NODES) {
                    Ok(Some(vct)) => puzzles.push(vct),
                    Ok(None) | Err(_) => vct_in_reach = false,
                }
            }
            Ok(None) | Err(_) => {}
        }
    }
    puzzles.sort_by_key(|puzzle| (puzzle.moves(), puzzle.goal()));
    puzzles.into_iter().rev().find(|puzzle| is_wanted(Kind::of(puzzle)) && is_good(puzzle))
}

fn is_good(puzzle: &Puzzle) -> bool {
    let position = puzzle.position();
    if puzzle.goal() == Goal::Vcf {
        let sooner = MAX_SHORTCUT.min(puzzle.moves() - 1);
        if Puzzle::find(&position, Goal::Vct, sooner, FIND_NODES) != Ok(None) {
            return false;
        }
    }
    // The defender's fours lengthen a win without making it harder to see.
    let is_padded = |line: Vec<Point>| 4 * forced_blocks(puzzle, &line) > puzzle.moves().into();
    if puzzle.solution().map_or(true, is_padded) {
        return false;
    }
    let Ok(audit) = puzzle.audit(AUDIT_NODES) else { return false };
    // Some four must be wrong, or the first move of a VCF would need no thought.
    let has_a_decoy = || fours(&position).any(|four| !audit.first_moves.contains(&four));
    audit.first_moves.len() <= MAX_FIRST_MOVES && (puzzle.goal() == Goal::Vct || has_a_decoy())
}

/// How many of the solver's moves in `line` answer a four.
fn forced_blocks(puzzle: &Puzzle, line: &[Point]) -> usize {
    let mut position = puzzle.position();
    let mut blocks = 0;
    for &point in line {
        blocks += usize::from(position.turn() == puzzle.start().first && faces_a_four(&position));
        position.play(point).expect("a solution is legal");
    }
    blocks
}

fn faces_a_four(position: &Position) -> bool {
    threatens_five(position, !position.turn())
}

/// The moves that make a four.
pub fn fours(position: &Position) -> impl Iterator<Item = Point> {
    position.legal_moves().filter(|&point| {
        let mut next = position.clone();
        next.play(point).is_ok() && threatens_five(&next, position.turn())
    })
}

fn threatens_five(position: &Position, color: Color) -> bool {
    let board = position.board();
    board.vacancies().any(|point| position.rule().winning_line(board, point, color).is_some())
}
