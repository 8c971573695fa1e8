mod statistics;

use std::collections::HashMap;

use serde_json::Value;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};
pub use statistics::{
    assert_best_ratings, assert_leaderboards, assert_ranks, assert_statistics, counted_games,
    opening_code,
};

use super::{Client, counts};

/// Recounts each part of each player's record, and their statistics, from their games.
pub async fn assert_records_match_games(client: &Client, names: &[impl AsRef<str>]) {
    for name in names.iter().map(AsRef::as_ref) {
        let record = client.record(name).await;
        let games = counted_games(client, name).await;
        assert_statistics(client, name, "", &games).await;
        let color = |game: &Value| if game["black"]["name"] == name { "black" } else { "white" };
        let against_ai = |game: &Value| game["black"]["ai_level"] != game["white"]["ai_level"];
        let recount = |part: &dyn Fn(&Value) -> bool| {
            games.iter().filter(|game| part(game)).fold([0; 4], |mut counts, game| {
                let winner = &game["result"]["winner"];
                counts[0] += 1;
                counts[if winner == color(game) {
                    1
                } else if winner.is_null() {
                    3
                } else {
                    2
                }] += 1;
                counts
            })
        };
        assert_eq!(counts(&record), recount(&|_| true), "{name}");
        assert_eq!(counts(&record["vs_ai"]), recount(&against_ai), "{name}");
        assert_eq!(counts(&record["vs_people"]), recount(&|game| !against_ai(game)), "{name}");
        assert_eq!(counts(&record["as_black"]), recount(&|game| color(game) == "black"), "{name}");
        assert_eq!(counts(&record["as_white"]), recount(&|game| color(game) == "white"), "{name}");
        for (rule, under) in record["by_rule"].as_object().unwrap() {
            assert_eq!(counts(under), recount(&|game| game["rule"] == *rule), "{name}, {rule}");
        }
        for other in names.iter().map(AsRef::as_ref).filter(|&other| other != name) {
            let versus = client.get(&format!("/players/{name}/versus/{other}")).await.ok();
            let has_other =
                |game: &Value| game["black"]["name"] == other || game["white"]["name"] == other;
            assert_eq!(counts(&versus), recount(&has_other), "{name} against {other}");
        }
    }
}

/// Rates the players' games afresh, each player's in the order of their history.
pub async fn assert_ratings_match_games(client: &Client, names: &[&str]) {
    let levels = client.get("/rules").await.ok()["ai_levels"].clone();
    let (mut queues, mut games) = (HashMap::new(), HashMap::new());
    for &name in names {
        let history = client.list(&format!("/players/{name}/ratings?limit=100")).await;
        let mut rated =
            client.list(&format!("/games?player={name}&status=finished&limit=100")).await;
        rated.retain(|game| game["rated"] == true && both_seats_acted(game, &history));
        assert_eq!(history.len(), rated.len(), "{name}");
        games.extend(rated.into_iter().map(|game| (game["id"].clone(), game)));
        queues.insert(name, history);
    }

    let mut ratings = HashMap::<(&str, &str), Glicko2Rating>::new();
    while queues.values().any(|history| !history.is_empty()) {
        let is_next = |game: &&Value| {
            let mut names =
                ["black", "white"].into_iter().filter_map(|color| game[color]["name"].as_str());
            names.all(|name| queues[name].last().is_some_and(|change| change["game"] == game["id"]))
        };
        let game = games.values().find(is_next).expect("the histories disagree on the order");
        let rule = game["rule"].as_str().unwrap();
        let before = ["black", "white"].map(|color| match game[color]["name"].as_str() {
            Some(name) => ratings.get(&(name, rule)).copied().unwrap_or_default(),
            None => ai_rating(&levels, &game[color]),
        });
        let outcome = match game["result"]["winner"].as_str() {
            Some("black") => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (black, white) = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new());
        for (color, after) in [("black", black), ("white", white)] {
            let Some(name) = game[color]["name"].as_str() else { continue };
            let change = queues.get_mut(name).unwrap().pop().unwrap();
            assert!(
                (change["rating"].as_f64().unwrap() - after.rating).abs() < 1e-6,
                "{name}: {change}, not {after:?}"
            );
            ratings.insert((name, rule), after);
        }
    }
    for ((name, rule), rating) in ratings {
        let shown = client.record(name).await["ratings"][rule]["rating"].as_f64().unwrap();
        assert!((shown - rating.rating).abs() < 1e-6, "{name}, {rule}");
    }
}

/// In swap2 the second seat's first act is a choice, which ends the first three stones.
fn both_seats_acted(game: &Value, history: &[Value]) -> bool {
    let stones = game["moves"].as_array().unwrap().len();
    let moved_twice = if game["opening"] == "swap2" { stones > 3 } else { stones > 1 };
    // A choice places no stone, so after it only the ratings show that it was made.
    let was_rated = history.iter().any(|change| change["game"] == game["id"]);
    moved_twice || game["opening"] == "swap2" && stones == 3 && was_rated
}

fn ai_rating(levels: &Value, seat: &Value) -> Glicko2Rating {
    let mut levels = levels.as_array().unwrap().iter();
    let level = levels.find(|level| level["level"] == seat["ai_level"]).unwrap();
    let rating = seat["ai_rating"].as_f64().or(level["rating"].as_f64()).unwrap();
    Glicko2Rating { rating, deviation: 50.0, volatility: 0.06 }
}
