use std::{env, fs, path::Path};

use gomoku_pairing::{Outcome, Pairing, Standing, standings};
use serde::Deserialize;

use crate::played;

fn line(standing: &Standing) -> String {
    let Standing { rank, player, points, buchholz, sonneborn_berger, .. } = standing;
    format!("{rank}. #{player} {points} {buchholz} {sonneborn_berger}")
}

#[test]
fn byes_forfeits_and_unfinished_games_count_as_stated() {
    let history = [
        played(0, 1, Outcome::First),
        played(2, 3, Outcome::Draw),
        Pairing::bye(4),
        played(4, 0, Outcome::Second),
        played(1, 2, Outcome::Neither),
        Pairing::bye(3),
        Pairing::game(0, 3),
    ];
    assert_eq!(
        standings(5, &history).iter().map(line).collect::<Vec<_>>(),
        ["1. #0 2 1 1", "2. #3 1.5 0.5 0.25", "3. #4 1 2 0", "4. #2 0.5 1.5 0.75", "5. #1 0 2.5 0"]
    );
}

#[test]
fn players_who_are_level_share_a_rank() {
    let history = [played(0, 1, Outcome::First), played(2, 3, Outcome::First)];
    let ranks: Vec<_> = standings(5, &history).iter().map(|line| line.rank).collect();
    assert_eq!(ranks, [1, 1, 3, 3, 5]);
}

#[derive(Deserialize)]
struct Table {
    source: String,
    players: Vec<Published>,
}

#[derive(Deserialize)]
struct Published {
    no: usize,
    games: Vec<Game>,
    points: f64,
    buchholz: Option<f64>,
    sonneborn_berger: Option<f64>,
    rank: usize,
}

#[derive(Deserialize)]
struct Game {
    opponent: Option<usize>,
    score: Option<f64>,
}

impl Table {
    fn history(&self) -> Vec<Pairing> {
        let index = |no| self.players.iter().position(|player| player.no == no).unwrap();
        let mut history = Vec::new();
        for (player, published) in self.players.iter().enumerate() {
            for game in &published.games {
                let outcome = match game.score {
                    Some(1.0) => Outcome::First,
                    Some(0.5) => Outcome::Draw,
                    _ => Outcome::Second,
                };
                match game.opponent.map(index) {
                    Some(other) if player < other => history.push(played(player, other, outcome)),
                    None if outcome == Outcome::First => history.push(Pairing::bye(player)),
                    _ => {}
                }
            }
        }
        history
    }
}

#[test]
#[ignore = "needs GOMOKU_TEST_DATA"]
fn outside_data_published_tables_are_reproduced() {
    let folder = env::var_os("GOMOKU_TEST_DATA").unwrap();
    let tables = fs::read_to_string(Path::new(&folder).join("tournaments.jsonl")).unwrap();
    let mut lines = 0;
    let mut other_ranks = Vec::new();
    for table in tables.lines() {
        let table: Table = serde_json::from_str(table).unwrap();
        let ours = standings(table.players.len(), &table.history());
        for standing in &ours {
            let published = &table.players[standing.player];
            for (theirs, ours) in [
                (Some(published.points), standing.points),
                (published.buchholz, standing.buchholz),
                (published.sonneborn_berger, standing.sonneborn_berger),
            ] {
                assert!(theirs.is_none() || theirs == Some(ours.into()), "{}", table.source);
            }
            // Organisers split a shared rank by rules of their own.
            let level = ours.iter().filter(|other| other.rank == standing.rank).count();
            if !(standing.rank..standing.rank + level).contains(&published.rank) {
                other_ranks.push((published.rank, published.points));
            }
            lines += 1;
        }
    }
    assert_eq!(lines, 728);
    // One table puts a player who has a point below one who has none.
    assert_eq!(other_ranks, [(15, 1.0), (14, 0.0)]);
}
