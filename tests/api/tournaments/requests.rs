//! Authority, bad input, limits, repeats and lists.

use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn only_the_organiser_runs_it_and_only_a_player_enters_themselves_online() {
    let server = Server::start().await;
    let cup = Tournament::new(&server.register("Ana").await, json!({})).await;
    let field = cup.enter(&["Bo"]).await;
    cup.call("rounds").await.refused(409, "too_few_players");
    cup.by(&server).call("join").await.refused(401, "token_required");
    cup.post("join", json!({"name": "Cy"})).await.refused(403, "consent_required");
    cup.enter(&["Cy"]).await;
    let started = cup.call("rounds").await.ok();

    let bo = cup.by(&field["Bo"]);
    for (route, body) in [
        ("join", json!({"name": "Di"})),
        ("withdraw", json!({"name": "Cy"})),
        ("rounds", json!({})),
        ("results", json!({"round": 1, "first": "Bo", "result": "first"})),
        ("finish", json!({})),
    ] {
        bo.post(route, body).await.refused(403, "not_organiser");
    }
    assert_eq!(bo.call("join").await.ok(), started);
    assert_eq!(standing(&bo.call("withdraw").await.ok(), "Bo")["withdrawn"], true);
    assert_eq!(standing(&bo.call("join").await.ok(), "Bo")["withdrawn"], false);
}

#[tokio::test]
async fn bad_input_is_refused_by_its_cause_and_changes_nothing() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    for (settings, cause) in [
        (json!({"name": null}), "name is missing"),
        (json!({"name": "two\nlines"}), "one line"),
        (json!({"name": "x".repeat(81)}), "80"),
        (json!({"rounds": 31}), "rounds"),
        (json!({"system": "round_robin", "rounds": 3}), "sets its own"),
        (json!({"online": false, "game": {}}), "over the board"),
        (json!({"game": {"rated": true, "size": 9}}), "size 15"),
        (json!({"game": {"seed": 1}}), "seed"),
        (json!({"game": {"opening": "taraguchi10"}}), "renju"),
    ] {
        let reply = ana.post("/tournaments", with(json!({"name": "Cup"}), settings)).await;
        assert!(reply.refused(422, "invalid_request").contains(cause), "{}", reply.text);
    }
    for id in ["nonsense", &"0".repeat(32)] {
        server.get(&format!("/tournaments/{id}")).await.refused(404, "tournament_not_found");
    }

    let club = Tournament::over_the_board(&ana, json!({}), &["Bo", "Cy", "Di"]).await;
    club.post("join", json!({"name": "BO"})).await.refused(409, "already_entered");
    club.by(&server.register("Bo").await).call("join").await.refused(409, "already_entered");
    club.post("rounds", json!({"pairings": [["Bo", "Ed"]]})).await.refused(404, "not_entered");
    for pairs in
        [json!([]), json!([["Bo", "bo"]]), json!([[null, "Bo"]]), json!([["Bo", "Cy", "Di"]])]
    {
        club.post("rounds", json!({"pairings": pairs})).await.refused(422, "invalid_request");
    }
    let started = club.call("rounds").await.ok();
    club.result(1, "Cy", "first").await.refused(404, "pairing_not_found");
    club.result(2, "Bo", "first").await.refused(404, "pairing_not_found");
    club.result(0, "Bo", "first").await.refused(422, "invalid_request");
    club.result(1, "Di", "second").await.refused(422, "invalid_request");
    assert_eq!(club.get().await, started);
    assert_eq!(standing(&club.result(1, "Di", "draw").await.ok(), "Di")["points"], 0.5);
}

#[tokio::test]
async fn limits_hold_when_requests_come_together() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let league = Tournament::over_the_board(&ana, json!({"system": "round_robin"}), &[]).await;
    let entries =
        join_all((0..42).map(|n| league.post("join", json!({"name": format!("P{n}")})))).await;
    let made = join_all((0..21).map(|_| ana.post("/tournaments", json!({"name": "More"})))).await;
    for (replies, code) in [(entries, "tournament_full"), (made, "too_many_tournaments")] {
        let refused = replies.iter().filter(|reply| reply.status > 201);
        assert_eq!(refused.inspect(|reply| drop(reply.refused(409, code))).count(), 2);
    }
    assert_has(&league.get().await, json!({"entrants": 40, "rounds": 39}));
    assert_eq!(league.call("finish").await.ok()["status"], "finished");
    Tournament::new(&ana, json!({})).await;
}

#[tokio::test]
async fn a_command_whose_answer_has_no_room_changes_nothing() {
    let server = Server::start().await;
    let club = Tournament::over_the_board(&server.register("Ana").await, json!({}), &["Bo"]).await;
    let before = club.get().await;
    // One answer then takes what many of the largest would.
    server.database.run("UPDATE tournaments SET entrants = 1000000").await;
    club.post("join", json!({"name": "Cy"})).await.refused(503, "busy");
    for route in ["", "/events"] {
        server.get(&club.path(route)).await.refused(503, "busy");
    }
    server.database.run("UPDATE tournaments SET entrants = 1").await;
    assert_eq!(club.get().await, before);
}

#[tokio::test]
async fn a_repeat_changes_nothing() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let keyed = ana.header("idempotency-key", "key");
    let settings = json!({"online": false});
    let (club, twin) =
        tokio::join!(Tournament::new(&keyed, settings.clone()), Tournament::new(&keyed, settings));
    assert_eq!(club.id, twin.id);
    keyed
        .post("/tournaments", json!({"name": "Other"}))
        .await
        .refused(422, "idempotency_key_reused");

    let first = club.post("join", json!({"name": "Bo"})).await.ok();
    assert_eq!(club.post("join", json!({"name": "Bo"})).await.ok(), first);
    club.by(&ana).post("join", json!({"name": "Cy"})).await.ok();
    club.call("rounds").await.ok();
    let ended = club.result(1, "Bo", "draw").await.ok();
    assert_eq!(club.call("rounds").await.ok(), ended);
}

#[tokio::test]
async fn the_list_has_the_public_tournaments_and_ones_own() {
    let server = Server::start().await;
    let [ana, bo] = [server.register("Ana").await, server.register("Bo").await];
    Tournament::new(&ana, json!({"name": "Open", "public": true})).await;
    Tournament::new(&ana, json!({"name": "Secret"})).await;
    let club = Tournament::new(&ana, json!({"name": "Club"})).await.by(&bo);
    club.call("join").await.ok();
    Tournament::new(&bo, json!({"name": "Past", "public": true})).await.call("finish").await.ok();

    let names = async |client: &Client, query: &str| {
        let items = client.list(&format!("/tournaments?limit=1{query}")).await;
        items.iter().map(|item| item["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(&server, "").await, "Past Open");
    assert_eq!(names(&ana, "&status=open").await, "Club Secret Open");
    assert_eq!(names(&bo, "").await, "Past Club Open");
    assert_eq!(names(&bo, "&mine=true").await, "Past Club");
    assert_has(
        &bo.list("/tournaments?").await[1],
        json!({"organiser": "Ana", "entrants": 1, "status": "open"}),
    );
    club.call("withdraw").await.ok();
    assert_eq!(names(&bo, "&mine=true").await, "Past");
    server.get("/tournaments?mine=true").await.refused(401, "token_required");
}
