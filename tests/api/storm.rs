//! Many clients give seeded random commands to the same games, and then everything must add up.

use std::{cell::RefCell, collections::HashSet};

use fastrand::Rng;
use futures_util::future::join_all;
use gomoku_rules::{Color, Position, Size, Start};

use crate::harness::*;

const REGISTERED: [&str; 4] = ["Ana", "Ben", "Cy", "Dee"];
const GUESTS: [&str; 2] = ["Gil", "Hana"];
const ROUTES: [&str; 9] =
    ["moves", "undo", "draw", "offer", "choice", "join", "resign", "abort", "rematch"];
const ACCOUNT_COMMANDS: [&str; 6] = ["seek", "block", "private", "suspend", "result", "visit"];
const CLIENTS: u64 = 24;
const FLAGS: &[&str] = &["--admin-token", ADMIN_TOKEN];
const COMMANDS_EACH: usize = 200;

struct Storm<'a> {
    servers: &'a [Server],
    /// One for each of [`REGISTERED`].
    tokens: Vec<Client>,
    games: RefCell<Vec<(Game, Events)>>,
    succeeded: RefCell<HashSet<&'static str>>,
}

impl Storm<'_> {
    /// A client for the holder of `seat`, at any server.
    fn client_for(&self, seat: &Value, rng: &mut Rng) -> Client {
        let server = &self.servers[rng.usize(..self.servers.len())];
        let token = REGISTERED
            .iter()
            .position(|&name| seat["name"] == name)
            .map(|index| &self.tokens[index]);
        token.unwrap_or(server).at(server)
    }

    async fn watch(&self, game: Value, rng: &mut Rng) {
        let game = self.client_for(&Value::Null, rng).adopt(game);
        let events = game.events().await;
        self.games.borrow_mut().push((game, events));
    }

    async fn create(&self, rng: &mut Rng) {
        let mut seat = || match rng.u8(..10) {
            0 => json!({"ai_level": rng.u8(1..=3)}),
            1 => json!({"open": true}),
            2 | 3 => json!({"name": rng.choice(GUESTS)}),
            _ => json!({"name": rng.choice(REGISTERED)}),
        };
        let seats = json!({"black": seat(), "white": seat()});
        let settings = json!({
            "rule": rng.choice(["freestyle", "standard", "renju", "caro"]),
            "opening": rng.choice(["free", "free", "swap2"]),
            "rated": rng.bool(),
            "public": rng.bool(),
            "clock": (rng.u8(..4) == 0).then(|| json!({"initial_s": rng.u8(1..=2)})),
        });
        let reply =
            self.client_for(&seats["black"], rng).post("/games", with(seats, settings)).await;
        assert!(matches!(reply.status, 201 | 403 | 409 | 422 | 503), "{}", reply.text);
        if reply.status == 201 {
            self.watch(reply.json(), rng).await;
        }
    }

    /// One of the commands that are not a seat's. Each undoes what would keep the others from playing.
    async fn account_command(&self, rng: &mut Rng) {
        let [name, other] = [(); 2].map(|()| rng.choice(REGISTERED).unwrap());
        let player = self.client_for(&json!({"name": name}), rng);
        let admin = player.token(ADMIN_TOKEN);
        let command = rng.choice(ACCOUNT_COMMANDS).unwrap();
        let replies = match command {
            "seek" => vec![
                player
                    .post("/seeks", json!({"rated": true, "deadlines": {"first_move_s": 600}}))
                    .await,
            ],
            "block" => {
                let path = format!("/me/blocks/{other}");
                vec![player.send("PUT", &path, "").await, player.delete(&path).await]
            }
            "private" => vec![player.patch("/me", json!({"private": rng.bool()})).await],
            "suspend" => {
                let path = format!("/admin/players/{name}");
                vec![
                    admin.patch(&path, json!({"suspended": true})).await,
                    admin.patch(&path, json!({"suspended": false})).await,
                ]
            }
            "result" => {
                let path = format!("/admin{}", self.recent_game(rng).path("/result"));
                vec![
                    admin
                        .post(
                            &path,
                            json!({"winner": rng.choice([Some("black"), Some("white"), None])}),
                        )
                        .await,
                ]
            }
            _ => self.visit(&player, rng).await,
        };
        assert!(replies.iter().all(|reply| reply.status < 500), "{command}: {replies:?}");
        if replies.iter().all(|reply| reply.status < 300) {
            self.succeeded.borrow_mut().insert(command);
        }
    }

    /// A newcomer plays `host`, and then does many things to their account at once, deleting it among them.
    async fn visit(&self, host: &Client, rng: &mut Rng) -> Vec<Reply> {
        let visitor = host.signed_in(&host.post("/players", json!({"anonymous": true})).await);
        let created = visitor.post("/games", json!({"white": {"open": true}})).await;
        let game = host.adopt(created.with_status(201));
        game.call("join").await;
        game.by(&visitor).place("h8").await;
        let (moved, renamed, token, seek, deleted) = tokio::join!(
            game.place("h9"),
            visitor.patch("/me", json!({"name": format!("Visitor {}", rng.u8(..3))})),
            visitor.post("/me/tokens", json!({})),
            visitor.post("/seeks", json!({"rated": false})),
            visitor.delete("/me"),
        );
        assert!([moved, renamed, token, seek].iter().all(|reply| reply.status < 500));
        assert!(!matches!(game.get().await["status"].as_str(), Some("waiting" | "playing")));
        vec![deleted]
    }

    fn recent_game(&self, rng: &mut Rng) -> Game {
        let games = self.games.borrow();
        games[games.len() - 1 - rng.usize(..games.len().min(8))].0.clone()
    }

    async fn command(&self, rng: &mut Rng) {
        if rng.u8(..30) == 0 {
            return self.account_command(rng).await;
        }
        let game = self.recent_game(rng);
        let state = game.get().await;
        let either = if rng.bool() { "black" } else { "white" };
        let (route, color) = match (state["status"].as_str().unwrap(), rng.u8(..40)) {
            (_, 0..5) => (ROUTES[rng.usize(..ROUTES.len())], either),
            ("waiting", _) => ("join", either),
            ("playing", _) if state["swap2"]["step"] == "choose" => ("choice", either),
            ("playing", 5..25) if state["offer"].is_object() => (ROUTES[rng.usize(1..4)], either),
            ("playing", _) => ("moves", state["turn"].as_str().unwrap()),
            _ if rng.u8(..3) == 0 => return self.create(rng).await,
            _ => return,
        };
        let body = match route {
            // Each colour keeps to its own row, so that fives come soon.
            "moves" => json!({"row": if color == "black" { 7 } else { 9 }, "col": rng.u8(4..=10)}),
            "choice" => json!({"choice": rng.choice(["black", "white", "two_more"])}),
            _ => json!({}),
        };
        let client = self.client_for(&state[color], rng);
        let client = if rng.bool() {
            client.header("idempotency-key", &rng.u64(..).to_string())
        } else {
            client
        };
        let reply = game.by(&client).send(route, body).await;
        assert!(reply.status < 500 || reply.text.contains("queue"), "{route}: {}", reply.text);
        if reply.status < 300 {
            self.succeeded.borrow_mut().insert(route);
        }
        if reply.status == 201 {
            self.watch(reply.json(), rng).await;
        }
    }
}

