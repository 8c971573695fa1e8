use futures_util::future::join_all;

use crate::harness::*;

const LONG: &str = r#"{"size":20,"moves":"b2","time_ms":10000}"#;

async fn analyse(server: &Server, body: Value) -> Value {
    server.post("/analysis", body).await.ok()
}

fn words(list: &Value) -> String {
    list.as_array()
        .unwrap()
        .iter()
        .map(|point| point.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

async fn backlog(server: &Server) -> f64 {
    server.metric("gomoku_ai_backlog_seconds").await
}

#[tokio::test]
async fn a_forced_win_for_either_side_plays_out_to_the_five() {
    let server = Server::start().await;
    for (moves, winner, chance) in
        [("h8 a1 i8 a3 h9 o1 h10 o3", "black", 1.0), ("h8 a1 i8 a3 j8 a5 k8", "black", 0.0)]
    {
        let analysis = analyse(&server, json!({"moves": moves, "time_ms": 5000})).await;
        assert_has(&analysis, json!({"win_chance": chance, "forced_win": {"winner": winner}}));
        assert_eq!(analysis["best_move"]["point"], analysis["forced_win"]["moves"][0]);
        let game = server.create(with(people(), json!({"moves": moves}))).await;
        assert_eq!(
            game.play(&words(&analysis["forced_win"]["moves"])).await["result"]["winner"],
            winner
        );
    }
}

#[tokio::test]
async fn lines_are_legal_distinct_and_in_order() {
    let server = Server::with_flags(&["--search-threads", "2"]).await;
    let start = json!({"rule": "renju", "moves": "b2 d4 c5"});
    let analysis = analyse(&server, with(start.clone(), json!({"lines": 5, "time_ms": 300}))).await;
    assert_has(&analysis, json!({"turn": "white", "forced_win": null, "forbidden": []}));
    let lines = analysis["lines"].as_array().unwrap();
    let firsts: std::collections::HashSet<_> = lines.iter().map(|line| &line["moves"][0]).collect();
    assert_eq!(firsts.len(), 5);
    assert!(lines.is_sorted_by(|a, b| a["win_chance"].as_f64() >= b["win_chance"].as_f64()));
    for line in lines {
        server.create(with(people(), start.clone())).await.play(&words(&line["moves"])).await;
    }
}

#[tokio::test]
async fn each_line_is_ranked_and_valued_by_its_own_move() {
    let server = Server::start().await;
    // Each side has an open three. Black wins by making an open four, at g8 or k8, and loses
    // by any move that neither makes a four nor stops white's.
    let start = json!({"moves": "h8 c3 i8 d3 j8 e3", "lines": 5, "time_ms": 1000});
    let analysis = analyse(&server, start).await;
    let lines = analysis["lines"].as_array().unwrap();
    let mut best = [0, 1].map(|rank| lines[rank]["moves"][0].as_str().unwrap());
    best.sort_unstable();
    assert_eq!(best, ["g8", "k8"]);
    let chance = |rank: usize| lines[rank]["win_chance"].as_f64().unwrap();
    assert!(chance(1) > 0.99 && chance(4) < chance(1), "{analysis}");
}

#[tokio::test]
async fn a_bad_analysis_is_refused_by_its_cause() {
    let server = Server::start().await;
    for (body, cause) in [
        (json!({"time_ms": 10_001}), "1 to 10000"),
        (json!({"lines": 6}), "1 to 5"),
        (json!({"moves": BLACK_WINS}), "already decided"),
        (json!({"depth": 9}), "`depth`"),
    ] {
        assert!(
            server.post("/analysis", body).await.refused(422, "invalid_request").contains(cause)
        );
    }
}

#[tokio::test]
async fn a_hint_is_for_a_game_that_is_on_and_not_rated() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    let before = game.play("h8 a1 i8 a2 j8 a3 o15 a4 k8").await;
    assert_eq!(
        server.get(&game.path("/hint")).await.ok()["best_move"],
        json!({"point": "a5", "row": 5, "col": 1})
    );
    assert_eq!(game.get().await, before);
    game.play("a5").await;
    server.get(&game.path("/hint")).await.refused(409, "game_over");

    let rated = server.register("Ana").await.create(json!({"rated": true})).await;
    server.get(&rated.path("/hint")).await.refused(409, "rated_game");
    rated.call("review").await.refused(409, "game_not_over");
}

#[tokio::test]
async fn a_hint_at_a_ply_is_for_any_game_but_a_rated_one_that_is_on() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    game.play("h8 a1 i8 a2 j8 a3 o15 a4 k8 a5").await;
    let hint = async |game: &Game, ply| {
        server.get(&game.path(&format!("/hint?time_ms=50&ply={ply}"))).await
    };
    assert_has(&hint(&game, 9).await.ok(), json!({"turn": "white", "best_move": {"point": "a5"}}));
    assert_has(&hint(&game, 0).await.ok(), json!({"turn": "black", "best_move": {"point": "h8"}}));
    assert!(hint(&game, 10).await.refused(422, "invalid_request").contains("already decided"));
    assert!(hint(&game, 11).await.refused(422, "invalid_request").contains("0 to 10"));

    let rated = server.register("Ana").await.create(json!({"rated": true})).await;
    rated.play("h8").await;
    hint(&rated, 0).await.refused(409, "rated_game");
    rated.call("resign").await.ok();
    hint(&rated, 1).await.ok();
}

