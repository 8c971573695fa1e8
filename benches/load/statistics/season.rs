//! Plays short games through the API, dated over several months.

use std::{fmt::Write, net::SocketAddr};

use anyhow::{Context, Result};
use serde_json::json;

use crate::{
    client::Connection,
    database::Database,
    drive::make,
    games::{Member, ORIGINAL_PLAYERS, Scripts, any_two, move_body},
    service::Service,
};

/// These are played, and the rest are copies of them.
pub const ORIGINAL_GAMES: usize = 1_000;
pub const VETERAN: &str = "veteran";
/// The games are created in this year's first [`MONTHS`] months.
pub const YEAR: u16 = 2025;
pub const MONTHS: u8 = 4;
const START_MS: i64 = 1_735_689_600_000;
const LENGTH_MS: i64 = (31 + 28 + 31 + 30) * 86_400_000;
/// One game in so many is against the AI.
const AI_EVERY: usize = 10;

/// The copy's number comes first, so that names which start alike are not copies of one player.
pub fn member(index: usize) -> String {
    format!("club~{}-{}", index / ORIGINAL_PLAYERS, index % ORIGINAL_PLAYERS)
}

pub struct Season {
    address: SocketAddr,
    database: Database,
    scripts: Scripts,
}

/// A game that has had its moves, and the token of the player who will resign it.
struct Unfinished<'a> {
    path: String,
    loser: &'a str,
}

impl Season {
    pub async fn new(service: &Service) -> Result<Self> {
        let database = Database::open(&service.installation).await?;
        Ok(Self { address: service.address, database, scripts: Scripts::new() })
    }

    /// Rated games, about twenty for each player, which establishes most ratings.
    pub async fn play_originals(&mut self) -> Result<()> {
        let members = make(self.address, ORIGINAL_PLAYERS, async |connection, index| {
            let name = member(index);
            Ok(Member { token: connection.register(&name).await?, name })
        })
        .await?;
        let games = make(self.address, ORIGINAL_GAMES, async |connection, index| {
            let pair = any_two(members.len()).map(|number| &members[number]);
            if index % AI_EVERY == 0 {
                return against_the_ai(connection, pair[0]).await;
            }
            let path = Member::start_game(connection, pair, json!({"rated": true})).await?;
            self.open(connection, &path, pair.map(|player| player.token.as_str())).await?;
            Ok(Unfinished { path, loser: &pair[fastrand::usize(..2)].token })
        })
        .await?;
        self.finish(&games).await
    }

    /// Gives the [`VETERAN`] games, each against another guest or the AI, which makes the most groups.
    pub async fn play_career(&mut self, games: usize) -> Result<()> {
        let token = Connection::open(self.address).await?.register(VETERAN).await?;
        let veteran = Member { name: VETERAN.into(), token };
        let games = make(self.address, games, async |connection, index| {
            if index % AI_EVERY == 0 {
                return against_the_ai(connection, &veteran).await;
            }
            connection.set_token(&veteran.token);
            let path =
                connection.create(&json!({"white": {"name": format!("rival{index}")}})).await?;
            for (&point, color) in self.scripts.any().iter().zip(["black", "white", "black"]) {
                let body = json!({"point": point.to_string(), "color": color});
                connection.post(&format!("{path}/moves"), &body.to_string()).await?;
            }
            Ok(Unfinished { path, loser: &veteran.token })
        })
        .await?;
        self.finish(&games).await?;
        self.database.settle().await
    }

    async fn open(&self, connection: &mut Connection, game: &str, tokens: [&str; 2]) -> Result<()> {
        let moves = self.scripts.any().iter().take(fastrand::usize(3..10));
        for (&point, token) in moves.zip(tokens.iter().cycle()) {
            connection.set_token(token);
            connection.post(&format!("{game}/moves"), &move_body(point)).await?;
        }
        Ok(())
    }

    /// A game is counted under its date as it ends, so it is backdated first.
    async fn finish(&mut self, games: &[Unfinished<'_>]) -> Result<()> {
        let mut backdate = String::new();
        for game in games {
            let id = game.path.rsplit('/').next().context("no id")?;
            let date = START_MS + fastrand::i64(0..LENGTH_MS);
            let listings = format!("game = (SELECT seq FROM games WHERE id = '{id}')");
            write!(
                backdate,
                r#"UPDATE games SET document = replace(document,
                       '"created_at":' || (SELECT max(created_at) FROM listings WHERE {listings}), '"created_at":{date}')
                   WHERE id = '{id}';
                   UPDATE listings SET created_at = {date} WHERE {listings};"#
            )?;
        }
        self.database.run(format!("BEGIN; {backdate} COMMIT")).await?;
        make(self.address, games.len(), async |connection, index| {
            connection.set_token(games[index].loser);
            connection.post(&format!("{}/resign", games[index].path), "").await.map(drop)
        })
        .await
        .map(drop)
    }
}

async fn against_the_ai<'a>(
    connection: &mut Connection,
    player: &'a Member,
) -> Result<Unfinished<'a>> {
    connection.set_token(&player.token);
    let settings =
        json!({"white": {"ai_level": fastrand::u8(1..=3)}, "rule": "renju", "rated": true});
    let path = connection.create(&settings).await?;
    connection.post(&format!("{path}/moves"), r#"{"point":"h8"}"#).await?;
    Ok(Unfinished { path, loser: &player.token })
}
