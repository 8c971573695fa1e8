//! Imports, exports and pictures. The formats themselves are tested in `gomoku-records`.

use crate::harness::*;

const UNFINISHED: &str = "(;SZ[15]RU[Renju]PB[Ana]PW[<b>Ben];B[hh];W[hg] (;B[ih]) (;B[gg]))";

#[tokio::test]
async fn an_unfinished_import_is_played_on_and_touches_no_record() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let game = ana.import("", UNFINISHED).await;
    assert_eq!(points(&game.created), ["h8", "h9", "i8"]);
    assert_has(
        &game.created,
        json!({"rule": "renju", "turn": "white", "counted": false, "warnings": [], "black": {"name": "Ana", "registered": false}}),
    );
    let game = game.by(&server);
    let end = game.play("a1 j8 a2 k8 a3 l8").await;
    assert_has(&end, json!({"counted": false, "result": {"winner_name": "Ana", "reason": "five"}}));
    assert_eq!(counts(&server.record("Ana").await), [0; 4]);
    server.get("/players/%3Cb%3EBen").await.refused(404, "player_not_found");

    let rematch = game.call("rematch").await.with_status(201);
    assert_has(&rematch, json!({"counted": false, "white": {"name": "Ana", "registered": false}}));
    let empty = server.import("", "(;PB[Ana])").await;
    assert_has(&empty.call("resign").await.ok(), json!({"counted": false}));
    assert_eq!(ana.list("/games?").await, Vec::<Value>::new());
    let public = server.import("public=true", UNFINISHED).await;
    assert_eq!(server.list("/games?").await, [public.get().await]);
}

#[tokio::test]
async fn the_ai_plays_an_import_on() {
    let server = Server::start().await;
    let game = server.import("ai=white&ai_level=5", "h8 a1 i8 a2 j8 a3 o15 a4 k8").await;
    assert_has(
        &game.created,
        json!({"ai_move": {"point": "a5"}, "white": {"ai_level": 5}, "status": "finished"}),
    );
    let over = server.import("ai=white", BLACK_WINS).await.created;
    assert!(over["white"]["ai_level"].is_null() && over["warnings"][0].is_string());
    server.send("POST", "/games/import?ai_level=5", "h8").await.refused(422, "invalid_request");
}

#[tokio::test]
async fn a_finished_import_is_replayed_reviewed_and_kept_through_a_restart() {
    let mut server = Server::start().await;
    for (file, reason) in [(BLACK_WINS, "five"), ("(;RE[B+R];B[hh];W[aa];B[ii])", "recorded")] {
        let game = server.import("", file).await;
        assert_has(&game.created["result"], json!({"winner": "black", "reason": reason}));
        server.restart();
        let game = game.by(&server);
        assert_eq!(game.get().await, game.created);
        assert_eq!(points(&server.get(&game.path("?ply=1")).await.ok()), ["h8"]);
        assert_eq!(game.call("review").await.ok()["moves"][0]["move"], "h8");
        game.place("b2").await.refused(409, "game_over");
        assert_has(&game.call("rematch").await.with_status(201), json!({"moves": []}));
    }
}

#[tokio::test]
async fn a_repeated_import_gets_the_first_answer_with_its_warnings() {
    let server = Server::start().await;
    let client = server.header("idempotency-key", "7");
    let first = client.import("", "h8 i9 h8").await.created;
    assert!(first["warnings"][0].as_str().unwrap().contains("Move 3"));
    assert_eq!(client.import("", "h8 i9 h8").await.created, first);
    let other = client.send("POST", "/games/import?size=20", "h8 i9 h8").await;
    other.refused(422, "idempotency_key_reused");
}

#[tokio::test]
async fn a_bad_file_is_refused_with_its_cause() {
    let server = Server::start().await;
    let send = async |query: &str, file: &str| {
        server.send("POST", &format!("/games/import?{query}"), file).await
    };
    assert!(send("", "h8\nh8 i9").await.refused(422, "invalid_record").contains("line 2"));
    let two = "(;B[hh])(;B[aa])";
    assert!(send("", two).await.refused(422, "several_games").contains("?game=2"));
    assert_eq!(points(&send("game=2", two).await.with_status(201)), ["a15"]);
    assert!(send("colour=red", two).await.refused(422, "invalid_request").contains("colour"));
    let form = server.header("content-type", "multipart/form-data; boundary=x");
    assert!(form.send("POST", "/games/import", two).await.text.contains("--data-binary"));
    server.get("/games/import").await.refused(405, "method_not_allowed");
}

