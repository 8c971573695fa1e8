//! Each round starts exactly once, whatever fails.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::sleep;

use super::*;
use crate::replicas;

const NINE: [&str; 9] = ["Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ida", "Jo"];
/// Each is within its zone.
const STONES: [&str; 8] = ["h8", "h9", "j10", "i9", "g9", "f5", "k6", "e11"];

#[tokio::test]
async fn a_round_whose_games_cannot_be_stored_starts_later_and_whole() {
    let mut server = Server::start().await;
    let cup = Tournament::new(&server.register("Ana").await, json!({"auto": true})).await;
    let field = cup.enter(&NINE[..4]).await;
    let started = cup.call("rounds").await.ok();
    // This lets one game of the second round in, and refuses the other.
    server.database.run(if server.database.is_sqlite() {
        "CREATE TRIGGER full BEFORE INSERT ON games WHEN (SELECT count(*) FROM games) = 3 BEGIN SELECT RAISE(ABORT, 'full'); END"
    } else {
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$
         BEGIN IF (SELECT count(*) FROM games) = 3 THEN RAISE 'full'; END IF; RETURN NEW; END $$;
         CREATE TRIGGER refuse BEFORE INSERT ON games FOR EACH ROW EXECUTE FUNCTION refuse()"
    }).await;
    for pairing in pairings(&started) {
        // On SQLite, the other writes in the group that fails are refused with it.
        let game = game_of(pairing, "first", &field);
        eventually("they resign", async || game.call("resign").await.status == 200).await;
    }
    eventually("the round fails", async || server.log().contains("a job failed")).await;
    assert_eq!(cup.get().await["round"], 1);
    assert_eq!(server.database.contents().await["games"].len(), 2);

    server.kill();
    let is_sqlite = server.database.is_sqlite();
    server
        .database
        .run(if is_sqlite { "DROP TRIGGER full" } else { "DROP TRIGGER refuse ON games" })
        .await;
    server = Server::on(&server.database, &[]);
    server.await_jobs().await;
    assert_eq!(cup.by(&server).get().await["round"], 2);
    assert_eq!(server.database.contents().await["games"].len(), 4);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn replicas_that_race_take_every_entry_and_start_one_round() {
    let replicas = replicas::pair().await;
    let ana = replicas[0].register("Ana").await;
    let cup = Tournament::new(&ana, json!({})).await;
    let mut events = cup.by(&replicas[1]).events().await;
    join_all((0..40).map(async |index| {
        cup.by(&replicas[index % 2].register(&format!("P{index}")).await).call("join").await.ok();
    }))
    .await;
    let start =
        async |index: usize| cup.by(&ana.at(&replicas[index % 2])).call("rounds").await.status;
    let mut statuses = join_all((0..6).map(start)).await;
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409]);
    assert_eq!(replicas[0].database.contents().await["games"].len(), 20);
    events.reach(&cup.get().await).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_tournament_goes_on_after_a_copy_to_postgres() {
    let (source, target) = (Database::sqlite(), Database::postgres().await);
    let mut server = Server::on(&source, &[]);
    let ana = server.register("Ana").await;
    let cup = Tournament::new(&ana, json!({"auto": true, "public": true})).await;
    let field = cup.enter(&NINE[..3]).await;
    let started = cup.call("rounds").await.ok();
    server.kill();
    source.gomoku(&["copy-to", &target.url]);

    let server = Server::on(&target, &[]);
    assert_eq!(cup.by(&server).get().await, started);
    let game = game_of(&pairings(&started)[0], "first", &field);
    game.by(&field["Bo"].at(&server)).call("resign").await.ok();
    cup.by(&server).once("the round starts", |now| now["round"] == 2).await;
    Tournament::new(&ana.at(&server), json!({"public": true})).await;
    assert_eq!(server.list("/tournaments?").await.len(), 2);
}

/// Plays through the opening and a little further, by each replica in turn, but never for `absent`.
async fn play(pairing: &Value, field: &Field, replicas: &[Server; 2], absent: Option<&Value>) {
    let mut game = game_of(pairing, "first", field).by(&replicas[1]).get().await;
    for replica in replicas.iter().cycle() {
        let step = &game["opening_step"];
        let Some(turn) = game["turn"].as_str() else { return };
        let seat = if step.is_null() { &game[turn]["seat"] } else { &step["seat"] };
        let side = if seat == 1 { "first" } else { "second" };
        let Some(stone) =
            STONES.get(points(&game).len()).filter(|_| absent != Some(&pairing[side]))
        else {
            return;
        };
        let player = field[pairing[side].as_str().unwrap()].at(replica);
        let seat = game_of(pairing, side, field).by(&player);
        let reply = if step["step"] == "choose" {
            let color = if fastrand::bool() { "black" } else { "white" };
            seat.send("choice", json!({"choice": color})).await
        } else {
            seat.place(stone).await
        };
        // On a slow machine, someone else may miss their first move too.
        if reply.json()["code"] == "game_over" {
            return;
        }
        game = reply.ok();
    }
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_swiss_on_two_replicas_outlives_a_no_show_a_withdrawal_and_kills() {
    let mut replicas = replicas::pair().await;
    let game = json!({"rule": "renju", "opening": "taraguchi10", "rated": true,
                      "clock": {"initial_s": 600, "increment_s": 5}, "deadlines": {"first_move_s": 8}});
    let settings = json!({"rounds": 5, "auto": true, "public": true, "game": game});
    let cup = Tournament::new(&replicas[1].register("Ana").await, settings).await;
    let field = cup.enter(&NINE).await;
    let mut events = cup.events().await;
    let no_show = pairings(&cup.call("rounds").await.ok())[0]["second"].clone();

    for round in 1..=5 {
        let now = cup.once("the round starts", |now| now["round"] == round).await;
        let mut games: Vec<_> =
            pairings(&now).iter().filter(|one| one["game"].is_string()).collect();
        let absent = (round == 1).then_some(&no_show);
        join_all(games.iter().map(|pairing| play(pairing, &field, &replicas, absent))).await;
        if round == 1 {
            games.remove(0);
            cup.once("the no-show forfeits", |now| now["pairings"][0][0]["result"] == "first")
                .await;
        } else if round == 3 {
            cup.by(&field["Jo"]).call("withdraw").await.ok();
        }

        // The replica that ends the games is killed, each time at another point of what follows.
        for (board, pairing) in games.into_iter().enumerate() {
            let command = async |side: &str, route| {
                let player = field[pairing[side].as_str().unwrap()].at(&replicas[0]);
                game_of(pairing, side, &field).by(&player).call(route).await
            };
            match (board + round) % 3 {
                0 => command("first", "resign").await,
                1 => command("second", "resign").await,
                _ => {
                    command("first", "draw").await;
                    command("second", "draw").await
                }
            };
        }
        sleep(Duration::from_millis(fastrand::u64(..30))).await;
        replicas[0].restart();
    }

    let end = cup.once("it finishes", |now| now["status"] == "finished").await;
    events.reach(&end).await;
    let rounds = end["pairings"].as_array().unwrap().iter();
    assert_eq!(
        rounds.map(|round| round.as_array().unwrap().len()).collect::<Vec<_>>(),
        [5, 5, 5, 4, 4]
    );
    assert_eq!(replicas[1].database.contents().await["games"].len(), 20);
    assert_eq!(standing(&end, "Jo")["withdrawn"], true);
    assert_nobody_meets_twice(&end);
    assert_standings_match_games(&replicas[1], &end).await;
}
