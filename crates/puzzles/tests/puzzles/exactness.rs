//! The search against brute force: on crowded small boards, where overlines and fouls abound, and on
//! the puzzles that ship.

use fastrand::Rng;
use gomoku_puzzles::{Goal, Puzzle, Set, Status};
use gomoku_rules::{Color, Point, Position, Rule, Setup, Size, Start};

use crate::brute_force::{BruteForce, after};

/// How much has been compared.
#[derive(Debug, Default)]
struct Tally {
    positions: usize,
    puzzles: usize,
    right: usize,
    wrong: usize,
}

impl Tally {
    /// Compares the verdict on each of `moves` after `line`, and the reply to it.
    fn compare_verdicts(&mut self, puzzle: &Puzzle, line: &[Point], moves: &[Point]) {
        let mut brute_force = BruteForce::new(puzzle.goal());
        let mut position = puzzle.position();
        line.iter().try_for_each(|&point| position.play(point)).expect("a legal line");
        let stones = puzzle.moves() - u8::try_from(line.len() / 2).expect("a short line");

        for &point in moves {
            let context = format!("{point} after {line:?} in {puzzle:?}");
            let mut judged = puzzle.judge(&[line, &[point]].concat()).expect(&context);
            let is_right = judged.status != Status::Wrong;
            assert_eq!(is_right, brute_force.is_right(&mut position, point, stones), "{context}");
            if is_right {
                // No win is shorter than stated, so the most stubborn defence takes every stone.
                let fewer = stones.saturating_sub(2);
                assert!(!brute_force.wins(&mut judged.position, fewer), "weak reply to {context}");
                self.right += 1;
                continue;
            }
            if brute_force.wins(&mut judged.position, stones - 1) {
                // A move that is no four is wrong in a VCF even if nothing then stops the win.
                assert_eq!(puzzle.goal(), Goal::Vcf, "{context} is not refuted");
                after(&mut position, point, |position| {
                    for defence in position.legal_moves().collect::<Vec<_>>() {
                        let wins = after(position, defence, |at| brute_force.wins(at, stones - 1));
                        assert!(wins, "{defence} would have refuted {context}");
                    }
                });
            }
            self.wrong += 1;
        }
    }

    fn compare_crowded(&mut self, rng: &mut Rng, vacant: usize, max_moves: u8) {
        let rule = rng.choice([Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Renju]);
        let mut position = crowded(rng, rule.expect("a rule"), vacant);
        for goal in Goal::ALL {
            let mut brute_force = BruteForce::new(goal);
            let shortest = (1..=max_moves).find(|&moves| brute_force.wins(&mut position, moves));
            let found = Puzzle::find(&position, goal, max_moves, u64::MAX).expect("no limit");
            assert_eq!(found.as_ref().map(Puzzle::moves), shortest, "{goal:?} in {position:?}");
            if let Some(puzzle) = found {
                self.compare_verdicts(&puzzle, &[], &position.legal_moves().collect::<Vec<_>>());
                self.puzzles += 1;
            }
        }
        self.positions += 1;
    }

    /// Compares each turn of the solution at which the solver has at most `max_stones` left: the
    /// solution's move, and `others` more.
    fn compare_shipped(&mut self, rng: &mut Rng, puzzle: &Puzzle, max_stones: u8, others: usize) {
        let solution = puzzle.solution().expect("a solution");
        let mut position = puzzle.position();
        for (stones, turn) in (1..=puzzle.moves()).rev().zip(solution.chunks(2)) {
            if stones <= max_stones {
                let shorter = BruteForce::new(puzzle.goal()).wins(&mut position, stones - 1);
                assert!(!shorter, "a shorter win after {:?} in {puzzle:?}", position.moves());

                // The moves that come nearest to being right are those of the solution, out of order.
                let mut moves: Vec<_> = position.legal_moves().collect();
                rng.shuffle(&mut moves);
                moves.sort_by_key(|point| (*point != turn[0], !solution.contains(point)));
                moves.truncate(1 + others);
                self.compare_verdicts(puzzle, position.moves(), &moves);
                self.positions += 1;
            }
            turn.iter().try_for_each(|&point| position.play(point)).expect("a legal solution");
        }
        self.puzzles += 1;
    }
}

/// A position on 8 by 8 with this many vacant points, in which nobody has a five to play.
fn crowded(rng: &mut Rng, rule: Rule, vacant: usize) -> Position {
    let size = Size::new(8).expect("a size");
    let mut board = gomoku_rules::Board::new(size);
    let mut setup = Setup::default();
    let mut points: Vec<_> = size.points().collect();
    rng.shuffle(&mut points);
    let black_share = 0.35 + 0.4 * rng.f32();
    for point in points {
        let color = if rng.f32() < black_share { Color::Black } else { Color::White };
        board.set(point, Some(color));
        let is_five = |at| rule.winning_line(&board, at, color).is_some();
        if board.vacancies().count() < vacant || is_five(point) || board.vacancies().any(is_five) {
            board.set(point, None);
        } else if color == Color::Black {
            setup.black.push(point);
        } else {
            setup.white.push(point);
        }
    }
    let first = Color::ALL[rng.usize(..2)];
    Position::from_start(Start { rule, size, first, setup }).expect("an undecided position")
}

#[test]
fn lengths_verdicts_and_replies_agree_with_brute_force_on_crowded_boards() {
    let mut rng = Rng::with_seed(1);
    let mut tally = Tally::default();
    for _ in 0..60 {
        tally.compare_crowded(&mut rng, 26, 3);
    }
    assert!(tally.right > 30 && tally.wrong > 500, "{tally:?}");
}

#[test]
fn the_ends_of_shipped_puzzles_agree_with_brute_force() {
    let mut rng = Rng::with_seed(2);
    let mut tally = Tally::default();
    for puzzle in &Set::embedded().puzzles()[..6] {
        tally.compare_shipped(&mut rng, puzzle, 2, 3);
    }
    assert!(tally.right >= 12 && tally.wrong > 12, "{tally:?}");
}

#[test]
#[ignore = "takes about a minute"]
fn at_length_crowded_boards_agree_with_brute_force() {
    let mut rng = Rng::with_seed(3);
    for (positions, vacant, max_moves) in [(3_000, 30, 3), (600, 26, 4), (40, 22, 5)] {
        let mut tally = Tally::default();
        for _ in 0..positions {
            tally.compare_crowded(&mut rng, vacant, max_moves);
        }
        println!("up to {max_moves} moves: {tally:?}");
    }
}

#[test]
#[ignore = "takes about a minute"]
fn at_length_shipped_puzzles_agree_with_brute_force() {
    let mut rng = Rng::with_seed(4);
    for (goal, puzzles, max_stones) in [(Goal::Vcf, 40, u8::MAX), (Goal::Vct, 40, 3)] {
        let mut tally = Tally::default();
        let of_the_goal = Set::embedded().puzzles().iter().filter(|puzzle| puzzle.goal() == goal);
        for puzzle in of_the_goal.take(puzzles) {
            tally.compare_shipped(&mut rng, puzzle, max_stones, 5);
        }
        println!("{goal:?}: {tally:?}");
    }
}
