//! `pbrain-gomoku`, as a tournament manager drives it.
#![allow(clippy::unwrap_used)]

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// The brain's answers to `script`, whose commands are separated by semicolons.
fn answers(script: &str) -> Vec<String> {
    let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-gomoku"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input = format!("INFO timeout_turn 30;{script};").replace(';', "\r\n");
    brain.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = brain.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .filter(|line| !line.starts_with("MESSAGE"))
        .map(str::to_owned)
        .collect()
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
