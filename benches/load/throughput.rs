use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;

use crate::{
    bare,
    client::Connection,
    drive::{CONNECTIONS, Timings, make, read},
    games::{Member, PLAYERS, Scripts},
    service::Service,
};

/// More clients at level 8 than the AI's queue admits on any default setting.
const AI_CLIENTS: usize = 24;

pub async fn run(service: &Service, time: Duration) -> Result<()> {
    let (address, scripts, probe) = (service.address, Scripts::new(), ["/health".to_owned()]);
    let games =
        make(address, 1_000, async |connection, _| scripts.play(connection, 30).await).await?;

    let health = read(address, time, &probe).await?;
    let show = |name: &str, timings: &Timings| {
        let (rate, share, p99) = (timings.rate, timings.rate / health.rate, timings.percentile(99));
        println!("{name:28} {rate:7.0}/s  {share:5.3} of /health  p99 {p99:6.2} ms");
    };
    show("/health", &health);
    show("bare actix", &read(bare::start()?, time, &probe).await?);
    let plain = scripts.time_moves(address, time).await?;
    show("durable move", &plain);
    let members = Member::register(address, PLAYERS).await?;
    let signed = scripts.time_signed_moves(address, time, &members).await?;
    show("move with a token and a key", &signed);
    println!("moves with a token and a key, to plain ones: {:.2}", signed.rate / plain.rate);

    // Any polling takes its share of the cores, so /health shows what is not the fault of /ready.
    for path in ["/health", "/ready"] {
        let polled = [path.to_owned()];
        let (moves, _) =
            tokio::try_join!(scripts.time_moves(address, time), read(address, time, &polled))?;
        let share = moves.rate / plain.rate;
        println!("moves while {CONNECTIONS} connections poll {path}, to plain ones: {share:.2}");
    }

    let idle = read(address, time, &games).await?;
    show("30-move game", &idle);

    let (refused, slowest) = (Cell::new(0), Cell::new(Duration::ZERO));
    let think =
        try_join_all((0..AI_CLIENTS).map(|_| keep_the_ai_busy(service, time, &refused, &slowest)));
    let (_, busy) = tokio::try_join!(think, read(address, time, &games))?;
    ensure!(refused.get() > 0, "the AI's queue never filled");
    show("30-move game, AI saturated", &busy);
    println!("p99 of reads, saturated to idle: {:.2}", busy.percentile(99) / idle.percentile(99));
    println!("slowest AI answer: {:.2} s", slowest.get().as_secs_f64());
    Ok(())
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
