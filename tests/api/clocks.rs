use crate::harness::*;

fn timed(initial: u32, increment: u32) -> Value {
    with(between("Ana", "Ben"), json!({"clock": {"initial_s": initial, "increment_s": increment}}))
}

#[tokio::test]
async fn the_clock_starts_once_both_have_moved_and_undo_restores_it() {
    let server = Server::start().await;
    let game = server.create(timed(300, 3)).await;
    let idle = json!({"initial_s": 300, "increment_s": 3, "black_ms": 300_000, "white_ms": 300_000, "running": null, "since": null});
    assert_eq!(game.play("h8").await["clock"], idle);
    let started = game.play("h9").await;
    assert_eq!(
        started["clock"],
        with(idle, json!({"running": "black", "since": started["last_move"]["at"]}))
    );

    let moved = game.play("a1").await;
    let spent = millis(&moved["last_move"]["at"]) - millis(&started["clock"]["since"]);
    assert_has(
        &moved["clock"],
        json!({"black_ms": 303_000 - spent, "white_ms": 300_000, "running": "white"}),
    );
    assert_eq!(game.get().await["clock"], moved["clock"]);

    let undone = game.send("undo", json!({"plies": 1})).await.ok();
    assert_has(
        &undone["clock"],
        json!({"black_ms": 300_000, "white_ms": 300_000, "running": "black"}),
    );
    assert!(millis(&undone["clock"]["since"]) >= millis(&moved["clock"]["since"]));
}

#[tokio::test]
async fn a_flag_falls_with_no_request_arriving() {
    let server = Server::start().await;
    let game = server.create(timed(1, 0)).await;
    let mut events = game.events().await;
    let started = game.play("h8 h9").await;
    events.reach(&started).await;

    let end = events.next().await;
    assert_has(
        &end,
        json!({"result": {"winner": "white", "reason": "timeout"}, "clock": {"black_ms": 0, "running": null}}),
    );
    assert!(millis(&end["updated_at"]) >= millis(&started["clock"]["since"]) + 1000);
    game.place("a1").await.refused(409, "game_over");
}

#[tokio::test]
async fn a_flag_falls_after_a_restart() {
    let mut server = Server::start().await;
    server.create(timed(1, 0)).await.play("h8 h9").await;
    server.restart();
    eventually("the flag falls", async || counts(&server.record("Ben").await) == [1, 1, 0, 0])
        .await;
}
