//! Who won, and how.

use gomoku_records::{Ending, Format, Termination};
use gomoku_rules::Reason;

use super::*;

/// Black's last move makes two open threes.
const DOUBLE_THREE: &str = "h8 a1 i8 a3 j9 a5 j10 a7 j8";

fn with_result(text: &str) -> Reading {
    open(format!("(;GM[5]SZ[15]RE[{text}];B[hh];W[hg];B[ih])"))
}

fn tagged(score: &str, termination: &str, moves: &str) -> String {
    format!("[Result \"{score}\"]\n[Termination \"{termination}\"]\n\n{moves} {score}")
}

#[test]
fn a_colour_before_the_plus_is_not_always_a_winner() {
    for text in ["B+Draw", "w+draw", "B+ Jigo", "W+和棋", "B+Draw by agreement"] {
        let reading = with_result(text);
        assert_eq!((recorded(&reading), reading.warnings.len()), (Some(None), 0), "{text}");
    }
    for text in ["B+Void", "W+?", "B+0", "W+Adjourned", "B+R]RE[W+R"] {
        let reading = with_result(text);
        assert_eq!(recorded(&reading), None, "{text}");
        warns(&reading, "not understood");
    }
    warns(&with_result("W+Remis"), "read as white's win");
}

#[test]
fn the_way_that_a_game_was_lost_survives_sgf() {
    for (text, way, written) in [
        ("W+R", Termination::Resignation, "RE[W+R]"),
        ("b+resign", Termination::Resignation, "RE[B+R]"),
        ("W+Time", Termination::Time, "RE[W+T]"),
        ("B+F", Termination::Forfeit, "RE[B+F]"),
    ] {
        let record = with_result(text).record;
        assert_eq!(record.termination, Some(way));
        assert_eq!(record.ending.unwrap().reason, Reason::Recorded);
        assert!(record.write(Format::Sgf).unwrap().contains(written));
        assert_eq!(Termination::from_name(way.name()), Some(way));
    }
    let mut timed_out = open("h8").record;
    timed_out.ending = Some(Ending { winner: Some(Color::Black), reason: Reason::Timeout });
    assert!(timed_out.write(Format::Sgf).unwrap().contains("RE[B+T]"));
}

#[test]
fn a_score_needs_moves_and_a_termination_that_agrees() {
    refused(tagged("0-1", "Black win by five connection", ""), &["no moves"]);
    refused("[Result \"0-1\"]\n[Termination \"Black win\"]", &["neither moves"]);

    let contradicted = open(tagged("0-1", "Black win by opponent resignation", "1. h8 i9"));
    assert_eq!(recorded(&contradicted), None);
    warns(&contradicted, "Termination");

    let timed_out = open(tagged("0-1", "White won on time", "1. h8 i9"));
    assert_eq!(recorded(&timed_out), Some(Some(Color::White)));
    assert_eq!(timed_out.record.termination, Some(Termination::Time));
}

#[test]
fn black_loses_by_ending_a_renju_file_on_a_forbidden_move() {
    let game = position(Rule::Freestyle, 15, DOUBLE_THREE);
    let sgf = gomoku_records::Record::new(game.clone()).write(Format::Sgf).unwrap();
    let sgf = |result| sgf.replace("RU[Freestyle]", &format!("RU[Renju]RE[{result}]")).into_bytes();
    let portal = samples::renju_portal(&game).into_bytes();
    for file in [sgf(""), sgf("W+"), sgf("B+R"), sgf("0"), portal] {
        let reading = open(file);
        assert_eq!(reading.record.position.moves(), &game.moves()[..8]);
        assert_eq!(recorded(&reading), Some(Some(Color::White)));
        assert_eq!(reading.record.termination, Some(Termination::Forfeit));
        warns(&reading, "j8 makes a double three");
    }
    warns(&open(sgf("B+R")), "differs");
    assert_eq!(open(DOUBLE_THREE).record.result(), None);
}

#[test]
fn a_library_keeps_a_forbidden_move_unless_it_is_said_to_be_renju() {
    for line in [DOUBLE_THREE.to_owned(), format!("{DOUBLE_THREE} o15")] {
        let game = position(Rule::Standard, 15, &line);
        let reading = open(samples::renlib(&game));
        assert_eq!((&reading.record.position, recorded(&reading)), (&game, None));
        warns(&reading, "move 9");
        warns(&reading, "rule=renju");
    }
    let library = samples::renlib(&position(Rule::Standard, 15, DOUBLE_THREE));
    let renju = read(&library, &options(|o| o.rule = Some(Rule::Renju))).unwrap();
    assert_eq!(recorded(&renju), Some(Some(Color::White)));
}
