//! Passing, which renju allows once six stones are down.

use gomoku_records::{Format, Picture, Record, WriteError};
use gomoku_rules::Reason;

use super::*;

const SIX_STONES: &str = "h8 h9 j10 i9 g9 i7";

/// Six stones, black's pass, and white's a15.
fn passed() -> Position {
    let mut game = position(Rule::Renju, 15, SIX_STONES);
    game.pass().unwrap();
    game.play("a15".parse().unwrap()).unwrap();
    game
}

fn sgf(root: &str, ending: &str) -> String {
    format!("(;{root};B[hh];W[hg];B[jf];W[ig];B[gg];W[ii]{ending})")
}

#[test]
fn a_pass_is_read_from_every_format_that_has_one() {
    let nodes = b"\x78\0\x68\0\x5A\0\x69\0\x67\0\x89\0\0\0\x01\x40";
    for file in [
        sgf("RU[Renju]", ";B[];W[aa]").into_bytes(),
        sgf("RU[Renju]", ";B[tt];W[aa]").into_bytes(),
        format!("[Rule \"Renju\"] {SIX_STONES} -- a15 *").into_bytes(),
        [samples::RENLIB_HEADER, nodes].concat(),
    ] {
        let reading = open(file);
        assert_eq!((reading.record.position, reading.warnings), (passed(), vec![]));
    }
}

#[test]
fn a_pass_is_written_or_refused_and_never_dropped() {
    let record = Record::new(passed());
    assert!(record.write(Format::Sgf).unwrap().contains(";W[ii];B[];W[aa]"));
    assert_eq!(record.write(Format::Moves).unwrap(), format!("{SIX_STONES} pass a15\n"));
    assert_eq!(record.write(Format::Psq), Err(WriteError::Pass));
}

#[test]
fn two_passes_draw_unless_the_file_names_a_winner_or_goes_on() {
    let drawn = open(sgf("RU[Renju]", ";B[];W[]")).record.result().unwrap();
    assert_eq!((drawn.winner, drawn.reason), (None, Reason::Agreement));

    let resigned = open(sgf("RU[Renju]RE[W+R]", ";B[];W[]"));
    assert_eq!(resigned.record.result().unwrap().winner, Some(Color::White));
    warns(&resigned, "last pass");

    let goes_on = open(sgf("RU[Renju]RE[W+R]", ";B[];W[];B[aa]"));
    assert_eq!(goes_on.record.result(), None);
    warns(&goes_on, "Move 8 is a pass");
}

#[test]
fn a_pass_that_the_rule_does_not_allow_ends_the_reading() {
    for file in [sgf("", ";B[];W[aa]"), sgf("RU[Renju]", ";W[];B[aa]")] {
        let reading = open(file);
        assert_eq!(moves(&reading), SIX_STONES);
        warns(&reading, "Move 7 is a pass");
    }
}

#[test]
fn the_stone_after_a_pass_has_its_own_colour_and_the_next_number() {
    let game = passed();
    let picture = Picture::new(&game).numbers(true);
    assert!(picture.text().contains("15 (O7)"), "{}", picture.text());
    // The last number is in the accent colour only on a white stone.
    assert!(picture.svg().contains(r##"href="#g7_0_1.35_e0312b" x="52" y="52""##));
}
