//! What the loads ask for, made before they start.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use gomoku_records::{Format, MAX_BYTES, Record};
use gomoku_rules::{Point, Position, Rule, Size};
use serde_json::json;

use crate::{
    client::Connection,
    drive::make,
    games::{Member, Scripts},
};

pub const LONG_GAME_MOVES: usize = 600;
const LONG_GAMES: usize = 100;
const MEMBERS: usize = 200;
/// The most that an archive may have.
const ARCHIVED_GAMES: usize = 2_000;
/// The most that a Swiss may have, and the rounds that it takes to find their winner.
const ENTRANTS: usize = 512;
const ROUNDS: usize = 9;

pub struct Stock {
    pub scripts: Scripts,
    pub long_games: Vec<String>,
    pub finished_games: Vec<String>,
    /// One game, with as many variations as a file has room for.
    pub large_file: String,
    /// Long games, which all but fill a file.
    pub archive: String,
    /// The first is the tournament's organiser.
    pub members: Vec<Member>,
    /// The name and password of one more player.
    pub credentials: String,
    pub tournament: String,
}

impl Stock {
    pub async fn make(address: SocketAddr) -> Result<Self> {
        let scripts = Scripts::new();
        let finished_games =
            make(address, 20, async |connection, _| scripts.play(connection, usize::MAX).await)
                .await?;
        // Made last, so that they fill the first page of the list.
        let position = long_game()?;
        let moves: Vec<_> = position.moves().iter().map(Point::to_string).collect();
        let settings = json!({"size": 26, "public": true, "white": {}, "moves": moves});
        let long_games =
            make(address, LONG_GAMES, async |connection, _| connection.create(&settings).await)
                .await?;

        let variation = "(;W[hg]C[五目並べ])";
        let variations = variation.repeat(MAX_BYTES / variation.len() - 1);
        let members = Member::register(address, MEMBERS).await?;
        let credentials = json!({"name": "regular", "password": "five in a long row"}).to_string();
        let mut connection = Connection::open(address).await?;
        connection.post("/players", &credentials).await?;
        connection.set_token(&members[0].token);
        Ok(Self {
            scripts,
            long_games,
            finished_games,
            large_file: format!("(;SZ[15];B[hh]{variations})"),
            archive: Record::new(position).write(Format::Sgf)?.repeat(ARCHIVED_GAMES),
            members,
            credentials,
            tournament: hold_tournament(&mut connection).await?,
        })
    }
}

/// On the largest board, in pairs of stones that never make five.
fn long_game() -> Result<Position> {
    let (black, white): (Vec<_>, Vec<_>) =
        Size::MAX.points().partition(|point| (point.col() + 2 * point.row()) % 4 < 2);
    let mut position = Position::new(Rule::Freestyle, Size::MAX);
    for point in black.into_iter().zip(white).flat_map(<[Point; 2]>::from).take(LONG_GAME_MOVES) {
        position.play(point)?;
    }
    Ok(position)
}

/// Plays a Swiss over the board to its end, and gives its path.
async fn hold_tournament(organiser: &mut Connection) -> Result<String> {
    let settings = json!({"name": "Open", "rounds": ROUNDS, "online": false});
    let created = organiser.post_json("/tournaments", &settings).await?;
    let path = format!("/tournaments/{}", created["id"].as_str().context("no id")?);
    for entrant in 0..ENTRANTS {
        let entry = json!({"name": format!("entrant{entrant}")});
        organiser.post(&format!("{path}/join"), &entry.to_string()).await?;
    }
    for round in 1..=ROUNDS {
        let paired = organiser.post_json(&format!("{path}/rounds"), &json!({})).await?;
        for pairing in paired["pairings"][round - 1].as_array().context("no pairings")? {
            let result = json!({"round": round, "first": pairing["first"], "result": "first"});
            organiser.post(&format!("{path}/results"), &result.to_string()).await?;
        }
    }
    Ok(path)
}
