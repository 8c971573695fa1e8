//! Real games and published renju positions, from the folder that `GOMOKU_TEST_DATA` names.

use futures_util::{StreamExt, stream};

use crate::harness::*;

fn lines(file: &str) -> Vec<Value> {
    let folder = std::env::var("GOMOKU_TEST_DATA").expect("GOMOKU_TEST_DATA is not set");
    let text = std::fs::read_to_string(format!("{folder}/{file}")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

async fn replay(server: &Server, record: Value) {
    let game = server
        .create(with(people(), json!({"rule": record["rule"], "size": record["size"]})))
        .await;
    let moves = record["moves"].as_array().unwrap();
    let mut state = game.created.clone();
    for point in moves {
        assert_eq!(state["status"], "playing", "{record} ended early");
        state = game.send("moves", json!({"point": point})).await.ok();
    }
    let full = record["size"].as_u64().unwrap().pow(2) == moves.len() as u64;
    let result = match record["end"].as_str().unwrap() {
        "five" => json!({"winner": record["result"], "reason": "five"}),
        "draw" if full => json!({"winner": null, "reason": "no_moves"}),
        _ => Value::Null,
    };
    assert_has(&state["result"], result);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_DATA"]
async fn real_games_end_on_their_last_move_with_their_result() {
    let (server, games) = (Server::start().await, lines("games.jsonl"));
    assert_eq!(games.len(), 2000);
    stream::iter(games).for_each_concurrent(32, |record| replay(&server, record)).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_DATA"]
async fn published_renju_points_get_their_verdict() {
    let (server, cases) = (Server::start().await, lines("forbidden.jsonl"));
    assert_eq!(cases.len(), 407);
    for case in cases {
        let setup = json!({"black": case["black"], "white": case["white"]});
        let game = server
            .create(with(people(), json!({"rule": "renju", "size": case["size"], "setup": setup})))
            .await;
        let listed = game.created["forbidden"]
            .as_array()
            .unwrap()
            .iter()
            .find(|foul| foul["point"] == case["point"]);
        assert_eq!(
            listed.map_or(json!("none"), |foul| foul["kind"].clone()),
            case["forbidden"],
            "{case}"
        );
        let reply = game.send("moves", json!({"point": case["point"]})).await;
        assert_eq!(reply.json()["code"] == "forbidden_point", listed.is_some(), "{case}");
        assert_eq!(reply.status == 200, listed.is_none(), "{case}");
    }
}
