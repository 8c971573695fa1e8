//! A club's random season, recounted.

use std::collections::BTreeMap;

use fastrand::Rng;
use futures_util::future::join_all;

use crate::harness::*;

const NAMES: [&str; 6] = ["Ana", "ben", "Cy", "Dee", "Eve", "Fay"];
const HOUR_MS: i64 = 3_600_000;
/// 2021-01-01, a Friday in the last week of 2020.
const NEW_YEAR_MS: i64 = 1_609_459_200_000;

struct Club {
    server: Server,
    members: Vec<Client>,
}

/// A game that is on, and the players of its seats 1 and 2.
struct Table(Game, [Client; 2]);

impl Club {
    async fn start_game(&self, rng: &mut Rng) -> Table {
        let first = rng.usize(..NAMES.len());
        let mut seats = [first, (first + rng.usize(1..NAMES.len())) % NAMES.len()]
            .map(|member| self.members[member].clone());
        let settings =
            json!({"rule": rng.choice(["freestyle", "renju"]), "rated": rng.u8(..4) > 0});
        let game = match rng.u8(..6) {
            0 => {
                seats[0].create(with(settings, json!({"white": {"ai_level": rng.u8(1..3)}}))).await
            }
            1 => {
                seats[1] = Client::clone(&self.server);
                let white = if rng.bool() { json!({"name": "Gil"}) } else { json!({}) };
                seats[0].create(json!({"white": white, "size": rng.u8(15..17)})).await
            }
            _ => seats[0].play_against(&seats[1], settings).await,
        };
        let created_at = millis(&game.created["created_at"]);
        let earlier = NEW_YEAR_MS + rng.i64(-80..80) * 12 * HOUR_MS - rng.i64(0..2);
        let backdate = format!(
            r#"UPDATE games SET document = replace(document, '"created_at":{created_at}', '"created_at":{earlier}')
               WHERE id = '{}'"#,
            game.id
        );
        self.server.database.run(&backdate).await;
        Table(game, seats)
    }

    async fn play_round(&self, rng: &mut Rng) {
        let mut tables = Vec::new();
        for _ in 0..8 {
            tables.push(self.start_game(rng).await.finish(rng.fork()));
        }
        join_all(tables).await;
    }

    /// `names` are all who are listed. Says how many ranks there are.
    async fn recount(&self, names: &[&str], rng: &mut Rng) -> usize {
        let mut games = BTreeMap::new();
        for &name in names {
            let all = counted_games(&self.server, name).await;
            assert_statistics(&self.server, name, "", &all).await;

            let (rule, rated) = (rng.choice(["freestyle", "renju"]).unwrap(), rng.bool());
            let filters =
                format!("&rule={rule}&rated={rated}&since=2020-12-01&until=2021-01-20T12:00:00Z");
            let period = NEW_YEAR_MS - 31 * 24 * HOUR_MS..NEW_YEAR_MS + (19 * 24 + 12) * HOUR_MS;
            let mut some = all.clone();
            some.retain(|game| {
                game["rule"] == rule
                    && game["rated"] == rated
                    && period.contains(&millis(&game["created_at"]))
            });
            assert_statistics(&self.server, name, &filters, &some).await;
            assert_best_ratings(&self.server, name).await;
            games.insert(name.to_owned(), all);
        }
        assert_leaderboards(&self.server, &games).await;
        assert_ranks(&self.server, "freestyle").await + assert_ranks(&self.server, "renju").await
    }
}

impl Table {
    async fn finish(self, mut rng: Rng) {
        let Self(game, seats) = self;
        let seats = seats.map(|client| game.by(&client));
        if game.created["white"]["ai_level"].is_u64() {
            game.play("h8").await;
            game.call("resign").await.ok();
            return;
        }
        let second = rng.choice(["h9", "g7", "a9"]).unwrap();
        let third = rng.choice(["i8", "i8", "f6", "h6"]).unwrap();
        let moves = ["h8", second, third, "a2", "j8", "a3", "k8", "a4", "l8"];
        let mut state = game.created.clone();
        for (point, seat) in moves.iter().zip(seats.iter().cycle()).take(rng.usize(1..14)) {
            state = seat.play(point).await;
        }
        if state["status"] == "finished" {
            return;
        }
        let color = |seat: usize| json!({"color": (["black", "white"][seat])});
        if rng.u8(..4) == 0 {
            seats[0].send("draw", color(0)).await;
            seats[1].send("draw", color(1)).await.ok();
        } else {
            let loser = rng.usize(..2);
            seats[loser].send("resign", color(loser)).await.ok();
        }
    }
}

#[tokio::test]
async fn every_statistic_equals_a_recount_through_renaming_suspension_and_erasure() {
    let mut rng = Rng::with_seed(16);
    let server = Server::with_flags(&["--admin-token", ADMIN_TOKEN]).await;
    let admin = server.token(ADMIN_TOKEN);
    let members = join_all(NAMES.map(|name| server.register(name))).await;
    let club = Club { server, members };
    for round in 0..9 {
        club.play_round(&mut rng).await;
        // This spares the many games that it takes to establish a rating.
        if round == 2 {
            club.server.database.run("UPDATE ratings SET deviation = 111").await;
        }
    }
    let ranks = club.recount(&[&NAMES[..], &["Gil"]].concat(), &mut rng).await;
    assert!(ranks >= 6, "{ranks}");

    club.members[0].patch("/me", json!({"name": "Zoe"})).await.ok();
    admin.patch("/admin/players/ben", json!({"suspended": true})).await.ok();
    assert_eq!(club.members[2].delete("/me").await.status, 204);
    let fewer = club.recount(&["Zoe", "Dee", "Eve", "Fay", "Gil"], &mut rng).await;
    let suspended = club.server.record("ben").await["ratings"].clone();
    assert!(suspended.as_object().unwrap().values().all(|rating| rating["rank"].is_null()));

    admin.patch("/admin/players/ben", json!({"suspended": false})).await.ok();
    let more = club.recount(&["Zoe", "ben", "Dee", "Eve", "Fay", "Gil"], &mut rng).await;
    assert!(fewer < more && more < ranks, "{fewer}, {more}, {ranks}");

    club.server.await_jobs().await;
    let contents = club.server.database.contents().await;
    let players_in = |table: &str| {
        let player = |row: &String| serde_json::from_str::<Value>(row).unwrap()["player"].as_i64();
        contents[table].iter().map(player).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(players_in("results").len(), 6);
    assert_eq!(players_in("results"), players_in("tallies"));
}
