//! The puzzles that ship. `gomoku-lab puzzles check` proves every one, which takes minutes.

use std::collections::HashSet;

use gomoku_puzzles::{Goal, Puzzle, Set, Status, decode, encode};

/// How many puzzles have been released, and a checksum of their ids, rules, goals and lengths in order.
const RELEASED: (usize, u64) = (3_542, 3_585_329_591_189_240_706);

fn puzzles() -> &'static [Puzzle] {
    Set::embedded().puzzles()
}

#[test]
fn each_rule_has_a_thousand_from_wins_in_two_to_long_combinations() {
    for rule in Puzzle::RULES {
        let of_the_rule: Vec<_> = puzzles().iter().filter(|p| p.start().rule == rule).collect();
        assert!(of_the_rule.len() >= 1_000, "{rule} has {}", of_the_rule.len());

        let kinds: HashSet<_> = of_the_rule.iter().map(|p| (p.goal(), p.moves())).collect();
        assert!((2..=10).all(|moves| kinds.contains(&(Goal::Vcf, moves))), "{rule}");
        assert!((3..=6).all(|moves| kinds.contains(&(Goal::Vct, moves))), "{rule}");
    }
}

#[test]
fn each_has_a_valid_position_and_no_two_are_alike() {
    assert!(decode(include_bytes!("../../puzzles.bin")).is_ok_and(|checked| checked == puzzles()));
    let ids: HashSet<_> = puzzles().iter().map(Puzzle::id).collect();
    assert_eq!(ids.len(), puzzles().len());
}

#[test]
fn released_puzzles_keep_their_ids_and_their_order() {
    let (count, expected) = RELEASED;
    let describe =
        |p: &Puzzle| format!("{}{}{}{}", p.id(), p.start().rule, p.goal().name(), p.moves());
    let text: String = puzzles()[..count].iter().map(describe).collect();
    let checksum =
        text.bytes().fold(0_u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(checksum, expected, "a set may only be appended to");
}

#[test]
fn a_solution_is_as_long_as_stated_and_ends_in_a_five() {
    for puzzle in puzzles().iter().step_by(50) {
        let solution = puzzle.solution().expect("a solution");
        assert_eq!(solution.len(), 2 * usize::from(puzzle.moves()) - 1, "{puzzle:?}");

        let judged = puzzle.judge(&solution).expect("a verdict");
        assert_eq!((judged.status, judged.well_defended), (Status::Solved, true), "{puzzle:?}");
        assert_eq!(judged.position.winner(), Some(puzzle.start().first));
    }
}

#[test]
fn bytes_that_are_cut_short_or_changed_are_refused() {
    let two = &puzzles()[..2];
    let bytes = encode(two);
    assert_eq!(decode(&bytes).as_deref(), Ok(two));
    for length in encode(&two[..1]).len() + 1..bytes.len() {
        let error = decode(&bytes[..length]).expect_err("half a puzzle");
        assert_eq!(error.to_string(), "puzzle 2 is damaged");
    }
    let mut moved_stone = bytes;
    *moved_stone.last_mut().expect("a stone") = 0x11;
    assert!(decode(&moved_stone).is_err());
}
