//! Every feature busy at once, for many clients, of which some are slow or greedy.

mod load;
mod stock;

use std::{cell::Cell, net::SocketAddr, time::Duration};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use load::{Load, MIX};
use stock::Stock;
use tokio::time::{sleep, timeout};

use crate::{client::Connection, service::Service};

/// How many different clients the connections stand for.
const CLIENTS: usize = 16;
/// These streams are opened before the load, and never read.
const GAME_STREAMS: usize = 1_000;
const TOURNAMENT_STREAMS: usize = 100;
/// How long a client waits after it has been refused or cut off.
const RETRY_PAUSE: Duration = Duration::from_millis(100);
/// How long a slow client holds on before it connects again.
const STALL: Duration = Duration::from_secs(20);
const IDLE: Duration = Duration::from_secs(30);

struct Workload {
    address: SocketAddr,
    stock: Stock,
    connections: Cell<usize>,
}

#[derive(Default)]
struct Tally {
    done: Cell<u32>,
    refused: Cell<u32>,
}

pub async fn run(service: &Service, time: Duration) -> Result<()> {
    let address = service.address;
    let workload =
        Workload { address, stock: Stock::make(address).await?, connections: Cell::new(0) };
    let before = service.memory("VmRSS")?;
    let tallies = MIX.map(|_| Tally::default());
    workload.apply(&tallies, time).await?;

    for ((load, connections), Tally { done, refused }) in MIX.into_iter().zip(tallies) {
        let name = format!("{connections} x {load:?}");
        println!("{name:24} {:7} done {:7} refused or cut off", done.get(), refused.get());
    }
    sleep(IDLE).await;
    Connection::open(address).await?.get("/ready").await?;
    println!("resident memory before the load: {:.0} MB", before / 1e6);
    println!("resident memory after {IDLE:?} idle: {:.0} MB", service.memory("VmRSS")? / 1e6);
    Ok(())
}

impl Workload {
    async fn apply(&self, tallies: &[Tally], time: Duration) -> Result<()> {
        let _streams = self.open_streams().await?;
        let loads = MIX.into_iter().zip(tallies).flat_map(|((load, connections), tally)| {
            (0..connections).map(move |_| self.repeat(load, tally))
        });
        // The loads end only if they fail.
        timeout(time, try_join_all(loads)).await.unwrap_or(Ok(Vec::new()))?;
        Ok(())
    }

    async fn open_streams(&self) -> Result<Vec<Connection>> {
        let Stock { long_games, tournament, members, .. } = &self.stock;
        let games = long_games.iter().cycle().take(GAME_STREAMS);
        let mut streams = Vec::new();
        for path in games.chain([tournament; TOURNAMENT_STREAMS]) {
            let mut stream = self.connect().await?;
            stream.follow(path).await?;
            streams.push(stream);
        }
        for member in members {
            let mut inbox = self.connect().await?;
            inbox.set_token(&member.token);
            inbox.follow("/me").await?;
            streams.push(inbox);
        }
        Ok(streams)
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
            while let Ok(status) = load.request(&self.stock, &mut connection).await {
                if status == 503 {
                    break;
                }
                ensure!(status < 300, "{load:?} got {status}");
                tally.done.set(tally.done.get() + 1);
                if load.stalls() {
                    sleep(STALL).await;
                    connection = self.connect().await?;
                }
            }
            tally.refused.set(tally.refused.get() + 1);
            sleep(RETRY_PAUSE).await;
        }
    }
}
