use futures_util::future::join_all;

use crate::harness::*;

const OWN_TOKEN: &str = "0123456789abcdef0123456789abcdef";

#[tokio::test]
async fn registering_gives_a_token_that_is_not_stored() {
    let server = Server::on(&Database::sqlite(), &[]);
    let reply = server.post("/players", json!({"name": " Zoë K "})).await;
    let account = reply.with_status(201);
    let token = account["token"].as_str().unwrap();
    assert_eq!(reply.headers["location"], "/players/Zo%C3%AB%20K");
    assert_has(
        &server.token(token).get("/me").await.ok(),
        json!({"name": "Zoë K", "registered": true, "games": 0}),
    );
    server.get("/me").await.refused(401, "token_required");

    server.token(token).header("idempotency-key", "key").create(json!({})).await;
    let stored = std::fs::read(server.database.file("gomoku.db-wal")).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("Zoë K") && !stored.contains(token));
}

#[tokio::test]
async fn a_name_in_use_is_taken_in_any_spelling() {
    let server = Server::start().await;
    server.create(between("Guest", "Ben")).await;
    let replies = join_all(
        ["Zoë", "ZOE\u{308}", "zoë", "guest"]
            .map(|name| server.post("/players", json!({"name": name}))),
    )
    .await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 1);
    replies[3].refused(409, "name_taken");
}

#[tokio::test]
async fn a_client_with_its_own_token_can_repeat_a_lost_request() {
    let server = Server::start().await;
    for _ in 0..2 {
        server.post("/players", json!({"name": "Ana", "token": OWN_TOKEN})).await.with_status(201);
    }
    server
        .post("/players", json!({"name": "Ana", "token": "x".repeat(32)}))
        .await
        .refused(409, "name_taken");
    server.post("/players?token=x", json!({"name": "Ben"})).await.refused(422, "invalid_request");
    for token in [OWN_TOKEN, "short"] {
        server
            .post("/players", json!({"name": "Ben", "token": token}))
            .await
            .refused(422, "invalid_request");
    }
    let (old, new) = (server.token(OWN_TOKEN), "y".repeat(40));
    for _ in 0..2 {
        assert_eq!(old.post("/players/Ana/token", json!({"token": new})).await.ok()["token"], new);
    }
    old.get("/me").await.refused(401, "invalid_token");
    server.token(&new).get("/me").await.ok();
}

#[tokio::test]
async fn only_its_owner_replaces_a_token() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    server.create(between("Guest", "Other")).await;
    let replace = async |client: &Client, name: &str| {
        client.post(&format!("/players/{name}/token"), json!({})).await
    };
    replace(&server, "Ana").await.refused(401, "token_required");
    replace(&server.token(OWN_TOKEN), "Ana").await.refused(401, "invalid_token");
    replace(&ben, "Ana").await.refused(403, "not_your_seat");
    replace(&ben, "Guest").await.refused(403, "not_your_seat");

    let account = replace(&ana, "Ana").await.ok();
    ana.get("/me").await.refused(401, "invalid_token");
    server.token(account["token"].as_str().unwrap()).get("/me").await.ok();
}

#[tokio::test]
async fn with_no_guests_every_person_needs_a_token() {
    let database = Database::new().await;
    let older = Server::on(&database, &[]).create(people()).await;
    let server = Server::on(&database, &["--no-guests"]);
    let ana = server.register("Ana").await;
    server.post("/games", json!({})).await.refused(403, "guests_disabled");
    ana.post("/games", between("Ana", "Guest")).await.refused(403, "guests_disabled");
    server.post("/games", json!({"black": {"name": "Ana"}})).await.refused(403, "guests_disabled");
    older.by(&server).place("h8").await.refused(403, "guests_disabled");
    ana.create(json!({"white": {"open": true}}))
        .await
        .by(&server)
        .call("join")
        .await
        .refused(403, "guests_disabled");
    ana.create(json!({})).await.play("h8").await;
}
