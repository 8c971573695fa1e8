//! Statistics, months' leaderboards, ranks, searches, and their tables.

mod seeded;
mod stored;
mod tables;

use crate::harness::*;

async fn beat(server: &Server, winner: &str, loser: &str) {
    server.create(between(loser, winner)).await.call("resign").await.ok();
}

async fn column(client: &Client, path: &str, field: &str) -> Vec<String> {
    let items = client.list(path).await;
    items.iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_group_has_its_counts_and_its_mean_length() {
    let server = Server::start().await;
    server.create(between("Ana", "Ben")).await.play(BLACK_WINS).await;
    let kagetsu = server.create(between("Ben", "Ana")).await;
    kagetsu.play("h8 h7 g7 a1").await;
    kagetsu.send("resign", json!({"color": "white"})).await.ok();
    server.import("", BLACK_WINS).await;

    let ben =
        json!({"key": "Ben", "games": 2, "wins": 1, "losses": 1, "draws": 0, "mean_plies": 6.5});
    let by_opponent = server.get("/players/ana/stats?by=opponent").await.ok();
    assert_eq!(by_opponent, json!({"items": [ben], "next": null}));
    let by_opening = server.list("/players/ana/stats?by=OPENING_NAME").await;
    assert_eq!(by_opening.len(), 1);
    assert_has(&by_opening[0], json!({"key": "D4", "name": "Kagetsu", "losses": 1}));

    let start = kagetsu.created["created_at"].as_str().unwrap();
    let colors = async |filter| {
        column(&server, &format!("/players/Ana/stats?by=color&{filter}={start}"), "key").await
    };
    assert_eq!([colors("until").await, colors("since").await], [["black"], ["white"]]);
}

#[tokio::test]
async fn a_swap_changes_the_colour_and_only_stones_are_plies() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let swap = ana.play_against(&ben, json!({"opening": "swap"})).await;
    swap.play("h8 h9 i9").await;
    swap.by(&ben).send("choice", json!({"choice": "black"})).await.ok();
    swap.call("resign").await.ok();

    let passed = ana.play_against(&ben, json!({"rule": "renju"})).await;
    let seats = [passed.by(&ana), passed.by(&ben)];
    for (point, seat) in ["a1", "c1", "e1", "g1", "i1", "k1"].iter().zip(seats.iter().cycle()) {
        seat.play(point).await;
    }
    for seat in &seats {
        seat.send("moves", json!({"pass": true})).await.ok();
    }

    let colors = server.list("/players/Ana/stats?by=color").await;
    assert_has(&colors[0], json!({"key": "black", "draws": 1, "mean_plies": 6.0}));
    assert_has(&colors[1], json!({"key": "white", "losses": 1, "mean_plies": 3.0}));
    assert_records_match_games(&server, &["Ana", "Ben"]).await;
}

#[tokio::test]
async fn a_bad_query_is_refused_by_name() {
    let server = Server::start().await;
    beat(&server, "Ana", "Ben").await;
    for (path, cause) in [
        ("/players/Ana/stats?by=year", "opening_name"),
        ("/players/Ana/stats?since=yesterday", "since"),
        ("/players/Ana/stats?rated=maybe", "rated"),
        ("/players/Ana/stats?cursor=zz", "cursor"),
        ("/players?month=2026-13", "2026-12"),
        ("/players?month=2026-12&sort=rating", "month"),
        ("/players?q=%00", "control"),
    ] {
        let detail = server.get(path).await.refused(422, "invalid_request");
        assert!(detail.contains(cause), "{path}: {detail}");
    }
    server.get("/players/Nobody/stats").await.refused(404, "player_not_found");
}

#[tokio::test]
async fn whom_a_private_player_has_met_is_told_only_to_the_two() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let ben = server.register("Ben").await;
    let cy = server.register("Cy").await;
    for (winner, loser) in [(&ana, &ben), (&ana, &cy), (&ben, &cy)] {
        winner.win_against(loser, json!({})).await;
    }
    ana.patch("/me", json!({"private": true})).await.ok();
    for (viewer, name, opponents) in [
        (&*server, "Ana", &[][..]),
        (&*server, "Ben", &["Cy"]),
        (&ana, "Ana", &["Ben", "Cy"]),
        (&ana, "Ben", &["Ana", "Cy"]),
        (&ben, "Ana", &["Ben"]),
        (&ben, "Ben", &["Ana", "Cy"]),
        (&cy, "Ben", &["Cy"]),
    ] {
        let path = format!("/players/{name}/stats?by=opponent");
        assert_eq!(column(viewer, &path, "key").await, opponents, "{name}");
    }
    // Like their record, their other totals are still shown.
    assert_eq!(server.list("/players/Ana/stats?by=rule").await[0]["wins"], 2);
}

#[tokio::test]
async fn a_search_finds_the_names_that_start_so() {
    let server = Server::start().await;
    server.register("Anders").await;
    server.post("/players", json!({"anonymous": true})).await.with_status(201);
    for (winner, loser) in [("ANNA", "Ana"), ("ANNA", "Ao"), ("Émile", "a%b"), ("五目", "..a")] {
        beat(&server, winner, loser).await;
    }
    for (query, names) in [
        ("q=an", &["Ana", "Anders", "ANNA"][..]),
        ("q=AN&sort=games", &["ANNA", "Ana"]),
        ("q=an&rule=caro", &[]),
        ("q=ana", &["Ana"]),
        ("q=e%CC%81", &["Émile"]),
        ("q=a%25", &["a%b"]),
        ("q=_", &[]),
        ("q=五", &["五目"]),
        ("q=.", &["..a"]),
    ] {
        assert_eq!(
            column(&server, &format!("/players?limit=1&{query}"), "name").await,
            names,
            "{query}"
        );
    }
    assert_eq!(server.list("/players?q=").await.len(), 8);
}
