use crate::harness::*;

async fn beat(server: &Server, winner: &str, loser: &str, rule: &str) {
    server
        .create(with(between(loser, winner), json!({"rule": rule})))
        .await
        .call("resign")
        .await
        .ok();
}

fn names(players: &[Value]) -> Vec<&str> {
    players.iter().map(|player| player["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_record_splits_by_opponent_colour_and_rule() {
    let server = Server::start().await;
    server.create(between("Ana", "Ben")).await.play(BLACK_WINS).await;
    beat(&server, "ANA", "ben", "renju").await;
    server.create(json!({"black": {"name": "ana"}})).await.call("resign").await.ok();
    server.create(between("Ana", "Ben")).await.play("h8").await;

    let ana = server.record("aNa").await;
    assert_has(&ana, json!({"name": "Ana", "registered": false, "ratings": {}}));
    assert_eq!(ana["puzzles"], json!({"rating": 1500.0, "solved": 0, "failed": 0, "streak": 0}));
    assert_eq!(counts(&ana), [3, 2, 1, 0]);
    assert_eq!(counts(&ana["vs_ai"]), [1, 0, 1, 0]);
    assert_eq!(counts(&ana["as_white"]), [1, 1, 0, 0]);
    assert_eq!(counts(&ana["by_rule"]["renju"]), [1, 1, 0, 0]);
    assert_eq!(counts(&server.get("/players/ben/versus/ana").await.ok()), [2, 0, 2, 0]);
    server.get("/players/ben/versus/nobody").await.refused(404, "player_not_found");
    assert_records_match_games(&server, &["Ana", "Ben"]).await;
}

#[tokio::test]
async fn a_loss_or_a_draw_ends_a_streak() {
    let server = Server::start().await;
    for (winner, loser) in [("Ana", "Ben"), ("Ana", "Ben"), ("Ben", "Ana"), ("Ana", "Ben")] {
        beat(&server, winner, loser, "freestyle").await;
    }
    assert_eq!(server.record("Ana").await["streak"], json!({"current_wins": 1, "best_wins": 2}));
    server.create(with(between("Ana", "Ben"), json!({"size": 5}))).await.play(FULL_BOARD).await;
    assert_eq!(server.record("Ana").await["streak"], json!({"current_wins": 0, "best_wins": 2}));
}

#[tokio::test]
async fn the_leaderboard_pages_through_ties_in_name_order() {
    let server = Server::start().await;
    for (winner, loser, rule) in [
        ("Zed", "Émile", "caro"),
        ("Zed", "Émile", "caro"),
        ("ana", "Émile", "renju"),
        ("Cy", "Ben", "renju"),
        ("Ben", "Dee", "caro"),
    ] {
        beat(&server, winner, loser, rule).await;
    }
    for limit in [1, 2, 100] {
        let board = async |query| server.list(&format!("/players?limit={limit}{query}")).await;
        assert_eq!(names(&board("").await), ["Zed", "ana", "Ben", "Cy", "Dee", "Émile"]);
        assert_eq!(names(&board("&sort=GAMES").await), ["Émile", "Ben", "Zed", "ana", "Cy", "Dee"]);
        assert_eq!(names(&board("&rule=renju").await), ["ana", "Cy", "Ben", "Émile"]);
    }
}

#[tokio::test]
async fn every_accepted_name_stays_text_and_is_reachable() {
    let server = Server::start().await;
    for name in [
        "a/b",
        "50%",
        "%2F",
        "a+b c",
        "?#&=",
        "...",
        "'; DROP TABLE games;--",
        "<b>\"\\",
        "五目並べ",
        "👩‍👩‍👧",
        "me",
        "İ",
    ] {
        beat(&server, name, "Ben", "freestyle").await;
        let escaped =
            percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC)
                .to_string();
        assert_has(&server.record(&escaped).await, json!({"name": name, "wins": 1}));
        assert_eq!(server.get(&format!("/players/Ben/versus/{escaped}")).await.ok()["losses"], 1);
        assert_eq!(server.list(&format!("/games?player={escaped}")).await.len(), 1);
    }
    assert_eq!(server.list("/players?limit=1").await.len(), 13);
    server.post("/games", between("..", "Ben")).await.refused(422, "invalid_request");
}
