//! A player's own games: as a list of summaries, and as they change.

use futures_util::future::join_all;

use crate::{harness::*, replicas};

fn ids(games: &[Value]) -> Vec<&str> {
    games.iter().map(|game| game["id"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_summary_is_a_game_without_its_stones() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = ana.play_against(&ben, json!({"opening": "swap2", "public": true})).await;
    let mut expected =
        with(game.play("h8").await, json!({"plies": 1, "to_act": "black", "turn": "white"}));
    for field in ["board", "moves", "setup", "forbidden"] {
        expected.as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!(server.list("/games?view=summary").await, [expected.clone()]);
    assert_eq!(ben.list("/me/games?").await, [expected.clone()]);
    assert_eq!(ben.inbox().await.1, [expected]);
}

#[tokio::test]
async fn my_games_has_challenges_and_imports_and_says_whose_turn_it_is() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let finished = ana.win_against(&ben, json!({})).await;
    let (first, waiting, second) = (
        ana.create(json!({})).await,
        ben.play_against(&ana, json!({})).await,
        ana.create(json!({})).await,
    );
    let challenge = ben.create(between("Ana", "Ben")).await;
    let import = ana.import("", BLACK_WINS).await;
    for (query, expected) in [
        ("", &[&import, &challenge, &second, &waiting, &first, &finished][..]),
        ("to_act=true", &[&second, &first]),
        ("to_act=false&status=playing", &[&waiting]),
        ("opponent=Ben&outcome=win", &[&finished]),
        ("player=Ben&status=waiting", &[&challenge]),
        ("player=Nobody", &[]),
    ] {
        let games = ana.list(&format!("/me/games?limit=1&{query}")).await;
        assert!(ids(&games).iter().eq(expected.iter().map(|game| &game.id)), "{query}");
    }
    assert_eq!(ana.list("/games?player=Ana").await.len(), 5);
    server.get("/games?to_act=true").await.refused(422, "invalid_request");
}

async fn follow(own: &Server, other: &Server) {
    let (ana, ben) = (own.register("Ana").await, other.register("Ben").await);
    ben.win_against(&ana, json!({})).await;
    let earlier = join_all((0..105).map(|_| ana.create(json!({})))).await;
    let (mut inbox, present) = ana.inbox().await;
    assert_eq!(present.len(), earlier.len());

    ben.create(json!({})).await.play("h8").await;
    let game = ben.create(between("Ben", "Ana")).await;
    assert_has(
        &inbox.next_summary().await,
        json!({"id": game.id, "white": {"invited": true}, "to_act": null}),
    );
    game.by(&ana).call("join").await.ok();
    assert_has(&inbox.next_summary().await, json!({"version": 2, "to_act": "black"}));
    game.play("h8").await;
    assert_has(&inbox.next_summary().await, json!({"version": 3, "to_act": "white", "plies": 1}));
    game.call("resign").await.ok();
    assert_has(
        &inbox.next_summary().await,
        json!({"version": 4, "result": {"winner_name": "Ana"}}),
    );
    assert_eq!(ana.inbox().await.1, present);

    ana.at(other).post("/players/Ana/token", json!({})).await.ok();
    inbox.assert_ends().await;
}

#[tokio::test]
async fn the_inbox_has_each_live_game_and_then_each_change() {
    let server = Server::start().await;
    follow(&server, &server).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn the_inbox_hears_of_what_another_replica_does() {
    let [one, two] = replicas::pair().await;
    follow(&one, &two).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn an_inbox_catches_up_after_its_replica_has_lost_its_link() {
    let [one, two] = replicas::pair().await;
    let (ana, ben) = (one.register("Ana").await, two.register("Ben").await);
    let ended = ben.play_against(&ana, json!({})).await;
    let (mut inbox, _) = ana.inbox().await;

    // Changes that are never announced stand for those made while the link was down.
    one.database.run("ALTER TABLE games DISABLE TRIGGER USER").await;
    ended.call("resign").await.ok();
    let new = ben.create(between("Ben", "Ana")).await;
    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND query LIKE 'LISTEN%'";
    one.database.run(cut).await;
    assert_has(&inbox.next_summary().await, json!({"id": ended.id, "status": "finished"}));
    assert_has(&inbox.next_summary().await, json!({"id": new.id, "status": "waiting"}));
}
