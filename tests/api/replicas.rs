//! Several processes on one PostgreSQL database.

use std::{process::Command, thread};

use crate::harness::*;

/// Two replicas that start, and so migrate, at the same moment.
pub async fn pair() -> [Server; 2] {
    let database = Database::postgres().await;
    thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| Server::on(&database, &[])))
            .map(|start| start.join().unwrap())
    })
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn replicas_that_start_together_migrate_once() {
    for _ in 0..5 {
        for replica in pair().await {
            replica.get("/ready").await.ok();
        }
    }
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_game_crosses_replicas_and_outlives_one() {
    let [mut one, two] = pair().await;
    let game = one.create(between("Ana", "Ben")).await;
    let mut events = game.by(&two).events().await;
    for (point, replica) in
        ["h8", "a1", "i8", "a2"].into_iter().zip([&one, &two].into_iter().cycle())
    {
        events.reach(&game.by(replica).play(point).await).await;
    }
    let first = game.by(&one.header("idempotency-key", "key")).play("j8").await;
    one.kill();
    assert_eq!(game.by(&two.header("idempotency-key", "key")).play("j8").await, first);
    events.reach(&game.by(&two).play("a3 k8 a4 l8").await).await;
    assert_eq!(counts(&two.record("Ana").await), [1, 1, 0, 0]);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_flag_falls_once_among_replicas() {
    let [one, two] = pair().await;
    let mut watched = Vec::new();
    for _ in 0..10 {
        let game =
            one.create(with(between("Ana", "Ben"), json!({"clock": {"initial_s": 1}}))).await;
        game.play("h8 h9").await;
        watched.push((game.by(&two).events().await, game));
    }
    eventually("every flag falls", async || two.record("Ben").await["wins"] == 10).await;
    for (mut events, game) in watched {
        let end = game.get().await;
        assert_has(&end, json!({"version": 4, "result": {"reason": "timeout"}}));
        events.reach(&end).await;
    }
    assert_eq!(counts(&one.record("Ana").await), [10, 0, 10, 0]);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_replica_that_lost_its_link_catches_its_watchers_up() {
    let [one, two] = pair().await;
    let game = one.create(people()).await;
    let mut events = game.by(&two).events().await;
    events.reach(&game.play("h8").await).await;

    // A change that is never announced stands for one made while the link was down.
    one.database.run("ALTER TABLE games DISABLE TRIGGER announce").await;
    let unheard = game.play("h9").await;
    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND application_name = 'gomoku'";
    one.database.run(cut).await;
    events.reach(&unheard).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_PG_CTL, and the server to itself"]
async fn the_service_outlasts_a_database_restart() {
    let control = |action: &str| {
        let command = std::env::var("GOMOKU_TEST_PG_CTL").expect("GOMOKU_TEST_PG_CTL is not set");
        assert!(
            Command::new("sh")
                .args(["-c", &format!("{command} {action}")])
                .status()
                .unwrap()
                .success()
        );
    };
    let [one, two] = pair().await;
    let game = one.create(people()).await;
    let mut events = game.by(&two).events().await;
    let before = game.play("h8").await;

    control("stop --mode immediate");
    let (moved, ready, health) =
        tokio::join!(game.place("h9"), two.get("/ready"), two.get("/health"));
    control("start");
    moved.refused(503, "busy");
    ready.refused(503, "busy");
    health.ok();

    eventually("the replica is ready", async || one.get("/ready").await.status == 200).await;
    assert_eq!(game.get().await, before);
    events.reach(&game.play("h9").await).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_query_that_never_returns_does_not_hang_the_replica() {
    let server = Server::on(&Database::postgres().await, &[]);
    let game = server.create(people()).await;
    let stall = "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
                     AS 'BEGIN PERFORM pg_sleep(30); RETURN NEW; END';
                 CREATE TRIGGER stall BEFORE INSERT ON players FOR EACH ROW EXECUTE FUNCTION stall()";
    server.database.run(stall).await;
    server.post("/players", json!({"name": "Ana"})).await.refused(503, "busy");
    game.play("h8").await;
}
