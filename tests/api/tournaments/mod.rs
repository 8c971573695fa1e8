//! Swiss and round-robin tournaments.

mod accounts;
mod crashes;
mod online;
mod over_the_board;
mod requests;

use std::collections::HashMap;

use crate::harness::*;

/// A tournament, as one client uses it.
#[derive(Clone)]
pub struct Tournament {
    pub id: String,
    client: Client,
}

/// Registered players, by name.
type Field = HashMap<String, Client>;

impl Tournament {
    pub async fn new(organiser: &Client, settings: Value) -> Self {
        let reply = organiser.post("/tournaments", with(json!({"name": "Cup"}), settings)).await;
        let id = reply.with_status(201)["id"].as_str().unwrap().to_owned();
        assert_eq!(reply.headers["location"], format!("/tournaments/{id}"));
        Self { id, client: organiser.clone() }
    }

    pub async fn over_the_board(organiser: &Client, settings: Value, names: &[&str]) -> Self {
        let tournament = Self::new(organiser, with(json!({"online": false}), settings)).await;
        for name in names {
            tournament.post("join", json!({"name": name})).await.ok();
        }
        tournament
    }

    /// Registers each, and has them join.
    async fn enter(&self, names: &[&str]) -> Field {
        let mut field = Field::new();
        for &name in names {
            let player = Client::new(&self.client.base).register(name).await;
            self.by(&player).call("join").await.ok();
            field.insert(name.to_owned(), player);
        }
        field
    }

    fn by(&self, client: &Client) -> Self {
        Self { id: self.id.clone(), client: client.clone() }
    }

    fn path(&self, rest: &str) -> String {
        format!("/tournaments/{}{rest}", self.id)
    }

    pub async fn get(&self) -> Value {
        self.client.get(&self.path("")).await.ok()
    }

    async fn post(&self, route: &str, body: Value) -> Reply {
        self.client.post(&self.path(&format!("/{route}")), body).await
    }

    pub async fn call(&self, route: &str) -> Reply {
        self.post(route, json!({})).await
    }

    async fn result(&self, round: u64, first: impl Into<Value>, result: &str) -> Reply {
        self.post("results", json!({"round": round, "first": first.into(), "result": result})).await
    }

    async fn events(&self) -> Events {
        Events::new(self.client.open("GET", &self.path("/events"), Vec::new()).await.unwrap())
    }

    /// The tournament, once `holds` is true of it.
    pub async fn once(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, async || holds(&self.get().await)).await;
        self.get().await
    }
}

/// The id of a tournament that has come far enough for the example of the route at `template`.
pub async fn ready_for(template: &str, organiser: &Client, settings: String) -> String {
    let club = Tournament::new(organiser, serde_json::from_str(&settings).unwrap()).await;
    if !template.ends_with("/join") {
        for name in ["Bo", "Cy"] {
            club.post("join", json!({"name": name})).await.ok();
        }
    }
    if template.ends_with("/results") {
        club.call("rounds").await.ok();
    }
    club.id
}

/// Of the latest round.
fn pairings(tournament: &Value) -> &[Value] {
    tournament["pairings"].as_array().unwrap().last().unwrap().as_array().unwrap()
}

pub fn all_pairings(tournament: &Value) -> impl Iterator<Item = &Value> {
    tournament["pairings"].as_array().unwrap().iter().flat_map(|round| round.as_array().unwrap())
}

/// The pairing's game, for its `first` or its `second`.
fn game_of(pairing: &Value, side: &str, field: &Field) -> Game {
    field[pairing[side].as_str().unwrap()].adopt(json!({"id": pairing["game"]}))
}

fn standing<'a>(tournament: &'a Value, name: &str) -> &'a Value {
    tournament["standings"].as_array().unwrap().iter().find(|line| line["name"] == name).unwrap()
}

fn assert_nobody_meets_twice(tournament: &Value) {
    let mut meetings = std::collections::HashSet::new();
    for pairing in all_pairings(tournament) {
        let mut names = [pairing["first"].to_string(), pairing["second"].to_string()];
        names.sort();
        assert!(meetings.insert(names), "{pairing} is a repeat");
    }
}

/// Works out the standings from the games alone, and from the byes.
pub async fn assert_standings_match_games(server: &Client, tournament: &Value) {
    let id = tournament["id"].as_str().unwrap();
    let games = server.list(&format!("/games?tournament={id}")).await;
    assert_eq!(games.len(), all_pairings(tournament).filter(|one| one["game"].is_string()).count());

    // Each player, their opponent and their score.
    let mut scores = Vec::new();
    for game in &games {
        for (own, other) in [("black", "white"), ("white", "black")] {
            let winner = game["result"].as_object().unwrap()["winner"].as_str();
            let score = winner.map_or(0.5, |winner| f64::from(winner == own));
            scores.push((&game[own]["name"], &game[other]["name"], score));
        }
    }
    let byes = all_pairings(tournament).filter(|pairing| pairing["second"].is_null());
    scores.extend(byes.map(|bye| (&bye["first"], &bye["second"], 1.0)));
    let own = |name: &Value| scores.iter().filter(|score| score.0 == name).collect::<Vec<_>>();
    let points = |name: &Value| own(name).iter().map(|score| score.2).sum::<f64>();
    let recount = |line: &Value| {
        let games = own(&line["name"]);
        let buchholz = games.iter().map(|score| points(score.1)).sum();
        let sonneborn_berger = games.iter().map(|score| points(score.1) * score.2).sum();
        [points(&line["name"]), buchholz, sonneborn_berger]
    };

    let standings = tournament["standings"].as_array().unwrap();
    for line in standings {
        let [points, buchholz, sonneborn_berger] = recount(line);
        let ahead = standings.iter().filter(|other| recount(other) > recount(line)).count();
        assert_has(
            line,
            json!({"rank": ahead + 1, "points": points, "buchholz": buchholz, "sonneborn_berger": sonneborn_berger}),
        );
    }
    assert!(standings.is_sorted_by_key(|line| line["rank"].as_u64()));
}
