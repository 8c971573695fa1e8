//! The AI's reply as a job that follows the move.

use futures_util::future::join_all;

use crate::harness::*;

fn asynchronous(server: &Server) -> Client {
    server.header("prefer", "wait=5, Respond-Async")
}

fn level_8() -> Value {
    json!({"size": 20, "white": {"ai_level": 8}})
}

async fn await_moves(game: &Game, moves: usize) -> Value {
    eventually("the AI replies", async || points(&game.get().await).len() == moves).await;
    game.get().await
}

#[tokio::test]
async fn the_move_is_stored_at_once_and_the_reply_is_the_next_version() {
    let server = Server::start().await;
    let game = asynchronous(&server).create(json!({})).await;
    let mut events = game.events().await;
    let reply = game.place("h8").await;
    assert_eq!(reply.headers["preference-applied"], "respond-async");
    let stored = reply.with_status(202);
    assert_has(&stored, json!({"version": 2, "turn": "white", "ai_move": null}));
    events.reach(&stored).await;
    assert_has(&events.next().await, json!({"version": 3, "turn": "black"}));

    // Where no reply is due, there is nothing to wait for.
    asynchronous(&server).create(people()).await.place("h8").await.ok();
}

#[tokio::test]
async fn more_people_than_the_queue_holds_are_all_served_in_turn() {
    let server = Server::with_flags(&["--ai-threads", "1"]).await;
    let client = asynchronous(&server);
    let games = join_all((0..5).map(|_| client.create(level_8()))).await;
    for reply in join_all(games.iter().map(|game| game.place("b2"))).await {
        reply.with_status(202);
    }
    for game in &games {
        await_moves(game, 2).await;
    }
}

#[tokio::test]
async fn the_reply_follows_a_crash() {
    let mut server = Server::start().await;
    let game = asynchronous(&server).create(level_8()).await;
    game.place("b2").await.with_status(202);
    game.place("b3").await.refused(409, "not_your_turn");
    server.restart();
    assert_eq!(await_moves(&game.by(&server), 2).await["version"], 3);
}

#[tokio::test]
async fn an_undo_before_the_reply_leaves_the_person_to_move() {
    let server = Server::start().await;
    let game = asynchronous(&server).create(level_8()).await;
    game.place("b2").await.with_status(202);
    let undone = game.call("undo").await.ok();
    eventually("the AI has stopped", async || {
        server.metric("gomoku_ai_backlog_seconds").await <= 0.0
    })
    .await;
    assert_eq!((points(&undone).len(), game.get().await), (0, undone));
}

#[tokio::test]
async fn the_time_that_the_ai_takes_cannot_lose_a_move_that_was_in_time() {
    let server = Server::with_flags(&["--ai-threads", "1"]).await;
    // Together the replies take twice as long as anyone has to move.
    let hurried = with(level_8(), json!({"deadlines": {"first_move_s": 2}}));
    let games = join_all((0..5).map(|_| server.create(hurried.clone()))).await;
    for reply in join_all(games.iter().map(|game| game.place("b2"))).await {
        assert_has(
            &reply.ok(),
            json!({"status": "playing", "turn": "black", "ai_move": {"color": "white"}}),
        );
    }
}