#[tokio::test]
async fn files_are_read_up_to_8_mb() {
    let server = Server::start().await;
    let file = format!("(;B[hh]C[{}])", "x".repeat((8 << 20) - 11));
    // More of them than the uploads' budget holds at once.
    for _ in 0..9 {
        assert_eq!(points(&server.import("", file.as_str()).await.created), ["h8"]);
    }
    let mut socket = server
        .raw("POST /games/import HTTP/1.1\r\nHost: x\r\nContent-Length: 8388609\r\n\r\n")
        .await;
    let mut status = [0; 12];
    tokio::io::AsyncReadExt::read_exact(&mut socket, &mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[tokio::test]
async fn without_guests_an_import_is_to_look_at_or_to_play_against_the_ai() {
    let server = Server::with_flags(&["--no-guests"]).await;
    let ana = server.register("Ana").await;
    server.send("POST", "/games/import", BLACK_WINS).await.refused(403, "guests_disabled");
    ana.send("POST", "/games/import", "h8").await.refused(403, "guests_disabled");
    assert_eq!(ana.import("", BLACK_WINS).await.created["status"], "finished");
    let game = ana.import("ai=white", "h8").await;
    game.by(&server).place("a1").await.refused(401, "token_required");
    game.call("resign").await.ok();
    assert_eq!(counts(&server.record("Ana").await), [0; 4]);
}

#[tokio::test]
async fn an_export_imports_as_the_same_game() {
    let server = Server::start().await;
    let game =
        server.create(with(between(r"a]b\c", "五"), json!({"rule": "caro", "size": 26}))).await;
    let mut played = game.play("z26 a1 t7").await;
    // A file's names are only labels.
    for color in ["black", "white"] {
        played[color]["player_id"] = Value::Null;
    }
    for (format, query, fields) in [
        ("sgf", "", &["board", "turn", "rule", "black", "white"][..]),
        ("PSQ", "", &["board", "turn", "rule", "black", "white"]),
        ("moves", "size=26", &["board", "turn"]),
        ("grid", "", &["board", "turn"]),
    ] {
        let file = server.get(&game.path(&format!("/export?format={format}"))).await;
        assert!(!file.headers["content-disposition"].to_str().unwrap().contains(&game.id));
        let again = server.import(query, file.text).await.created;
        assert!(fields.iter().all(|field| again[field] == played[field]), "{format}: {again}");
    }
    game.call("resign").await.ok();
    assert!(server.get(&game.path("/export")).await.text.contains("RE[B+R]"));

    let set_up = server.create(with(people(), json!({"setup": {"black": "h8"}}))).await;
    let refusal = server.get(&set_up.path("/export?format=psq")).await;
    assert!(refusal.refused(422, "not_exportable").contains("set-up"));
}

#[tokio::test]
async fn a_board_is_drawn_at_any_ply() {
    let server = Server::start().await;
    let game = server.create(between("<script>", "Ben")).await;
    game.play(BLACK_WINS).await;
    let get = async |rest: &str| server.get(&game.path(&format!("/board.{rest}"))).await;
    let svg = get("svg").await;
    assert!(svg.text.contains("winning") && svg.text.contains("&lt;script&gt;"));
    assert_eq!(svg.headers["content-type"], "image/svg+xml");
    assert!(!get("svg?ply=8").await.text.contains("winning"));
    assert!(get("png?ply=0").await.text.contains("PNG\r\n"));
    let text = get("txt?ply=3&numbers=true").await.text;
    assert!(text.contains("X1(X3)") && !text.contains(&game.id), "{text}");
    assert!(get("png?ply=10").await.refused(422, "invalid_request").contains("0 to 9"));
    let again = server.header("if-none-match", svg.headers["etag"].to_str().unwrap());
    assert_eq!(again.get(&game.path("/board.svg")).await.status, 304);
}
