//! Kills replicas while people play, and then recounts everything.
//!
//! Each game has one task that acts for both its seats, and so knows what the game must hold.

mod fleet;
mod ledger;
mod ratings;
mod recount;
mod table;

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use fleet::Fleet;
use futures_util::future::try_join_all;
use ledger::Ledger;
use tokio::time::{sleep, timeout};

use crate::{games::Member, service::Service};

/// Few, so that results often race for the same player.
const MEMBERS: usize = 12;
const TABLES: usize = 16;
const WATCHERS: usize = 4;
const WATCH_TIME: Duration = Duration::from_millis(500);

/// What every task shares.
struct Soak {
    fleet: Fleet,
    members: Vec<Member>,
    ledger: Ledger,
    killing: Cell<bool>,
}

pub async fn run(service: Service, kills: usize) -> Result<()> {
    let members = Member::register(service.address, MEMBERS).await?;
    let mut services = vec![service];
    if !services[0].installation.is_sqlite() {
        services.push(services[0].installation.start()?);
    }
    let fleet = Fleet::new(services);
    let soak = Soak { fleet, members, ledger: Ledger::default(), killing: Cell::new(true) };

    let started = Instant::now();
    tokio::try_join!(
        soak.kill(kills),
        try_join_all((0..TABLES).map(|_| table::play_games(&soak))),
        try_join_all((0..WATCHERS).map(|_| soak.watch())),
    )?;
    println!("{kills} kills in {:.0?}", started.elapsed());
    println!("{} requests were cut off or refused, and sent again", soak.fleet.retries());
    print!("{}", soak.ledger);
    ensure!(soak.fleet.retries() > 0, "no kill met a request, so nothing was tested");

    recount::everything(&soak).await?;
    println!("every game, list, record and rating equals its recount");
    Ok(())
}

impl Soak {
    async fn kill(&self, times: usize) -> Result<()> {
        for _ in 0..times {
            sleep(Duration::from_millis(fastrand::u64(200..1200))).await;
            self.fleet.restart_one().await?;
        }
        self.killing.set(false);
        Ok(())
    }

    /// A stream must start no earlier than what has been answered, and only go forward.
    async fn watch(&self) -> Result<()> {
        while self.killing.get() {
            sleep(Duration::from_millis(10)).await;
            let Some((game, answered)) = self.ledger.latest() else { continue };
            let mut versions = Vec::new();
            // It ends when the time is up or its replica is killed.
            let _ = timeout(WATCH_TIME, self.follow(&game, &mut versions)).await;
            let Some(&first) = versions.first() else { continue };
            ensure!(
                first >= answered && versions.is_sorted_by(|earlier, later| earlier < later),
                "{game} had reached version {answered}, and its stream gave {versions:?}"
            );
            self.ledger.count("streams");
        }
        Ok(())
    }

    async fn follow(&self, game: &str, versions: &mut Vec<u64>) -> Result<()> {
        let mut stream = self.fleet.connect().await?;
        stream.follow(game).await?;
        loop {
            versions.extend(stream.next_versions().await?);
        }
    }
}
