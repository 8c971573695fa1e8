use futures_util::future::join_all;

use crate::harness::*;

fn open_seat() -> Value {
    json!({"white": {"open": true}, "public": true})
}

#[tokio::test]
async fn a_stranger_finds_a_game_in_the_lobby_and_joins_it() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = ana.create(open_seat()).await;
    assert_has(
        &game.created,
        json!({"status": "waiting", "turn": null, "black": {"name": "Ana"}, "white": {"open": true}}),
    );
    assert!(game.call("join").await.refused(409, "seat_taken").contains("Ana has a seat"));
    game.by(&server).send("join", json!({"name": "Ben"})).await.refused(401, "token_required");
    game.by(&server).call("abort").await.refused(401, "token_required");

    let found = ben.adopt(ben.list("/games?status=waiting").await.remove(0));
    let seated =
        json!({"status": "playing", "white": {"name": "Ben", "registered": true, "open": false}});
    assert_has(&found.call("join").await.ok(), seated);
    assert!(server.list("/games?status=waiting").await.is_empty());
}

#[tokio::test]
async fn of_those_who_join_at_once_one_gets_the_seat() {
    let server = Server::start().await;
    let game = server.create(open_seat()).await;
    let replies =
        join_all((0..8).map(|number| game.send("join", json!({"name": format!("P{number}")}))))
            .await;
    let seated = game.get().await["white"]["name"].clone();
    for (number, reply) in replies.iter().enumerate() {
        if seated == format!("P{number}") {
            reply.ok();
        } else {
            reply.refused(409, "seat_taken");
            server.get(&format!("/players/P{number}")).await.refused(404, "player_not_found");
        }
    }
}

#[tokio::test]
async fn the_ai_opens_once_its_opponent_has_joined() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let game = server
        .create(json!({"black": {"ai_level": 1}, "white": {"open": true}, "rated": true}))
        .await;
    game.call("join").await.refused(401, "token_required");
    assert_has(
        &game.by(&ana).call("join").await.ok(),
        json!({"turn": "white", "ai_move": {"color": "black"}}),
    );
}

#[tokio::test]
async fn a_challenge_is_declined_by_aborting_it() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = ana.create(json!({"white": {"name": "ben"}})).await;
    assert_has(&game.created["white"], json!({"name": "Ben", "registered": true, "invited": true}));
    assert_eq!(game.by(&ben).call("abort").await.ok()["status"], "aborted");
    game.by(&ben).call("join").await.refused(409, "game_over");
}

#[tokio::test]
async fn a_game_left_waiting_for_a_day_is_aborted() {
    let server = Server::start().await;
    let game = server.create(open_seat()).await;
    let created = game.created["created_at"]
        .as_str()
        .unwrap()
        .parse::<jiff::Timestamp>()
        .unwrap()
        .as_millisecond();
    let [now, yesterday] =
        [created, created - 86_400_000].map(|time| format!("'\"created_at\":{time}'"));
    let age = format!(
        "UPDATE games SET deadline = deadline - 86400000, document = replace(document, {now}, {yesterday})"
    );
    server.database.run(&age).await;
    eventually("it leaves the lobby", async || {
        server.list("/games?status=waiting").await.is_empty()
    })
    .await;
    assert_eq!(game.get().await["status"], "aborted");
}
