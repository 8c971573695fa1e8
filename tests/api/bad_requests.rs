use crate::harness::*;

#[tokio::test]
async fn a_point_off_the_board_is_refused_with_the_range() {
    let server = Server::start().await;
    let game = server.create(json!({"size": 9})).await;
    let numbers = ["0", "-1", "10", "27", "256", "1.5", "100000000000000000000"];
    let pairs = numbers
        .into_iter()
        .flat_map(|n| [format!(r#"{{"row":{n},"col":1}}"#), format!(r#"{{"row":1,"col":{n}}}"#)]);
    let named = ["j1", "a10", "a0", "a-1", "a999999999999"]
        .map(|point| json!({"point": point}).to_string());
    for body in pairs.chain(named) {
        let detail = server
            .send("POST", &game.path("/moves"), body)
            .await
            .refused(422, "point_out_of_range");
        assert!(detail.contains("1 to 9"), "{detail}");
    }
    assert_eq!(game.get().await, game.created);
}

#[tokio::test]
async fn a_bad_game_is_refused_by_its_cause_and_not_stored() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    for (body, cause) in [
        (json!({"sise": 9}), "unknown field `sise`"),
        (json!({"black": {"nmae": "x"}}), "black.nmae"),
        (json!({"size": 4}), "size: 4 is not a whole number from 5 to 26"),
        (json!({"size": "15"}), "from 5 to 26"),
        (json!({"rule": "pente"}), "`pente`, expected one of `freestyle`"),
        (json!({"white": {"ai_level": 9}}), "from 1 to 8"),
        (json!({"white": {"ai_level": 1, "name": "x"}}), "only one of"),
        (json!({"white": ["Ben"]}), "a JSON object"),
        (json!([9]), "a JSON object"),
        (json!({"black": {"ai_level": 1}, "white": {"ai_level": 2}}), "both seats"),
        (between("Ben", " BEN"), "both seats"),
        (between("Ben", "a\u{0}b"), "control character"),
        (between("Ben", &"x".repeat(5000)), "1 to 32"),
        (json!({"rule": "renju", "first": "white"}), "black opens"),
        (json!({"moves": "h8 oops"}), "\"oops\" is not a point"),
        (json!({"moves": 8}), "expected points"),
        (json!({"moves": "h8 h8"}), "at move 2"),
        (json!({"moves": BLACK_WINS}), "already decided"),
        (json!({"moves": FULL_BOARD, "size": 5}), "already decided"),
        (json!({"moves": "h8", "setup": {}}), "not both"),
        (json!({"setup": {"black": ["h8"], "white": ["h8"]}}), "two stones on h8"),
        (json!({"deadlines": {"move_s": 0}}), "deadlines.move_s: 0 is not a whole number from 1"),
        (json!({"clock": {}, "white": {}}), "initial_s"),
        (json!({"opening": "swap2", "rule": "renju"}), "not for renju"),
        (json!({"opening": "swap2", "moves": "h8"}), "empty board"),
        (json!({"rated": true, "seed": 1}), "no seed"),
        (json!({"rated": true, "size": 14}), "size 15"),
        (json!({"rated": true, "moves": "h8"}), "empty board"),
        (json!({"rated": true, "white": {"name": "Ben"}}), "only registered"),
    ] {
        let detail = ana.post("/games", body.clone()).await.refused(422, "invalid_request");
        assert!(detail.contains(cause) && detail.len() < 500, "{body} gave {detail}");
    }
    for body in
        [json!({"moves": "p1"}), json!({"moves": ["a0"]}), json!({"setup": {"white": ["a16"]}})]
    {
        assert!(
            ana.post("/games", body).await.refused(422, "point_out_of_range").contains("1 to 15")
        );
    }
    ana.post("/games?size=9", json!({})).await.refused(422, "invalid_request");
    assert!(ana.list("/games?limit=9").await.is_empty());
    server.get("/players/Ben").await.refused(404, "player_not_found");
}

#[tokio::test]
async fn a_move_needs_exactly_one_way_of_naming_its_point() {
    let server = Server::start().await;
    let game = server.create(json!({})).await;
    for body in [
        json!({}),
        json!({"row": 8}),
        json!({"point": "h8", "row": 8, "col": 8}),
        json!({"point": "8h"}),
    ] {
        assert!(game.send("moves", body).await.refused(422, "invalid_request").contains("h8"));
    }
    let twice = server.send("POST", &game.path("/moves"), r#"{"point":"h8","point":"h9"}"#).await;
    assert!(twice.refused(422, "invalid_request").contains("duplicate field `point`"));
}

#[tokio::test]
async fn what_is_not_json_is_malformed() {
    let server = Server::start().await;
    for body in [
        &b"size=9"[..],
        b"{\"size\":9",
        b"{} {}",
        b"{'size':9}",
        b"{\"sise\":9,}",
        b"{\"rule\":\"\xff\"}",
    ] {
        server.send("POST", "/games", body).await.refused(400, "malformed_json");
    }
}

#[tokio::test]
async fn a_body_as_people_save_it_reads_like_a_clean_one() {
    let server = Server::start().await;
    let text = "\u{feff}{\r\n \"rule\": \" RENJU \", \"size\": 9.0, \"seed\": null, \"black\": {\"name\": \" Zoë \"}}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for body in [text.into(), utf16] {
        let form = server.header("content-type", "application/x-www-form-urlencoded");
        let game = form.send("POST", "/games", body).await.with_status(201);
        assert_has(&game, json!({"rule": "renju", "size": 9, "black": {"name": "Zoë"}}));
    }
}

#[tokio::test]
async fn a_bad_query_is_refused_by_name() {
    let server = Server::start().await;
    for (path, cause) in [
        ("/games?limit=0", "limit: \"0\" is not a whole number from 1 to 100"),
        ("/games?limit=101", "1 to 100"),
        ("/games?cursor=zz", "cursor"),
        ("/games?staus=waiting", "staus"),
        ("/games?status=over", "`waiting`"),
        ("/games?counted=maybe", "counted"),
        ("/games?outcome=win", "give player"),
        ("/games?player=%00", "control character"),
        ("/players?sort=elo", "`rating`"),
        ("/players?cursor=312000", "cursor"),
    ] {
        let detail = server.get(path).await.refused(422, "invalid_request");
        assert!(detail.contains(cause), "{path} gave {detail}");
    }
}

#[tokio::test]
async fn what_does_not_exist_is_a_problem_too() {
    let server = Server::start().await;
    for id in ["nope", "%00", "%ff", &"0".repeat(32)] {
        server.get(&format!("/games/{id}")).await.refused(404, "game_not_found");
        server.get(&format!("/games/{id}/events")).await.refused(404, "game_not_found");
        server.post(&format!("/games/{id}/undo"), json!({})).await.refused(404, "game_not_found");
        server.get(&format!("/players/{id}")).await.refused(404, "player_not_found");
    }
    for path in ["/game", "/games/", "/docs/nothing.js"] {
        server.get(path).await.refused(404, "route_not_found");
    }
    for (method, path, allowed) in
        [("PUT", "/games", "POST"), ("GET", "/games/x/moves", "POST"), ("POST", "/docs/", "GET")]
    {
        let reply = server.send(method, path, "").await;
        assert!(reply.refused(405, "method_not_allowed").contains(allowed));
        assert!(reply.headers["allow"].to_str().unwrap().contains(allowed));
    }
}
