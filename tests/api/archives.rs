//! Files of many games, and what a maker may do with an import.

use std::fmt::Write;

use crate::harness::*;

const CUP: &str = "(;GM[4]SZ[15]DT[2025-03-01]EV[Cup]RO[2]RE[W+R];B[hh];W[ig])";

async fn archive(client: &Client, query: &str, file: &str) -> Value {
    client.send("POST", &format!("/imports?{query}"), file).await.with_status(201)
}

fn ids(games: &[Value]) -> Vec<&str> {
    games.iter().map(|game| game["id"].as_str().unwrap()).collect()
}

fn games(archive: &Value) -> &[Value] {
    archive["games"].as_array().unwrap()
}

#[tokio::test]
async fn an_import_keeps_its_date_event_and_ending() {
    let server = Server::start().await;
    let game = server.import("", CUP).await;
    assert_eq!(game.created["info"], json!({"date": "2025-03-01", "event": "Cup", "round": "2"}));
    let file = server.get(&game.path("/export")).await.text;
    for property in ["DT[2025-03-01]", "EV[Cup]", "RO[2]", "RE[W+R"] {
        assert!(file.contains(property), "{property} in {file}");
    }
    let played = server.create(json!({})).await;
    assert_eq!(played.created["info"], Value::Null);
    assert!(server.get(&played.path("/export")).await.text.contains("PW[AI level 3]"));
}

#[tokio::test]
async fn a_given_encoding_decides() {
    let server = Server::start().await;
    let file = b"(;GM[4]PB[\xc8\xe2\xe0\xed];B[hh])";
    for (encoding, name) in [("windows-1251", "Иван"), ("latin1", "Èâàí")] {
        let game = server.import(&format!("encoding={encoding}"), file).await;
        assert_eq!(game.created["black"]["name"], name);
    }
    let unknown = server.send("POST", "/games/import?encoding=morse", file).await;
    assert!(unknown.refused(422, "invalid_request").contains("encoding"));
}

#[tokio::test]
async fn hundreds_of_games_leave_as_one_file_and_come_back_with_their_dates() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let mut file = String::new();
    for (number, column) in (0..300).zip(('a'..='o').cycle()) {
        let date = format!("20{:02}-03-{:02}", number / 28, number % 28 + 1);
        writeln!(file, "(;GM[4]DT[{date}]PB[a\\]{number}]RE[B+T];B[hh];W[{column}a])").unwrap();
    }
    let original = archive(&ana, "public=true", &file).await;
    let played = server.create(between("Cy", "Di")).await;
    played.play(BLACK_WINS).await;
    server.create(json!({"public": true})).await;

    let exported = server.get("/games/export").await;
    assert_eq!(exported.headers["content-type"], "application/x-go-sgf; charset=utf-8");
    let returned = archive(&ben, "", &exported.text).await;
    assert_eq!(returned["refused"], json!([]));
    let (newest, rest) = games(&returned).split_first().unwrap();
    assert_eq!(newest["info"]["date"], played.created["created_at"].as_str().unwrap()[..10]);
    let facts =
        |game: &Value| ["info", "black", "result", "plies"].map(|field| game[field].clone());
    assert_eq!(rest.len(), 300);
    assert!(rest.iter().rev().map(facts).eq(games(&original).iter().map(facts)));

    assert_eq!(ben.list("/me/games?limit=100").await.len(), 301);
    assert_eq!(server.get("/games/export?player=Cy").await.text.matches("(;").count(), 1);
    assert_eq!(server.get("/games/export?status=playing").await.text, "");
    server.get("/games/export?limit=5").await.refused(422, "invalid_request");
}

#[tokio::test]
async fn a_file_sent_again_adds_only_its_new_games() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let file = format!("{CUP}{CUP}(;B[hh];W[hh];B[ii])");
    let (first, twin) = tokio::join!(archive(&ana, "", &file), archive(&ana, "", &file));
    assert_eq!((games(&first).len(), &first["refused"][0]["game"]), (2, &json!(3)));
    assert_eq!(first, twin);

    let grown = archive(&ana, "", &format!("{file}(;B[aa])")).await;
    assert_eq!(ids(games(&grown))[..2], ids(games(&first)));
    assert_eq!(ana.list("/me/games?").await.len(), 3);
    assert_ne!(ids(games(&archive(&ben, "", &file).await)), ids(games(&first)));
    assert_eq!(server.list("/games?").await.len(), 0);
}

