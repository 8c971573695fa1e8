//! Entrants and organisers who are renamed, blocked, suspended or erased.

use super::*;

#[tokio::test]
async fn a_new_name_shows_everywhere() {
    let server = Server::start().await;
    let cup = Tournament::new(&server.register("Ana").await, json!({})).await;
    let field = cup.enter(&["Bo", "Cy"]).await;
    cup.call("rounds").await.ok();
    let before = server.get(&cup.path("")).await;
    let again = server.header("if-none-match", before.headers["etag"].to_str().unwrap());
    assert_eq!(again.get(&cup.path("")).await.status, 304);

    field["Bo"].patch("/me", json!({"name": "Bodil"})).await.ok();
    assert_eq!(again.get(&cup.path("")).await.text, before.text.replace(r#""Bo""#, r#""Bodil""#));
    cup.by(&server.register("Bo").await).call("withdraw").await.refused(404, "not_entered");
    cup.result(1, "Bodil", "draw").await.ok();
}

#[tokio::test]
async fn a_player_cannot_pass_for_another_entrant_by_a_new_name() {
    let server = Server::start().await;
    let club = Tournament::new(&server.register("Ana").await, json!({"online": false})).await;
    let field = club.enter(&["Cy", "Di", "Ed"]).await;
    club.post("join", json!({"name": "Bo"})).await.ok();
    club.post("rounds", json!({"pairings": [["Cy", "Di"], ["Bo", "Ed"]]})).await.ok();
    field["Cy"].patch("/me", json!({"name": "Bo"})).await.ok();
    field["Di"].patch("/me", json!({"name": "(deleted 3)"})).await.ok();
    assert_eq!(field["Ed"].delete("/me").await.status, 204);

    club.by(&field["Cy"])
        .post("withdraw", json!({"name": "Bo"}))
        .await
        .refused(403, "not_organiser");
    club.result(1, "Bo", "first").await.ok();
    assert_eq!(
        pairings(&club.result(1, "(entrant 1)", "draw").await.ok()),
        [
            json!({"first": "(entrant 1)", "second": "(entrant 2)", "game": null, "result": "draw"}),
            json!({"first": "Bo", "second": "(deleted 3)", "game": null, "result": "first"}),
        ]
    );
}

#[tokio::test]
async fn the_blocked_stay_out_and_the_suspended_sit_out() {
    let server = Server::with_flags(&["--admin-token", ADMIN_TOKEN]).await;
    let ana = server.register("Ana").await;
    let cup = Tournament::new(&ana, json!({})).await;
    let field = cup.enter(&["Bo", "Cy", "Di"]).await;
    let pest = server.register("Pest").await;
    ana.send("PUT", "/me/blocks/Pest", "").await;
    cup.by(&pest).call("join").await.refused(403, "blocked");

    server.token(ADMIN_TOKEN).patch("/admin/players/Bo", json!({"suspended": true})).await.ok();
    cup.by(&field["Bo"]).call("join").await.refused(403, "suspended");
    field["Bo"].post("/tournaments", json!({"name": "Mine"})).await.refused(403, "suspended");
    cup.post("rounds", json!({"pairings": [["Bo", "Cy"]]})).await.refused(422, "invalid_request");
    let started = cup.call("rounds").await.ok();
    assert_eq!(pairings(&started).len(), 1);
    assert_has(&pairings(&started)[0], json!({"first": "Cy", "second": "Di"}));
}

#[tokio::test]
async fn erasure_leaves_no_name_and_the_others_play_on() {
    let server = Server::start().await;
    let organiser = server.register("Ottoline").await;
    let cup = Tournament::new(&organiser, json!({"name": "Ottoline's cup", "rounds": 2})).await;
    let field = cup.enter(&["Ezekiel", "Bo", "Cy", "Di"]).await;
    let unstarted = Tournament::new(&organiser, json!({})).await.by(&field["Ezekiel"]);
    unstarted.call("join").await.ok();
    let started = cup.call("rounds").await.ok();

    for player in [&organiser, &field["Ezekiel"]] {
        let export = player.get("/me/export").await.ok();
        assert_eq!(export["tournaments"], json!([unstarted.get().await, started]));
    }
    assert_eq!(field["Ezekiel"].delete("/me").await.status, 204);
    server.await_jobs().await;
    assert_eq!(organiser.delete("/me").await.status, 204);
    server.await_jobs().await;
    let stored = format!("{:?}", server.database.contents().await).to_lowercase();
    assert!(!stored.contains("ezekiel") && !stored.contains("ottoline"), "{stored}");
    assert_has(&unstarted.by(&server).get().await, json!({"status": "finished", "standings": []}));

    game_of(&pairings(&started)[1], "first", &field).call("resign").await.ok();
    let now = cup.by(&server).once("the round starts", |now| now["round"] == 2).await;
    assert_has(&now, json!({"organiser": null, "name": "Tournament", "auto": true}));
    assert_has(&now["pairings"][0][0], json!({"first": "(deleted 1)", "result": "second"}));
    assert_has(standing(&now, "(deleted 1)"), json!({"player_id": null, "withdrawn": true}));
    assert!(!json!(pairings(&now)).to_string().contains("deleted"));
    cup.by(&server.register("Ottoline").await).call("finish").await.refused(403, "not_organiser");
}
