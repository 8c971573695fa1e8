//! What the operator does over HTTP.

use crate::harness::*;

async fn start(more: &[&str]) -> (Server, Client) {
    let server = Server::with_flags(&[&["--admin-token", ADMIN_TOKEN], more].concat()).await;
    let admin = server.token(ADMIN_TOKEN);
    (server, admin)
}

#[tokio::test]
async fn an_app_with_its_own_sign_in_makes_and_names_the_players() {
    let (server, admin) = start(&["--registration", "closed"]).await;
    assert_eq!(server.get("/rules").await.ok()["registration"], false);
    for body in [json!({"name": "Ana"}), json!({"anonymous": true})] {
        server.post("/players", body).await.refused(403, "registration_closed");
    }
    server.create(between("Gil", "Hana")).await.play(BLACK_WINS).await;
    for (name, games) in [("Ana", 0), ("Ana", 0), ("Gil", 1)] {
        let player = server
            .signed_in(&admin.post(&format!("/admin/players/{name}/tokens"), json!({})).await);
        assert_has(
            &player.get("/me").await.ok(),
            json!({"name": name, "registered": true, "games": games}),
        );
        player.patch("/me", json!({"name": "Ben"})).await.refused(403, "registration_closed");
        player.post(&format!("/players/{name}/token"), json!({})).await.ok();
    }
    assert_has(
        &admin.patch("/admin/players/Hana", json!({"name": "Renamed"})).await.ok(),
        json!({"registered": false, "losses": 1}),
    );
    assert_eq!(server.list("/games?").await[0]["white"]["name"], "Renamed");
    assert_eq!(admin.delete("/admin/players/Renamed").await.status, 204);
    admin.delete("/admin/players/Renamed").await.refused(404, "player_not_found");
}

#[tokio::test]
async fn a_suspended_player_starts_and_joins_nothing_and_is_not_ranked() {
    let (server, admin) = start(&[]).await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let finished = ana.win_against(&ben, json!({"rated": true})).await;
    let underway = ana.play_against(&ben, json!({})).await;
    server.create(between("Gil", "Hana")).await;
    let open = ben.create(json!({"white": {"open": true}})).await;
    for name in ["Ana", "Gil"] {
        admin.patch(&format!("/admin/players/{name}"), json!({"suspended": true})).await.ok();
    }
    for refusal in [
        ana.post("/games", json!({})).await,
        ana.post("/seeks", json!({})).await,
        open.by(&ana).call("join").await,
        finished.call("rematch").await,
        server.post("/games", between("Gil", "Hana")).await,
        open.by(&server).send("join", json!({"name": "Gil"})).await,
    ] {
        refusal.refused(403, "suspended");
    }
    underway.call("resign").await.ok();
    assert_eq!(server.list("/players?").await.len(), 1);

    admin.patch("/admin/players/Ana", json!({"suspended": false})).await.ok();
    open.by(&ana).call("join").await.ok();
    assert_eq!(server.list("/players?sort=rating").await.len(), 2);
}

#[tokio::test]
async fn a_recorded_result_counts_as_any_other() {
    let (server, admin) = start(&[]).await;
    for winner in [json!("white"), Value::Null] {
        let game = server.create(between("Gil", "Hana")).await;
        let path = format!("/admin{}", game.path("/result"));
        admin.post(&path, json!({})).await.refused(422, "invalid_request");
        let ended = admin.post(&path, json!({"winner": winner})).await.ok();
        assert_has(&ended, json!({"result": {"winner": winner, "reason": "recorded"}}));
        assert_eq!(game.get().await, ended);
        admin.post(&path, json!({"winner": "black"})).await.refused(409, "game_over");
    }
    assert_eq!(counts(&server.record("Hana").await), [2, 1, 0, 1]);
}

#[tokio::test]
async fn without_the_flag_there_is_no_admin() {
    let server = Server::start().await;
    server.register("Ana").await;
    for method in ["GET", "PATCH", "DELETE"] {
        server
            .token(ADMIN_TOKEN)
            .send(method, "/admin/players/Ana", "")
            .await
            .refused(404, "route_not_found");
    }
}
