//! Puzzles, and a player's record at them.

use std::collections::HashSet;

use futures_util::future::join_all;
use gomoku_puzzles::{Goal, Puzzle, Set};
use gomoku_rules::{Color, Rule};

use crate::harness::*;

fn shipped(goal: Goal, moves: u8) -> impl Iterator<Item = &'static Puzzle> {
    Set::embedded().puzzles().iter().filter(move |p| p.goal() == goal && p.moves() == moves)
}

fn solution(puzzle: &Puzzle) -> Vec<String> {
    puzzle.solution().unwrap().iter().map(ToString::to_string).collect()
}

/// A legal move that is not in `line`, and does nothing.
fn idle_move(puzzle: &Puzzle, line: &[String]) -> String {
    let position = puzzle.position();
    let is_far = |point: &gomoku_rules::Point| {
        let mut stones = position.board().stones();
        stones.all(|(at, _)| at.row().abs_diff(point.row()).max(at.col().abs_diff(point.col())) > 2)
    };
    let mut far = position.legal_moves().filter(is_far).map(|point| point.to_string());
    far.find(|point| !line.contains(point)).unwrap()
}

async fn attempt(client: &Client, puzzle: &Puzzle, moves: &[String]) -> Reply {
    client.post(&format!("/puzzles/{}/attempts", puzzle.id()), json!({"moves": moves})).await
}

async fn solve(client: &Client, puzzle: &Puzzle) {
    assert_eq!(attempt(client, puzzle, &solution(puzzle)).await.ok()["status"], "solved");
}

async fn fail(client: &Client, puzzle: &Puzzle) {
    assert_eq!(attempt(client, puzzle, &[idle_move(puzzle, &[])]).await.ok()["status"], "wrong");
}

async fn record(client: &Client) -> Value {
    client.get("/me").await.ok()["puzzles"].take()
}

#[tokio::test]
async fn the_daily_puzzle_plays_move_by_move_as_a_game_from_its_setup_does() {
    let server = Server::start().await;
    let puzzle = server.get("/puzzles/daily").await.ok();
    let path = format!("/puzzles/{}", puzzle["id"].as_str().unwrap());
    assert_eq!(server.get(&path).await.ok(), puzzle);
    let start = json!({"rule": puzzle["rule"], "setup": puzzle["setup"], "first": puzzle["turn"]});
    let game = server.create(with(people(), start)).await;
    for field in ["size", "board", "forbidden"] {
        assert_eq!(puzzle[field], game.created[field]);
    }

    let line = server.get(&format!("{path}/solution")).await.ok()["moves"].take();
    let line: Vec<String> = serde_json::from_value(line).unwrap();
    assert_eq!(puzzle["moves"], line.len().div_ceil(2));
    for turn in (0..line.len()).step_by(2) {
        let body = json!({"moves": line[..=turn]});
        let verdict = server.post(&format!("{path}/attempts"), body).await.ok();
        let reply = line.get(turn + 1);
        let played = game.play(&format!("{} {}", line[turn], reply.map_or("", |at| at))).await;
        let status = if reply.is_some() { "continue" } else { "solved" };
        assert_has(&verdict, json!({"status": status, "reply": reply, "board": played["board"]}));
    }
    assert_has(&game.get().await["result"], json!({"winner": puzzle["turn"], "reason": "five"}));
}

#[tokio::test]
async fn every_winning_first_move_is_right_and_every_other_is_answered() {
    let server = Server::start().await;
    let right_moves = |puzzle: &Puzzle| puzzle.audit(u64::MAX).unwrap().first_moves;
    let puzzle = shipped(Goal::Vcf, 4).find(|puzzle| right_moves(puzzle).len() > 1).unwrap();
    let right = right_moves(puzzle);

    for point in puzzle.position().legal_moves() {
        let verdict = attempt(&server, puzzle, &[point.to_string()]).await.ok();
        assert_eq!(verdict["status"], if right.contains(&point) { "continue" } else { "wrong" });
        assert!(verdict["reply"].is_string(), "{point}");
    }
}

#[tokio::test]
async fn only_the_first_try_counts_and_seeing_the_solution_fails_it() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let [first, second, third, fourth] = *shipped(Goal::Vcf, 3).take(4).collect::<Vec<_>>() else {
        panic!("too few puzzles")
    };
    let reveal = async |puzzle: &Puzzle| {
        ana.get(&format!("/puzzles/{}/solution", puzzle.id())).await.ok();
    };

    attempt(&ana, first, &solution(first)[..1]).await.ok();
    assert_has(&record(&ana).await, json!({"solved": 0, "failed": 0}));
    solve(&ana, first).await;
    join_all((0..8).map(|_| solve(&ana, second))).await;
    let best = record(&ana).await;
    assert_has(&best, json!({"solved": 2, "failed": 0, "streak": 2}));
    assert!(best["rating"].as_f64() > Some(1500.0));

    fail(&ana, first).await;
    reveal(second).await;
    assert_eq!(record(&ana).await, best);

    fail(&ana, third).await;
    reveal(fourth).await;
    solve(&ana, third).await;
    solve(&ana, fourth).await;
    let last = record(&ana).await;
    assert_has(&last, json!({"solved": 2, "failed": 2, "streak": 0}));
    assert!(last["rating"].as_f64() < best["rating"].as_f64());
}

