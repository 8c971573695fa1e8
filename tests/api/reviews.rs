//! Reviews that say why. Every line is replayed with the plain referee.

use gomoku_rules::{Position, Rule, Size, parse_points};

use crate::harness::*;

const PASSED_FIVE: &str = "h8 a1 i8 a3 j8 a5 k8 a7 o15 a9 g8";
const IGNORED_FOUR: &str = "h8 i8 i7 j6 g7 j8 j9 h9 a1 k7 a3 k8 a5 l8 a7 m8";
const LONG_ATTACK: &str = "h9 g8 f8 g9 g7 e9 h7 i7 h8 h10 f6 e5 f5 f9 g6 c9 d9 i8 h6 h5 e6 i6 d6";

async fn finished(server: &Server, rule: Rule, moves: &str) -> Game {
    let (start, last) = moves.rsplit_once(' ').unwrap();
    let game =
        server.create(with(people(), json!({"rule": rule.to_string(), "moves": start}))).await;
    game.play(last).await;
    game
}

/// The review of a game won by a five, checked for all that every such review promises.
async fn reviewed(server: &Server, rule: Rule, moves: &str) -> Value {
    let review = finished(server, rule, moves).await.call("review").await.ok();
    let mut position = Position::new(rule, Size::default());
    let entries = review["moves"].as_array().unwrap();
    for (entry, point) in entries.iter().zip(parse_points(moves).unwrap()) {
        let mover = position.turn();
        let before = position.clone();
        position.play(point).unwrap();
        assert_eq!(entry["reason"].is_null(), entry["line"].is_null(), "{entry}");
        let (mut replay, winner) = match entry["reason"].as_str() {
            None => continue,
            Some("missed_five" | "missed_win") => (before, mover),
            Some(_) => (position.clone(), !mover),
        };
        for point in entry["line"].as_array().unwrap() {
            replay.play(point.as_str().unwrap().parse().unwrap()).unwrap();
        }
        assert_eq!(replay.winner(), Some(winner), "{entry} in {moves}");
        assert_is_blamed(entry);
    }
    let ply = review["turning_point"].as_u64().unwrap_or_else(|| panic!("{moves}"));
    let turning_point = &entries[usize::try_from(ply).unwrap() - 1];
    assert_eq!(turning_point["color"], (!position.winner().unwrap()).to_string());
    assert_is_blamed(turning_point);
    review
}

fn assert_is_blamed(entry: &Value) {
    assert!(entry["verdict"] != "best" && entry["verdict"] != "good", "{entry}");
    assert_ne!(entry["move"], entry["best_move"]);
}

#[tokio::test]
async fn a_five_that_is_passed_up_is_named_though_the_game_is_still_won() {
    let review = reviewed(&Server::start().await, Rule::Freestyle, PASSED_FIVE).await;
    assert_has(&review["moves"][8], json!({"reason": "missed_five", "black_win_chance": 1.0}));
    // Nothing stops an open four.
    assert_has(&review["moves"][7], json!({"move": "a7", "reason": null}));
}

#[tokio::test]
async fn a_four_that_is_ignored_is_named_though_the_game_was_lost() {
    let review = reviewed(&Server::start().await, Rule::Freestyle, IGNORED_FOUR).await;
    let expected = json!({"reason": "missed_block", "best_move": "m8", "line": ["m8"]});
    assert_has(&review["moves"][14], expected);
}

#[tokio::test]
async fn a_win_that_is_thrown_away_is_the_turning_point() {
    // Black has an open three at ply 7, and lets white's become an open four.
    let moves = "h8 c3 i8 d3 j8 e3 o15 f3 g8 g3";
    let review = reviewed(&Server::start().await, Rule::Freestyle, moves).await;
    assert_eq!(review["turning_point"], 7);
    assert_has(&review["moves"][6], json!({"reason": "missed_win", "verdict": "blunder"}));
}

#[tokio::test]
async fn a_game_gets_the_same_review_whatever_came_before() {
    let server = Server::with_flags(&["--ai-threads", "1", "--search-threads", "2"]).await;
    let first = reviewed(&server, Rule::Freestyle, LONG_ATTACK).await;
    assert_eq!(first["turning_point"], 6);
    assert_has(&first["moves"][5], json!({"reason": "allowed_win", "black_win_chance": 1.0}));

    server.post("/analysis", json!({"moves": "h9 g8 f8 g9", "time_ms": 100})).await.ok();
    assert_eq!(reviewed(&server, Rule::Freestyle, LONG_ATTACK).await, first);
}

#[tokio::test]
async fn a_review_reads_as_sentences() {
    let server = Server::start().await;
    let game = finished(&server, Rule::Freestyle, IGNORED_FOUR).await;
    let reply = game.by(&server.header("accept", "text/plain")).call("review").await;
    let lines: Vec<_> = reply.text.lines().collect();
    assert_eq!(lines[0], "White won after 16 moves.");
    assert!(lines[1].starts_with("Black's move 9, a1, was the turning point. It "), "{lines:?}");
    assert_eq!(
        lines.last().unwrap(),
        &"Black's move 15, a7, did not block white's four, as m8 would have."
    );
}

#[tokio::test]
async fn the_turning_point_is_not_a_stone_of_the_opening() {
    let server = Server::start().await;
    let game = server.create(with(people(), json!({"opening": "swap2"}))).await;
    game.play("a1 h8 a15").await;
    game.send("choice", json!({"choice": "white"})).await.ok();
    game.play("i8 o1 j8 o3 k8 o5 l8").await;
    assert!(game.call("review").await.ok()["turning_point"].as_u64().unwrap() > 3);
}

#[tokio::test]
async fn a_game_that_no_five_ended_has_no_turning_point() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    game.play("h8").await;
    game.send("resign", json!({"color": "white"})).await.ok();
    assert_has(&game.call("review").await.ok(), json!({"turning_point": null}));
}
