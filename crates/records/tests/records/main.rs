//! Files in, files out and pictures. Every file here is made up, except in `outside_data`.
#![allow(clippy::unwrap_used)]

mod archives;
mod binary;
mod ccgc;
mod encodings;
mod grid;
mod limits;
mod links;
mod lists;
mod outside_data;
mod passes;
mod pictures;
mod properties;
mod psq;
mod results;
mod rules;
mod samples;
mod sav;
mod sgf;

use gomoku_records::{ReadOptions, Reading, read};
use gomoku_rules::{Color, Point, Position, Rule, Size, parse_points};

fn options(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

#[track_caller]
fn open(file: impl AsRef<[u8]>) -> Reading {
    read(file.as_ref(), &ReadOptions::default()).unwrap()
}

/// Asserts that the file is refused with a message that has each of `parts`.
#[track_caller]
fn refused(file: impl AsRef<[u8]>, parts: &[&str]) {
    let message = read(file.as_ref(), &ReadOptions::default()).unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// Asserts that a warning has `part`.
#[track_caller]
fn warns(reading: &Reading, part: &str) {
    let warnings = &reading.warnings;
    assert!(warnings.iter().any(|warning| warning.contains(part)), "{warnings:?}");
}

fn moves(reading: &Reading) -> String {
    let points: Vec<_> = reading.record.position.moves().iter().map(Point::to_string).collect();
    points.join(" ")
}

fn names(reading: &Reading) -> [&str; 2] {
    reading.record.names.each_ref().map(|name| name.as_deref().unwrap_or_default())
}

/// The winner by the file's word alone: `Some(None)` is a draw.
#[expect(clippy::option_option)]
fn recorded(reading: &Reading) -> Option<Option<Color>> {
    reading.record.ending.map(|ending| ending.winner)
}

fn position(rule: Rule, size: u8, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::new(size).unwrap());
    parse_points(moves).unwrap().into_iter().for_each(|point| position.play(point).unwrap());
    position
}
