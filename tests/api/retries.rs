use futures_util::future::join_all;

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
