//! Whole games for people to play.

use std::{net::SocketAddr, time::Duration};

use anyhow::Result;
use gomoku_engine::{Engine, Level};
use gomoku_rules::{Position, Rule, Size};
use serde_json::json;

use crate::{
    client::Connection,
    drive::{Timings, drive},
};

pub const PLAYERS: usize = 1_000;

/// A player's name. The scale test makes copies of them that differ in `copy`.
pub fn player(number: usize, copy: usize) -> String {
    format!("player{number}~{copy}")
}

/// Games of 31 to 60 moves that the engine has played to a five, as move bodies.
pub struct Scripts(Vec<Vec<String>>);

impl Scripts {
    pub fn new() -> Self {
        let mut engine = Engine::new();
        let game = |seed| {
            let mut position = Position::new(Rule::Freestyle, Size::default());
            while engine
                .reply(&position, Level::default(), seed)
                .is_some_and(|point| position.play(point).is_ok())
            {}
            position
                .moves()
                .iter()
                .map(|point| json!({"point": point.to_string()}).to_string())
                .collect::<Vec<_>>()
        };
        Self((0..).map(game).filter(|moves| (31..=60).contains(&moves.len())).take(50).collect())
    }

    pub fn any(&self) -> &[String] {
        &self.0[fastrand::usize(..self.0.len())]
    }

    /// Starts a game between two named players and plays up to `moves` of it. Gives its path.
    pub async fn play(&self, connection: &mut Connection, moves: usize) -> Result<String> {
        let game = start(connection).await?;
        for body in self.any().iter().take(moves) {
            connection.post(&format!("{game}/moves"), body).await?;
        }
        Ok(game)
    }

    /// Plays game after game to the end. Only the moves are counted, but the time includes creating
    /// the games and entering their results.
    pub async fn time_moves(&self, address: SocketAddr, time: Duration) -> Result<Timings> {
        drive(address, time, async |connection, (path, left): &mut (String, &[String])| {
            if left.is_empty() {
                (*path, *left) = (start(connection).await? + "/moves", self.any());
            }
            connection.post(path, &left[0]).await?;
            *left = &left[1..];
            Ok(())
        })
        .await
    }
}

async fn start(connection: &mut Connection) -> Result<String> {
    let black = fastrand::usize(..PLAYERS);
    let white = (black + fastrand::usize(1..PLAYERS)) % PLAYERS;
    connection
        .create(&json!({"black": {"name": player(black, 0)}, "white": {"name": player(white, 0)}}))
        .await
}
