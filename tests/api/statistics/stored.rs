//! The upgrade's count of the games that a release has stored.

use std::{collections::BTreeMap, time::Duration};

use super::column;
use crate::harness::*;

const DAY_MS: usize = 86_400_000;

/// This build, on the first release's database and what `sql` adds to it.
async fn upgrade_with(sql: &str) -> Server {
    let database = Database::new().await;
    Release::all()[0].restore(&database, Duration::from_mins(10)).await;
    database.run(sql).await;
    Server::on(&database, &["--admin-token", ADMIN_TOKEN])
}

fn insert_game(number: usize, document: &str) -> String {
    format!(
        "INSERT INTO games (seq, id, version, player_1, document)
         VALUES (10000 + {number}, '{number:032x}', 1, 'old', '{document}');"
    )
}

/// A game in format 1 that Old won from seat 1, on day `number` of 1970. A step is a seat and its play.
fn won_by_old(number: usize, steps: &[(u8, &str)]) -> String {
    let document = json!({
        "id": format!("{number:032x}"), "version": 1, "rule": "standard", "size": 15, "white_first": false,
        "setup": ["", ""], "given_moves": "", "swap2": steps[1].0 == 1, "clock": null,
        "seats": [{"guest": ["Old", "old"]}, "nameless"], "rated": false, "public": false,
        "seed": 1, "seed_chosen": false, "rematch": null, "created_at": number * DAY_MS, "updated_at": number * DAY_MS,
        "phase": {"over": {"winner": 1, "reason": "resignation", "last_turn": 0}},
        "steps": steps.iter().map(|(seat, play)| json!([seat, play, 0, 0])).collect::<Vec<_>>(),
    });
    insert_game(number, &document.to_string())
}

async fn upgrade_with_games(games: impl Iterator<Item = String>) -> Server {
    let games: String = games.collect();
    upgrade_with(&format!("INSERT INTO players (key, name) VALUES ('old', 'Old'); {games}")).await
}

fn on_day(by: &str, number: usize) -> String {
    let [since, until] = [number, number + 1]
        .map(|day| jiff::Timestamp::from_millisecond((day * DAY_MS).try_into().unwrap()).unwrap());
    format!("/players/Old/stats?by={by}&since={since}&until={until}")
}

#[tokio::test]
async fn the_statistics_of_each_release_equal_a_recount() {
    for release in Release::all() {
        let database = Database::new().await;
        release.restore(&database, Duration::from_mins(10)).await;
        let server = Server::on(&database, &[]);
        let mut games = BTreeMap::new();
        for name in column(&server, "/players?q=", "name").await {
            let counted = counted_games(&server, &name).await;
            assert_statistics(&server, &name, "", &counted).await;
            let rated: Vec<_> =
                counted.iter().filter(|game| game["rated"] == true).cloned().collect();
            assert_statistics(&server, &name, "&rated=true", &rated).await;
            assert_best_ratings(&server, &name).await;
            games.insert(name, counted);
        }
        assert!(games.values().flatten().count() > 50);
        assert_leaderboards(&server, &games).await;
        assert_ranks(&server, "freestyle").await;
    }
}

#[tokio::test]
async fn every_stored_start_gets_the_name_that_the_rules_give_it() {
    let zone = |cols: &str, rows: std::ops::RangeInclusive<u8>| -> Vec<_> {
        rows.flat_map(|row| cols.chars().map(move |col| format!("{col}{row}"))).collect()
    };
    let (seconds, thirds) = (zone("ghi", 7..=9), zone("fghijk", 6..=10));
    let starts: Vec<_> = seconds
        .iter()
        .flat_map(|second| thirds.iter().map(move |third| ["h8", second, third]))
        .filter(|[first, second, third]| first != second && first != third && second != third)
        .collect();
    let games = starts.iter().enumerate().map(|(number, &[first, second, third])| {
        won_by_old(number, &[(1, first), (2, second), (1, third)])
    });
    let server = upgrade_with_games(games).await;
    let mut named = 0;
    for (number, start) in starts.iter().enumerate() {
        let code = column(&server, &on_day("opening_name", number), "key").await.pop();
        assert_eq!(code, opening_code(start), "{start:?}");
        named += usize::from(code.is_some());
    }
    assert_eq!(named, 184);
}

