use crate::harness::*;

#[tokio::test]
async fn an_empty_body_starts_a_person_against_the_ai() {
    let server = Server::start().await;
    let reply = server.send("POST", "/games", "").await;
    let game = reply.with_status(201);
    assert_eq!(reply.headers["location"], format!("/games/{}", game["id"].as_str().unwrap()));
    assert_has(
        &game,
        json!({
            "version": 1, "status": "playing", "turn": "black", "size": 15, "rule": "freestyle", "first": "black",
            "opening": "free", "rated": false, "counted": true, "public": false,
            "black": {"seat": 1, "name": null, "registered": false, "ai_level": null, "open": false},
            "white": {"seat": 2, "name": null, "registered": false, "ai_level": 3, "open": false},
            "board": vec![".".repeat(15); 15], "moves": [], "last_move": null, "ai_move": null, "forbidden": [],
            "result": null, "setup": null, "offer": null, "clock": null, "swap2": null, "rematch": null, "warnings": [],
        }),
    );
    let created: jiff::Timestamp = game["created_at"].as_str().unwrap().parse().unwrap();
    assert_eq!(game["updated_at"], format!("{created:.3}"));
}

#[tokio::test]
async fn rows_count_from_the_bottom_and_columns_from_the_left() {
    let server = Server::start().await;
    let game = server.create(json!({"size": 5, "first": "white", "white": {}})).await;
    game.play("b1").await;
    let game = game.send("moves", json!({"row": 2, "col": 5})).await.ok();
    assert_has(
        &game,
        json!({
            "board": [".O...", "....X", ".....", ".....", "....."], "turn": "white", "version": 3,
            "last_move": {"color": "black", "point": "e2", "row": 2, "col": 5},
        }),
    );
}

#[tokio::test]
async fn five_ends_the_game_for_good() {
    let server = Server::start().await;
    let game = server.create(between("Ana", "Ben")).await;
    let end = game.play(BLACK_WINS).await;
    let result = json!({"winner": "black", "winner_name": "Ana", "reason": "five", "line": ["h8", "i8", "j8", "k8", "l8"]});
    assert_has(&end, json!({"status": "finished", "turn": null, "result": result}));
    game.place("a5").await.refused(409, "game_over");
    for route in ["undo", "resign", "abort", "draw", "offer", "join"] {
        game.call(route).await.refused(409, "game_over");
    }
    assert_eq!(game.get().await, end);
}

#[tokio::test]
async fn six_in_a_row_wins_goes_on_or_is_refused_by_rule() {
    let server = Server::start().await;
    let join_six = async |rule| {
        let game = server.create(with(people(), json!({"rule": rule}))).await;
        (game.play("c8 a1 d8 a3 e8 a5 g8 a7 h8 a9").await, game.place("f8").await)
    };
    assert_eq!(
        join_six("freestyle").await.1.ok()["result"]["line"],
        json!(["c8", "d8", "e8", "f8", "g8", "h8"])
    );
    assert_eq!(join_six("standard").await.1.ok()["status"], "playing");
    assert_eq!(join_six("caro").await.1.ok()["status"], "playing");
    let (before, reply) = join_six("renju").await;
    assert_eq!(before["forbidden"], json!([{"point": "f8", "kind": "overline"}]));
    assert!(reply.refused(422, "forbidden_point").contains("f8 makes an overline"));
}

#[tokio::test]
async fn a_five_into_each_corner_wins_in_each_direction_on_each_size() {
    let server = Server::start().await;
    for size in 5..=26_u8 {
        for (row, col, up, right) in [
            (1, 1, 0, 1),
            (size, size, -1, 0),
            (size, 1, -1, 1),
            (1, size, 1, 0),
            (size, size, -1, -1),
        ] {
            let corner = gomoku_rules::Point::new(row, col).unwrap();
            let four: Vec<_> = (1..5)
                .map(|step| corner.offset(up * step, right * step).unwrap().to_string())
                .collect();
            let game = server
                .create(with(people(), json!({"size": size, "setup": {"black": four}})))
                .await;
            assert_eq!(
                game.play(&corner.to_string()).await["result"]["winner"],
                "black",
                "{size} {corner}"
            );
        }
    }
}

#[tokio::test]
async fn a_full_board_is_a_draw_unless_the_last_point_makes_five() {
    let server = Server::start().await;
    let small = || with(between("Ana", "Ben"), json!({"size": 5}));
    let end = server.create(small()).await.play(FULL_BOARD).await;
    assert_has(&end["result"], json!({"winner": null, "reason": "no_moves", "line": []}));
    for name in ["Ana", "Ben"] {
        assert_eq!(counts(&server.record(name).await), [1, 0, 0, 1]);
    }
    let moves = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 c4 e3 a5 a4 b5 b4 c5 d4 d5 e4 e5";
    assert_has(
        &server.create(small()).await.play(moves).await["result"],
        json!({"winner": "black", "reason": "five"}),
    );
}

#[tokio::test]
async fn a_start_position_is_a_list_a_string_or_a_setup_and_is_not_counted() {
    let server = Server::start().await;
    for moves in [json!(["h8", " I9 "]), json!("h8i9"), json!("H8, i9")] {
        let game = server.create(json!({"moves": moves, "black": {"name": "Ana"}})).await;
        assert_eq!(points(&game.created), ["h8", "i9"]);
        assert_eq!(game.call("resign").await.ok()["counted"], false);
    }
    assert_eq!(counts(&server.record("Ana").await), [0; 4]);

    let setup = json!({"black": ["h8", "i8"], "white": []});
    let game = server
        .create(json!({"rule": "renju", "first": "white", "setup": setup, "white": {}}))
        .await;
    assert_has(
        &game.get().await,
        json!({"setup": setup, "moves": [], "turn": "white", "counted": false}),
    );
}

