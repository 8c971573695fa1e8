//! Passwords, and a token for each device.

use futures_util::future::join_all;

use crate::harness::*;

const PASSWORD: &str = "correct horse é";

async fn sign_in(client: &Client, name: &str, password: &str) -> Reply {
    client.post("/tokens", json!({"name": name, "password": password, "label": "Phone"})).await
}

async fn with_password(server: &Server, name: &str) -> Client {
    server.signed_in(&server.post("/players", json!({"name": name, "password": PASSWORD})).await)
}

#[tokio::test]
async fn a_password_signs_another_device_in_and_is_kept_nowhere() {
    let server = Server::with_flags(&["--log", "trace"]).await;
    let first = with_password(&server, "Ana").await;
    let ben = server.register("Ben").await;
    assert_eq!(first.get("/me/password").await.ok(), json!({"set": true}));
    assert_eq!(ben.get("/me/password").await.ok(), json!({"set": false}));
    let refusals = join_all(
        [("Ana", "wrong password"), ("Nobody", PASSWORD), ("Ben", PASSWORD), ("", ""), ("Ana", "")]
            .map(async |(name, password)| {
                sign_in(&server, name, password).await.refused(401, "wrong_credentials")
            }),
    )
    .await;
    assert!(refusals.iter().all(|refusal| *refusal == refusals[0]));

    let issued = sign_in(&server, "ANA", "correct horse e\u{301}").await;
    assert_eq!(issued.headers["cache-control"], "no-store");
    let second = server.signed_in(&issued);
    assert_eq!(second.get("/me").await.ok(), first.get("/me").await.ok());
    let devices = second.list("/me/tokens").await;
    assert_has(&devices[0], json!({"id": issued.json()["id"], "label": "Phone", "current": true}));
    assert_has(&devices[1], json!({"label": null, "current": false}));

    let stored = format!("{:?}", server.database.contents().await);
    assert!(stored.contains("$argon2id$"));
    for secret in ["correct horse", issued.json()["token"].as_str().unwrap()] {
        assert!(
            !stored.contains(secret)
                && !server.log().contains(secret)
                && !json!(devices).to_string().contains(secret)
        );
    }
}

#[tokio::test]
async fn changing_a_password_takes_the_current_one_if_there_is_one() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    ana.patch("/me", json!({"password": "short"})).await.refused(422, "invalid_request");
    ana.patch("/me", json!({"password": PASSWORD})).await.ok();
    for current in [Value::Null, json!("wrong password")] {
        let change = json!({"name": "Eve", "password": "another one", "current_password": current});
        ana.patch("/me", change).await.refused(401, "wrong_credentials");
    }
    ana.patch("/me", json!({"password": "another one", "current_password": PASSWORD})).await.ok();
    sign_in(&server, "Ana", PASSWORD).await.refused(401, "wrong_credentials");
    sign_in(&server, "Ana", "another one").await.with_status(201);
}

#[tokio::test]
async fn guessing_is_slowed_and_a_stranger_cannot_lock_the_owner_out() {
    let server = Server::with_flags(&["--trusted-proxy", "127.0.0.1"]).await;
    with_password(&server, "Ana").await;
    let from = |host: u8| server.header("x-forwarded-for", &format!("192.0.2.{host}"));
    for host in 1..=4 {
        let stranger = from(host);
        let guesses = join_all((0..40).map(|_| sign_in(&stranger, "Ana", "a guess"))).await;
        let (checked, refused): (Vec<_>, Vec<_>) =
            guesses.iter().partition(|reply| reply.status == 401);
        assert!((1..20).contains(&checked.len()), "{} guesses were checked", checked.len());
        for reply in refused {
            reply.refused(429, "too_many_attempts");
            assert!(reply.headers.contains_key("retry-after"));
        }
    }
    sign_in(&from(99), "Ana", PASSWORD).await.with_status(201);
}

#[tokio::test]
async fn revoking_a_token_ends_it_and_its_streams_and_no_other() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let issued = ana.post("/me/tokens", json!({"label": "Tablet"})).await;
    let (tablet, path) = (
        server.signed_in(&issued),
        format!("/me/tokens/{}", issued.json()["id"].as_str().unwrap()),
    );
    let game = ana.create(json!({"white": {}})).await;
    let (mut inbox, mut events, mut kept) =
        (tablet.inbox().await.0, game.by(&tablet).events().await, ana.inbox().await.0);
    events.next().await;

    ben.delete(&path).await.refused(404, "token_not_found");
    assert_eq!(ana.delete(&path).await.status, 204);
    ana.delete(&path).await.refused(404, "token_not_found");
    tablet.get("/me").await.refused(401, "invalid_token");
    inbox.assert_ends().await;
    events.assert_ends().await;
    game.play("h8").await;
    assert_eq!(kept.next_summary().await["plies"], 1);

    let phone = server.signed_in(&ana.post("/me/tokens", json!({})).await);
    let only = server
        .token(phone.post("/players/Ana/token", json!({})).await.ok()["token"].as_str().unwrap());
    kept.assert_ends().await;
    phone.get("/me").await.refused(401, "invalid_token");
    assert_eq!(only.list("/me/tokens").await.len(), 1);
}

#[tokio::test]
async fn one_token_too_many_revokes_the_oldest() {
    let server = Server::start().await;
    let oldest = server.register("Ana").await;
    let mut newest = oldest.clone();
    for _ in 0..100 {
        oldest.get("/me").await.ok();
        newest = server.signed_in(&newest.post("/me/tokens", json!({})).await);
    }
    oldest.get("/me").await.refused(401, "invalid_token");
    assert_eq!(newest.list("/me/tokens").await.len(), 100);
}
