use gomoku_records::{Format, WriteError};

use super::*;

fn file(moves: &str, trailer: &str) -> String {
    format!(
        "Piskvorky 15x15, 11:11, 0\r\n{}\r\n{}",
        moves.replace(' ', "\r\n"),
        trailer.replace(' ', "\r\n")
    )
}

#[test]
fn rows_count_from_the_top_and_the_league_gives_the_rule() {
    let reading = open(file("8,8,0 1,1,35 15,14,2", "ONE.zip TWO.zip -1 0,Renju"));
    assert_eq!(reading.record.position, position(Rule::Renju, 15, "h8 a15 o2"));
    assert_eq!((names(&reading), recorded(&reading)), (["ONE.zip", "TWO.zip"], Some(None)));
    assert_eq!(moves(&open("piskvorky 20x20, 0:0, 0\n\n 1, 1\n2,20\n-1")), "a20 b1");
}

#[test]
fn a_file_that_plainly_counts_from_zero_is_read_so_with_a_warning() {
    let reading = open(file("7,7 0,14 1,0 3,3", "-1"));
    assert_eq!(moves(&reading), "h8 a1 b15 d12");
    assert!(reading.warnings[0].contains("from 0"));
    refused(file("7,7 0,14 1,0 15,3", "-1"), &["move 2", "off the board"]);
}

#[test]
fn the_result_digit_never_picks_a_winner() {
    for digit in [1, 2] {
        let reading = open(file("8,8,0", &format!("-1 {digit},Standard1")));
        assert_eq!(reading.record.result(), None);
        assert!(reading.warnings[0].contains("which colour won"));
    }
}

#[test]
fn an_illegal_move_is_left_out_only_if_it_is_the_last() {
    for (last, cause) in [
        ("8,8,5", "already holds"),
        ("0,0,5", "off the board"),
        ("-2147483648,-2147483648", "off the board"),
    ] {
        let reading = open(file(&format!("8,8,0 {last}"), ""));
        assert_eq!(moves(&reading), "h8");
        assert!(reading.warnings[0].contains("Move 2") && reading.warnings[0].contains(cause));
        refused(file(&format!("8,8,0 {last} 1,1,0"), ""), &["line 3", "move 2", cause]);
    }
}

#[test]
fn a_damaged_move_is_not_taken_for_a_name() {
    refused(file("8,8,0 9;9;0 1,1,0", ""), &["line 3", "9;9;0"]);
    refused(file("8,8,0 9,x,0", "ONE TWO -1"), &["line 3"]);
    refused(file("8,8,0 7;7;0 6;6;0", "-1"), &["line 3"]);
    assert!(open(file("8,8,0", "A.exe -1")).warnings[0].contains("one name"));
    refused(file("8,8,0 9,", ""), &["line 3"]);
    refused(file("8,8,0 9,9,0", "").replace("\r\n", ""), &["line ends"]);
    refused("Piskvorky 15x20, 11:11, 0", &["15x20", "square"]);
    refused(file("8,8,0", "").repeat(2), &["2 games"]);
}

#[test]
fn what_would_read_back_as_another_game_is_not_written() {
    let write = |sgf: &str, format| open(sgf).record.write(format);
    for format in [Format::Psq, Format::Moves] {
        assert_eq!(write("(;AB[aa];W[hh])", format), Err(WriteError::Setup));
        assert_eq!(write("(;W[hh])", format), Err(WriteError::WhiteOpens));
    }
    assert_eq!(write("(;PB[8,8])", Format::Psq), Err(WriteError::Name("8,8".into())));
    assert_eq!(write("(;)", Format::Moves), Err(WriteError::NoMoves));
    assert_eq!(write("(;W[hh];B[aa])", Format::Grid), Err(WriteError::Turn(Color::White)));
}

#[test]
fn any_exit_code_may_end_the_file() {
    for (code, warning) in [("15", "which colour won"), ("11", "not understood")] {
        for trailer in [format!("ONE TWO {code}"), code.to_owned()] {
            let reading = open(file("8,8,0 8,7,0", &trailer));
            assert_eq!((moves(&reading).as_str(), reading.record.result()), ("h8 h9", None));
            warns(&reading, warning);
        }
    }
}

#[test]
fn the_header_says_which_of_the_named_players_opened() {
    assert_eq!(names(&open("Piskvorky 15x15, 7:7, 1\n8,8,0\nONE\nTWO\n0")), ["TWO", "ONE"]);
}

#[test]
fn a_person_is_not_written_as_a_program() {
    let mut record = open("h8").record;
    assert!(record.write(Format::Psq).unwrap().starts_with("Piskvorky 15x15, 0:0, 0\r\n"));
    record.programs = [false, true];
    assert!(record.write(Format::Psq).unwrap().starts_with("Piskvorky 15x15, 0:11, 0\r\n"));
    for format in [Format::Psq, Format::Sgf] {
        assert_eq!(names(&open(record.write(format).unwrap())), ["", "Computer"]);
    }
}
