//! PostgreSQL behind a failing link or a pooler, and set up in ways that the service did not choose.

use std::{env, net::TcpListener, time::Duration};

use futures_util::future::join_all;
use reqwest::Url;
use sqlx::{Connection, PgConnection};
use tokio::time::{sleep, timeout};

use crate::harness::*;

/// Black wins with `l8`.
const ALMOST_WON: &str = "h8 a1 i8 a2 j8 a3 k8 a4";
/// How many connections a replica keeps for its requests.
const POOL: i64 = 16;

/// The same database, by a changed URL.
fn reached(database: &Database, change: impl FnOnce(&mut Url)) -> Database {
    let mut url = Url::parse(&database.url).unwrap();
    change(&mut url);
    let mut changed = database.clone();
    changed.url = url.into();
    changed
}

fn name_of(database: &Database) -> String {
    Url::parse(&database.url).unwrap().path().trim_start_matches('/').to_owned()
}

/// Why the service will not start. Its port is taken, so that it ends even if it would have.
fn refusal(database: &Database) -> String {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    database.complaint(&["--bind", &taken.local_addr().unwrap().to_string()])
}

/// Keeps anyone from reading a player until it is dropped.
async fn lock_players(database: &Database) -> PgConnection {
    let mut connection = PgConnection::connect(&database.url).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK players").execute(&mut connection).await.unwrap();
    connection
}

