//! Whole games for people to play.

use std::{net::SocketAddr, time::Duration};

use anyhow::Result;
use gomoku_engine::{Engine, Level};
use gomoku_rules::{Point, Position, Rule, Size};
use serde_json::{Value, json};

use crate::{
    client::{Connection, fresh_key},
    drive::{Timings, drive, make, pick},
};

pub const PLAYERS: usize = 1_000;
/// More players are made by copying this many.
pub const ORIGINAL_PLAYERS: usize = 100;

/// A guest's name, which ends in the number of the copy that they belong to.
pub fn player(index: usize) -> String {
    format!("player{}~{}", index % ORIGINAL_PLAYERS, index / ORIGINAL_PLAYERS)
}

/// Two different numbers below `count`.
pub fn any_two(count: usize) -> [usize; 2] {
    let first = fastrand::usize(..count);
    [first, (first + fastrand::usize(1..count)) % count]
}

/// A registered player.
pub struct Member {
    pub name: String,
    pub token: String,
}

impl Member {
    pub async fn register(address: SocketAddr, count: usize) -> Result<Vec<Self>> {
        make(address, count, async |connection, index| {
            let name = format!("member{index}");
            Ok(Self { token: connection.register(&name).await?, name })
        })
        .await
    }

    /// Has black challenge white with these settings, and white accept. Gives the game's path.
    pub async fn start_game(
        connection: &mut Connection,
        [black, white]: [&Self; 2],
        mut settings: Value,
    ) -> Result<String> {
        settings["black"] = json!({"player": black.name});
        settings["white"] = json!({"player": white.name});
        connection.set_token(&black.token);
        let game = connection.create(&settings).await?;
        connection.set_token(&white.token);
        connection.post(&format!("{game}/join"), "").await?;
        Ok(game)
    }

    /// Makes the next request theirs, with a key of its own, as the page does.
    fn sign(&self, connection: &mut Connection) {
        connection.set_token(&self.token);
        connection.set_header("idempotency-key", fresh_key());
    }
}

/// Games of 31 to 60 moves that the engine has played to a five.
pub struct Scripts(Vec<Vec<Point>>);

/// What is left of the game that one connection is playing.
#[derive(Default)]
struct Progress<'a> {
    moves_path: String,
    left: &'a [Point],
    /// The numbers of the player to move and of the other.
    players: [usize; 2],
}

impl Scripts {
    pub fn new() -> Self {
        let mut engine = Engine::new();
        let game = |seed| {
            let mut position = Position::new(Rule::Freestyle, Size::default());
            while engine
                .reply(&position, Level::default(), seed)
                .is_some_and(|point| position.play(point).is_ok())
            {}
            position.moves().to_vec()
        };
        Self((0..).map(game).filter(|moves| (31..=60).contains(&moves.len())).take(50).collect())
    }

    pub fn any(&self) -> &[Point] {
        pick(&self.0).as_slice()
    }

    /// Starts a game between two guests and plays up to `moves` of it. Gives its path.
    pub async fn play(&self, connection: &mut Connection, moves: usize) -> Result<String> {
        self.play_between(connection, any_two(PLAYERS).map(player), moves).await
    }

    pub async fn play_between(
        &self,
        connection: &mut Connection,
        names: [String; 2],
        moves: usize,
    ) -> Result<String> {
        let game = start(connection, names).await?;
        for &point in self.any().iter().take(moves) {
            connection.post(&format!("{game}/moves"), &move_body(point)).await?;
        }
        Ok(game)
    }

    /// Plays game after game to the end. Only the moves are counted, but the time includes creating
    /// the games and entering their results.
    pub async fn time_moves(&self, address: SocketAddr, time: Duration) -> Result<Timings> {
        drive(address, time, async |connection, game: &mut Progress<'_>| {
            if game.left.is_empty() {
                *game = self.begin(&start(connection, any_two(PLAYERS).map(player)).await?);
            }
            game.advance(connection).await
        })
        .await
    }

    /// The same between registered players, with a token and an `Idempotency-Key` on each request.
    pub async fn time_signed_moves(
        &self,
        address: SocketAddr,
        time: Duration,
        members: &[Member],
    ) -> Result<Timings> {
        drive(address, time, async |connection, game: &mut Progress<'_>| {
            if game.left.is_empty() {
                let players = any_two(members.len());
                let [black, white] = players.map(|number| &members[number]);
                black.sign(connection);
                let path = start(connection, [black.name.clone(), white.name.clone()]).await?;
                white.sign(connection);
                connection.post(&format!("{path}/join"), "").await?;
                *game = Progress { players, ..self.begin(&path) };
            }
            members[game.players[0]].sign(connection);
            game.advance(connection).await
        })
        .await
    }

    fn begin(&self, game: &str) -> Progress<'_> {
        Progress { moves_path: format!("{game}/moves"), left: self.any(), ..Progress::default() }
    }
}

impl Progress<'_> {
    async fn advance(&mut self, connection: &mut Connection) -> Result<()> {
        connection.post(&self.moves_path, &move_body(self.left[0])).await?;
        self.left = &self.left[1..];
        self.players.reverse();
        Ok(())
    }
}

pub fn move_body(point: Point) -> String {
    format!(r#"{{"point":"{point}"}}"#)
}

async fn start(connection: &mut Connection, [black, white]: [String; 2]) -> Result<String> {
    connection.create(&json!({"black": {"name": black}, "white": {"name": white}})).await
}