#[tokio::test]
async fn a_stored_swap2_game_has_its_chosen_colour_and_a_damaged_one_is_passed_over() {
    let opened = [(1, "h8"), (1, "h9"), (1, "j10")];
    let two_more = [(2, "two_more"), (2, "a1"), (2, "a2")];
    let cases = [
        (opened.to_vec(), "black", 3.0),
        ([&opened[..], &[(2, "black")]].concat(), "white", 3.0),
        ([&opened[..], &[(2, "white"), (2, "a1")]].concat(), "black", 4.0),
        ([opened, two_more].concat(), "black", 5.0),
        ([&opened[..], &two_more, &[(1, "black")]].concat(), "black", 5.0),
        ([&opened[..], &two_more, &[(1, "white"), (1, "a3")]].concat(), "white", 6.0),
    ];
    let games = cases.iter().enumerate().map(|(number, (steps, ..))| won_by_old(number, steps));
    let damaged = [insert_game(90, r#"{"id":"#), insert_game(91, "[]")];
    let server = upgrade_with_games(games.chain(damaged)).await;
    for (number, (_, color, plies)) in cases.iter().enumerate() {
        let game = server.get(&format!("/games/{number:032x}")).await.ok();
        assert_eq!(game[color]["name"], "Old");
        let group = &server.list(&on_day("color", number)).await[0];
        assert_has(group, json!({"key": color, "wins": 1, "mean_plies": plies}));
    }
    assert_eq!(server.list("/players/Old/stats?by=rule").await[0]["games"], cases.len());
}

/// The ratings are close enough to share bands, and some are equal.
#[tokio::test]
async fn ranks_and_searches_hold_in_a_crowd() {
    let mut rng = fastrand::Rng::with_seed(16);
    let insert = |number| {
        let spread = rng.choice([2, 40, 900]).unwrap();
        let rating = 1536.0 + f64::from(rng.i32(-spread * 16..spread * 16)) / 16.0;
        let deviation = rng.choice([50, 110, 110, 111]).unwrap();
        format!(
            "INSERT INTO players (key, name) VALUES ('p{number}', 'P{number}');
             INSERT INTO tallies VALUES ('p{number}', 'caro', 9, {number} % 9, 0);
             INSERT INTO ratings VALUES ('p{number}', 'caro', {rating}, {deviation}, 0.06, 9);"
        )
    };
    let server =
        upgrade_with(&format!("BEGIN; {} COMMIT", (0..400).map(insert).collect::<String>())).await;
    assert!(assert_ranks(&server, "caro").await > 250);

    let admin = server.token(ADMIN_TOKEN);
    let mut players = Vec::new();
    for number in 0..24 {
        let token = admin.post(&format!("/admin/players/P{number}/tokens"), json!({})).await;
        players.push(server.signed_in(&token));
    }
    let rated = json!({"rule": "caro", "rated": true});
    let games = players.chunks(2).map(|pair| pair[0].win_against(&pair[1], rated.clone()));
    futures_util::future::join_all(games).await;
    assert!(assert_ranks(&server, "caro").await > 250);

    // The first start has too many names to look each up, and the second has not.
    for (start, order) in [("P", "wins"), ("P1", "wins"), ("P", "rating"), ("P1", "rating")] {
        let board = format!("/players?rule=caro&sort={order}");
        let mut expected = column(&server, &format!("{board}&limit=100"), "name").await;
        expected.retain(|name| name.starts_with(start));
        assert_eq!(column(&server, &format!("{board}&limit=37&q={start}"), "name").await, expected);
    }
    let table = server.header("accept", "text/csv").get("/players?q=p").await;
    assert_eq!(table.text.lines().count(), 401);
}
