use futures_util::future::join_all;

use crate::harness::*;

async fn rated(challenger: &Client, name: &str, target: &Client) -> Game {
    let game = challenger.create(json!({"rated": true, "white": {"name": name}})).await;
    game.by(target).call("join").await.ok();
    game.play("h8").await;
    game.by(target).play("h9").await;
    game
}

#[tokio::test]
async fn a_first_game_moves_both_ratings_as_glicko_2_says() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = rated(&ana, "Ben", &ben).await;
    game.call("resign").await.ok();

    let board = server.list("/players?sort=rating&limit=1").await;
    assert_eq!(board.len(), 2);
    for (player, (name, expected)) in board.iter().zip([("Ben", 1662.31), ("Ana", 1337.69)]) {
        let rating = &player["ratings"]["freestyle"];
        assert_has(
            player,
            json!({"name": name, "ratings": {"freestyle": {"games": 1, "provisional": true}}}),
        );
        assert!((rating["rating"].as_f64().unwrap() - expected).abs() < 0.01, "{rating}");
        assert!((rating["deviation"].as_f64().unwrap() - 290.32).abs() < 0.01, "{rating}");
        let history = server.list(&format!("/players/{name}/ratings?limit=9")).await;
        assert_has(
            &history[0],
            json!({"rule": "freestyle", "rating": rating["rating"], "game": game.id}),
        );
    }
}

#[tokio::test]
async fn each_rule_has_its_own_rating_and_each_level_a_fixed_one() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    for (rule, level, rated) in [("renju", 1, true), ("caro", 8, true), ("standard", 1, false)] {
        let game =
            ana.create(json!({"rule": rule, "rated": rated, "white": {"ai_level": level}})).await;
        game.play("h8").await;
        game.call("resign").await.ok();
    }
    ana.create(json!({"rated": true})).await.call("abort").await.ok();
    let ratings = server.record("Ana").await["ratings"].clone();
    assert_eq!(ratings.as_object().unwrap().len(), 2);
    assert!(ratings["renju"]["rating"].as_f64() < ratings["caro"]["rating"].as_f64());
    assert_eq!(server.list("/players/Ana/ratings?rule=caro").await.len(), 1);
    assert_eq!(server.list("/players?sort=rating&rule=caro").await.len(), 1);
    assert!(server.list("/players?sort=rating").await.is_empty());
}

#[tokio::test]
async fn the_ai_at_a_rating_is_rated_at_that_and_recorded_as_its_nearest_level() {
    let server = Server::start().await;
    let mut ratings = Vec::new();
    for (name, ai_rating) in [("Ana", 100), ("Ben", 200)] {
        let player = server.register(name).await;
        let game = player.create(json!({"rated": true, "white": {"ai_rating": ai_rating}})).await;
        game.play("h8").await;
        game.call("resign").await.ok();
        let levels = server.list(&format!("/players/{name}/stats?by=ai_level")).await;
        assert_has(&levels[0], json!({"key": "1", "losses": 1}));
        ratings.push(server.record(name).await["ratings"]["freestyle"]["rating"].as_f64());
    }
    assert!(ratings[0] < ratings[1], "{ratings:?}");
    assert_ratings_match_games(&server, &["Ana", "Ben"]).await;
    assert_records_match_games(&server, &["Ana", "Ben"]).await;
}

#[tokio::test]
async fn games_that_end_at_once_lose_no_update() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let mut games = Vec::new();
    for _ in 0..16 {
        games.extend([rated(&ana, "Ben", &ben).await, rated(&ben, "Ana", &ana).await]);
    }
    // They end in any order, and sixteen losses in a row would leave a rating provisional.
    for at_once in games.chunks(8) {
        for reply in join_all(at_once.iter().map(|game| game.call("resign"))).await {
            reply.ok();
        }
    }
    assert_has(
        &server.record("Ana").await,
        json!({"wins": 16, "ratings": {"freestyle": {"games": 32, "provisional": false}}}),
    );
    assert_ratings_match_games(&server, &["Ana", "Ben"]).await;
}
