//! No combination of filters scans, for any viewer.
#![allow(clippy::unwrap_used)]

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use gomoku_rules::Rule;
use sqlx::{Connection as _, SqliteConnection};

use super::*;
use crate::{db::Database, games::TournamentId};

/// The query for each subset of the filters that the API allows, for each kind of viewer.
fn every_query(dialect: Dialect) -> Vec<Sql> {
    let [ana, ben, cy] = [1, 2, 3].map(PlayerId);
    let mut queries = Vec::new();
    for subset in 0..1 << 11 {
        let has = |filter: u8| subset >> filter & 1 == 1;
        // The three after `player` need one.
        if !has(0) && (1..4).any(has) {
            continue;
        }
        let filter = GameFilter {
            player: has(0).then_some(ana),
            opponent: has(1).then_some(ben),
            result: has(2).then_some(PlayerResult::Draw),
            to_act: has(3).then_some(true),
            status: has(4).then_some(Status::Waiting),
            rule: has(5).then_some(Rule::Caro),
            counted: has(6).then_some(true),
            rated: has(7).then_some(true),
            tournament: has(8).then(TournamentId::random),
            since: has(9).then_some(Timestamp::from_millis(300)),
            until: has(10).then_some(Timestamp::from_millis(600)),
            live: false,
            with_imports: has(0),
        };
        let before = Place::of_time(filter.until);
        for viewer in [None, Some(ana), Some(ben), Some(cy)] {
            queries.push(select(dialect, &filter.scans(viewer), &filter, before, 21));
        }
    }
    queries
}

/// Adds games that Ana has won, which most filters do not match.
async fn add_games(db: &Database, first: i64, last: i64) {
    let games = sql!(
        "WITH RECURSIVE numbers (n) AS (SELECT $1 UNION ALL SELECT n + 1 FROM numbers WHERE n < $2)
         INSERT INTO games (seq, id, version, document) SELECT n, 'game ' || n, 1, '' FROM numbers",
        first,
        last,
    );
    let entries = sql!(
        "INSERT INTO listings (game, owner, opponent, facet, created_at)
         SELECT seq, 1, 100 + seq % 50, 'public finished renju win', seq FROM games WHERE seq >= $1
         UNION ALL SELECT seq, 100 + seq % 50, 1, 'public finished renju loss', seq FROM games WHERE seq >= $1
         UNION ALL SELECT seq, 0, NULL, 'public finished renju counted', seq FROM games WHERE seq >= $1",
        first,
    );
    for statement in [games, entries, sql!("ANALYZE")] {
        db.execute(statement).await.unwrap();
    }
}

async fn plan(db: &Database, explain: &str, column: &str, query: Sql) -> Vec<String> {
    let rows = db.fetch(query.prefixed(explain)).await.unwrap();
    rows.iter().map(|row| row.get(column).unwrap()).collect()
}

#[tokio::test]
async fn sqlite_searches_an_index_by_every_filter() {
    let (db, _folder) = Database::temporary().await;
    add_games(&db, 1, 1_000).await;
    for query in every_query(Dialect::Sqlite) {
        let plan = plan(&db, "EXPLAIN QUERY PLAN ", "detail", query).await;
        let uses = |table: &str| {
            plan.iter().filter(|step| step.split(' ').nth(1) == Some(table)).collect::<Vec<_>>()
        };
        let is_a_range = |step: &&String| {
            step.starts_with("SEARCH") && step.contains("facet=? AND created_at>? AND ")
        };
        assert!(
            !uses("listings").is_empty() && uses("listings").iter().all(is_a_range),
            "{plan:#?}"
        );
        assert_eq!(uses("games"), ["SEARCH games USING INTEGER PRIMARY KEY (rowid=?)"]);
    }
}

/// A plan does not show whether a range is read to its end, so this counts the machine's steps.
#[tokio::test]
async fn sqlite_does_no_more_work_with_twenty_times_the_games() {
    let (db, folder) = Database::temporary().await;
    let mut counted =
        SqliteConnection::connect(folder.path().join("test.db").to_str().unwrap()).await.unwrap();
    let steps = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&steps);
    counted.lock_handle().await.unwrap().set_progress_handler(10, move || {
        counter.fetch_add(1, Relaxed);
        true
    });
    let mut work = Vec::new();
    for (first, last) in [(1, 1_000), (1_001, 20_000)] {
        add_games(&db, first, last).await;
        for query in every_query(Dialect::Sqlite) {
            Connection::Sqlite(&mut counted).fetch(query).await.unwrap();
        }
        work.push(steps.swap(0, Relaxed));
    }
    assert!(work[0] > 0 && work[1] < work[0] * 11 / 10, "{work:?}");
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn postgres_searches_an_index_by_every_filter() {
    let db = Database::on_test_server().await;
    add_games(&db, 1, 5_000).await;
    for query in every_query(Dialect::Postgres) {
        let plan = plan(&db, "EXPLAIN ", "QUERY PLAN", query).await;
        let count = |words: &str| plan.iter().filter(|step| step.contains(words)).count();
        assert_eq!((count("Seq Scan"), count("Bitmap")), (0, 0), "{plan:#?}");
        // Only a player's games in one tournament are sifted.
        assert_eq!(count("Filter:"), count("Filter: ((+ opponent)"), "{plan:#?}");
        assert!(
            count("Filter:") == 0 || count("by_tournament") == count("on listings"),
            "{plan:#?}"
        );
        assert!(
            count("on listings") > 0 && count("on listings") == count("(facet = "),
            "{plan:#?}"
        );
    }
}
