//! This build on the databases that releases wrote: it gives their answers, and plays their games on.

use std::time::Duration;

use crate::harness::*;

/// Longer than a recording takes, and shorter than its clocks.
const BRIEF_STOP: Duration = Duration::from_mins(10);
/// Longer than any clock, wait or receipt lasts.
const LONG_STOP: Duration = Duration::from_hours(30 * 24);

const COLORS: [&str; 2] = ["black", "white"];
/// A registered player who is in none of the recorded games, and takes their open seats.
const NEWCOMER: &str = "Idle";

/// This build, started on a release's database after the service was down for `stop`.
async fn upgrade(release: &Release, stop: Duration) -> (Server, Recording) {
    let database = Database::new().await;
    let recording = release.restore(&database, stop).await;
    (Server::on(&database, &[]), recording)
}

#[tokio::test]
async fn games_and_players_read_as_they_did() {
    for release in Release::all() {
        let (server, recording) = upgrade(&release, BRIEF_STOP).await;
        for exchange in &recording.answers {
            let answer = exchange.repeat(&server).await.with_status(exchange.status);
            assert_keeps(&answer, &exchange.answer, &exchange.path);
        }
    }
}

#[tokio::test]
async fn each_viewer_gets_the_lists_that_they_did() {
    for release in Release::all() {
        let (server, recording) = upgrade(&release, BRIEF_STOP).await;
        for list in &recording.lists {
            let place = format!("{} with the token {:?}", list.path, list.token);
            assert_keeps(&json!(list.repeat(&server).await), &json!(list.items), &place);
        }
    }
}

#[tokio::test]
async fn a_repeated_request_gets_its_first_answer_and_changes_nothing() {
    for release in Release::all() {
        let (server, recording) = upgrade(&release, BRIEF_STOP).await;
        for receipt in &recording.receipts {
            let answer = receipt.repeat(&server).await.with_status(receipt.status);
            assert_keeps(&answer, &receipt.answer, &receipt.path);

            let other = Exchange { body: Some(r#"{"point":"e5"}"#.into()), ..receipt.clone() };
            if other.path.ends_with("/moves") {
                other.repeat(&server).await.refused(422, "idempotency_key_reused");
            }
        }
        for (scene, id) in &recording.games {
            let game = recording.game(id);
            assert_keeps(&game.repeat(&server).await.ok(), &game.answer, scene);
        }
    }
}

#[tokio::test]
async fn time_has_run_on_while_the_service_was_down() {
    for release in Release::all() {
        let (server, recording) = upgrade(&release, LONG_STOP).await;
        // Nobody has asked for these games, so only their stored deadlines can end them.
        eventually("the lobby empties", async || {
            server.list("/games?status=waiting").await.is_empty()
        })
        .await;

        for (scene, id) in &recording.games {
            let recorded = recording.game(id);
            let before = &recorded.answer;
            let expected = match before["clock"]["running"].as_str() {
                Some(late) => json!({"result": {"winner": opposite(late), "reason": "timeout"}}),
                None if before["status"] == "waiting" => json!({"status": "aborted"}),
                None => before.clone(),
            };
            assert_keeps(&recorded.repeat(&server).await.ok(), &expected, scene);
        }
    }
}

#[tokio::test]
async fn every_unfinished_game_plays_on_into_the_records_and_ratings() {
    for release in Release::all() {
        let (server, recording) = upgrade(&release, BRIEF_STOP).await;
        let history = async |name| server.list(&format!("/players/{name}/ratings?limit=100")).await;
        let mut histories = Vec::new();
        for name in recording.tokens.keys() {
            histories.push((name, history(name).await));
        }

        let mut ended = Vec::new();
        for (scene, id) in &recording.games {
            let state = recording.game(id).answer.clone();
            if state["status"] == "waiting" || state["status"] == "playing" {
                println!("playing on: {scene}");
                ended.push(Table { server: &server, recording: &recording, state }.finish().await);
            }
        }
        assert!(!ended.is_empty());

        for (name, before) in histories {
            let has_player = |game: &Value| COLORS.iter().any(|color| game[color]["name"] == *name);
            let rated = ended.iter().filter(|game| game["rated"] == true && has_player(game));
            let newest_first: Vec<_> = rated.rev().map(|game| &game["id"]).collect();
            let after = history(name).await;
            let (added, kept) = after.split_at(newest_first.len());
            assert!(added.iter().map(|change| &change["game"]).eq(newest_first), "{name}");
            assert_eq!(kept, before, "{name}");
        }
        let ranked = server.list("/players?sort=games").await;
        let names: Vec<_> = ranked.iter().map(|player| player["name"].as_str().unwrap()).collect();
        assert_records_match_games(&server, &names).await;
    }
}

#[tokio::test]
async fn a_replica_of_the_first_release_can_change_no_game_and_is_not_ready() {
    let database = Database::new().await;
    Release::all()[0].restore(&database, BRIEF_STOP).await;
    // Its statements for storing a game, whose document has no format number, and for `/ready`.
    let store = "UPDATE games SET version = version + 1, document = document";
    let ready = "DELETE FROM receipts WHERE key_hash = ''";
    database.run(store).await;
    database.run(ready).await;

    let _upgraded = Server::on(&database, &[]);
    let refusal = database.try_run(store).await.unwrap_err();
    assert!(refusal.to_string().contains("upgrade gomoku"), "{refusal}");
    let refusal = database.try_run(ready).await.unwrap_err();
    assert!(refusal.to_string().contains("key_hash"), "{refusal}");
}

/// Asserts that `actual` has all that was `recorded`. Its objects may have more, at any depth.
#[track_caller]
fn assert_keeps(actual: &Value, recorded: &Value, place: &str) {
    match (actual, recorded) {
        (Value::Object(actual), Value::Object(recorded)) => {
            for (name, field) in recorded {
                let Some(actual) = actual.get(name) else { panic!("{place} has lost {name}") };
                assert_keeps(actual, field, &format!("{place}: {name}"));
            }
        }
        (Value::Array(actual), Value::Array(recorded)) => {
            assert_eq!(actual.len(), recorded.len(), "the length of {place}");
            for (index, (actual, item)) in actual.iter().zip(recorded).enumerate() {
                assert_keeps(actual, item, &format!("{place}[{index}]"));
            }
        }
        // The recorder writes 1500.0 as 1500.
        (Value::Number(actual), Value::Number(recorded)) if actual.is_f64() => {
            assert_eq!(actual.as_f64(), recorded.as_f64(), "{place}");
        }
        _ => assert_eq!(actual, recorded, "{place}"),
    }
}

fn opposite(color: &str) -> &'static str {
    if color == "black" { "white" } else { "black" }
}

/// A recorded game, played on by whoever holds its seats.
struct Table<'a> {
    server: &'a Server,
    recording: &'a Recording,
    /// The latest answer about the game.
    state: Value,
}

