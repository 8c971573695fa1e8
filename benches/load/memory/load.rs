//! The kinds of request that make up the load.

use anyhow::{Context, Result};
use gomoku_records::MAX_BYTES;
use gomoku_rules::Point;
use serde_json::json;

use super::stock::{LONG_GAME_MOVES, Stock};
use crate::{client::Connection, drive::pick};

/// What an upload sends before it stalls. All of them together leave room for two whole files.
const STALLED_BYTES: usize = MAX_BYTES / 8;

#[derive(Debug, Clone, Copy)]
pub enum Load {
    Level8,
    Analysis,
    Review,
    Puzzle,
    Png,
    Import,
    Archive,
    Export,
    StalledUpload,
    SlowList,
    SlowTournament,
    Correction,
    Statistic,
    SignIn,
    Seek,
    Read,
    Game,
}

/// Each load, with how many connections make it.
pub const MIX: [(Load, usize); 17] = [
    (Load::Level8, 4),
    (Load::Analysis, 3),
    (Load::Review, 2),
    (Load::Puzzle, 2),
    (Load::Png, 6),
    (Load::Import, 1),
    (Load::Archive, 1),
    (Load::Export, 2),
    (Load::StalledUpload, 8),
    (Load::SlowList, 40),
    (Load::SlowTournament, 20),
    (Load::Correction, 1),
    (Load::Statistic, 2),
    (Load::SignIn, 2),
    (Load::Seek, 2),
    (Load::Read, 4),
    (Load::Game, 4),
];

impl Load {
    /// Whether its client only sends, and then holds on to the connection.
    pub const fn stalls(self) -> bool {
        matches!(self, Self::StalledUpload | Self::SlowList | Self::SlowTournament)
    }

    /// Gives the answer's status, or 200 for one that stalls.
    pub async fn request(self, stock: &Stock, connection: &mut Connection) -> Result<u16> {
        let (long_game, member) = (pick(&stock.long_games), pick(&stock.members));
        let (status, _) = match self {
            Self::Level8 => {
                let body = json!({"size": 20, "moves": "b2", "white": {"ai_level": 8}});
                connection.call("POST", "/games", &body.to_string()).await?
            }
            Self::Analysis => {
                // Early in a freestyle game there is often a win, and it is hard to prove.
                let opening = &stock.scripts.any()[..fastrand::usize(3..12)];
                let moves: Vec<_> = opening.iter().map(Point::to_string).collect();
                let body = json!({"moves": moves, "time_ms": 10_000, "lines": 3});
                connection.call("POST", "/analysis", &body.to_string()).await?
            }
            Self::Review => {
                let path = format!("{}/review", pick(&stock.finished_games));
                connection.call("POST", &path, "").await?
            }
            Self::Puzzle => {
                let puzzle = connection.get_json("/puzzles/next").await?;
                let path = format!("/puzzles/{}/solution", puzzle["id"].as_str().context("no id")?);
                connection.call("GET", &path, "").await?
            }
            Self::Png => {
                let ply = fastrand::usize(LONG_GAME_MOVES / 2..=LONG_GAME_MOVES);
                let path = format!("{long_game}/board.png?numbers=true&ply={ply}");
                connection.call("GET", &path, "").await?
            }
            Self::Import => connection.call("POST", "/games/import", &stock.large_file).await?,
            Self::Archive => {
                connection.set_token(&member.token);
                connection.call("POST", "/imports", &stock.archive).await?
            }
            Self::Export => connection.call("GET", "/games/export", "").await?,
            Self::Correction => {
                connection.set_token(&stock.members[0].token);
                let result = pick(&["first", "second", "draw"]);
                let body = json!({"round": 1, "first": "entrant0", "result": result});
                let path = format!("{}/results", stock.tournament);
                connection.call("POST", &path, &body.to_string()).await?
            }
            Self::Statistic => {
                connection.get("/players?limit=100").await?;
                let path = format!("/players/{}/stats?by=opponent", member.name);
                connection.call("GET", &path, "").await?
            }
            Self::SignIn => connection.call("POST", "/tokens", &stock.credentials).await?,
            Self::Seek => {
                connection.set_token(&member.token);
                connection.call("POST", "/seeks", "").await?
            }
            Self::Read => connection.call("GET", long_game, "").await?,
            Self::StalledUpload => {
                let part = " ".repeat(STALLED_BYTES);
                connection.send_part("POST", "/games/import", &part, MAX_BYTES).await?;
                return Ok(200);
            }
            Self::SlowList => {
                connection.send("GET", "/games?status=playing&limit=100", "").await?;
                return Ok(200);
            }
            Self::SlowTournament => {
                connection.send("GET", &stock.tournament, "").await?;
                return Ok(200);
            }
            Self::Game => {
                stock.scripts.play(connection, usize::MAX).await?;
                return Ok(200);
            }
        };
        Ok(status)
    }
}