#[tokio::test]
async fn a_hint_keeps_to_the_opening_and_passes_back_when_behind() {
    let server = Server::start().await;
    let hint = async |game: &Game| server.get(&game.path("/hint?time_ms=50")).await.ok();
    let pro = server.create(with(people(), json!({"opening": "pro"}))).await;
    pro.play("h8 h9").await;
    pro.play(hint(&pro).await["best_move"]["point"].as_str().unwrap()).await;

    let start = json!({"rule": "renju", "moves": "a1 h8 a15 i8 o1 j8 o15 k8 a8"});
    let renju = server.create(with(people(), start)).await;
    assert_has(&hint(&renju).await, json!({"pass": false, "win_chance": 1.0}));
    renju.send("moves", json!({"pass": true})).await.ok();
    assert_has(&hint(&renju).await, json!({"pass": true, "win_chance": 0.5, "forced_win": null}));
}

#[tokio::test]
async fn a_threat_comes_with_its_defences() {
    let server = Server::start().await;
    for (moves, defences) in [
        ("a1 h8 a2 h9 a3 i9 a4", json!(["a5"])),
        ("h8 a1 i8 a3 j8 a5 k8", json!([])),
        ("h8 i9", Value::Null),
    ] {
        let analysis = analyse(&server, json!({"moves": moves, "time_ms": 2000})).await;
        assert_eq!(analysis["defences"], defences, "{moves}: {analysis}");
    }
}

#[tokio::test]
async fn a_review_finds_the_move_that_threw_the_game_away() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    // Black has five to play at ply 9, and lets white have theirs instead.
    game.play("h8 a1 i8 a2 j8 a3 k8 a4 o15 a5").await;
    let review = game.call("review").await.ok();
    assert_eq!((review["moves"].as_array().unwrap().len(), &review["decided_at"]), (10, &json!(9)));
    assert_has(
        &review["moves"][8],
        json!({"ply": 9, "move": "o15", "verdict": "blunder", "black_win_chance": 0.0}),
    );
    assert!(["g8", "l8"].map(Value::from).contains(&review["moves"][8]["best_move"]));
    assert_has(&review["moves"][7], json!({"black_win_chance": 1.0}));
    assert_has(&review["moves"][9], json!({"move": "a5", "best_move": "a5", "verdict": "best"}));
}

#[tokio::test]
async fn analysis_leaves_room_for_games_and_stops_when_its_client_leaves() {
    let server = Server::with_flags(&["--ai-threads", "1"]).await;
    let request = format!(
        "POST /analysis HTTP/1.1\r\nhost: test\r\ncontent-length: {}\r\n\r\n{LONG}",
        LONG.len()
    );
    // Left to run, these would take longer than the test waits.
    let rounds = async {
        for _ in 0..8 {
            let socket = server.raw(&request).await;
            eventually("it starts", async || backlog(&server).await > 1.0).await;
            server.send("POST", "/analysis", LONG).await.refused(503, "busy");
            join_all([3, 5].map(async |level| {
                server.create(json!({"white": {"ai_level": level}})).await.play("h8").await
            }))
            .await;
            drop(socket);
            eventually("it stops", async || backlog(&server).await <= 0.0).await;
        }
    };
    tokio::time::timeout(PATIENCE, rounds).await.unwrap();
}

#[tokio::test]
async fn at_shutdown_an_analysis_answers_with_what_it_has() {
    let server = Server::start().await;
    let stop = async {
        eventually("it starts", async || backlog(&server).await > 1.0).await;
        server.terminate();
    };
    let (reply, ()) = tokio::join!(server.send("POST", "/analysis", LONG), stop);
    assert!(reply.ok()["best_move"].is_object());
}
