//! No game is won by pestering, and no rating by a game that was never played.

use futures_util::future::join_all;

use crate::harness::*;

/// One game as Ana with black, and as Ben with white.
async fn pair(server: &Server, settings: Value) -> (Game, Game) {
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = ana.create(with(json!({"white": {"player": "Ben"}}), settings)).await;
    game.by(&ben).call("join").await.ok();
    (game.clone(), game.by(&ben))
}

#[tokio::test]
async fn a_move_stands_whatever_is_offered_meanwhile() {
    let server = Server::start().await;
    let (ana, ben) = pair(&server, json!({})).await;
    for ply in 0..24 {
        let (mover, pest) = if ply % 2 == 0 { (&ana, &ben) } else { (&ben, &ana) };
        let pester = async {
            for route in ["draw", "offer"].repeat(4) {
                pest.call(route).await;
            }
        };
        let point = json!({"row": ply / 4 * 2 + 1, "col": ply % 4 + 1, "ply": (ply % 3 == 0).then_some(ply)});
        let ((), moved) = tokio::join!(pester, mover.send("moves", point));
        moved.ok();
    }
    assert!(
        ana.send("moves", json!({"point": "o15", "ply": 22}))
            .await
            .refused(409, "version_conflict")
            .contains("24 moves")
    );
}

#[tokio::test]
async fn a_seat_has_three_offers_in_a_turn() {
    let server = Server::start().await;
    let (ana, ben) = pair(&server, json!({})).await;
    for _ in 0..3 {
        ben.call("draw").await.with_status(202);
        ben.call("draw").await.with_status(202);
        ben.call("offer").await.ok();
    }
    ben.call("draw").await.refused(409, "too_many_offers");
    ana.send("moves", json!({"point": "h8", "ply": 0})).await.ok();
    for _ in 0..3 {
        ben.call("draw").await.with_status(202);
        ana.call("offer").await.ok();
    }
    // Accepting is no offer.
    ana.call("draw").await.with_status(202);
    assert_eq!(ben.call("draw").await.ok()["status"], "finished");
}

#[tokio::test]
async fn a_rated_game_changes_no_rating_until_each_seat_has_acted() {
    let server = Server::start().await;
    let (ana, ben) = pair(&server, json!({"rated": true})).await;
    ana.play("h8").await;
    let unchanged = json!({"rating": 1500.0, "rating_change": 0.0});
    assert_has(&ben.call("resign").await.ok(), json!({"black": unchanged, "white": unchanged}));
    assert_eq!(server.record("Ana").await["ratings"], json!({}));
}

#[tokio::test]
async fn the_end_of_a_rated_game_shows_the_changes_in_its_answer_its_repeat_and_its_event() {
    let server = Server::start().await;
    let ana = server.register("Ana").await.header("idempotency-key", "key");
    let game = ana.create(json!({"rated": true})).await;
    let mut events = game.events().await;
    game.play("h8").await;
    let end = game.call("resign").await.ok();
    assert!(end["black"]["rating_change"].as_f64().unwrap() < 0.0);
    assert_eq!(game.call("resign").await.ok(), end);
    events.reach(&end).await;
}

#[tokio::test]
async fn the_other_seat_opens_the_rematch_of_a_swap2_game() {
    let server = Server::start().await;
    for choice in ["black", "white"] {
        let game = server.create(with(between("Ana", "Ben"), json!({"opening": "swap2"}))).await;
        game.play("h8 h9 j10").await;
        game.send("choice", json!({"choice": choice})).await.ok();
        game.call("resign").await.ok();
        let rematch = game.call("rematch").await.with_status(201);
        assert_has(&rematch, json!({"black": {"name": "Ben", "seat": 1}, "swap2": {"seat": 1}}));
    }
}

#[tokio::test]
async fn the_id_of_a_private_rematch_is_shown_only_to_its_players() {
    let server = Server::start().await;
    let (ana, ben) = pair(&server, json!({})).await;
    ana.call("resign").await.ok();
    let rematch = ana.call("rematch").await.with_status(201)["id"].clone();
    assert_eq!(ben.get().await["rematch"], rematch);
    assert_eq!(ben.events().await.next().await["rematch"], rematch);

    let hidden = json!({"rematch": null, "rematch_asked": true});
    for stranger in [Client::clone(&server), server.register("Cy").await] {
        assert_has(&ana.by(&stranger).get().await, hidden.clone());
        assert_has(&stranger.get(&ana.path("?ply=0")).await.ok(), hidden.clone());
        assert_has(&ana.by(&stranger).events().await.next().await, hidden.clone());
        assert_has(&stranger.list("/games?player=Ana").await[0], hidden.clone());
    }
}

#[tokio::test]
async fn a_player_seat_is_a_registered_player_and_nobody_else() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    assert_eq!(server.create(between("Guest", "Other")).await.created["created_by"], Value::Null);
    let refusals =
        ["Guest", "Nobody"].map(|name| ana.post("/games", json!({"white": {"player": name}})));
    for reply in join_all(refusals).await {
        reply.refused(404, "player_not_found");
    }
    let own = ana.create(json!({"black": {}, "white": {"player": "ana"}})).await;
    assert_has(
        &own.created,
        json!({"black": {"name": null}, "white": {"name": "Ana", "invited": false}, "created_by": "Ana"}),
    );
}
