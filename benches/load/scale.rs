use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressIterator;
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection as _, PgConnection, SqliteConnection};

use crate::{
    client::Connection,
    drive::{make, read},
    games::{PLAYERS, Scripts, player},
    service::Service,
};

const GAMES: usize = 10_000;
const COPIES: usize = 100;
const REQUESTS: [&str; 4] = ["a move", "a record", "a leaderboard page", "a page of games"];

pub async fn run(service: &Service, time: Duration) -> Result<()> {
    let scripts = Scripts::new();
    make(service.address, GAMES, async |connection, _| scripts.play(connection, usize::MAX).await)
        .await?;
    let small = measure(service, &scripts, time, 1).await?;
    for copy in (1..COPIES).progress() {
        run_sql(service, copy_sql(copy)).await?;
    }
    let large = measure(service, &scripts, time, COPIES).await?;

    println!("{:20} {GAMES:>9} {:>9} games, in requests a second", "", GAMES * COPIES);
    for ((name, small), large) in REQUESTS.into_iter().zip(small).zip(large) {
        println!("{name:20} {small:9.0} {large:9.0}  takes {:.2} times as long", small / large);
    }
    Ok(())
}

/// The rate of each of [`REQUESTS`], over all the players and the whole depth of the leaderboard.
async fn measure(
    service: &Service,
    scripts: &Scripts,
    time: Duration,
    copies: usize,
) -> Result<[f64; 4]> {
    let address = service.address;
    if service.database_url.starts_with("postgres") {
        // Autovacuum would do this in time.
        run_sql(service, "VACUUM ANALYZE".into()).await?;
    }
    let players = || (0..copies * PLAYERS).map(|index| player(index % PLAYERS, index / PLAYERS));
    let records: Vec<_> = players().map(|name| format!("/players/{name}")).collect();
    let lists: Vec<_> = players().map(|name| format!("/games?limit=10&player={name}")).collect();
    let (mut connection, mut pages) =
        (Connection::open(address).await?, vec!["/players".to_owned()]);
    while let Some(next) =
        serde_json::from_slice::<Value>(connection.get(&pages[pages.len() - 1]).await?)?["next"]
            .as_str()
    {
        pages.push(format!("/players?cursor={next}"));
    }
    let reads = [
        read(address, time, &records).await?,
        read(address, time, &pages).await?,
        read(address, time, &lists).await?,
    ];
    Ok([scripts.time_moves(address, time).await?.rate, reads[0].rate, reads[1].rate, reads[2].rate])
}

/// Copies the first games, and their players, under new ids and names. Playing a million games
/// through the API would take hours.
fn copy_sql(copy: usize) -> String {
    let renamed = |column: &str| format!("replace({column}, '~0', '~{copy}')");
    let [key, name, player, opponent, owner] =
        ["key", "name", "player", "opponent", "owner"].map(renamed);
    let [one, two, document] = ["player_1", "player_2", "document"].map(renamed);
    let (id, shift) = (format!("substr(id, 1, 24) || '{copy:08}'"), copy * 100 * GAMES);
    format!(
        "BEGIN;
         INSERT INTO players SELECT {key}, {name}, NULL, current_wins, best_wins FROM players WHERE key LIKE '%~0';
         INSERT INTO tallies SELECT {player}, scope, games, wins, losses FROM tallies WHERE player LIKE '%~0';
         INSERT INTO rivalries SELECT {player}, {opponent}, games, wins, losses FROM rivalries WHERE player LIKE '%~0';
         INSERT INTO games SELECT seq + {shift}, {id}, version, {one}, {two}, NULL, replace({document}, id, {id})
             FROM games WHERE seq <= {GAMES};
         INSERT INTO listings SELECT {owner}, game + {shift}, status, rule, counted, outcome, {opponent}, shown,
             accepted, opponent_accepted FROM listings WHERE game <= {GAMES};
         COMMIT"
    )
}

async fn run_sql(service: &Service, sql: String) -> Result<()> {
    let (url, sql) = (&service.database_url, sqlx::raw_sql(AssertSqlSafe(sql)));
    if url.starts_with("sqlite") {
        let mut connection = SqliteConnection::connect(url).await?;
        sqlx::raw_sql("PRAGMA cache_size = -500000").execute(&mut connection).await?;
        sql.execute(&mut connection).await?;
        connection.close().await?;
    } else {
        sql.execute(&mut PgConnection::connect(url).await?).await?;
    }
    Ok(())
}
