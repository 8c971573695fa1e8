//! Deleting an account.

use std::time::Duration;

use crate::harness::*;

/// Searches every table that the schema has, so that one added later is searched too.
async fn tables_with(database: &Database, name: &str) -> Vec<String> {
    let holds = |row: &String| row.to_lowercase().contains(&name.to_lowercase());
    let contents = database.contents().await.into_iter();
    contents.filter(|(_, rows)| rows.iter().any(holds)).map(|(table, _)| table).collect()
}

#[tokio::test]
async fn the_name_goes_from_every_table_and_opponents_keep_what_is_theirs() {
    // It never answers, so the webhooks stay in their queue.
    let receiver = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", receiver.local_addr().unwrap());
    let server =
        Server::with_flags(&["--webhook-url", &url, "--webhook-secret", "whsec_c2VjcmV0"]).await;
    let (leaver, ben) = (server.register("Quillon").await, server.register("Ben").await);
    leaver.patch("/me", json!({"name": "Xanthe", "password": "correct horse"})).await.ok();
    let finished = leaver.win_against(&ben, json!({"rated": true})).await;
    let underway = leaver.play_against(&ben, json!({"rated": true})).await;
    underway.play("h8").await;
    let keyed = underway.by(&ben.header("idempotency-key", "move"));
    keyed.play("h9").await;
    let unstarted = leaver.play_against(&ben, json!({})).await;
    let challenge =
        ben.header("idempotency-key", "challenge").create(between("Xanthe", "Ben")).await;
    leaver.import("", BLACK_WINS).await;
    leaver.post("/seeks", json!({})).await.with_status(201);
    ben.send("PUT", "/me/blocks/Xanthe", "").await;
    server.post("/tokens", json!({"name": "Xanthe", "password": "a guess"})).await;
    let (mut own_inbox, mut inbox) = (leaver.inbox().await.0, ben.inbox().await.0);
    assert!(!tables_with(&server.database, "Xanthe").await.is_empty());

    assert_eq!(leaver.delete("/me").await.status, 204);
    leaver.get("/me").await.refused(401, "invalid_token");
    own_inbox.assert_ends().await;
    for name in ["Xanthe", "Quillon"] {
        assert_eq!(tables_with(&server.database, name).await, [""; 0]);
    }
    // Nobody has asked for the games, so it is the job that ends them.
    for _ in 0..3 {
        assert!(inbox.next_summary().await["black"]["name"].is_null());
    }
    let nobody = json!({"name": null, "player_id": null, "registered": false});
    assert_has(
        &finished.by(&ben).get().await,
        json!({"black": nobody, "created_by": null, "result": {"winner": "black"}}),
    );
    assert_has(&keyed.get().await, json!({"result": {"winner": "white", "reason": "resignation"}}));
    assert_has(&keyed.place("h9").await.ok(), json!({"status": "playing", "black": nobody}));
    for game in [&unstarted, &challenge] {
        assert_eq!(game.by(&ben).get().await["status"], "aborted");
    }
    assert_eq!(counts(&server.record("Ben").await), [2, 1, 1, 0]);
    assert_records_match_games(&server, &["Ben"]).await;
    assert_eq!(server.list("/players?sort=rating").await.len(), 1);
    assert!(ben.list("/me/blocks?").await.is_empty());
    finished.by(&ben).call("rematch").await.refused(404, "player_not_found");
    finished.by(&server).call("rematch").await.refused(403, "not_your_seat");

    let heir = server.register("Xanthe").await;
    assert_eq!(counts(&server.record("Xanthe").await), [0; 4]);
    assert!(heir.list("/me/games?").await.is_empty());
    assert_eq!(counts(&server.get("/players/Ben/versus/Xanthe").await.ok()), [0; 4]);
}

#[tokio::test]
async fn an_erasure_that_is_killed_halfway_is_finished() {
    let mut server = Server::start().await;
    let (leaver, ben) = (server.register("Xanthe").await, server.register("Ben").await);
    leaver.win_against(&ben, json!({"rated": true})).await;
    for _ in 0..30 {
        futures_util::future::join_all((0..10).map(|_| leaver.create(json!({})))).await;
    }
    let id =
        i64::from_str_radix(server.record("Xanthe").await["id"].as_str().unwrap(), 16).unwrap();
    let (mut inbox, _) = ben.inbox().await;
    leaver.create(between("Xanthe", "Ben")).await;
    inbox.next_summary().await;

    assert_eq!(leaver.delete("/me").await.status, 204);
    assert_eq!(inbox.next_summary().await["status"], "aborted");
    server.kill();
    assert_eq!(server.database.contents().await["jobs"].len(), 1);
    server = Server::on(&server.database, &[]);
    server.await_jobs().await;

    let contents = server.database.contents().await;
    assert!(!contents["games"].concat().contains("playing"));
    for table in ["tallies", "ratings", "rating_changes", "rivalries", "listings"] {
        let rows = contents[table].concat();
        assert!(
            !rows.contains(&format!(r#""player":{id}"#))
                && !rows.contains(&format!(r#""owner":{id}"#)),
            "{table}"
        );
    }
}

#[tokio::test]
async fn no_name_of_a_released_database_outlasts_its_erasure() {
    for release in Release::all() {
        let database = Database::new().await;
        release.restore(&database, Duration::from_mins(10)).await;
        let server = Server::on(&database, &["--admin-token", ADMIN_TOKEN]);
        let players = database.contents().await.remove("players").unwrap();
        for row in players {
            let player: Value = serde_json::from_str(&row).unwrap();
            let name = player["name"].as_str().unwrap();
            let segment: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
            let path = format!("/admin/players/{}", segment.replace('+', "%20"));
            assert_eq!(server.token(ADMIN_TOKEN).delete(&path).await.status, 204, "{name}");
            // As a column or a JSON string holds it. The label of an imported file is not a player.
            let stored = format!("{:?}", database.contents().await).replace('\\', "");
            let stored = stored.replace(&format!(r#""labelled":"{name}""#), "");
            for spelling in [name, player["key"].as_str().unwrap()] {
                assert!(!stored.contains(&format!("\"{}\"", spelling.replace('\\', ""))), "{name}");
            }
        }
        server.await_jobs().await;
        assert!(server.list("/players?").await.is_empty());
    }
}
