//! Recounts statistics, leaderboards and ranks.

use std::collections::BTreeMap;

use gomoku_rules::{Position, Rule, Size};
use serde_json::{Value, json};

use crate::harness::{Client, counts, points};

const DIMENSIONS: [&str; 9] =
    ["day", "week", "month", "opponent", "ai_level", "color", "rule", "reason", "opening_name"];

/// A player's counted games, as `client` sees them listed.
pub async fn counted_games(client: &Client, name: &str) -> Vec<Value> {
    client.list(&format!("/games?player={name}&counted=true&status=finished&limit=100")).await
}

/// Checks every grouping with the `filters` against `games`, which are those that match them.
pub async fn assert_statistics(client: &Client, name: &str, filters: &str, games: &[Value]) {
    for by in DIMENSIONS {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for game in games {
            if let Some(key) = key(by, name, game) {
                groups.entry(key).or_default().push(game);
            }
        }
        let mut expected: Vec<_> = groups.into_iter().collect();
        match by {
            "day" | "week" | "month" => expected.reverse(),
            "ai_level" => {}
            _ => {
                expected.sort_by_key(|(key, games)| (usize::MAX - games.len(), key.to_lowercase()));
            }
        }
        let expected = expected.iter().map(|(key, games)| statistic(key, name, games));
        let path = format!("/players/{name}/stats?by={by}&limit=7{filters}");
        let mut shown = client.list(&path).await;
        for item in &mut shown {
            let name = item.as_object_mut().unwrap().remove("name");
            assert_eq!(name.is_some(), by == "opening_name");
            item["mean_plies"] = json!(format!("{:.6}", item["mean_plies"].as_f64().unwrap()));
        }
        assert_eq!(shown, expected.collect::<Vec<_>>(), "{path}");
    }
}

/// Checks each leaderboard by wins and by games. `games` has those of every listed player.
pub async fn assert_leaderboards(client: &Client, games: &BTreeMap<String, Vec<Value>>) {
    let mut months: Vec<_> =
        games.values().flatten().map(|game| Some(date(game, "%Y-%m"))).collect();
    months.extend([None, Some("1999-12".into())]);
    months.sort();
    months.dedup();
    let mut records = BTreeMap::new();
    for name in games.keys() {
        records.insert(name, client.record(name).await);
    }
    for (month, rule) in
        months.iter().flat_map(|month| [None, Some("renju")].map(|rule| (month, rule)))
    {
        let mut query = String::new();
        query.extend(month.iter().map(|month| format!("&month={month}")));
        query.extend(rule.map(|rule| format!("&rule={rule}")));
        let is_counted = |game: &&Value| {
            month.as_ref().is_none_or(|month| *month == date(game, "%Y-%m"))
                && rule.is_none_or(|rule| game["rule"] == rule)
        };
        let mut totals: Vec<_> = games
            .iter()
            .map(|(name, games)| {
                statistic(name, name, &games.iter().filter(is_counted).collect::<Vec<_>>())
            })
            .filter(|total| total["games"] != 0)
            .collect();
        for (sort, provisional) in [("wins", true), ("games", true), ("wins", false)] {
            let name = |total: &Value| total["key"].as_str().unwrap().to_owned();
            totals
                .sort_by_key(|total| (-total[sort].as_i64().unwrap(), name(total).to_lowercase()));
            let is_established = |total: &&Value| {
                let mut ratings = records[&name(total)]["ratings"].as_object().unwrap().iter();
                ratings.any(|(under, rating)| {
                    rating["provisional"] == false && rule.is_none_or(|rule| rule == under)
                })
            };
            let expected: Vec<_> =
                totals.iter().filter(|total| provisional || is_established(total)).collect();
            let path = format!("/players?limit=4&sort={sort}&provisional={provisional}{query}");
            let shown = client.list(&path).await;
            assert_eq!(shown.len(), expected.len(), "{path}");
            for (player, total) in shown.iter().zip(expected) {
                assert_eq!(player["name"], total["key"], "{path}");
                let monthly = month.as_ref().map(|_| counts(total));
                assert_eq!(player.get("month").map(counts), monthly, "{path}");
            }
        }
    }
}

/// Checks each rank against the whole leaderboard, and says how many there are.
pub async fn assert_ranks(client: &Client, rule: &str) -> usize {
    let board = format!("/players?sort=rating&rule={rule}&limit=100");
    let players = client.list(&board).await;
    let value = |player: &Value| player["ratings"][rule]["rating"].as_f64().unwrap();
    let is_established = |player: &&Value| player["ratings"][rule]["provisional"] == false;
    let ranked: Vec<_> = players.iter().filter(is_established).cloned().collect();
    for player in &players {
        let better = ranked.iter().filter(|other| value(other) > value(player)).count();
        let rank = is_established(&player).then_some(better + 1);
        assert_eq!(player["ratings"][rule]["rank"], json!(rank), "{player}");
    }
    assert_eq!(client.list(&format!("{board}&provisional=false")).await, ranked);
    ranked.len()
}

/// Checks the `best` of each of a player's ratings against their history.
pub async fn assert_best_ratings(client: &Client, name: &str) {
    for (rule, rating) in client.record(name).await["ratings"].as_object().unwrap() {
        let history = client.list(&format!("/players/{name}/ratings?rule={rule}&limit=100")).await;
        let best = history.iter().filter_map(|change| change["rating"].as_f64()).reduce(f64::max);
        assert_eq!(rating["best"].as_f64(), best, "{name}, {rule}");
    }
}

fn statistic(key: &str, name: &str, games: &[&Value]) -> Value {
    let count = |winner: &dyn Fn(&Value) -> Value| {
        games.iter().filter(|game| game["result"]["winner"] == winner(game)).count()
    };
    let plies: usize = games.iter().map(|game| points(game).len()).sum();
    let real = |count: usize| f64::from(u32::try_from(count).unwrap());
    json!({
        "key": key,
        "games": games.len(),
        "wins": count(&|game| json!(colors(name, game)[0])),
        "losses": count(&|game| json!(colors(name, game)[1])),
        "draws": count(&|_| Value::Null),
        "mean_plies": format!("{:.6}", real(plies) / real(games.len())),
    })
}

fn key(by: &str, name: &str, game: &Value) -> Option<String> {
    let [own, other] = colors(name, game);
    let text = |value: &Value| value.as_str().map(String::from);
    match by {
        "day" => Some(date(game, "%F")),
        "week" => Some(date(game, "%G-W%V")),
        "month" => Some(date(game, "%Y-%m")),
        "opponent" => text(&game[other]["name"]),
        "ai_level" => game[other]["ai_level"].as_u64().map(|level| level.to_string()),
        "color" => Some(own.into()),
        "rule" => text(&game["rule"]),
        "reason" => text(&game["result"]["reason"]),
        _ if game["size"] == 15 => opening_code(points(game).get(..3)?),
        _ => None,
    }
}

/// Of a game on a board of size 15 that starts with these stones.
pub fn opening_code(stones: &[&str]) -> Option<String> {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    for stone in stones {
        position.play(stone.parse().unwrap()).unwrap();
    }
    position.opening_name().map(|name| name.code().into())
}

/// The player's, and their opponent's.
fn colors(name: &str, game: &Value) -> [&'static str; 2] {
    if game["black"]["name"] == name { ["black", "white"] } else { ["white", "black"] }
}

fn date(game: &Value, format: &str) -> String {
    let created: jiff::Timestamp = game["created_at"].as_str().unwrap().parse().unwrap();
    created.strftime(format).to_string()
}
