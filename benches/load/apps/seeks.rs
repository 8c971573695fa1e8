//! Many players of different strengths ask for a game at the same moment.

use std::{
    collections::HashMap,
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::timeout;

use crate::{
    client::Connection,
    database::Database,
    drive::{Timings, make},
    games::Member,
    service::Service,
};

/// After this, someone is held to have been left out.
const PATIENCE: Duration = Duration::from_mins(1);

pub async fn run(service: &Service, seekers: &[Member]) -> Result<()> {
    spread_ratings(service, seekers).await?;
    let installation = &service.installation;
    let second = (!installation.is_sqlite()).then(|| installation.start()).transpose()?;
    let replicas: Vec<_> =
        [service].into_iter().chain(&second).map(|replica| replica.address).collect();

    let started = Instant::now();
    let seeks = seekers.iter().zip(replicas.iter().cycle()).map(async |(seeker, &address)| {
        seek(address, seeker).await.map(|game| (game, started.elapsed()))
    });
    let matches = timeout(PATIENCE, try_join_all(seeks)).await.context("a seeker is left")??;
    let (games, waits): (Vec<_>, Vec<_>) = matches.into_iter().unzip();
    let waits = Timings::new(waits, started.elapsed());
    println!(
        "{} seekers on {}: all paired in {:.2} s, and half in {:.2} s",
        seekers.len(),
        if second.is_some() { "two replicas" } else { "one replica" },
        waits.slowest() / 1e3,
        waits.percentile(50) / 1e3
    );

    let gaps = rating_gaps(service.address, seekers, &games).await?;
    let [median, p90, widest] = [50, 90, 100].map(|percent| gaps[(gaps.len() - 1) * percent / 100]);
    println!("each is in one game; rating gaps: median {median:.0}, p90 {p90:.0}, max {widest:.0}");
    Ok(())
}

/// Gives them a bell curve of ratings with a mean of 1500 and a standard deviation of 300, which is
/// the same in every run.
async fn spread_ratings(service: &Service, seekers: &[Member]) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let insert = |seeker: &Member| {
        let rating = 1500.0 + 300.0 * (0..12).map(|_| random.f64() - 0.5).sum::<f64>();
        format!(
            "INSERT INTO ratings (player, sort_key, rule, rating, deviation, volatility, games)
             SELECT id, key, 'freestyle', {rating:.1}, 80.0, 0.06, 30 FROM players WHERE key = '{}';",
            seeker.name
        )
    };
    let inserts: String = seekers.iter().map(insert).collect();
    Database::open(&service.installation).await?.run(format!("BEGIN; {inserts} COMMIT")).await
}

/// Gives the id of the game that the seeker gets.
async fn seek(address: SocketAddr, seeker: &Member) -> Result<String> {
    let mut connection = Connection::open(address).await?;
    connection.set_token(&seeker.token);
    // Nobody moves, and the games are not to end during what is measured next.
    let terms = json!({"rated": true, "deadlines": {"first_move_s": 86_400}});
    let mut seek = connection.post_json("/seeks", &terms).await?;
    let path = format!("/seeks/{}?wait_s=25", seek["id"].as_str().context("no id")?);
    while seek["status"] == "waiting" {
        seek = connection.get_json(&path).await?;
    }
    Ok(seek["game"].as_str().context("no game")?.to_owned())
}

/// Each game's gap, in order. Fails unless every seeker has one rated game, the one that they were
/// told of.
async fn rating_gaps(address: SocketAddr, seekers: &[Member], told: &[String]) -> Result<Vec<f64>> {
    let gaps = make(address, seekers.len(), async |connection, index| {
        let (Member { name, token }, told) = (&seekers[index], &told[index]);
        connection.set_token(token);
        let page = connection.get_json("/me/games").await?;
        let games = page["items"].as_array().context("no items")?;
        let rated: Vec<_> = games.iter().filter(|game| game["rated"] == true).collect();
        ensure!(rated.len() == 1 && rated[0]["id"] == *told, "{name} got {told}, and has {page}");
        let rating = |color: &str| rated[0][color]["rating"].as_f64().context("no rating");
        Ok((told, (rating("black")? - rating("white")?).abs()))
    })
    .await?;
    let mut gaps: Vec<_> = HashMap::<_, _>::from_iter(gaps).into_values().collect();
    ensure!(gaps.len() * 2 == seekers.len(), "the seekers are in {} games", gaps.len());
    gaps.sort_by(f64::total_cmp);
    Ok(gaps)
}