#[tokio::test]
async fn an_archive_is_not_played_on_and_is_exported_whole_to_its_maker() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let archived = archive(&ana, "", &format!("(;B[hh];W[ii]){CUP}")).await;
    assert_has(&archived["games"][0], json!({"status": "aborted", "result": null, "plies": 2}));
    for game in games(&archived) {
        let game = ana.adopt(game.clone());
        game.place("a1").await.refused(409, "game_over");
        game.call("undo").await.refused(409, "game_over");
        game.call("rematch").await.refused(409, "archived_game");
    }
    let exported = ana.get("/me/games/export").await.text;
    assert_eq!(exported.matches("(;").count(), 2);
    assert_eq!(games(&archive(&ana, "", &exported).await).len(), 2);
    assert_eq!(ana.list("/me/games?").await.len(), 2);
}

#[tokio::test]
async fn an_archive_needs_a_token_and_has_a_limit() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    server.send("POST", "/imports", CUP).await.refused(401, "token_required");
    ana.send("POST", "/imports", CUP.repeat(2_001)).await.refused(422, "too_many_games");
    ana.send("POST", "/imports", "no game").await.refused(422, "invalid_record");
    assert_eq!(ana.list("/me/games?").await.len(), 0);
}

#[tokio::test]
async fn only_its_maker_acts_in_a_public_import_or_deletes_one() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let repeatable = ana.header("idempotency-key", "1");
    let game = repeatable.import("public=true", "h8 i9").await.by(&ana);
    let path = game.path("");
    for (other, status, code) in [(&ben, 403, "not_your_seat"), (&server, 401, "token_required")] {
        game.by(other).place("a1").await.refused(status, code);
        for route in ["undo", "resign", "draw", "abort"] {
            game.by(other).call(route).await.refused(status, code);
        }
        other.delete(&path).await.refused(status, code);
    }
    game.play("a1").await;

    let mut watcher = game.events().await;
    watcher.next().await;
    assert_eq!(ana.delete(&path).await.status, 204);
    assert_eq!(watcher.next().await["status"], "aborted");
    ana.get(&path).await.refused(404, "game_not_found");
    let repeat = repeatable.send("POST", "/games/import?public=true", "h8 i9").await;
    repeat.refused(404, "game_not_found");
    assert_eq!((server.list("/games?").await.len(), ana.list("/me/games?").await.len()), (0, 0));

    for kept in [ana.create(json!({})).await, server.import("", CUP).await] {
        ana.delete(&kept.path("")).await.refused(409, "not_deletable");
        server.delete(&kept.path("")).await.refused(401, "token_required");
    }
}

#[tokio::test]
async fn a_deleted_game_breaks_neither_a_cursor_nor_a_rematch() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let archived = archive(&ana, "", &CUP.repeat(3)).await;
    let page = ana.get("/me/games?limit=2").await.ok();
    assert_eq!(ana.delete(&ana.adopt(page["items"][1].clone()).path("")).await.status, 204);
    let next = ana.get(&format!("/me/games?cursor={}", page["next"].as_str().unwrap())).await.ok();
    assert_eq!(ids(next["items"].as_array().unwrap()), ids(&games(&archived)[..1]));

    let finished = ana.import("", CUP).await;
    let rematch = ana.adopt(finished.call("rematch").await.with_status(201));
    assert_eq!(ana.delete(&rematch.path("")).await.status, 204);
    finished.call("rematch").await.with_status(201);
}

#[tokio::test]
async fn erasure_takes_a_players_imports_and_nobody_elses() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    archive(&ana, "public=true", &CUP.repeat(120)).await;
    let unfinished = ana.import("ai=white", "h8 i9").await;
    let kept = ben.import("public=true", CUP).await;
    assert_eq!(ana.delete("/me").await.status, 204);
    server.await_jobs().await;
    assert_eq!(ids(&server.list("/games?").await), [kept.id]);
    server.get(&unfinished.path("")).await.refused(404, "game_not_found");
}
