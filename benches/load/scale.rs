//! The same requests on a small database and on a large one.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use crate::{
    client::Connection,
    copies::Copier,
    drive::{make, read},
    games::{ORIGINAL_PLAYERS, Scripts, any_two, player},
    service::Service,
};

/// These are played through the API, and the rest are copies of them.
const ORIGINAL_GAMES: usize = 1_000;
const SMALL_COPIES: usize = 10;
/// A player who is in one game in ten, so that their list grows with the database.
const REGULAR: &str = "regular";

/// Every stored game is recent, finished, freestyle, counted and unrated. So all but the first of
/// these match nothing, and a search that does not use them to find its rows reads the whole list.
const FILTERS: [&str; 9] = [
    "status=finished&rule=freestyle",
    "status=waiting",
    "rule=caro",
    "counted=false",
    "status=finished&rule=renju",
    "rule=freestyle&counted=false",
    "rated=true",
    "since=2200-01-01",
    "until=2000-01-01",
];
/// These match nothing either, and are only for a player's list.
const PLAYER_FILTERS: [&str; 3] =
    ["outcome=draw", "outcome=win&rule=caro", "opponent=player0~0&rule=caro"];

/// A kind of request, and how many were answered in a second.
struct Rate {
    name: String,
    per_second: f64,
}

pub async fn run(service: &Service, time: Duration, games: usize) -> Result<()> {
    let (address, scripts) = (service.address, Scripts::new());
    let large_copies = games / ORIGINAL_GAMES;
    let small_games = SMALL_COPIES * ORIGINAL_GAMES;
    ensure!(large_copies > SMALL_COPIES, "--games must be well over {small_games}");

    make(address, ORIGINAL_GAMES, async |connection, index| {
        let mut names = any_two(ORIGINAL_PLAYERS).map(player);
        if index % 10 == 0 {
            REGULAR.clone_into(&mut names[fastrand::usize(..2)]);
        }
        scripts.play_between(connection, names, usize::MAX).await
    })
    .await?;
    let mut copier = Copier::new(&service.installation).await?;
    copier.add(1..SMALL_COPIES).await?;
    let small = measure(address, &scripts, time, SMALL_COPIES).await?;

    let started = Instant::now();
    copier.add(SMALL_COPIES..large_copies).await?;
    println!("the copies took {:.0?}", started.elapsed());
    let large = measure(address, &scripts, time, large_copies).await?;

    println!("{:50} {small_games:>9} {games:>9} games, in requests a second", "");
    for (Rate { name, per_second: small }, Rate { per_second: large, .. }) in
        small.iter().zip(large)
    {
        println!("{name:50} {small:9.0} {large:9.0}  takes {:.2} times as long", small / large);
    }
    Ok(())
}

/// Requests are spread over all the players and the whole depth of the leaderboard.
async fn measure(
    address: SocketAddr,
    scripts: &Scripts,
    time: Duration,
    copies: usize,
) -> Result<Vec<Rate>> {
    let for_each_player = |path: &str| -> Vec<_> {
        (0..copies * ORIGINAL_PLAYERS).map(|index| format!("{path}{}", player(index))).collect()
    };
    let mut rates = Vec::new();
    for (name, paths) in [
        ("a record", for_each_player("/players/")),
        ("a leaderboard page", leaderboard_pages(address).await?),
        ("a page of games", for_each_player("/games?limit=10&player=")),
    ] {
        rates.push(Rate { name: name.into(), per_second: read(address, time, &paths).await?.rate });
    }

    let regulars =
        FILTERS.iter().chain(&PLAYER_FILTERS).map(|filter| format!("player={REGULAR}&{filter}"));
    for query in FILTERS.map(String::from).into_iter().chain(regulars) {
        // There are many, and one path needs little time to settle.
        let timings = read(address, time / 4, &[format!("/games?limit=10&{query}")]).await?;
        rates.push(Rate { name: query, per_second: timings.rate });
    }

    let moves = scripts.time_moves(address, time).await?;
    rates.insert(0, Rate { name: "a move".into(), per_second: moves.rate });
    Ok(rates)
}

async fn leaderboard_pages(address: SocketAddr) -> Result<Vec<String>> {
    let mut connection = Connection::open(address).await?;
    let mut pages = vec!["/players".to_owned()];
    while let Some(next) = connection.get_json(&pages[pages.len() - 1]).await?["next"].as_str() {
        pages.push(format!("/players?cursor={next}"));
    }
    Ok(pages)
}
