//! `pbrain-gomoku`, as a tournament manager drives it.
#![allow(clippy::unwrap_used)]

use std::{
    collections::HashSet,
    io::Write,
    process::{Command, Stdio},
};

/// An hour a move: a test that waits for such a search to run its course never ends.
const NO_HURRY: &str = "INFO timeout_turn 3600000;INFO max_memory 20000000";

/// The brain's answers to `script`, whose commands are separated by semicolons.
fn answers(script: &str) -> Vec<String> {
    output(script).into_iter().filter(|line| !line.starts_with("MESSAGE")).collect()
}

/// The same with its messages.
fn output(script: &str) -> Vec<String> {
    let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-gomoku"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input = format!("INFO timeout_turn 30;{script};").replace(';', "\r\n");
    brain.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = brain.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn a_four_is_blocked_again_after_a_takeback_and_forgotten_after_a_restart() {
    let four = "BOARD;0,3,2;9,9,1;1,3,2;9,7,1;2,3,2;5,9,1;3,3,2;DONE";
    let script =
        format!("start 20;{four};TAKEBACK 4,3;TAKEBACK 3,3;TURN 4,3;RESTART;PLAY 0,3;END;ABOUT");
    assert_eq!(answers(&script), ["OK", "4,3", "OK", "OK", "3,3", "OK", "0,3"]);
}

#[test]
fn the_rule_decides_whether_six_or_a_closed_five_wins() {
    // The other side has five to play at 14,4, so the brain blocks there unless it wins at once.
    let threat = "14,0,2;14,1,2;14,2,2;14,3,2";
    let six = format!("BOARD;0,7,1;1,7,1;2,7,1;4,7,1;5,7,1;{threat};9,12,2;DONE");
    let closed = format!("BOARD;0,7,2;1,7,1;2,7,1;4,7,1;5,7,1;6,7,2;9,12,1;{threat};DONE");
    for (rule, board, reply) in [
        (0, &six, "3,7"),
        (1, &six, "14,4"),
        (4, &six, "14,4"),
        (1, &closed, "3,7"),
        (9, &closed, "14,4"),
    ] {
        let played = answers(&format!("START 15;INFO rule {rule};{board}")).remove(1);
        assert_eq!(played, reply, "rule {rule}");
    }
}

#[test]
fn it_moves_with_no_time_and_little_memory() {
    let played =
        answers("RECTSTART 5,5;INFO max_memory 1000;INFO time_left -3;INFO folder C:\\a b;BEGIN");
    assert!(played[1].split(',').all(|number| number.parse::<u8>().unwrap() < 5), "{played:?}");
}

#[test]
fn a_bad_command_gets_its_cause_and_changes_nothing() {
    let script = "BEGIN;START 4;RECTSTART 9,8;START 9;TURN 9,0;PLAY 1,1;TURN 1,1;BOARD;1,2,7;DONE;TAKEBACK 1,1;TAKEBACK 1,1;DANCE";
    let causes = [
        "send START",
        "5 to 26",
        "not square",
        "OK",
        "0 to 8",
        "1,1",
        "a stone already",
        "is not x,y,1",
        "OK",
        "no stone",
        "UNKNOWN",
    ];
    let answers = answers(script);
    assert_eq!(answers.len(), causes.len());
    for (answer, cause) in answers.iter().zip(causes) {
        assert!(answer.contains(cause), "{answer}");
    }
}

/// Black, as the side to move, has a double three at 7,5 and nothing better.
const DOUBLE_THREE: &str = "5,5,1;0,0,2;6,5,1;0,14,2;7,6,1;14,0,2;7,7,1;14,14,2;done";

#[test]
fn yixin_board_sets_up_renju_and_gets_its_forbidden_points_and_a_legal_move() {
    let hello = "info show_detail 1;yxshowinfo;START 15 15;INFO max_node -1;INFO max_depth 225";
    let look = format!("yxboard;{DOUBLE_THREE};yxshowforbid;yxquerydatabaseall;5,5;0,0;done");
    let played = answers(&format!("{hello};INFO rule 2;{look};yxhashclear;board;{DOUBLE_THREE}"));
    assert_eq!(played[..2], ["OK", "FORBID 0705."]);
    assert!(played.len() == 3 && is_point(&played[2]) && played[2] != "7,5", "{played:?}");

    assert_eq!(answers(&format!("{hello};INFO rule 1;{look}")), ["OK", "FORBID ."]);
    assert!(answers("START 15 19")[0].contains("not square"));
}

#[test]
fn the_forbidden_points_are_blacks_when_the_brain_is_white() {
    let board = "yxboard;5,5,2;0,0,1;6,5,2;0,14,1;7,6,2;14,0,1;7,7,2;done";
    let played = answers(&format!("START 15;INFO rule 2;{board};PLAY 14,14;yxshowforbid"));
    assert_eq!(played[2], "FORBID 0705.");
}

fn is_point(text: &str) -> bool {
    text.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
}

#[test]
fn caro_in_which_six_win_is_refused() {
    let played =
        answers("START 15;INFO rule 8;BEGIN;TURN 7,7;BOARD;7,7,2;DONE;INFO rule 9;TURN 7,7");
    assert!(played[1..4].iter().all(|answer| answer.starts_with("ERROR caro")), "{played:?}");
    assert!(is_point(&played[4]), "{played:?}");
}

#[test]
fn a_search_keeps_to_its_depth() {
    let lines = output(&format!("{NO_HURRY};START 15;INFO max_depth 2;TURN 7,7"));
    assert!(lines[1].starts_with("MESSAGE depth 2 "), "{lines:?}");
}

#[test]
fn end_and_yxstop_cut_a_search_short_but_not_a_later_one() {
    let ended = answers(&format!("{NO_HURRY};START 15;TURN 7,7;END"));
    assert!(is_point(&ended[1]), "{ended:?}");

    let script = format!("{NO_HURRY};START 15;TURN 7,7;yxstop;RESTART;INFO max_depth 6;TURN 7,7");
    let lines = output(&script);
    assert!(is_point(&lines[2]) && lines[4].starts_with("MESSAGE depth 6 "), "{lines:?}");
}

#[test]
fn swap2_is_opened_with_three_stones() {
    let played = answers("START 15;INFO rule 1;SWAP2BOARD;DONE");
    let stones: HashSet<_> = played[1].split(' ').filter(|stone| is_point(stone)).collect();
    assert_eq!(stones.len(), 3, "{played:?}");
}

#[test]
fn swap2_takes_the_better_colour_and_plays_on_with_it() {
    let swap2 = |stones, then| {
        answers(&format!("{NO_HURRY};INFO max_depth 4;START 15;SWAP2BOARD;{stones};DONE;{then}"))
    };
    assert_eq!(swap2("7,7;0,0;8,8", "")[1], "SWAP");
    assert!(is_point(&swap2("0,0;7,7;14,14", "")[1]));
    assert!(is_point(&swap2("0,0;7,7;14,14;8,8;0,14", "")[1]));
    // Black's three is its own from then on, so it makes an open four of it.
    let played = swap2("1,7;0,0;2,7;14,14;3,7", "TURN 14,0");
    assert_eq!(played[1..], ["SWAP", "4,7"]);
    assert!(swap2("7,7;8,8", "")[1].contains("0, 3 or 5"));
    assert!(swap2("7,7;8,8;7,7", "")[1].contains("a stone already"));
}