#[tokio::test]
async fn a_win_against_a_defence_that_gave_it_away_does_not_count() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let puzzle = shipped(Goal::Vcf, 5).find(|p| p.start().rule == Rule::Freestyle).unwrap();
    let line = solution(puzzle);

    let unblocked = [line[0].clone(), idle_move(puzzle, &line), line[1].clone()];
    assert_eq!(attempt(&ana, puzzle, &unblocked).await.ok()["status"], "solved");
    assert_has(&record(&ana).await, json!({"solved": 0, "failed": 0}));
}

#[tokio::test]
async fn the_next_puzzle_is_as_asked_near_the_players_rating_and_new_to_them() {
    let server = Server::start().await;
    let asked = server.get("/puzzles/next?rule=Renju&goal=vct&rating=1200").await.ok();
    assert_has(&asked, json!({"rule": "renju", "goal": "vct"}));
    assert!(asked["rating"].as_u64().unwrap().abs_diff(1200) < 200, "{asked}");

    let ana = server.register("Ana").await;
    let mut seen = HashSet::new();
    // Few are rated so high, so a choice that ignored her tries would repeat one.
    for _ in 0..12 {
        let id = ana.get("/puzzles/next?rating=4000&rule=renju&goal=vcf").await.ok()["id"].take();
        let id = id.as_str().unwrap().to_owned();
        ana.get(&format!("/puzzles/{id}/solution")).await.ok();
        assert!(seen.insert(id));
    }
    for puzzle in shipped(Goal::Vcf, 2).take(3) {
        fail(&ana, puzzle).await;
    }
    let own = record(&ana).await["rating"].as_f64().unwrap();
    let next = ana.get("/puzzles/next").await.ok()["rating"].as_f64().unwrap();
    assert!(own < 1300.0 && (next - own).abs() < 200.0, "{next} for {own}");
}

#[tokio::test]
async fn a_bad_request_names_its_fault_and_fails_no_puzzle() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let has_a_foul = |puzzle: &&Puzzle| {
        puzzle.start().first == Color::Black && !puzzle.position().forbidden().is_empty()
    };
    let puzzle = shipped(Goal::Vcf, 3).find(has_a_foul).unwrap();
    let path = format!("/puzzles/{}/attempts", puzzle.id());
    let taken = puzzle.start().setup.black[0].to_string();
    let forbidden = puzzle.position().forbidden()[0].0.to_string();

    for (moves, status, code, cause) in [
        (json!([taken]), 409, "point_occupied", "move 1 of the line"),
        (json!([forbidden]), 422, "forbidden_point", &forbidden),
        (json!(["z3"]), 422, "point_out_of_range", "z3"),
        (json!(["a99"]), 422, "point_out_of_range", "a99"),
        (json!(["here"]), 422, "invalid_request", "moves"),
        (json!([]), 422, "invalid_request", "must end with the solver's move"),
        (json!(solution(puzzle)[..2]), 422, "invalid_request", "must end with the solver's move"),
        (json!(vec!["a1"; 5_001]), 422, "invalid_request", "at most 5"),
    ] {
        let detail = ana.post(&path, json!({"moves": moves})).await.refused(status, code);
        assert!(detail.contains(cause), "{detail}");
    }
    assert!(ana.post(&path, json!({})).await.refused(422, "invalid_request").contains("moves"));
    for query in ["goal=mate", "rating=4001", "rating=high", "level=3"] {
        ana.get(&format!("/puzzles/next?{query}")).await.refused(422, "invalid_request");
    }
    for path in ["next?rule=caro", "00000000", "nonsense", "nonsense/solution"] {
        ana.get(&format!("/puzzles/{path}")).await.refused(404, "puzzle_not_found");
    }
    assert_has(&record(&ana).await, json!({"solved": 0, "failed": 0}));
}

#[tokio::test]
async fn first_tries_are_exported_and_erased_with_the_account() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let puzzle = shipped(Goal::Vcf, 2).next().unwrap();
    solve(&ana, puzzle).await;
    fail(&ben, puzzle).await;
    let assert_exports = async |player: &Client, solved: bool| {
        let tries = player.get("/me/export").await.ok()["puzzle_tries"].take();
        assert_eq!(tries.as_array().unwrap().len(), 1);
        assert_has(&tries[0], json!({"puzzle": puzzle.id().to_string(), "solved": solved}));
    };
    assert_exports(&ana, true).await;

    assert_eq!(ana.delete("/me").await.status, 204);
    server.await_jobs().await;
    let contents = server.database.contents().await;
    assert_eq!((contents["puzzle_tries"].len(), contents["puzzle_records"].len()), (1, 1));
    assert_exports(&ben, false).await;
}
