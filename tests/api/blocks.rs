//! Keeping unwanted challenges away.

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn a_blocked_player_cannot_challenge_or_join_under_any_name() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let finished = ana.win_against(&ben, json!({})).await;
    ana.send("PUT", "/me/blocks/Ana", "").await.refused(422, "invalid_request");
    ana.send("PUT", "/me/blocks/Nobody", "").await.refused(404, "player_not_found");
    for _ in 0..2 {
        assert_eq!(ana.send("PUT", "/me/blocks/ben", "").await.status, 204);
    }
    ben.patch("/me", json!({"name": "Other"})).await.ok();
    assert_has(&ana.list("/me/blocks?").await[0], json!({"name": "Other"}));

    let open = ana.create(json!({"white": {"open": true}})).await;
    for refusal in [
        ben.post("/games", between("Ana", "Other")).await,
        ben.post("/games", between("Ana", "A guest")).await,
        finished.by(&ben).call("rematch").await,
        open.by(&ben).call("join").await,
    ] {
        refusal.refused(403, "blocked");
    }
    assert_eq!(ana.delete("/me/blocks/Other").await.status, 204);
    open.by(&ben).call("join").await.ok();
}

#[tokio::test]
async fn one_player_has_twenty_challenges_open_to_another() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let challenge =
        |public: bool| ben.post("/games", with(between("Ana", "Ben"), json!({"public": public})));
    let replies = join_all((0..30).map(|index| challenge(index % 2 == 0))).await;
    let (made, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 201);
    assert_eq!(made.len(), 20);
    refused[0].refused(409, "too_many_challenges");

    ana.create(between("Ana", "Ben")).await;
    ana.adopt(made[0].json()).call("abort").await.ok();
    challenge(false).await.with_status(201);
}