impl Table<'_> {
    /// Takes the game from whatever stage it is at to a result, and gives the finished game.
    async fn finish(mut self) -> Value {
        self.fill_seats().await;
        self.accept_offer().await;
        while self.state["swap2"].is_object() {
            self.take_swap2_step().await;
        }
        // Each seat acts, so that the result is one that a rating counts.
        for _ in COLORS {
            if let Some(color) = self.turn() {
                self.place_stone(color).await;
            }
        }
        if let Some(color) = self.turn() {
            self.send(color, "resign", json!({"color": color})).await;
            assert_eq!(self.state["result"]["winner"], opposite(color));
        }
        assert_eq!(self.state["status"], "finished");
        self.state
    }

    async fn fill_seats(&mut self) {
        for color in COLORS {
            if self.state[color]["invited"] == true {
                self.send(color, "join", json!({})).await;
            } else if self.state[color]["open"] == true && self.state["rated"] == true {
                let newcomer = self.server.token(&self.recording.tokens[NEWCOMER]);
                self.send_as(&newcomer, "join", json!({})).await;
            } else if self.state[color]["open"] == true {
                self.send(color, "join", json!({"name": format!("Guest in {color}")})).await;
            }
        }
        assert_eq!(self.state["status"], "playing");
    }

    async fn accept_offer(&mut self) {
        let offer = self.state["offer"].clone();
        let Some(by) = offer["by"].as_str() else { return };
        if let Some(plies) = offer["plies"].as_u64() {
            let left = points(&self.state).len() - usize::try_from(plies).unwrap();
            self.send(opposite(by), "undo", json!({"plies": plies})).await;
            assert_eq!(points(&self.state).len(), left);
        } else {
            self.send(opposite(by), "draw", json!({})).await;
            assert_eq!(self.state["result"]["reason"], "agreement");
        }
    }

    async fn take_swap2_step(&mut self) {
        let due = &self.state["swap2"];
        let color = if self.state["black"]["seat"] == due["seat"] { "black" } else { "white" };
        if due["step"] == "choose" {
            self.send(color, "choice", json!({"choice": "white"})).await;
        } else {
            self.place_stone(color).await;
        }
    }

    /// Plays the first empty point of the second row, for the seat that has `color`.
    async fn place_stone(&mut self, color: &str) {
        let before = self.state["moves"].as_array().unwrap().clone();
        let col = self.state["board"][1].as_str().unwrap().find('.').unwrap() + 1;
        let stone = json!({"row": 2, "col": col, "color": self.state["turn"]});
        self.send(color, "moves", stone.clone()).await;

        let moves = self.state["moves"].as_array().unwrap();
        assert_keeps(&json!(moves[..before.len()]), &json!(before), "the earlier moves");
        assert_has(&moves[before.len()], stone);
    }

    fn turn(&self) -> Option<&'static str> {
        COLORS.into_iter().find(|&color| self.state["turn"] == color)
    }

    /// Sends a command for the seat that has `color`, with its token if it needs one.
    async fn send(&mut self, color: &str, route: &str, body: Value) {
        let seat = &self.state[color];
        let client = if seat["registered"] == true {
            self.server.token(&self.recording.tokens[seat["name"].as_str().unwrap()])
        } else {
            Client::clone(self.server)
        };
        self.send_as(&client, route, body).await;
    }

    async fn send_as(&mut self, client: &Client, route: &str, body: Value) {
        let version = self.state["version"].as_i64().unwrap();
        let body = with(body, json!({"version": version}));
        self.state = client.adopt(self.state.clone()).send(route, body).await.ok();
        assert_eq!(self.state["version"], version + 1);
    }
}
