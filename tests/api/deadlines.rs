//! Every game can be made to end.

use crate::harness::*;

fn within(mut seats: Value, deadlines: Value) -> Value {
    seats["deadlines"] = deadlines;
    seats
}

/// The game's next version, which comes with no request to cause it.
async fn end_of(game: &Game, last: &Value) -> Value {
    let mut events = game.events().await;
    let mut event = events.next().await;
    while event["version"] == last["version"] {
        event = events.next().await;
    }
    event
}

#[tokio::test]
async fn a_game_shows_when_it_ends_if_nobody_acts() {
    let server = Server::start().await;
    assert_has(
        &server.create(people()).await.created,
        json!({"deadlines": null, "deadline": null}),
    );
    let limits = json!({"first_move_s": 300, "move_s": 259_200});
    let game = server.create(within(people(), limits.clone())).await;
    assert_eq!(game.created["deadlines"], limits);
    for (point, seconds) in [("h8", 300), ("h9", 259_200)] {
        let moved = game.play(point).await;
        assert_eq!(millis(&moved["deadline"]) - millis(&moved["last_move"]["at"]), seconds * 1000);
    }
    assert_has(&game.call("resign").await.ok(), json!({"deadline": null}));
    assert_eq!(game.call("rematch").await.with_status(201)["deadlines"], limits);
}

#[tokio::test]
async fn a_missed_first_move_aborts_and_changes_no_rating() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let settings = json!({"rated": true, "white": {"player": "Ben"}, "clock": {"initial_s": 600}});
    let game = ana.create(within(settings, json!({"first_move_s": 2}))).await;
    game.by(&ben).call("join").await.ok();
    let end = end_of(&game, &game.play("h8").await).await;
    assert_has(
        &end,
        json!({"status": "aborted", "black": {"rating": 1500.0, "rating_change": null}}),
    );
    assert_has(&server.record("Ben").await, json!({"games": 0}));
}

#[tokio::test]
async fn a_missed_later_move_loses_against_the_ai_too() {
    let server = Server::start().await;
    for limit in [
        json!({"deadlines": {"first_move_s": 60, "move_s": 1}}),
        json!({"clock": {"initial_s": 1}}),
    ] {
        let game = server.create(limit).await;
        let end = end_of(&game, &game.play("h8").await).await;
        assert_has(&end["result"], json!({"winner": "white", "reason": "timeout"}));
    }
}

#[tokio::test]
async fn a_rated_game_that_is_left_ends_as_a_loss() {
    let server = Server::with_flags(&["--rated-idle", "2"]).await;
    let game = server.register("Ana").await.create(json!({"rated": true})).await;
    let end = end_of(&game, &game.play("h8").await).await;
    assert_eq!(end["result"]["reason"], "timeout");
    let rating = server.record("Ana").await["ratings"]["freestyle"]["rating"].as_f64().unwrap();
    assert_has(&end["black"], json!({"rating": 1500.0, "rating_change": rating - 1500.0}));
    assert_has(&end["white"], json!({"rating": 1290.0, "rating_change": 0.0}));
}

#[tokio::test]
async fn a_rated_game_of_the_first_release_gets_its_deadline_from_the_upgrade() {
    let database = Database::new().await;
    let recording =
        Release::all()[0].restore(&database, std::time::Duration::from_hours(24 * 400)).await;
    let upgraded_at = jiff::Timestamp::now().as_millisecond();
    let server = Server::on(&database, &["--rated-idle", "2"]);
    let unlimited = recording.games.values().map(|id| &recording.game(id).answer).filter(|game| {
        game["rated"] == true && game["status"] == "playing" && game["clock"]["running"].is_null()
    });
    let paths: Vec<_> =
        unlimited.map(|game| format!("/games/{}", game["id"].as_str().unwrap())).collect();
    assert!(!paths.is_empty());
    // Only the lists are read meanwhile, as reading an overdue game would end it.
    eventually("they end", async || {
        let mut playing = Vec::new();
        for token in recording.tokens.values() {
            playing.extend(server.token(token).list("/games?status=playing").await);
        }
        playing.iter().all(|game| game["rated"] == false)
    })
    .await;
    for path in paths {
        assert!(millis(&server.get(&path).await.ok()["updated_at"]) >= upgraded_at + 2000);
    }
}

#[tokio::test]
async fn the_clock_runs_on_after_an_undo_of_a_first_move() {
    let mut server = Server::start().await;
    let game = server.create(with(people(), json!({"clock": {"initial_s": 600}}))).await;
    game.play("h8 i9").await;
    game.send("undo", json!({"plies": 1})).await.ok();
    server.restart();
    assert_eq!(game.by(&server).get().await["clock"]["running"], "white");
    game.by(&server).call("abort").await.refused(409, "too_late_to_abort");
}

#[tokio::test]
async fn damaged_games_that_are_overdue_keep_no_other_flag_from_falling() {
    let server = Server::start().await;
    futures_util::future::join_all((0..220).map(|_| server.create(people()))).await;
    server.database.run("UPDATE games SET document = '{', deadline = 1").await;
    server
        .create(with(between("Ana", "Ben"), json!({"clock": {"initial_s": 1}})))
        .await
        .play("h8 h9")
        .await;
    eventually("the flag falls", async || server.record("Ben").await["wins"] == 1).await;
    eventually("the log names the row", async || server.log().contains(r#""seq":220"#)).await;
}
