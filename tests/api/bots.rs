//! `gomoku bot`, with our own engine and with engines that misbehave.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Child,
    sync::{Arc, Mutex},
};

use tokio::net::{TcpListener, TcpStream};

use crate::{
    harness::*,
    tournaments::{Tournament, all_pairings, assert_standings_match_games},
};

const BINARY: &str = env!("CARGO_BIN_EXE_gomoku");

/// An engine for size 15 alone. Each move is the next line of the file `script`, which is run.
const SCRIPTED: &str = r#"
echo "Welcome, to a banner"
while read -r command argument; do
    case $command in
        START) if [ "$argument" = 15 ]; then echo OK; else echo ERROR; fi ;;
        BEGIN | TURN | DONE) echo >>asked; eval "$(sed -n "$(($(wc -l <asked)))p" script)" ;;
        END) exit ;;
    esac
done"#;

/// A running bot, which is killed when dropped.
struct Bot {
    process: Child,
    log: PathBuf,
}

impl Bot {
    async fn start(server: &Server, address: &str, name: &str, arguments: &[&str]) -> Self {
        let log = server.database.file(name);
        let file = File::create(&log).unwrap();
        let mut command = server.database.command(BINARY);
        command
            .args(["bot", "--server", address, "--name", name, "--move-ms", "20"])
            .args(arguments);
        command.env("NO_PROXY", "*").stdout(file.try_clone().unwrap()).stderr(file);
        let bot = Self { process: command.spawn().unwrap(), log };
        eventually("the bot is ready", async || bot.log().contains("ready to play")).await;
        bot
    }

    async fn scripted(server: &Server, flags: &[&str], script: &[&str]) -> Self {
        fs::write(server.database.file("script"), script.join("\n")).unwrap();
        Self::start(server, &server.base, "Bot", &[flags, &["sh", "-c", SCRIPTED]].concat()).await
    }

    fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        println!("{}", self.log());
    }
}

fn our_engine() -> String {
    let engine = Path::new(BINARY).with_file_name("pbrain-gomoku");
    assert!(engine.exists(), "build it first: cargo build --workspace --bin pbrain-gomoku");
    engine.to_str().unwrap().to_owned()
}

/// The game, once the bot has accepted or declined it. The challenger has black.
async fn challenge(challenger: &Client, settings: Value) -> (Game, Value) {
    let game = challenger.create(with(json!({"white": {"player": "Bot"}}), settings)).await;
    let answered = once(&game, |game| game["status"] != "waiting").await;
    (game, answered)
}

async fn once(game: &Game, holds: impl Fn(&Value) -> bool) -> Value {
    eventually("the bot acts", async || holds(&game.get().await)).await;
    game.get().await
}

/// Plays a stone, and gives the game after the bot's answer.
async fn exchange(game: &Game, point: &str) -> Value {
    let version = game.play(point).await["version"].clone();
    once(game, |game| game["version"] != version).await
}

#[tokio::test]
async fn two_bots_finish_a_round_robin_by_themselves() {
    let server = Server::start().await;
    let game = json!({"rule": "renju", "size": 9, "clock": {"initial_s": 120, "increment_s": 1}});
    let settings = json!({"system": "round_robin", "auto": true, "game": game});
    let league = Tournament::new(&server.register("Ana").await, settings).await;
    let arguments = ["--tournament", &league.id, &our_engine()];
    let _one = Bot::start(&server, &server.base, "One", &arguments).await;
    let _two = Bot::start(&server, &server.base, "Two", &arguments).await;
    assert_eq!(server.record("One").await["bot"], true);

    league.call("rounds").await.ok();
    let end = league.once("it finishes", |now| now["status"] == "finished").await;
    assert_standings_match_games(&server, &end).await;
    let id = &all_pairings(&end).next().unwrap()["game"];
    let reason = &server.adopt(json!({"id": id})).get().await["result"]["reason"];
    assert!(reason == "five" || reason == "no_moves", "{reason}");
}

#[tokio::test]
async fn a_bot_declines_what_it_cannot_play_and_every_offer() {
    let server = Server::start().await;
    let flags = ["--rules", "freestyle,renju", "--games", "1"];
    let bot = Bot::scripted(&server, &flags, &["echo UNKNOWN", "echo 0,0"]).await;
    let ana = server.register("Ana").await;
    for (settings, cause) in [
        (json!({"size": 19}), "START 19"),
        (json!({"rule": "caro"}), "--rules"),
        (json!({"opening": "swap2"}), "SWAP2BOARD"),
        (json!({"rule": "renju", "opening": "taraguchi10"}), "no taraguchi10 opening"),
        (json!({"rule": "renju", "moves": ["h8"]}), "start position"),
    ] {
        assert_eq!(challenge(&ana, settings).await.1["status"], "aborted");
        assert!(bot.log().contains(cause), "{cause}");
    }

    let (game, accepted) = challenge(&ana, json!({"moves": ["h8"]})).await;
    assert_eq!(accepted["status"], "playing");
    assert_eq!(challenge(&ana, json!({})).await.1["status"], "aborted");
    once(&game, |game| points(game) == ["h8", "a1"]).await;
    game.call("draw").await.with_status(202);
    assert_eq!(once(&game, |game| game["offer"].is_null()).await["status"], "playing");
}

