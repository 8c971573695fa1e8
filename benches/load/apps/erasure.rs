//! Renames and then erases a player with a long career, while others move and read.

use std::{
    cell::Cell,
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::{
    client::Connection,
    copies::Copier,
    database::Database,
    drive::{Timings, make},
    games::{Member, ORIGINAL_PLAYERS, Scripts, move_body, player},
    service::Service,
};

const NAME: &str = "veteran";
const NEW_NAME: &str = "old hand";
const POLL: Duration = Duration::from_millis(20);
/// After this, the clean-up is held to be stuck.
const PATIENCE: Duration = Duration::from_mins(10);

/// One who plays game after game, and one who reads a game of the veteran's again and again.
struct Bystanders<'a> {
    address: SocketAddr,
    scripts: &'a Scripts,
    game: &'a str,
}

pub async fn run(service: &Service, time: Duration, games: usize) -> Result<()> {
    let (address, scripts) = (service.address, Scripts::new());
    let token = Connection::open(address).await?.register(NAME).await?;
    let veteran = Member { name: NAME.into(), token };
    let game = make_career(service, &scripts, &veteran, games).await?;
    let mut database = Database::open(&service.installation).await?;
    let own = format!("listings WHERE owner = (SELECT id FROM players WHERE key = '{NAME}')");
    println!("a player with {} rated games, each against another:", database.count(&own).await?);

    let bystanders = Bystanders { address, scripts: &scripts, game: &game };
    let ((), idle) = bystanders.during(time, async { Ok(()) }).await?;
    println!("idle");
    report(&idle, &idle);

    for (what, method, body, name) in [
        ("renaming", "PATCH", json!({"name": NEW_NAME}).to_string(), json!(NEW_NAME)),
        ("erasing", "DELETE", String::new(), Value::Null),
    ] {
        let change = async {
            let mut connection = Connection::open(address).await?;
            connection.set_token(&veteran.token);
            let sent = Instant::now();
            let (status, answer) = connection.call(method, "/me", &body).await?;
            ensure!(status < 300, "{what}: {}", String::from_utf8_lossy(answer));
            let answered = sent.elapsed();
            timeout(PATIENCE, await_jobs(&mut database)).await.context("a job is stuck")??;
            Ok((answered, sent.elapsed()))
        };
        let ((answered, done), timings) = bystanders.during(time, change).await?;
        println!("{what}: answered in {answered:.1?}, and no job is left after {done:.1?}");
        report(&timings, &idle);

        let shown = Connection::open(address).await?.get_json(&game).await?;
        ensure!(shown["black"]["name"] == name, "after {what}, a game shows {}", shown["black"]);
    }
    Ok(())
}

/// Gives the veteran rated games as black, each against another player, which makes the most rows.
/// Gives the path of one.
async fn make_career(
    service: &Service,
    scripts: &Scripts,
    veteran: &Member,
    games: usize,
) -> Result<String> {
    let originals = make(service.address, ORIGINAL_PLAYERS, async |connection, index| {
        let name = player(index);
        let opponent = Member { token: connection.register(&name).await?, name };
        let pair = [veteran, &opponent];
        let game = Member::start_game(connection, pair, json!({"rated": true})).await?;
        for (&point, mover) in scripts.any().iter().zip(pair.iter().cycle()) {
            connection.set_token(&mover.token);
            connection.post(&format!("{game}/moves"), &move_body(point)).await?;
        }
        Ok(game)
    })
    .await?;
    Copier::new(&service.installation).await?.add(1..games / ORIGINAL_PLAYERS).await?;
    originals.into_iter().next().context("no game")
}

async fn await_jobs(database: &mut Database) -> Result<()> {
    while database.count("jobs").await? > 0 {
        sleep(POLL).await;
    }
    Ok(())
}

fn report(timings: &[Timings; 2], idle: &[Timings; 2]) {
    for ((request, timings), idle) in ["move", "read"].into_iter().zip(timings).zip(idle) {
        let (median, p99, slowest) =
            (timings.percentile(50), timings.percentile(99), timings.slowest());
        println!(
            "  a {request}: median {median:.1} ms, p99 {p99:.1} ms, slowest {slowest:.1} ms, {:.1} times the slowest when idle",
            slowest / idle.slowest()
        );
    }
}

impl Bystanders<'_> {
    /// Times moves and reads for as long as `work` takes, and for `time` at least.
    async fn during<T>(
        &self,
        time: Duration,
        work: impl Future<Output = Result<T>>,
    ) -> Result<(T, [Timings; 2])> {
        let (over, started) = (Cell::new(false), Instant::now());
        let work = async {
            let (outcome, ()) = tokio::join!(work, sleep(time));
            over.set(true);
            outcome
        };
        let (outcome, moves, reads) = tokio::try_join!(work, self.play(&over), self.read(&over))?;
        Ok((outcome, [moves, reads].map(|times| Timings::new(times, started.elapsed()))))
    }

    /// Starting a game is timed as a move is, so that no stall can pass between two games unseen.
    async fn play(&self, over: &Cell<bool>) -> Result<Vec<Duration>> {
        let (mut connection, mut times) = (Connection::open(self.address).await?, Vec::new());
        let guests = json!({"black": {"name": "bystander"}, "white": {"name": "passer-by"}});
        while !over.get() {
            let sent = Instant::now();
            let moves = format!("{}/moves", connection.create(&guests).await?);
            times.push(sent.elapsed());
            for &point in self.scripts.any() {
                let sent = Instant::now();
                connection.post(&moves, &move_body(point)).await?;
                times.push(sent.elapsed());
            }
        }
        Ok(times)
    }

    async fn read(&self, over: &Cell<bool>) -> Result<Vec<Duration>> {
        let (mut connection, mut times) = (Connection::open(self.address).await?, Vec::new());
        while !over.get() {
            let sent = Instant::now();
            connection.get(self.game).await?;
            times.push(sent.elapsed());
        }
        Ok(times)
    }
}