async fn assert_plays_a_game(server: &Server) {
    let game = server.create(between("Ana", "五目")).await;
    let mut events = game.events().await;
    events.reach(&game.play(BLACK_WINS).await).await;
    assert_eq!(counts(&server.record("五目").await), [1, 0, 1, 0]);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_replica_that_goes_silent_in_mid_commit_frees_its_players() {
    let database = Database::postgres().await;
    let relay = Relay::to(&database);
    let (silent, sound) = (Server::on(&relay.database, &[]), Server::on(&database, &[]));
    let lost = silent.create(between("Ana", "Ben")).await;
    let next = sound.create(between("Ana", "Ben")).await;
    lost.play(ALMOST_WON).await;
    next.play(ALMOST_WON).await;

    relay.silence_at_commit();
    let elsewhere = async {
        let mut probe = PgConnection::connect(&database.url).await.unwrap();
        eventually("the silent replica holds the players", async || {
            let lock = sqlx::raw_sql("SELECT FROM players FOR UPDATE NOWAIT");
            lock.execute(&mut probe).await.is_err()
        })
        .await;
        eventually("they are freed", async || next.place("l8").await.status == 200).await;
    };
    let (unanswered, ()) = tokio::join!(lost.place("l8"), elsewhere);
    unanswered.refused(503, "busy");
    assert_eq!(lost.by(&sound).get().await["status"], "playing");
    assert_eq!(counts(&sound.record("Ana").await), [1, 1, 0, 0]);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_replica_whose_links_keep_going_silent_recovers_in_full() {
    const MOMENT: Duration = Duration::from_millis(200);
    let database = Database::postgres().await;
    let relay = Relay::to(&database);
    let (replica, other) = (Server::on(&relay.database, &[]), Server::on(&database, &[]));
    let game = other.create(between("Ana", "Ben")).await;
    let mut events = game.by(&replica).events().await;
    let read = async || replica.get("/players/Ana").await.status == 200;

    for _ in 0..POOL {
        eventually("a link works", async || timeout(MOMENT, read()).await == Ok(true)).await;
        // The links fail while in use, and then the client gives up.
        tokio::select! {
            _ = join_all([(); 2].map(async |()| loop { read().await; })) => {}
            () = async { sleep(MOMENT / 4).await; relay.silence(); sleep(MOMENT / 4).await } => {}
        }
    }

    events.reach(&game.play("h8").await).await;
    let mut probe = PgConnection::connect(&database.url).await.unwrap();
    let mut all_wait = async || {
        let waiting = "SELECT count(*) FROM pg_stat_activity
                       WHERE datname = current_database() AND wait_event_type = 'Lock'";
        sqlx::query_scalar::<_, i64>(waiting).fetch_one(&mut probe).await.unwrap() >= POOL
    };
    let lock = lock_players(&database).await;
    tokio::select! {
        _ = join_all((0..2 * POOL).map(async |_| loop { read().await; })) => {}
        () = eventually("every connection of the pool reaches the server", &mut all_wait) => {}
    }
    drop(lock);
    eventually("it reads again", read).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_busy_pool_is_not_taken_for_a_lost_server() {
    let server = Server::on(&Database::postgres().await, &[]);
    server.register("Ana").await;
    let lock = lock_players(&server.database).await;
    let replies = join_all((0..4 * POOL).map(|_| server.get("/players/Ana"))).await;
    drop(lock);

    let causes: Vec<_> = replies.iter().map(|reply| reply.refused(503, "busy")).collect();
    assert!(causes.iter().any(|cause| cause.contains("overloaded")), "{causes:?}");
    assert!(!causes.iter().any(|cause| cause.contains("cannot be reached")), "{causes:?}");
    server.record("Ana").await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn results_race_safely_where_the_default_is_repeatable_read() {
    let database = Database::postgres().await;
    let setting = "SET default_transaction_isolation = 'repeatable read'";
    database.run(&format!("ALTER DATABASE {} {setting}", name_of(&database))).await;
    let replicas = [Server::on(&database, &[]), Server::on(&database, &[])];

    let mut games = Vec::new();
    for replica in replicas.iter().cycle().take(12) {
        let game = replica.create(between("Ana", "Ben")).await;
        game.play(ALMOST_WON).await;
        games.push(game);
    }
    join_all(games.iter().map(|game| game.play("l8"))).await;
    assert_eq!(counts(&replicas[0].record("Ana").await), [12, 12, 0, 0]);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_database_that_cannot_hold_every_name_is_refused_at_the_start() {
    let database = Database::postgres().await;
    let name = name_of(&database) + "_latin1";
    let settings = "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0";
    database.run(&format!("CREATE DATABASE {name} {settings}")).await;
    let cause = refusal(&reached(&database, |url| url.set_path(&name)));
    assert!(cause.contains("LATIN1") && cause.contains("UTF8"), "{cause}");
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_misspelt_parameter_is_refused_by_name() {
    let database = Database::postgres().await;
    let cause = refusal(&reached(&database, |url| url.set_query(Some("sslmod=require"))));
    assert!(
        cause.lines().any(|line| line.starts_with("error:") && line.contains("sslmod")),
        "{cause}"
    );
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and GOMOKU_TEST_CERTIFICATES"]
async fn a_root_certificate_that_is_given_is_checked() {
    let folder = env::var("GOMOKU_TEST_CERTIFICATES").expect("GOMOKU_TEST_CERTIFICATES is not set");
    let database = Database::postgres().await;
    let trusting = |root: &str| {
        let query = format!("sslmode=require&sslrootcert={folder}/{root}");
        reached(&database, |url| url.set_query(Some(&query)))
    };
    let cause = refusal(&trusting("other-root.crt"));
    assert!(cause.contains("certificate"), "{cause}");
    assert_plays_a_game(&Server::on(&trusting("root.crt"), &[])).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and GOMOKU_TEST_PGBOUNCER_PORT"]
async fn a_replica_works_behind_pgbouncer_with_its_defaults() {
    let port =
        env::var("GOMOKU_TEST_PGBOUNCER_PORT").expect("GOMOKU_TEST_PGBOUNCER_PORT is not set");
    let port = port.parse().unwrap();
    let database = Database::postgres().await;
    let pooler = reached(&database, |url| url.set_port(Some(port)).unwrap());
    // Its 20 connections are enough for one replica.
    let (pooled, direct) = (Server::on(&pooler, &[]), Server::on(&database, &[]));
    assert_plays_a_game(&pooled).await;

    let game = direct.create(people()).await;
    let mut events = game.by(&pooled).events().await;
    events.reach(&game.play("h8").await).await;
}