#[tokio::test]
async fn an_engine_that_crashes_hangs_or_cheats_is_replaced_and_at_last_given_up() {
    let server = Server::start().await;
    let script = [
        ["exit", "echo MESSAGE thinking; echo 0,0"].as_slice(),
        &["exec sleep 100", "echo 7,7", "printf '1,0\\r\\n'"],
        &["echo 99,0", "echo ERROR", "exit"],
    ];
    let _bot = Bot::scripted(&server, &[], &script.concat()).await;
    let (game, _) = challenge(&server.register("Ana").await, json!({})).await;
    exchange(&game, "h8").await;
    assert_eq!(points(&exchange(&game, "h9").await), ["h8", "a1", "h9", "b1"]);
    assert_has(
        &exchange(&game, "h10").await["result"],
        json!({"winner": "black", "reason": "resignation"}),
    );
}

#[tokio::test]
async fn a_bot_plays_swap2_from_either_seat() {
    let server = Server::start().await;
    let trial = "echo 7,7 8,7 9,9";
    let script = [trial, "echo 0,0 1,0", trial, "echo 0,0", trial, trial, "echo SWAP"];
    let _bot = Bot::scripted(&server, &[], &script).await;
    let ana = server.register("Ana").await;
    for expected in ["h8 h9 h10 a1 b1", "h8 h9 h10 a1"] {
        let (game, _) = challenge(&ana, json!({"opening": "swap2"})).await;
        game.play("h8 h9 h10").await;
        once(&game, |game| points(game).join(" ") == expected).await;
    }

    let seats = json!({"opening": "swap2", "black": {"player": "Bot"}, "white": {"player": "Ana"}});
    let (game, _) = challenge(&ana, seats).await;
    once(&game, |game| points(game) == ["h8", "i8", "j10"]).await;
    game.send("choice", json!({"choice": "two_more"})).await.ok();
    game.play("a1 a2").await;
    assert_eq!(once(&game, |game| game["swap2"].is_null()).await["black"]["name"], "Bot");
}

#[tokio::test]
async fn a_bot_plays_on_after_a_pass() {
    let server = Server::start().await;
    let _bot = Bot::start(&server, &server.base, "Bot", &[&our_engine()]).await;
    let (game, _) = challenge(&server.register("Ana").await, json!({"rule": "renju"})).await;
    for corner in ["a1", "o15", "a15"] {
        exchange(&game, corner).await;
    }
    game.send("moves", json!({"pass": true})).await.ok();
    assert_eq!(once(&game, |game| points(game).len() == 7).await["last_move"]["color"], "white");
}

/// An address that stays the same when the server that `target` names is started again.
async fn forward_to(target: Arc<Mutex<String>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        loop {
            let (mut client, _) = listener.accept().await.unwrap();
            let target = target.lock().unwrap().replace("http://", "");
            tokio::spawn(async move {
                tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(target).await?)
                    .await
            });
        }
    });
    address
}

#[tokio::test]
async fn a_bot_outlives_its_server_and_stops_with_its_token() {
    let mut server = Server::start().await;
    let target = Arc::new(Mutex::new(server.base.clone()));
    let mut bot =
        Bot::start(&server, &forward_to(Arc::clone(&target)).await, "Bot", &[&our_engine()]).await;
    let ana = server.register("Ana").await;
    let (game, _) = challenge(&ana, json!({})).await;
    exchange(&game, "a1").await;

    target.lock().unwrap().clear();
    server.kill();
    eventually("the bot notices", async || bot.log().contains("cannot be reached")).await;
    server = Server::on(&server.database, &[]);
    let ana = ana.at(&server);
    let game = game.by(&ana);
    let free = if points(&game.get().await).contains(&"o15") { "o1" } else { "o15" };
    game.play(free).await;
    target.lock().unwrap().clone_from(&server.base);
    once(&game, |game| points(game).len() == 4).await;
    assert_eq!(challenge(&ana, json!({})).await.1["status"], "playing");

    server.token(bot.log().lines().next().unwrap()).delete("/me").await;
    eventually("the bot stops", async || bot.process.try_wait().unwrap().is_some()).await;
    assert!(bot.log().contains("error: cannot follow the inbox: the token"));
}

#[tokio::test]
async fn a_bot_that_cannot_start_says_why() {
    let server = Server::start().await;
    let registered = server.post("/players", json!({"name": "Ana"})).await.with_status(201);
    let token = registered["token"].as_str().unwrap();
    let club = Tournament::new(&server.token(token), json!({"online": false})).await;
    for (arguments, cause) in [
        (["--name", "Bot", "./nothing"].as_slice(), "cannot start ./nothing"),
        (&["cat"], "give --token"),
        (&["--name", "Ana", "cat"], "cannot register Ana"),
        (&["--token", token, "cat"], "not marked as a bot"),
        (&["--name", "Bot", "--tournament", &club.id, "cat"], "over the board"),
    ] {
        let complaint =
            server.database.complaint(&[&["bot", "--server", &server.base], arguments].concat());
        assert!(complaint.contains(cause), "{complaint}");
    }
}
