use std::collections::HashSet;

use crate::harness::*;

/// The AI's answer to a start position, with `color` its own.
async fn reply(server: &Server, level: u8, color: &str, start: Value) -> Value {
    server.create(with(start, json!({color: {"ai_level": level}}))).await.created
}

#[tokio::test]
async fn the_reply_comes_in_the_same_answer_and_version() {
    let server = Server::start().await;
    let game = server.create(json!({})).await;
    let answer = game.play("h8").await;
    assert_has(
        &answer,
        json!({"version": 2, "turn": "black", "ai_move": answer["moves"][1], "last_move": {"color": "white"}}),
    );
    assert_eq!(game.get().await, with(answer, json!({"ai_move": null})));
}

#[tokio::test]
async fn the_ai_does_not_reply_to_a_five() {
    let server = Server::start().await;
    let end = server.create(json!({"moves": "h8 a1 i8 a2 j8 a3 k8 a4"})).await.play("l8").await;
    assert_has(&end, json!({"status": "finished", "ai_move": null, "last_move": {"point": "l8"}}));
}

#[tokio::test]
async fn every_level_wins_in_one_blocks_a_four_and_avoids_a_forbidden_block() {
    let server = Server::start().await;
    for level in 1..=8 {
        let won =
            reply(&server, level, "white", json!({"moves": "h8 a1 i8 a2 j8 a3 o15 a4 k8"})).await;
        assert_has(&won, json!({"ai_move": {"point": "a5"}, "result": {"winner": "white"}}));

        let moves = "h8 h7 i7 g9 h6 g5 g7 i6 g8 f8 f6 e5 f5 j10 i10 i11 k9 h10 j12 l10";
        assert_eq!(
            reply(&server, level, "black", json!({"moves": moves})).await["ai_move"]["point"],
            "e7"
        );

        let start = json!({"rule": "renju", "moves": "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1"});
        assert_ne!(
            reply(&server, level, "black", start).await["ai_move"]["point"].as_str().unwrap(),
            "g7"
        );
    }
}

#[tokio::test]
async fn a_seed_repeats_the_replies_and_without_one_they_vary() {
    let server = Server::start().await;
    let replies = async |settings: Value| {
        let mut seen = HashSet::new();
        for _ in 0..16 {
            let game = server.create(settings.clone()).await;
            game.play("h8").await;
            seen.insert(points(&game.play("a1").await).concat());
        }
        seen.len()
    };
    for level in [1, 3, 5] {
        assert_eq!(replies(json!({"white": {"ai_level": level}, "seed": 7})).await, 1);
        assert!(replies(json!({"white": {"ai_level": level}})).await > 1);
    }
}

#[tokio::test]
async fn the_ai_takes_a_draw_only_when_it_cannot_expect_to_win() {
    let server = Server::start().await;
    let even = server.create(json!({})).await;
    let declined = json!({"status": "playing", "offer": null, "version": 1, "warnings": ["The AI declines the draw."]});
    assert_has(&even.call("draw").await.ok(), declined);

    let lost = server.create(json!({"moves": "h8 a1 i8 a3 j8 a5"})).await;
    assert_has(
        &lost.call("draw").await.ok()["result"],
        json!({"winner": null, "reason": "agreement"}),
    );
}

#[tokio::test]
async fn the_ai_plays_at_a_rating_and_keeps_it_through_a_restart_and_a_rematch() {
    let mut server = Server::start().await;
    let ana = server.register("Ana").await;
    let game = ana.create(json!({"white": {"ai_rating": 150}, "rated": true})).await;
    let seat = json!({"ai_rating": 150, "ai_level": 1, "rating": 150.0});
    assert_has(&game.play("h8").await["white"], seat.clone());
    server.restart();
    let game = game.by(&ana.at(&server));
    assert_has(&game.call("resign").await.ok()["white"], seat.clone());
    assert_eq!(counts(&server.record("Ana").await["vs_ai"]), [1, 0, 1, 0]);
    assert_has(&game.call("rematch").await.with_status(201)["black"], seat);

    assert_eq!(server.create(json!({})).await.created["white"]["ai_rating"], Value::Null);
    for seat in [json!({"ai_rating": 99}), json!({"ai_rating": 900, "ai_level": 2})] {
        let refusal = server.post("/games", json!({"white": seat})).await;
        assert!(refusal.refused(422, "invalid_request").contains("ai_rating"));
    }
}
