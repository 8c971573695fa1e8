//! Statistics, ranks, searches, leaderboards and the export, on a small database and on a large one.

mod export;
mod season;

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use season::{MONTHS, ORIGINAL_GAMES, Season, VETERAN, YEAR, member};

use crate::{
    client::Connection, copies::Copier, database::Database, drive::read_in_turn,
    games::ORIGINAL_PLAYERS, service::Service,
};

const SMALL_COPIES: usize = 10;
const DIMENSIONS: [&str; 9] =
    ["day", "week", "month", "opponent", "ai_level", "color", "rule", "reason", "opening_name"];
/// How many pages down a leaderboard its requests go.
const MAX_PAGES: usize = 500;

/// A kind of request, and its median time in milliseconds.
struct Median {
    name: String,
    ms: f64,
}

pub async fn run(service: &Service, time: Duration, games: usize) -> Result<()> {
    let address = service.address;
    let (small_games, large_copies) = (SMALL_COPIES * ORIGINAL_GAMES, games / ORIGINAL_GAMES);
    ensure!(large_copies > SMALL_COPIES, "--games must be well over {small_games}");
    let export_copies = (large_copies / 10).max(SMALL_COPIES + 1);

    let mut season = Season::new(service).await?;
    season.play_originals().await?;
    let mut copier = Copier::new(&service.installation).await?;
    copier.add(1..SMALL_COPIES).await?;
    let small = measure(address, time, SMALL_COPIES).await?;
    export::run(service, small_games).await?;

    copier.add(SMALL_COPIES..export_copies).await?;
    export::run(service, export_copies * ORIGINAL_GAMES).await?;

    let started = Instant::now();
    copier.add(export_copies..large_copies).await?;
    println!("the copies took {:.0?}", started.elapsed());
    describe(service).await?;
    let large = measure(address, time, large_copies).await?;
    println!("{:50} {small_games:>9} {games:>9} games, median in ms", "");
    for (Median { name, ms: small }, Median { ms: large, .. }) in small.iter().zip(large) {
        println!("{name:50} {small:9.2} {large:9.2}  takes {:.2} times as long", large / small);
    }

    season.play_career(games / 100).await?;
    measure_veteran(address, time).await
}

async fn describe(service: &Service) -> Result<()> {
    let mut database = Database::open(&service.installation).await?;
    let games = database.count("games").await?;
    let players = database.count("players").await?;
    let ranked = database.count("ratings WHERE band IS NOT NULL").await?;
    println!("{games} games, {players} players and {ranked} ranked ratings");
    Ok(())
}

/// Requests are spread over all the players, and over the months.
async fn measure(address: SocketAddr, time: Duration, copies: usize) -> Result<Vec<Median>> {
    let mut connection = Connection::open(address).await?;
    let names: Vec<_> = (0..copies * ORIGINAL_PLAYERS).map(member).collect();
    let for_each_name = |before: &str, after: &str| -> Vec<_> {
        names.iter().map(|name| format!("{before}{name}{after}")).collect()
    };

    let mut requests = Vec::new();
    for by in DIMENSIONS {
        let paths = for_each_name("/players/", &format!("/stats?by={by}"));
        requests.push((format!("statistics by {by}"), paths));
    }
    requests.push(("a record with its ranks".into(), for_each_name("/players/", "")));
    requests.push(("a search for a whole name".into(), for_each_name("/players?limit=1&q=", "")));
    for (name, query) in [
        ("a search for a start", "q=club~"),
        ("the same, by rating", "sort=rating&q=club~"),
        ("the same, by a month's wins", &format!("month={YEAR}-01&q=club~")),
    ] {
        // Each start is that of about a tenth of the names, which fill a page at either size.
        requests
            .push((name.into(), (1..10).map(|digit| format!("/players?{query}{digit}")).collect()));
    }
    for query in ["sort=rating&provisional=false", "sort=wins&provisional=false"] {
        requests.push((query.into(), pages(&mut connection, query).await?));
    }
    for sort in ["wins", "games"] {
        let mut paths = Vec::new();
        for month in 1..=MONTHS {
            let query = format!("sort={sort}&month={YEAR}-{month:02}");
            paths.extend(pages(&mut connection, &query).await?);
        }
        requests.push((format!("a month's leaderboard by {sort}"), paths));
    }

    let mut medians = Vec::new();
    for (name, paths) in requests {
        let ms = read_in_turn(&mut connection, time, &paths).await?.percentile(50);
        medians.push(Median { name, ms });
    }
    Ok(medians)
}

async fn pages(connection: &mut Connection, query: &str) -> Result<Vec<String>> {
    let mut pages = vec![format!("/players?{query}")];
    while pages.len() < MAX_PAGES {
        let page = connection.get_json(&pages[pages.len() - 1]).await?;
        let Some(next) = page["next"].as_str() else { break };
        pages.push(format!("/players?{query}&cursor={next}"));
    }
    ensure!(pages.len() > 1, "{query} does not fill a page");
    Ok(pages)
}

async fn measure_veteran(address: SocketAddr, time: Duration) -> Result<()> {
    let mut connection = Connection::open(address).await?;
    let record = connection.get_json(&format!("/players/{VETERAN}")).await?;
    println!("a player with {} games, in ms:", record["games"].as_u64().context("no record")?);
    for by in DIMENSIONS {
        let path = [format!("/players/{VETERAN}/stats?by={by}")];
        let timings = read_in_turn(&mut connection, time, &path).await?;
        println!(
            "  by {by:14} median {:6.1}, slowest {:6.1}",
            timings.percentile(50),
            timings.slowest()
        );
    }
    Ok(())
}
