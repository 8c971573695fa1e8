use futures_util::future::join_all;
use sqlx::{Connection, SqliteConnection};

use crate::harness::*;

fn keyed(client: &Client, key: &str) -> Client {
    client.header("idempotency-key", key)
}

#[tokio::test]
async fn a_repeat_gets_the_first_answer_even_after_a_restart() {
    let mut server = Server::start().await;
    let game = keyed(&server, "new").create(json!({"size": 9, "rule": "caro"})).await;
    let first = game.by(&keyed(&server, "one")).place("e5").await.text;
    game.by(&server).play("a1").await;
    server.restart();

    let again =
        keyed(&server, "new").send("POST", "/games", r#"{ "rule":"caro", "size":9 }"#).await;
    assert_eq!(again.with_status(201), game.created);
    assert_eq!(again.headers["location"], game.path(""));
    assert_eq!(game.by(&keyed(&server, "one")).place("e5").await.text, first);
    game.by(&keyed(&server, "one")).place("e6").await.refused(422, "idempotency_key_reused");
    assert_eq!(game.by(&server).get().await["version"], 3);
}

#[tokio::test]
async fn twins_that_arrive_together_are_applied_once() {
    let server = Server::start().await;
    let twin = keyed(&server, "twin");
    let games = join_all((0..8).map(|_| twin.create(people()))).await;
    assert!(games.iter().all(|game| game.id == games[0].id));

    games[0].by(&server).play("a1 b1 a2 b2 a3 b3").await;
    for (route, body, version) in
        [("undo", json!({}), 8), ("moves", json!({"point": "h8"}), 9), ("draw", json!({}), 10)]
    {
        for reply in join_all(games.iter().map(|game| game.send(route, body.clone()))).await {
            assert_eq!(reply.json()["version"], version, "{}", reply.text);
        }
        assert_eq!(games[0].get().await["version"], version);
    }
}

#[tokio::test]
async fn a_key_belongs_to_one_token_and_a_refusal_does_not_use_it_up() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = keyed(&ana, "key").create(json!({})).await;
    assert_ne!(keyed(&ben, "key").create(json!({})).await.id, game.id);

    game.place("z9").await.refused(422, "point_out_of_range");
    game.place("h8").await.ok();
    game.by(&keyed(&server, "key")).place("h8").await.refused(401, "token_required");
    game.by(&keyed(&ben, "key")).place("h8").await.refused(403, "not_your_seat");
    keyed(&server, &"k".repeat(256))
        .post("/games", json!({}))
        .await
        .refused(422, "invalid_request");
}

#[tokio::test]
async fn a_key_is_forgotten_after_a_day() {
    let server = Server::start().await;
    let first = keyed(&server, "key").create(json!({})).await;
    server.database.run("UPDATE receipts SET expires_at = expires_at - 86300000").await;
    assert_eq!(keyed(&server, "key").create(json!({})).await.id, first.id);
    server.database.run("UPDATE receipts SET expires_at = expires_at - 100000").await;
    assert_ne!(keyed(&server, "key").create(json!({})).await.id, first.id);
}

#[tokio::test]
async fn every_answer_is_repeated_as_it_was_whatever_has_been_undone_since() {
    let server = Server::start().await;
    let mut rng = fastrand::Rng::with_seed(1);
    for settings in [
        json!({"white": {"ai_level": 1}, "seed": 1}),
        with(people(), json!({"clock": {"initial_s": 600}})),
    ] {
        let game = server.create(settings).await;
        let mut answered = Vec::new();
        for number in 0..=80 {
            // The AI would soon beat random moves.
            let is_long = points(&game.get().await).len() >= 8 && game.created["clock"].is_null();
            let (route, body) = match rng.u8(..8) {
                _ if number == 80 => ("resign", json!({})),
                _ if is_long => ("undo", json!({"plies": 3})),
                0..2 => ("undo", json!({"plies": rng.u8(1..=4)})),
                4 if game.created["clock"].is_object() => ("draw", json!({"color": "black"})),
                _ => ("moves", json!({"row": rng.u8(1..=15), "col": rng.u8(1..=15)})),
            };
            let game = game.by(&keyed(&server, &number.to_string()));
            let reply = game.send(route, body.clone()).await;
            if reply.status < 300 {
                answered.push((game, route, body, reply));
            }
        }
        assert!(answered.iter().filter(|(_, route, ..)| *route == "undo").count() > 3);
        let end = game.get().await;
        for (game, route, body, first) in answered {
            let again = game.send(route, body).await;
            assert_eq!((again.status, again.text), (first.status, first.text));
        }
        assert_eq!(game.get().await, end);
    }
}

#[tokio::test]
async fn a_receipt_does_not_grow_with_its_game() {
    let server = Server::on(&Database::sqlite(), &[]);
    let game = server.create(with(people(), json!({"size": 26}))).await;
    for (number, point) in long_game().iter().take(400).enumerate() {
        game.by(&keyed(&server, &number.to_string())).play(point).await;
    }
    let mut db = SqliteConnection::connect(&server.database.url).await.unwrap();
    let with_indexes = "SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%receipts%'";
    let bytes: i64 = sqlx::query_scalar(with_indexes).fetch_one(&mut db).await.unwrap();
    assert!(bytes / 400 < 500, "{bytes} bytes");
}
