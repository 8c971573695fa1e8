//! Every route busy at once, from many clients, of which some are slow or greedy.

use std::{cell::Cell, net::SocketAddr, time::Duration};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use gomoku_records::MAX_BYTES;
use gomoku_rules::{Point, Size};
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::{client::Connection, drive::make, games::Scripts, service::Service};

/// How many different clients the connections stand for.
const CLIENTS: usize = 16;
const LONG_GAMES: usize = 100;
const LONG_GAME_MOVES: usize = 600;
/// What an upload sends before it stalls. All of them together leave room for a whole file.
const STALLED_BYTES: usize = MAX_BYTES / 4;
const STREAMS: usize = 1_000;
/// How long a client waits after it has been refused or cut off.
const RETRY_PAUSE: Duration = Duration::from_millis(100);
/// How long a slow client holds on before it connects again.
const STALL: Duration = Duration::from_secs(20);
const IDLE: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Copy)]
enum Load {
    Level8,
    Analysis,
    Review,
    Png,
    Import,
    StalledUpload,
    SlowReader,
    Read,
    Game,
}

/// Each load, with how many connections make it.
const MIX: [(Load, usize); 9] = [
    (Load::Level8, 4),
    (Load::Analysis, 3),
    (Load::Review, 2),
    (Load::Png, 6),
    (Load::Import, 4),
    (Load::StalledUpload, 8),
    (Load::SlowReader, 40),
    (Load::Read, 4),
    (Load::Game, 4),
];

/// What the loads ask for.
struct Workload {
    address: SocketAddr,
    scripts: Scripts,
    long_games: Vec<String>,
    finished_games: Vec<String>,
    large_file: String,
    connections: Cell<usize>,
}

#[derive(Default)]
struct Tally {
    done: Cell<u32>,
    refused: Cell<u32>,
}

pub async fn run(service: &Service, time: Duration) -> Result<()> {
    let workload = Workload::prepare(service.address).await?;
    let before = service.memory("VmRSS")?;
    let tallies = MIX.map(|_| Tally::default());
    workload.apply(&tallies, time).await?;

    for ((load, connections), Tally { done, refused }) in MIX.into_iter().zip(tallies) {
        let name = format!("{connections} x {load:?}");
        println!("{name:20} {:7} done {:7} refused or cut off", done.get(), refused.get());
    }
    sleep(IDLE).await;
    Connection::open(service.address).await?.get("/ready").await?;
    println!("resident memory before the load: {:.0} MB", before / 1e6);
    println!("resident memory after {IDLE:?} idle: {:.0} MB", service.memory("VmRSS")? / 1e6);
    Ok(())
}

impl Workload {
    async fn prepare(address: SocketAddr) -> Result<Self> {
        let scripts = Scripts::new();
        let finished_games =
            make(address, 20, async |connection, _| scripts.play(connection, usize::MAX).await)
                .await?;
        // Made last, so that they fill the first page of the list.
        let settings = json!({"size": 26, "public": true, "white": {}, "moves": long_game()});
        let long_games =
            make(address, LONG_GAMES, async |connection, _| connection.create(&settings).await)
                .await?;

        let variation = "(;W[hg]C[五目並べ])";
        let variations = variation.repeat(MAX_BYTES / variation.len() - 1);
        let large_file = format!("(;SZ[15];B[hh]{variations})");
        let connections = Cell::new(0);
        Ok(Self { address, scripts, long_games, finished_games, large_file, connections })
    }

    async fn apply(&self, tallies: &[Tally], time: Duration) -> Result<()> {
        let mut streams = Vec::new();
        for game in self.long_games.iter().cycle().take(STREAMS) {
            let mut stream = self.connect().await?;
            stream.follow(game).await?;
            streams.push(stream);
        }

        let loads = MIX.into_iter().zip(tallies).flat_map(|((load, connections), tally)| {
            (0..connections).map(move |_| self.repeat(load, tally))
        });
        // The loads end only if they fail.
        timeout(time, try_join_all(loads)).await.unwrap_or(Ok(Vec::new()))?;
        Ok(())
    }

    /// A new connection, from the next client in turn.
    async fn connect(&self) -> Result<Connection> {
        let number = self.connections.replace(self.connections.get() + 1);
        let mut connection = Connection::open(self.address).await?;
        connection.set_header("x-forwarded-for", format!("192.0.2.{}", 1 + number % CLIENTS));
        Ok(connection)
    }

    async fn repeat(&self, load: Load, tally: &Tally) -> Result<()> {
        loop {
            let mut connection = self.connect().await?;
            // An upload that is refused halfway shows as a broken connection.
            while let Ok(status) = self.request(load, &mut connection).await {
                if status == 503 {
                    break;
                }
                ensure!(status < 300, "{load:?} got {status}");
                tally.done.set(tally.done.get() + 1);
                if matches!(load, Load::StalledUpload | Load::SlowReader) {
                    sleep(STALL).await;
                    connection = self.connect().await?;
                }
            }
            tally.refused.set(tally.refused.get() + 1);
            sleep(RETRY_PAUSE).await;
        }
    }

    /// Gives the answer's status, or 200 where the client only sends and never reads.
    async fn request(&self, load: Load, connection: &mut Connection) -> Result<u16> {
        let long_game = &self.long_games[fastrand::usize(..self.long_games.len())];
        let (status, _) = match load {
            Load::Level8 => {
                let body = json!({"size": 20, "moves": "b2", "white": {"ai_level": 8}});
                connection.call("POST", "/games", &body.to_string()).await?
            }
            Load::Analysis => {
                // Early in a freestyle game there is often a win, and it is hard to prove.
                let opening = &self.scripts.any()[..fastrand::usize(3..12)];
                let moves: Vec<_> = opening.iter().map(Point::to_string).collect();
                let body = json!({"moves": moves, "time_ms": 10_000, "lines": 3});
                connection.call("POST", "/analysis", &body.to_string()).await?
            }
            Load::Review => {
                let game = &self.finished_games[fastrand::usize(..self.finished_games.len())];
                connection.call("POST", &format!("{game}/review"), "").await?
            }
            Load::Png => {
                let ply = fastrand::usize(LONG_GAME_MOVES / 2..=LONG_GAME_MOVES);
                let path = format!("{long_game}/board.png?numbers=true&ply={ply}");
                connection.call("GET", &path, "").await?
            }
            Load::Import => connection.call("POST", "/games/import", &self.large_file).await?,
            Load::Read => connection.call("GET", long_game, "").await?,
            Load::StalledUpload => {
                let part = " ".repeat(STALLED_BYTES);
                connection.send_part("POST", "/games/import", &part, MAX_BYTES).await?;
                return Ok(200);
            }
            Load::SlowReader => {
                connection.send("GET", "/games?status=playing&limit=100", "").await?;
                return Ok(200);
            }
            Load::Game => {
                self.scripts.play(connection, usize::MAX).await?;
                return Ok(200);
            }
        };
        Ok(status)
    }
}

/// Moves on the largest board, in pairs of stones that never make five.
fn long_game() -> Vec<String> {
    let (black, white): (Vec<_>, Vec<_>) =
        Size::MAX.points().partition(|point| (point.col() + 2 * point.row()) % 4 < 2);
    let moves = black.into_iter().zip(white).flat_map(<[Point; 2]>::from);
    moves.take(LONG_GAME_MOVES).map(|point| point.to_string()).collect()
}
