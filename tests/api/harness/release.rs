//! The databases that released binaries wrote, and what those binaries answered.
//!
//! They are in `tests/releases`, a folder for each release, beside the recorder that made them.

use std::{collections::BTreeMap, fs, path::PathBuf, time::Duration};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::{Client, Database, Reply};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// One release's folder.
pub struct Release(PathBuf);

/// What a release answered about its database.
#[derive(Deserialize)]
pub struct Recording {
    /// Each registered player's token, by name.
    pub tokens: BTreeMap<String, String>,
    /// Each game's id, by what the game is an example of.
    pub games: BTreeMap<String, String>,
    pub answers: Vec<Exchange>,
    pub lists: Vec<List>,
    /// Requests that carried an `Idempotency-Key`.
    pub receipts: Vec<Exchange>,
}

/// A GET, or a POST if it has a body, with its answer.
#[derive(Clone, Deserialize)]
pub struct Exchange {
    pub path: String,
    pub token: Option<String>,
    pub key: Option<String>,
    pub body: Option<String>,
    pub status: u16,
    pub answer: Value,
}

/// Every item of a list, as one viewer saw it.
#[derive(Deserialize)]
pub struct List {
    pub path: String,
    pub token: Option<String>,
    pub items: Vec<Value>,
}

impl Release {
    pub fn all() -> Vec<Self> {
        let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases")).unwrap();
        let releases: Vec<_> = folders
            .map(Result::unwrap)
            .filter(|folder| folder.file_name().to_string_lossy().starts_with("format-"))
            .map(|folder| Self(folder.path()))
            .collect();
        assert!(!releases.is_empty());
        releases
    }

    /// Fills an empty database as if the release had written it `age` ago.
    ///
    /// Clocks run, and waiting games and receipts expire, so the stored times and the recorded
    /// ones all move forward by the same amount.
    pub async fn restore(&self, database: &Database, age: Duration) -> Recording {
        let kind = if database.is_sqlite() { "sqlite" } else { "postgres" };
        let read = |extension| fs::read_to_string(self.0.join(kind).with_extension(extension));
        let mut recording: Value = serde_json::from_str(&read("json").unwrap()).unwrap();
        let started_at = recording["started_at"].as_i64().unwrap();
        let shift = Shift { from: started_at, to: (Timestamp::now() - age).as_millisecond() };

        if database.is_sqlite() {
            fs::write(database.file("gomoku.db"), "").unwrap();
        }
        database.run(&shift.dump(&read("sql").unwrap())).await;
        shift.answers(&mut recording);
        serde_json::from_value(recording).unwrap()
    }
}

impl Recording {
    /// The recorded `GET /games/{id}`.
    pub fn game(&self, id: &str) -> &Exchange {
        let path = format!("/games/{id}");
        self.answers.iter().find(|exchange| exchange.path == path).unwrap()
    }
}

impl Exchange {
    pub async fn repeat(&self, server: &Client) -> Reply {
        let mut client = viewer(server, self.token.as_deref());
        if let Some(key) = &self.key {
            client = client.header("idempotency-key", key);
        }
        match &self.body {
            Some(body) => client.send("POST", &self.path, body.clone()).await,
            None => client.get(&self.path).await,
        }
    }
}

impl List {
    /// Reads the list in short pages, so that its cursors are used too.
    pub async fn repeat(&self, server: &Client) -> Vec<Value> {
        viewer(server, self.token.as_deref()).list(&format!("{}&limit=7", self.path)).await
    }
}

fn viewer(server: &Client, token: Option<&str>) -> Client {
    token.map_or_else(|| server.clone(), |token| server.token(token))
}

/// Moves times as `from` moves to `to`. Both are milliseconds since the Unix epoch.
struct Shift {
    from: i64,
    to: i64,
}

impl Shift {
    fn millis(&self, time: i64) -> i64 {
        time - self.from + self.to
    }

    /// Times stand in columns, in documents and in the documents inside receipts. They are told by
    /// their value: no other number in a dump falls in the month after the recording began.
    fn dump(&self, sql: &str) -> String {
        let times = self.from..self.from + 30 * DAY_MS;
        let is_separator = |c: char| !c.is_ascii_alphanumeric();
        sql.split_inclusive(is_separator)
            .map(|piece| {
                let word = piece.trim_end_matches(is_separator);
                match word.parse() {
                    Ok(time) if times.contains(&time) => {
                        piece.replace(word, &self.millis(time).to_string())
                    }
                    _ => piece.to_owned(),
                }
            })
            .collect()
    }

    fn answers(&self, value: &mut Value) {
        match value {
            Value::Object(fields) => fields.values_mut().for_each(|field| self.answers(field)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.answers(item)),
            Value::String(text) => {
                if let Ok(time) = text.parse::<Timestamp>() {
                    let moved = Timestamp::from_millisecond(self.millis(time.as_millisecond()));
                    *text = format!("{:.3}", moved.unwrap());
                }
            }
            _ => {}
        }
    }
}
