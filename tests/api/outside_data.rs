//! Real games and files, and published renju positions, from the folder that `GOMOKU_TEST_DATA` names.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use futures_util::{StreamExt, stream};
use gomoku_engine::{Engine, Limits, Reason};
use gomoku_rules::{Color, Position, Rule, Setup, Size, Start, referee};

use crate::harness::*;

fn data(path: &str) -> PathBuf {
    Path::new(&std::env::var("GOMOKU_TEST_DATA").expect("GOMOKU_TEST_DATA is not set")).join(path)
}

fn lines(file: &str) -> Vec<Value> {
    let text = fs::read_to_string(data(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

async fn replay(server: &Server, record: Value) {
    let game = server
        .create(with(people(), json!({"rule": record["rule"], "size": record["size"]})))
        .await;
    let moves = record["moves"].as_array().unwrap();
    let mut state = game.created.clone();
    for point in moves {
        assert_eq!(state["status"], "playing", "{record} ended early");
        state = game.send("moves", json!({"point": point})).await.ok();
    }
    let full = record["size"].as_u64().unwrap().pow(2) == moves.len() as u64;
    let result = match record["end"].as_str().unwrap() {
        "five" => json!({"winner": record["result"], "reason": "five"}),
        "draw" if full => json!({"winner": null, "reason": "no_moves"}),
        _ => Value::Null,
    };
    assert_has(&state["result"], result);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_DATA"]
async fn real_games_end_on_their_last_move_with_their_result() {
    let (server, games) = (Server::start().await, lines("games.jsonl"));
    assert_eq!(games.len(), 2000);
    stream::iter(games).for_each_concurrent(32, |record| replay(&server, record)).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_DATA"]
async fn published_renju_points_get_their_verdict() {
    let (server, cases) = (Server::start().await, lines("forbidden.jsonl"));
    assert_eq!(cases.len(), 407);
    for case in cases {
        let setup = json!({"black": case["black"], "white": case["white"]});
        let game = server
            .create(with(people(), json!({"rule": "renju", "size": case["size"], "setup": setup})))
            .await;
        let listed = game.created["forbidden"]
            .as_array()
            .unwrap()
            .iter()
            .find(|foul| foul["point"] == case["point"]);
        assert_eq!(
            listed.map_or(json!("none"), |foul| foul["kind"].clone()),
            case["forbidden"],
            "{case}"
        );
        let reply = game.send("moves", json!({"point": case["point"]})).await;
        assert_eq!(reply.json()["code"] == "forbidden_point", listed.is_some(), "{case}");
        assert_eq!(reply.status == 200, listed.is_none(), "{case}");
    }
}

/// Whether the side to move is proven to win. A limit on positions, unlike the API's on time, does
/// not depend on the machine. This one is about half a second.
fn is_solved(puzzle: &Value) -> bool {
    let stones = |color: &str| {
        let points = puzzle[color].as_array().unwrap().iter();
        points.map(|point| point.as_str().unwrap().parse().unwrap()).collect()
    };
    let first = if puzzle["to_move"] == "black" { Color::Black } else { Color::White };
    let setup = Setup { black: stones("black"), white: stones("white") };
    let start = Start { rule: Rule::Renju, size: Size::default(), first, setup };
    let mut position = Position::from_start(start).unwrap();

    let analysis = Engine::new().analyse(&position, 1, Limits::default().nodes(600_000)).unwrap();
    let Some(proof) = analysis.forced_win else { return false };
    proof.moves.into_iter().for_each(|point| position.play(point).unwrap());
    assert_eq!((proof.winner, position.winner()), (first, Some(first)), "{puzzle}");
    true
}

#[test]
#[ignore = "needs GOMOKU_TEST_DATA"]
fn composed_puzzles_are_proven() {
    let puzzles = lines("puzzles.jsonl");
    for (kind, confirmed, least) in [("vcf", true, 200), ("vct", true, 200), ("vct", false, 75)] {
        let set = puzzles.iter().filter(|it| it["kind"] == kind && it["confirmed"] == confirmed);
        let solved = set.filter(|puzzle| is_solved(puzzle)).count();
        println!("{solved} of kind {kind}, confirmed: {confirmed}");
        assert!(solved >= least, "{solved} of kind {kind}, confirmed: {confirmed}");
    }
}

/// Whether a review gives a reason for a move of the loser's. It checks the turning point, and replays
/// every line.
fn is_explained(engine: &mut Engine, record: &Value) -> bool {
    let mut position = Position::new(Rule::Standard, Size::default());
    for point in record["moves"].as_array().unwrap() {
        position.play(point.as_str().unwrap().parse().unwrap()).unwrap();
    }
    let loser = !position.winner().unwrap();
    let game = referee::Game::concluded(position.clone(), None);
    let review = engine.annotate(&game, Limits::default());
    let blamed = review.turning_point.map(|index| review.annotations[index].color);
    assert_eq!(blamed, Some(loser), "{record}");

    for annotation in review.annotations.iter().rev() {
        position.undo();
        let Some(fault) = &annotation.fault else { continue };
        let mut replay = position.clone();
        if matches!(fault.reason, Reason::MissedBlock | Reason::AllowedWin) {
            replay.play(annotation.remark.played).unwrap();
        }
        let winner = replay.turn();
        fault.line.iter().for_each(|&point| replay.play(point).unwrap());
        assert_eq!(replay.winner(), Some(winner), "{annotation:?} in {record}");
    }
    review.annotations.iter().any(|each| each.color == loser && each.fault.is_some())
}

/// It takes every seventh game, or every `GOMOKU_TEST_STRIDE`th.
#[test]
#[ignore = "needs GOMOKU_TEST_DATA"]
fn games_between_people_are_lost_for_a_reason() {
    let stride = std::env::var("GOMOKU_TEST_STRIDE").map_or(7, |text| text.parse().unwrap());
    let mut games = lines("games.jsonl");
    games.retain(|game| game["source"] == "PlayOK" && game["end"] == "five");
    assert_eq!(games.len(), 182);

    let mut engine = Engine::new();
    let mut explained = 0;
    let mut times = Vec::new();
    for game in games.iter().step_by(stride) {
        let started = Instant::now();
        explained += usize::from(is_explained(&mut engine, game));
        times.push(started.elapsed());
    }
    times.sort();
    let count = times.len();
    println!("{explained} of {count} games have a reason on a move of the loser's");
    println!(
        "the median review took {:.1?}, the slowest {:.1?}",
        times[count / 2],
        times[count - 1]
    );
    assert!(10 * explained >= 9 * count);
}

/// Every game of a file, each chosen in turn if there are several.
async fn import_all(server: &Server, path: &Path) -> Vec<Value> {
    let file = fs::read(path).unwrap();
    let whole = server.send("POST", "/games/import", file.clone()).await;
    if whole.json()["code"] != "several_games" {
        assert_eq!(whole.status, 201, "{}: {}", path.display(), whole.text);
        return vec![whole.json()];
    }
    let count = whole.text.split(' ').find_map(|word| word.parse().ok()).unwrap();
    let game =
        async |number: u32| server.import(&format!("game={number}"), file.clone()).await.created;
    stream::iter(1..=count).then(game).collect().await
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_DATA"]
async fn every_real_file_imports_with_its_expected_moves() {
    let (server, mut games) = (Server::start().await, HashMap::new());
    for path in
        ["psq", "sgf", "playok"].iter().flat_map(|kind| files_under(&data("records").join(kind)))
    {
        games.insert(path.clone(), import_all(&server, &path).await);
    }
    let expectations = lines("records/expected.jsonl");
    assert_eq!((games.len(), expectations.len()), (150, 122));
    for expected in expectations {
        let file = expected["file"].as_str().unwrap();
        let index = usize::try_from(expected["game"].as_u64().unwrap_or(0)).unwrap();
        let game = &games[&data("records").join(file)][index];
        assert_has(game, json!({"rule": expected["rule"], "size": expected["size"]}));
        assert_eq!(json!(points(game)), expected["moves"], "{file}");

        // A psq file does not tell who won, unless the board does.
        let end = expected["end"].as_str().unwrap();
        let result = match end {
            "draw" => json!({"winner": null}),
            "no_five" | "illegal_last_move" if file.starts_with("psq") => Value::Null,
            _ => json!({"winner": expected["result"]}),
        };
        assert_has(&game["result"], result);
        assert_eq!(game["warnings"].to_string().contains("illegal"), end == "illegal_last_move");
    }
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_DATA"]
async fn links_libraries_and_positions_import_with_their_expected_moves() {
    let (server, folder) = (Server::start().await, data("more-records"));
    let expectations: HashMap<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expectations.len() + 1, files_under(&folder).len());
    for (file, expected) in expectations {
        let query = expected["size"].as_u64().map_or(String::new(), |size| format!("size={size}"));
        let game = server.import(&query, fs::read(folder.join(&file)).unwrap()).await.created;
        assert_eq!(json!(points(&game)), expected["moves"], "{file}");
    }
}