#[tokio::test]
async fn any_earlier_ply_can_be_shown() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    let end = game.play(BLACK_WINS).await;
    let at = async |ply| server.get(&game.path(&format!("?ply={ply}"))).await;
    let early = at(1).await.ok();
    assert_has(
        &early,
        json!({"status": "playing", "turn": "white", "result": null, "last_move": {"point": "h8"}}),
    );
    assert_eq!(early["board"][0], "...............");
    assert_eq!(at(9).await.ok(), end);
    assert!(at(10).await.refused(422, "invalid_request").contains("0 to 9"));
}

#[tokio::test]
async fn a_colour_or_version_guards_a_move() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    game.send("moves", json!({"point": "h8", "color": "black", "version": 1})).await.ok();
    game.send("moves", json!({"point": "h9", "color": "black"}))
        .await
        .refused(409, "not_your_turn");
    for route in ["undo", "resign", "abort", "draw", "offer", "join", "rematch"] {
        assert!(
            game.send(route, json!({"version": 1}))
                .await
                .refused(409, "version_conflict")
                .contains("version 2")
        );
    }
    assert!(game.place("h8").await.refused(409, "point_occupied").contains("h8"));
    assert_eq!(game.get().await["version"], 2);
}

#[tokio::test]
async fn an_unchanged_game_is_not_sent_again() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    let tag = server.get(&game.path("")).await.headers["etag"].to_str().unwrap().to_owned();
    let cached = server.header("if-none-match", &format!("\"other\", W/{tag}"));
    assert_eq!(cached.get(&game.path("")).await.status, 304);
    assert_eq!(cached.header("accept", "text/plain").get(&game.path("")).await.status, 200);
    game.play("h8").await;
    assert_eq!(cached.get(&game.path("")).await.status, 200);
}

#[tokio::test]
async fn a_client_that_prefers_text_gets_a_drawn_board() {
    let server = Server::start().await;
    let game = server.create(with(between("Ana", "Ben"), json!({"size": 5}))).await;
    game.play("a1").await;
    let drawn = game.by(&server.header("accept", "text/plain")).place("e4").await.text;
    let expected = "
X Black (Ana)
O White (Ben)

    a b c d e
 5  . . . . .  5
 4  . . . .(O) 4
 3  . . . . .  3
 2  . . . . .  2
 1  X . . . .  1
    a b c d e

Move 2: White (Ben) played e4.
Black (Ana) to move.
";
    assert_eq!(drawn, format!("Game {} (freestyle){expected}", game.id));
    let end = game
        .by(&server.header("accept", "application/json;q=0.5, text/*"))
        .call("resign")
        .await
        .text;
    assert!(end.ends_with("White (Ben) wins by resignation.\n"), "{end}");
    assert_eq!(
        game.by(&server.header("accept", "application/json, text/plain, */*")).get().await["size"],
        5
    );
}

#[tokio::test]
async fn resigning_is_for_the_only_person_the_given_colour_or_the_side_to_move() {
    let server = Server::start().await;
    for (settings, body, winner) in [
        (json!({"black": {"ai_level": 1}}), json!({}), "black"),
        (people(), json!({"color": "white"}), "black"),
        (people(), json!({}), "white"),
    ] {
        let end = server.create(settings).await.send("resign", body).await.ok();
        assert_has(&end["result"], json!({"winner": winner, "reason": "resignation"}));
    }
    server
        .create(json!({}))
        .await
        .send("resign", json!({"color": "white"}))
        .await
        .refused(403, "not_your_seat");
}

#[tokio::test]
async fn a_game_can_be_aborted_until_both_sides_have_moved() {
    let server = Server::start().await;
    let game = server.create(between("Ana", "Ben")).await;
    assert_eq!(game.play("h8 h9").await["abortable"], false);
    game.call("abort").await.refused(409, "too_late_to_abort");
    assert_eq!(game.send("undo", json!({"plies": 1})).await.ok()["abortable"], true);
    assert_has(
        &game.call("abort").await.ok(),
        json!({"status": "aborted", "result": null, "counted": false}),
    );
    assert_eq!(counts(&server.record("Ana").await), [0; 4]);
}

#[tokio::test]
async fn a_rematch_swaps_the_colours_and_is_made_once() {
    let server = Server::start().await;
    let game = server
        .create(
            json!({"size": 9, "rule": "caro", "black": {"name": "Ana"}, "white": {"ai_level": 2}}),
        )
        .await;
    game.call("rematch").await.refused(409, "game_not_over");
    game.call("resign").await.ok();

    let (one, other) = tokio::join!(game.call("rematch"), game.call("rematch"));
    assert_eq!(one.status + other.status, 201 + 200);
    assert_eq!(one.json()["id"], other.json()["id"]);
    assert_eq!(game.get().await["rematch"], one.json()["id"]);
    let swapped = json!({"size": 9, "rule": "caro", "black": {"ai_level": 2}, "white": {"name": "Ana"}, "turn": "white"});
    assert_has(&one.json(), swapped);

    server.adopt(one.json()).call("abort").await.ok();
    assert_ne!(game.call("rematch").await.with_status(201)["id"], one.json()["id"]);
}
