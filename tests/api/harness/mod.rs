//! Starts servers and talks to them.

mod client;
mod contents;
mod database;
mod players;
mod recount;
mod relay;
mod release;
mod server;
mod stream;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

pub use client::{Client, Game, Reply};
pub use database::Database;
pub use recount::*;
pub use relay::Relay;
pub use release::{Exchange, Recording, Release};
pub use serde_json::{Value, json};
pub use server::Server;
pub use stream::Events;

pub const ADMIN_TOKEN: &str = "the-operators-token-which-is-long-enough";

/// Black makes five on row 8 with the last of these.
pub const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";
/// These fill a board of size 5 with no five.
pub const FULL_BOARD: &str =
    "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";

/// How long a test waits for something that should happen at once. Only a failure takes this long.
pub const PATIENCE: Duration = Duration::from_mins(1);

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    };
    assert!(tokio::time::timeout(PATIENCE, wait).await.is_ok(), "it never happened that {what}");
}

/// 576 moves on a board of size 26 that make no five.
pub fn long_game() -> Vec<String> {
    let pairs = (0..24 * 12).map(|index| (index / 12 + 1, index % 12 / 2 * 4 + index % 2));
    let stones = pairs.flat_map(|(row, left): (u16, u16)| {
        [left + row % 2 * 2, left + 2 - row % 2 * 2].map(|col| (row, col))
    });

    stones.map(|(row, col)| format!("{}{row}", ('a'..='z').nth(col.into()).unwrap())).collect()
}

pub fn people() -> Value {
    json!({"white": {}})
}

pub fn between(black: &str, white: &str) -> Value {
    json!({"black": {"name": black}, "white": {"name": white}})
}

/// `base` with the fields of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    let Value::Object(more) = more else { panic!("{more} is not an object") };
    base.as_object_mut().unwrap().extend(more);
    base
}

pub fn points(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|step| step["point"].as_str().unwrap()).collect()
}

pub fn millis(time: &Value) -> i64 {
    time.as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond()
}

/// Games, wins, losses and draws.
pub fn counts(record: &Value) -> [u64; 4] {
    ["games", "wins", "losses", "draws"].map(|count| record[count].as_u64().unwrap())
}

/// Asserts that `actual` has the fields of `expected`, at any depth, whatever else it has.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    match expected {
        Value::Object(fields) => {
            for (name, field) in fields {
                assert_has(
                    actual.get(&name).unwrap_or_else(|| panic!("no {name} in {actual}")),
                    field,
                );
            }
        }
        _ => assert_eq!(actual, &expected),
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
