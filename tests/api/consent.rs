use crate::harness::*;

/// One game as Ana with black and as Ben with white, after three moves.
async fn registered_pair(server: &Server, settings: Value) -> (Game, Game) {
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let ana = ana.create(with(between("Ana", "Ben"), settings)).await;
    let ben = ana.by(&ben);
    ben.call("join").await.ok();
    for (game, point) in [(&ana, "h8"), (&ben, "h9"), (&ana, "a1")] {
        game.play(point).await;
    }
    (ana, ben)
}

#[tokio::test]
async fn an_undo_waits_for_a_registered_opponent_to_ask_for_the_same() {
    let server = Server::start().await;
    let (ana, ben) = registered_pair(&server, json!({})).await;
    let offered = ben.call("undo").await.with_status(202);
    assert_eq!(
        (&offered["offer"], points(&offered).len()),
        (&json!({"kind": "undo", "by": "white", "plies": 2}), 3)
    );
    assert_eq!(ben.call("undo").await.with_status(202), offered);

    ana.send("undo", json!({"plies": 1})).await.refused(409, "offer_mismatch");
    ana.call("draw").await.refused(409, "offer_mismatch");
    let undone = ana.call("undo").await.ok();
    assert_eq!((&undone["offer"], points(&undone)), (&Value::Null, vec!["h8"]));
}

#[tokio::test]
async fn a_long_undo_is_accepted_only_by_naming_its_length() {
    let server = Server::start().await;
    let (ana, ben) = registered_pair(&server, json!({})).await;
    ben.send("undo", json!({"plies": 3})).await.with_status(202);
    assert!(ana.call("undo").await.refused(409, "offer_mismatch").contains("3 plies"));
    assert!(points(&ana.send("undo", json!({"plies": 3})).await.ok()).is_empty());
}

#[tokio::test]
async fn an_offer_is_declined_withdrawn_or_cleared_by_a_move() {
    let server = Server::start().await;
    let (ana, ben) = registered_pair(&server, json!({})).await;
    for (game, route, body) in [
        (&ben, "offer", json!({})),
        (&ana, "offer", json!({})),
        (&ben, "moves", json!({"point": "a2"})),
    ] {
        assert_eq!(
            ana.call("draw").await.with_status(202)["offer"],
            json!({"kind": "draw", "by": "black"})
        );
        assert_has(&game.send(route, body).await.ok(), json!({"offer": null, "status": "playing"}));
        ben.call("offer").await.refused(409, "no_offer");
    }
}

#[tokio::test]
async fn a_rated_game_can_be_drawn_but_not_undone() {
    let server = Server::start().await;
    let (ana, ben) = registered_pair(&server, json!({"rated": true})).await;
    ana.call("undo").await.refused(409, "rated_game");
    ana.call("draw").await.with_status(202);
    assert_has(
        &ben.call("draw").await.ok()["result"],
        json!({"winner": null, "reason": "agreement"}),
    );
}

#[tokio::test]
async fn a_guest_cannot_accept_for_a_registered_player() {
    let server = Server::start().await;
    let ana = server.register("Ana").await.create(between("Ana", "Guest")).await;
    let guest = ana.by(&server);
    ana.play("h8").await;
    ana.place("h9").await.refused(409, "not_your_turn");
    ana.send("moves", json!({"point": "h9", "color": "white"})).await.ok();
    for route in ["draw", "undo"] {
        guest.call(route).await.with_status(202);
        guest.call(route).await.with_status(202);
        guest.send(route, json!({"color": "black"})).await.refused(401, "token_required");
        ana.call("offer").await.ok();
    }
    guest.call("resign").await.refused(401, "token_required");
    assert!(points(&ana.call("undo").await.ok()).is_empty());
}

#[tokio::test]
async fn two_guests_draw_with_two_calls() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    game.call("draw").await.with_status(202);
    assert_eq!(game.call("draw").await.ok()["result"]["reason"], "agreement");
}
