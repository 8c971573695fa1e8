//! A player is their id, whatever they are called.

use futures_util::future::join_all;

use crate::harness::*;

fn names(players: &[Value]) -> Vec<&str> {
    players.iter().map(|player| player["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn everything_follows_a_new_name_and_nothing_stays_with_the_old() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let finished = ana.win_against(&ben, json!({"rated": true})).await;
    let live = ana.play_against(&ben, json!({})).await;
    let (before, tag) =
        (server.record("Ana").await, server.get(&finished.path("")).await.headers["etag"].clone());

    ana.patch("/me", json!({"name": "ben"})).await.refused(409, "name_taken");
    let after = ana.patch("/me", json!({"name": "Zoe"})).await.ok();
    assert_eq!(after, with(before.clone(), json!({"name": "Zoe"})));
    server.get("/players/Ana").await.refused(404, "player_not_found");
    let game =
        server.header("if-none-match", tag.to_str().unwrap()).get(&finished.path("")).await.ok();
    assert_has(
        &game,
        json!({"black": {"name": "Zoe", "player_id": before["id"]}, "result": {"winner_name": "Zoe"}, "created_by": "Zoe"}),
    );
    assert_eq!(names(&server.list("/players?sort=games").await), ["Ben", "Zoe"]);
    assert_eq!(counts(&server.get("/players/Ben/versus/Zoe").await.ok()), [1, 0, 1, 0]);
    assert_records_match_games(&server, &["Zoe", "Ben"]).await;
    assert_ratings_match_games(&server, &["Zoe", "Ben"]).await;

    let heir = server.register("Ana").await;
    assert_eq!(counts(&server.record("Ana").await), [0; 4]);
    assert!(heir.list("/me/games?").await.is_empty());
    live.by(&heir).place("h8").await.refused(403, "not_your_seat");
    live.play("h8").await;
}

#[tokio::test]
async fn of_those_who_want_one_name_at_once_one_gets_it() {
    let server = Server::start().await;
    let players = join_all(["A", "B", "C", "D", "E", "F"].map(|name| server.register(name))).await;
    for round in 0..10 {
        let wanted = json!({"name": format!("Wanted {round}")});
        let mut statuses = join_all(
            players.iter().map(async |player| player.patch("/me", wanted.clone()).await.status),
        )
        .await;
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409, 409, 409, 409, 409]);
    }
}

#[tokio::test]
async fn an_anonymous_player_is_ranked_once_they_choose_a_name() {
    let server = Server::start().await;
    let request = json!({"anonymous": true, "token": "t".repeat(32)});
    let account = server.post("/players", request.clone()).await;
    assert_has(&account.json(), json!({"anonymous": true, "registered": true, "bot": false}));
    assert_eq!(server.post("/players", request).await.with_status(201), account.json());
    server
        .post("/players", json!({"anonymous": true, "name": "Ana"}))
        .await
        .refused(422, "invalid_request");

    let player = server.signed_in(&account);
    player.win_against(&server.register("Ben").await, json!({"rated": true})).await;
    for (change, expected) in [(json!({}), &["Ben"][..]), (json!({"name": "Ana"}), &["Ana", "Ben"])]
    {
        assert_eq!(player.patch("/me", change).await.ok()["anonymous"], expected.len() == 1);
        for sort in ["wins", "games", "rating"] {
            assert_eq!(
                names(&server.list(&format!("/players?limit=1&sort={sort}")).await),
                expected
            );
        }
    }
}

#[tokio::test]
async fn a_name_may_not_imitate_another_in_a_second_script() {
    let mut server = Server::start().await;
    server.register("Alice").await;
    server.create(between("Анна", "Gil")).await;
    // As a migration leaves a name that is not ASCII.
    server.database.run("UPDATE players SET skeleton = NULL WHERE name = 'Анна'").await;
    server.restart();
    eventually("it is filled in", async || {
        !server.database.contents().await["players"].concat().contains(r#""skeleton":null"#)
    })
    .await;

    let ben = server.register("Ben").await;
    for imitation in ["\u{410}lice", "Aнна", "G\u{456}l"] {
        server.post("/players", json!({"name": imitation})).await.refused(409, "name_taken");
        ben.patch("/me", json!({"name": imitation})).await.refused(409, "name_taken");
    }
    server.register("A1ice").await;
    ben.patch("/me", json!({"name": "BEN"})).await.ok();
}

#[tokio::test]
async fn a_private_players_games_are_listed_to_their_players_alone() {
    let server = Server::start().await;
    let [ana, ben, cy] =
        [server.register("Ana").await, server.register("Ben").await, server.register("Cy").await];
    let shown = ana.win_against(&ben, json!({"public": true})).await;
    ana.win_against(&ben, json!({})).await;
    assert_eq!(ana.patch("/me", json!({"private": true})).await.ok()["private"], true);
    ana.win_against(&ben, json!({})).await;

    for _ in 0..2 {
        for query in ["", "player=Ana", "player=Ben", "player=Ben&opponent=Ana&outcome=loss"] {
            let path = format!("/games?{query}");
            for stranger in [&server, &cy] {
                let games = stranger.list(&path).await;
                assert!(games.len() == 1 && games[0]["id"] == shown.id, "{query}");
            }
            assert_eq!(
                (ana.list(&path).await.len(), ben.list(&path).await.len()),
                (3, 3),
                "{query}"
            );
        }
        server.await_jobs().await;
    }
    assert_eq!(server.get("/games?limit=1").await.ok()["next"], Value::Null);

    ana.patch("/me", json!({"private": false})).await.ok();
    eventually("they are listed again", async || server.list("/games?").await.len() == 3).await;
}

#[tokio::test]
async fn an_export_has_all_that_is_kept() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let empty = ana.get("/me/export").await.ok();
    assert_has(&empty, json!({"games": [], "blocks": [], "rating_changes": []}));

    ana.win_against(&ben, json!({"rated": true})).await;
    join_all((0..45).map(|_| ana.create(json!({})))).await;
    let mut games = ana.list("/games?player=Ana").await;
    games.insert(0, ana.import("", BLACK_WINS).await.get().await);
    ana.send("PUT", "/me/blocks/Ben", "").await;
    let expected = json!({
        "player": server.record("Ana").await,
        "tokens": ana.list("/me/tokens").await,
        "blocks": [{"name": "Ben", "id": server.record("Ben").await["id"]}],
        "rating_changes": server.list("/players/Ana/ratings?").await,
        "puzzle_tries": [],
        "tournaments": [],
        "games": games,
    });
    assert_eq!(ana.get("/me/export").await.ok(), expected);
}
