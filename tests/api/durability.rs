use std::{collections::HashMap, fs, time::Duration};

use futures_util::future::join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::sleep,
};

use crate::harness::*;

const NAMES: [&str; 4] = ["Ana", "Ben", "Cy", "Dee"];

/// Plays games until the server goes, and gives the last answer for each.
async fn play_until_killed(client: Client, index: usize) -> HashMap<String, Value> {
    let mut answered = HashMap::new();
    let settings = between(NAMES[index % 4], NAMES[(index + 1) % 4]).to_string();
    while let Ok(reply) = client.try_send("POST", "/games", settings.clone()).await {
        let game = client.adopt(reply.with_status(201));
        answered.insert(game.path(""), game.created.clone());
        for point in BLACK_WINS.split(' ') {
            let Ok(reply) = client
                .try_send("POST", &game.path("/moves"), json!({"point": point}).to_string())
                .await
            else {
                break;
            };
            answered.insert(game.path(""), reply.ok());
        }
    }
    answered
}

#[tokio::test]
async fn a_restart_resumes_a_game_where_it_stood() {
    let mut server = Server::start().await;
    let game = server.create(json!({"rule": "renju", "seed": 3})).await;
    let before = with(game.play("h8 a1").await, json!({"ai_move": null}));
    server.restart();
    assert_eq!(game.by(&server).get().await, before);
    game.by(&server).call("undo").await.ok();
    assert_eq!(points(&game.by(&server).play("a1").await), points(&before));
}

#[tokio::test]
async fn sigkill_under_load_loses_no_answered_move() {
    let (mut server, mut rng) = (Server::start().await, fastrand::Rng::with_seed(3));
    for _ in 0..5 {
        let (watcher, games_before) =
            (Client::clone(&server), server.list("/games?limit=100").await.len());
        let load = join_all(
            (0..16).map(|index| play_until_killed(watcher.clone(), index)).collect::<Vec<_>>(),
        );
        let kill = async {
            eventually("games finish", async || {
                watcher.list("/games?limit=100").await.len() > games_before + 4
            })
            .await;
            sleep(Duration::from_millis(rng.u64(..300))).await;
            server.kill();
        };
        let (answered, ()) = tokio::join!(load, kill);
        server.restart();
        for (path, last) in answered.into_iter().flatten() {
            let stored = server.get(&path).await.ok();
            // The move in flight may have been committed without being answered.
            assert!(points(&stored).starts_with(&points(&last)), "{stored} lost part of {last}");
            assert!(points(&stored).len() <= points(&last).len() + 1);
        }
        assert_records_match_games(&server, &NAMES).await;
    }
}

#[tokio::test]
async fn racing_commands_each_take_effect_whole_or_not_at_all() {
    let server = Server::start().await;
    for _ in 0..20 {
        let game = server.create(between("Ana", "Ben")).await;
        game.play("h8 a1 i8 a2 j8 a3 k8 a4").await;
        let commands = [
            ("moves", json!({"point": "l8"})),
            ("undo", json!({})),
            ("moves", json!({"point": "g8"})),
            ("resign", json!({})),
        ];
        let replies = join_all(
            commands.into_iter().cycle().take(8).map(|(route, body)| game.send(route, body)),
        )
        .await;

        assert!(replies.iter().all(|reply| matches!(reply.status, 200 | 409)), "{replies:?}");
        let mut applied: Vec<_> =
            replies.iter().filter(|reply| reply.status == 200).map(Reply::json).collect();
        applied.sort_by_key(|game| game["version"].as_i64());
        assert!((10..).zip(&applied).all(|(version, game)| game["version"] == version));
        assert_eq!(applied.iter().filter(|game| game["status"] == "finished").count(), 1);
        assert_eq!(applied.last(), Some(&game.get().await));
    }
    assert_eq!(server.record("Ana").await["games"], 20);
    assert_records_match_games(&server, &["Ana", "Ben"]).await;
}

#[tokio::test]
async fn a_client_that_hangs_up_and_retries_plays_its_move_once() {
    let server = Server::start().await;
    for attempt in 0..40 {
        let game = server.create(people()).await;
        let mut events = game.events().await;
        let head = format!(
            "POST {} HTTP/1.1\r\nhost: test\r\nidempotency-key: k\r\ncontent-length: 14\r\n\r\n",
            game.path("/moves")
        );
        let socket = server
            .raw(&(head + &r#"{"point":"h8"}"#[..if attempt % 8 == 0 { 7 } else { 14 }]))
            .await;
        std::thread::sleep(Duration::from_micros(attempt * 150));
        drop(socket);

        let answer = game.by(&server.header("idempotency-key", "k")).place("h8").await.ok();
        assert_eq!((points(&answer), &answer["version"]), (vec!["h8"], &json!(2)));
        events.reach(&answer).await;
    }
}

#[tokio::test]
async fn sigterm_finishes_requests_in_flight_and_ends_streams() {
    let mut server = Server::start().await;
    let game = server.create(json!({})).await;
    let mut events = game.events().await;
    events.next().await;
    let head = "HTTP/1.1\r\nhost: test\r\nexpect: 100-continue\r\ncontent-length: 14\r\n\r\n";
    let mut socket = server.raw(&format!("POST {} {head}", game.path("/moves"))).await;
    socket.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).await.unwrap();

    server.terminate();
    assert_eq!(events.next_block().await, None);
    socket.write_all(br#"{"point":"h8"}"#).await.unwrap();
    let mut answer = String::new();
    socket.read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert!(server.exit_status().await.success());

    server.restart();
    assert_eq!(points(&game.by(&server).get().await).len(), 2);
}

#[tokio::test]
async fn after_sigterm_an_sqlite_database_is_whole_in_one_file() {
    let mut server = Server::on(&Database::sqlite(), &[]);
    let game = server.create(people()).await;
    let before = game.play("h8").await;
    let log = server.database.file("gomoku.db-wal");
    assert!(log.exists());

    server.terminate();
    assert!(server.exit_status().await.success());
    assert!(!log.exists());

    let copy = Database::sqlite();
    fs::copy(server.database.file("gomoku.db"), copy.file("gomoku.db")).unwrap();
    assert_eq!(game.by(&Server::on(&copy, &[])).get().await, before);
}
