//! The service makes the games, and takes their results.

use super::*;

#[tokio::test]
async fn each_round_starts_when_the_last_has_ended() {
    let server = Server::start().await;
    let game =
        json!({"rule": "renju", "rated": true, "clock": {"initial_s": 600, "increment_s": 5}});
    let settings = json!({"rounds": 3, "auto": true, "public": true, "game": game});
    let cup = Tournament::new(&server.register("Ana").await, settings).await;
    let field = cup.enter(&["Bo", "Cy", "Di", "Ed", "Flo"]).await;
    let (mut inbox, _) = field["Bo"].inbox().await;
    let mut events = cup.by(&server).events().await;

    cup.call("rounds").await.ok();
    assert_has(
        &inbox.next_summary().await,
        json!({"tournament": cup.id, "status": "playing", "rule": "renju", "rated": true, "public": true,
               "clock": {"initial_s": 600}, "deadlines": {"first_move_s": 120}, "black": {"name": "Bo"}}),
    );
    for round in 1..=3 {
        let now = cup.once("the round starts", |now| now["round"] == round).await;
        for (pairing, loser) in pairings(&now).iter().zip(["first", "second"]) {
            game_of(pairing, "first", &field).play("h8").await;
            game_of(pairing, "second", &field).play("h9").await;
            game_of(pairing, loser, &field).call("resign").await.ok();
        }
    }
    let end = cup.once("it finishes", |now| now["status"] == "finished").await;
    events.reach(&end).await;
    assert_nobody_meets_twice(&end);
    assert_standings_match_games(&server, &end).await;
}

#[tokio::test]
async fn a_swiss_is_seeded_by_rating() {
    let server = Server::start().await;
    let [ana, bo, cy] =
        [server.register("Ana").await, server.register("Bo").await, server.register("Cy").await];
    cy.win_against(&ana, json!({"rated": true})).await;
    let cup = Tournament::new(&ana, json!({})).await;
    for player in [&ana, &bo, &cy] {
        cup.by(player).call("join").await.ok();
    }
    let started = cup.call("rounds").await.ok();
    assert_has(&pairings(&started)[0], json!({"first": "Cy", "second": "Bo"}));
    assert_eq!(
        pairings(&started)[1],
        json!({"first": "Ana", "second": null, "game": null, "result": "first"})
    );
}

#[tokio::test]
async fn whoever_misses_their_first_move_forfeits() {
    let server = Server::start().await;
    let settings = json!({"rounds": 1, "game": {"deadlines": {"first_move_s": 1}}});
    let cup = Tournament::new(&server.register("Ana").await, settings).await;
    cup.enter(&["Bo", "Cy"]).await;
    cup.call("rounds").await.ok();
    let end = cup.once("it finishes", |now| now["status"] == "finished").await;
    assert_has(&pairings(&end)[0], json!({"first": "Bo", "result": "second"}));
}

#[tokio::test]
async fn the_organisers_result_aborts_a_game_that_is_on_and_overrules_one_that_is_over() {
    let server = Server::start().await;
    let cup = Tournament::new(&server.register("Ana").await, json!({})).await;
    let field = cup.enter(&["Bo", "Cy", "Di", "Ed"]).await;
    let started = cup.call("rounds").await.ok();
    let [on, over] = pairings(&started) else { panic!("{started}") };
    game_of(on, "first", &field).play("h8").await;
    game_of(on, "second", &field).play("h9").await;
    game_of(over, "first", &field).call("resign").await.ok();

    cup.result(1, on["first"].clone(), "first").await.ok();
    cup.result(1, over["first"].clone(), "draw").await.ok();
    assert_eq!(game_of(on, "first", &field).get().await["status"], "aborted");
    assert_eq!(game_of(over, "first", &field).get().await["result"]["winner"], "white");
    server.await_jobs().await;
    let now = cup.get().await;
    assert_eq!([&pairings(&now)[0]["result"], &pairings(&now)[1]["result"]], ["first", "draw"]);
    assert_eq!(now["round"], 1);
}

#[tokio::test]
async fn an_organiser_cannot_call_off_their_own_rated_game() {
    let server = Server::start().await;
    let cup =
        Tournament::new(&server.register("Ana").await, json!({"game": {"rated": true}})).await;
    cup.call("join").await.ok();
    let mut field = cup.enter(&["Bo"]).await;
    field.insert("Ana".into(), cup.client.clone());
    let started = cup.call("rounds").await.ok();
    game_of(&pairings(&started)[0], "first", &field).play("h8").await;
    game_of(&pairings(&started)[0], "second", &field).play("h9").await;
    cup.result(1, "Ana", "second").await.refused(403, "own_game");
    assert_eq!(cup.get().await, started);
}