fn assert_legal(game: &Value) {
    let start = Start {
        rule: game["rule"].as_str().unwrap().parse().unwrap(),
        size: Size::default(),
        ..Start::default()
    };
    let mut position = Position::from_start(start).unwrap();
    for point in points(game) {
        position.play(point.parse().unwrap()).unwrap();
    }
    let by_five = (game["result"]["reason"] == "five").then(|| game["result"]["winner"] == "black");
    assert_eq!(position.winner().map(|winner| winner == Color::Black), by_five, "{game}");
}

async fn storm(servers: &[Server]) {
    let tokens = join_all(REGISTERED.map(|name| servers[0].register(name))).await;
    let storm = Storm { servers, tokens, games: RefCell::default(), succeeded: RefCell::default() };
    storm
        .watch(
            servers[0].create(between(GUESTS[0], GUESTS[1])).await.created,
            &mut Rng::with_seed(0),
        )
        .await;
    join_all((0..CLIENTS).map(async |seed| {
        let mut rng = Rng::with_seed(seed);
        storm.create(&mut rng).await;
        for _ in 0..COMMANDS_EACH {
            storm.command(&mut rng).await;
        }
    }))
    .await;
    assert_eq!(storm.succeeded.take(), ROUTES.into_iter().chain(ACCOUNT_COMMANDS).collect());
    for player in &storm.tokens {
        player.patch("/me", json!({"private": false})).await.ok();
    }
    servers[0].await_jobs().await;

    let mut results = 0;
    for (game, mut events) in storm.games.take() {
        eventually("the clock stops", async || game.get().await["clock"]["running"].is_null())
            .await;
        let state = game.get().await;
        assert_legal(&state);
        events.reach(&state).await;
        results += u32::from(state["rated"] == true && state["result"].is_object());
    }
    assert!(results >= 5, "only {results} rated games ended");
    assert_records_match_games(&servers[0], &[&REGISTERED[..], &GUESTS].concat()).await;
    assert_ratings_match_games(&servers[0], &REGISTERED).await;
}

#[tokio::test]
async fn everything_adds_up_on_one_server() {
    storm(&[Server::with_flags(FLAGS).await]).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn everything_adds_up_across_two_replicas() {
    let database = Database::postgres().await;
    storm(&[Server::on(&database, FLAGS), Server::on(&database, FLAGS)]).await;
}
