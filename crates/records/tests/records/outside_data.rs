//! Files that people and programs saved, from the folder that `GOMOKU_TEST_DATA` names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use gomoku_records::read_all;
use serde_json::{Map, Value, json};

use super::*;

fn data(path: &str) -> PathBuf {
    Path::new(&std::env::var("GOMOKU_TEST_DATA").expect("GOMOKU_TEST_DATA is not set")).join(path)
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

fn games(path: &Path) -> Vec<Reading> {
    let games = read_all(&fs::read(path).unwrap(), &ReadOptions::default(), 100).unwrap();
    let games: Result<_, _> = games.into_iter().collect();
    games.unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn points(reading: &Reading) -> Value {
    json!(moves(reading).split_whitespace().collect::<Vec<_>>())
}

#[test]
#[ignore = "needs GOMOKU_TEST_DATA"]
fn each_of_the_further_formats_gives_its_expected_moves() {
    let text = fs::read_to_string(data("more-records/expected.json")).unwrap();
    let expectations: Map<String, Value> = serde_json::from_str(&text).unwrap();
    assert_eq!((expectations.len(), files_under(&data("more-records")).len()), (8, 9));
    for (file, expected) in expectations {
        let reading = open(fs::read(data("more-records").join(&file)).unwrap());
        assert_eq!(points(&reading), expected["moves"], "{file}");
    }
}

#[test]
#[ignore = "needs GOMOKU_TEST_DATA"]
fn each_psq_and_playok_file_gives_its_expected_game() {
    let text = fs::read_to_string(data("records/expected.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 122);
    for line in text.lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let file = expected["file"].as_str().unwrap();
        let index = usize::try_from(expected["game"].as_u64().unwrap_or(0)).unwrap();
        let reading = &games(&data("records").join(file))[index];
        let position = &reading.record.position;
        assert_eq!(points(reading), expected["moves"], "{file}");
        assert_eq!(position.rule().name(), expected["rule"], "{file}");
        assert_eq!(position.size().get(), expected["size"], "{file}");
        if let Some(ending) = reading.record.result() {
            let result = ending.winner.map_or("draw".to_owned(), |color| color.to_string());
            assert_eq!(result, expected["result"], "{file}");
        }
    }
}

#[test]
#[ignore = "needs GOMOKU_TEST_DATA"]
fn every_game_is_read_and_none_loses_text_or_passes_for_go() {
    let folders = ["records/psq", "records/sgf", "records/playok"];
    let files: Vec<_> = folders.iter().flat_map(|folder| files_under(&data(folder))).collect();
    assert_eq!(files.len(), 150);
    for path in files {
        for warning in games(&path).iter().flat_map(|reading| &reading.warnings) {
            let is_harmless = !warning.contains("encoding") && !warning.contains("game of go");
            assert!(is_harmless, "{}: {warning}", path.display());
        }
    }
}
