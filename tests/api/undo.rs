use crate::harness::*;

#[tokio::test]
async fn against_the_ai_undo_goes_back_to_before_the_persons_move() {
    let server = Server::start().await;
    let game = server.create(json!({})).await;
    game.play("h8").await;
    assert_has(
        &game.call("undo").await.ok(),
        json!({"moves": [], "turn": "black", "ai_move": null, "version": 3}),
    );
    game.call("undo").await.refused(409, "nothing_to_undo");
}

#[tokio::test]
async fn the_ai_is_never_left_to_move() {
    let server = Server::start().await;
    let game = server.create(json!({"black": {"ai_level": 2}})).await;
    game.call("undo").await.refused(409, "nothing_to_undo");
    game.play("a1").await;
    let again = game.send("undo", json!({"plies": 1})).await.ok();
    assert_eq!((points(&again).len(), &again["ai_move"]), (3, &again["last_move"]));
}

#[tokio::test]
async fn between_people_undo_takes_two_plies_unless_told_otherwise() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    game.play("a1 b1 a2 b2 a3 b3 c1").await;
    for (body, left) in [
        (json!({"color": "black"}), 6),
        (json!({"color": "black"}), 4),
        (json!({"plies": 1}), 3),
        (json!({}), 1),
        (json!({}), 0),
    ] {
        assert_eq!(points(&game.send("undo", body).await.ok()).len(), left);
    }
}

#[tokio::test]
async fn undo_never_enters_the_start_position() {
    let server = Server::start().await;
    let game = server.create(with(people(), json!({"moves": "h8 h9"}))).await;
    game.play("a1").await;
    game.send("undo", json!({"plies": 2})).await.refused(409, "nothing_to_undo");
    assert_eq!(points(&game.call("undo").await.ok()), ["h8", "h9"]);
}

#[tokio::test]
async fn a_game_of_hundreds_of_moves_can_be_undone_to_the_start() {
    let server = Server::start().await;
    let game = server.create(with(people(), json!({"size": 20}))).await;
    // Pairs of columns in alternating colours, shifted on each row, never make five.
    for (row, pair) in (1..=16).flat_map(|row| (0..10).map(move |pair| (row, pair))) {
        let left = pair / 2 * 4 + pair % 2 + 1;
        for col in if row % 2 == 0 { [left, left + 2] } else { [left + 2, left] } {
            game.send("moves", json!({"row": row, "col": col})).await.ok();
        }
    }
    for _ in 0..160 {
        game.call("undo").await.ok();
    }
    assert_eq!(game.get().await["board"], game.created["board"]);
    game.call("undo").await.refused(409, "nothing_to_undo");
}

#[tokio::test]
async fn an_undo_while_the_ai_thinks_leaves_no_move_half_stored() {
    let server = Server::start().await;
    let backlog = async || server.metric("gomoku_ai_backlog_seconds").await;
    // On a busy machine the AI may answer before the undo arrives, and then nothing has raced.
    eventually("an undo overtakes the AI's reply", async || {
        let game = server.create(json!({"size": 20, "white": {"ai_level": 8}})).await;
        game.play("a1").await;
        eventually("the AI rests", async || backlog().await <= 0.0).await;
        let undo = async {
            eventually("the AI thinks", async || backlog().await > 0.0).await;
            game.call("undo").await
        };
        let (moved, undone) = tokio::join!(game.place("t20"), undo);
        let expected = match (moved.status, undone.status) {
            (409, 200) => 0,
            (200, 409) => 4,
            (200, 200) => 2,
            statuses => panic!("{statuses:?}"),
        };
        assert_eq!(points(&game.get().await).len(), expected);

        let overtaken = moved.status == 409;
        if overtaken {
            moved.refused(409, "version_conflict");
        }
        overtaken
    })
    .await;
}
