use std::{
    cell::Cell,
    net::SocketAddr,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;

use crate::{
    bare,
    client::Connection,
    drive::{make, read},
    figures::Figures,
    games::{Member, PLAYERS, Scripts},
    service::Service,
};

/// More clients at level 8 than the AI's queue admits on any default setting.
const AI_CLIENTS: usize = 24;

/// A machine's speed drifts, so each round measures `/health` again, and takes its ratios from that.
pub async fn run(service: &Service, time: Duration, rounds: NonZeroUsize) -> Result<()> {
    let (address, scripts) = (service.address, Scripts::new());
    let games =
        make(address, 1_000, async |connection, _| scripts.play(connection, 30).await).await?;
    let members = Member::register(address, PLAYERS).await?;
    let load = Load { service, bare: bare::start()?, time, scripts, games, members };

    let mut figures = Figures::default();
    for _ in 0..rounds.get() {
        load.compare_rates(&mut figures).await?;
    }
    for _ in 0..rounds.get() {
        load.poll_during_moves(&mut figures).await?;
        load.saturate_the_ai(&mut figures).await?;
    }
    print!("{figures}");
    Ok(())
}

struct Load<'a> {
    service: &'a Service,
    bare: SocketAddr,
    time: Duration,
    scripts: Scripts,
    /// The paths of games of 30 moves.
    games: Vec<String>,
    members: Vec<Member>,
}

impl Load<'_> {
    async fn compare_rates(&self, figures: &mut Figures) -> Result<()> {
        let (address, time, probe) = (self.service.address, self.time, ["/health".to_owned()]);
        let bare = read(self.bare, time, &probe).await?.rate;
        let reads = read(address, time, &self.games).await?.rate;
        let health = read(address, time, &probe).await?.rate;
        let plain = self.scripts.time_moves(address, time).await?.rate;
        let signed = self.scripts.time_signed_moves(address, time, &self.members).await?.rate;

        figures.add("/health, a second", health);
        for (name, rate) in [
            ("bare actix", bare),
            ("30-move game", reads),
            ("durable move", plain),
            ("move with a token and a key", signed),
        ] {
            figures.add(&format!("{name}, a second"), rate);
            figures.add(&format!("{name}, to /health"), rate / health);
        }
        figures.add("moves with a token and a key, to plain ones", signed / plain);
        Ok(())
    }

    /// Any polling takes its share of the cores, so `/health` shows what is not the fault of `/ready`.
    async fn poll_during_moves(&self, figures: &mut Figures) -> Result<()> {
        let (address, time) = (self.service.address, self.time);
        let alone = self.scripts.time_moves(address, time).await?;
        for path in ["/health", "/ready"] {
            let polled = [path.to_owned()];
            let (moves, _) = tokio::try_join!(
                self.scripts.time_moves(address, time),
                read(address, time, &polled)
            )?;
            figures
                .add(&format!("moves while {path} is polled, to alone"), moves.rate / alone.rate);
        }
        Ok(())
    }

    async fn saturate_the_ai(&self, figures: &mut Figures) -> Result<()> {
        let (address, time) = (self.service.address, self.time);
        let idle = read(address, time, &self.games).await?;
        let (refused, slowest) = (Cell::new(0), Cell::new(Duration::ZERO));
        let think = try_join_all(
            (0..AI_CLIENTS).map(|_| keep_the_ai_busy(self.service, time, &refused, &slowest)),
        );
        let (_, busy) = tokio::try_join!(think, read(address, time, &self.games))?;
        ensure!(refused.get() > 0, "the AI's queue never filled");
        figures
            .add("p99 of reads, AI saturated to idle", busy.percentile(99) / idle.percentile(99));
        figures.add("slowest AI answer, in seconds", slowest.get().as_secs_f64());
        Ok(())
    }
}

async fn keep_the_ai_busy(
    service: &Service,
    time: Duration,
    refused: &Cell<u32>,
    slowest: &Cell<Duration>,
) -> Result<()> {
    let (mut connection, started) = (Connection::open(service.address).await?, Instant::now());
    let body = json!({"size": 20, "moves": "b2", "white": {"ai_level": 8}}).to_string();
    while started.elapsed() < time {
        let sent = Instant::now();
        let (status, _) = connection.call("POST", "/games", &body).await?;
        slowest.set(slowest.get().max(sent.elapsed()));
        if status != 201 {
            ensure!(status == 503, "the AI's game got {status}");
            refused.set(refused.get() + 1);
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }
    Ok(())
}
