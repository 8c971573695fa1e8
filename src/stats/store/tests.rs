//! No statistic, rank, search or leaderboard reads more as other players' games are added.
#![allow(clippy::unwrap_used)]

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use gomoku_rules::{Rule, Timestamp};
use sqlx::{Connection as _, SqliteConnection};

use super::{breakdown, leaderboard, records};
use crate::{
    db::{Connection, Database, Paging, Sql, sql},
    players::{Identity, PlayerId},
    stats::{
        breakdown::{Breakdown, Dimension},
        calendar::Period,
        leaderboard::{Leaderboard, Ranking, Standing},
        record::Scope,
    },
};

const SMALL: i64 = 1_000;
const LARGE: i64 = 10 * SMALL;

/// Adds players with ten games each. Only those up to [`SMALL`] have established ratings near the
/// top, or names that start with `few` or `many`. So a query that passes over the others pays for it.
async fn add_players(db: &Database, first: i64, last: i64) {
    let statements = [
        "WITH RECURSIVE numbers (n) AS (SELECT $1 UNION ALL SELECT n + 1 FROM numbers WHERE n < $2)
         INSERT INTO players (id, key, name, anonymous, created_at)
         SELECT n, CASE WHEN n <= 50 THEN 'few' WHEN n <= 1000 THEN 'many' WHEN n % 2 = 0 THEN 'anon' ELSE 'other' END || n,
             'name', n > 1000 AND n % 2 = 0, 0 FROM numbers",
        "INSERT INTO results
         SELECT id, column1, column1, 202612, id % 40 + 1, 3, 30, TRUE, 'win', 'black', 'freestyle', 'five', 'D4'
         FROM players, (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9), (10)) AS games WHERE id BETWEEN $1 AND $2",
        "INSERT INTO ratings (player, rule, rating, deviation, volatility, games, sort_key, best, band)
         SELECT id, 'freestyle', 1000 + id % 1000, 50, 0.06, 10, key, 2000, CASE WHEN id <= 1000 THEN (1000 + id % 1000) * 4 END
         FROM players WHERE id BETWEEN $1 AND $2 AND NOT anonymous",
        "INSERT INTO rating_bands SELECT rule, column1, band / column1, count(*)
         FROM ratings, (VALUES (1), (16), (256)) AS widths WHERE player BETWEEN $1 AND $2 AND band IS NOT NULL GROUP BY 1, 2, 3",
        "INSERT INTO tallies SELECT id, column1, column2, id % 20, id % 20, 0, key, id <= 1000
         FROM players, (VALUES (0, 'all'), (0, 'freestyle'), (202612, 'all'), (202612, 'freestyle')) AS scopes
         WHERE id BETWEEN $1 AND $2 AND NOT anonymous",
    ];
    for statement in statements {
        db.execute(sql!(statement, first, last)).await.unwrap();
    }
}

fn breakdowns() -> Vec<(String, Sql)> {
    use Dimension::{AiLevel, Color, OpeningName, Opponent, Reason};
    let periods = [Period::Day, Period::Week, Period::Month].map(Dimension::Period);
    let mut queries = Vec::new();
    for by in
        periods.into_iter().chain([Opponent, AiLevel, Color, Dimension::Rule, Reason, OpeningName])
    {
        for is_filtered in [false, true] {
            let breakdown = Breakdown {
                by,
                since: is_filtered.then_some(Timestamp::from_millis(2)),
                until: is_filtered.then_some(Timestamp::from_millis(9)),
                rule: is_filtered.then_some(Rule::Freestyle),
                rated: is_filtered.then_some(true),
            };
            let request = breakdown::Request {
                player: Identity { id: PlayerId(7), ..Identity::new("Ana".parse().unwrap()) },
                viewer: None,
                breakdown,
                limit: 100,
                after: is_filtered.then(|| Standing { score: 10.0, key: "a".into() }),
            };
            queries.push((format!("{breakdown:?}"), breakdown::select(&request)));
        }
    }
    queries
}

fn boards() -> Vec<Leaderboard> {
    let plain = Leaderboard {
        ranking: None,
        rule: None,
        month: None,
        established_only: false,
        prefix: None,
    };
    let search = |start: &str| Leaderboard { prefix: start.parse().ok(), ..plain.clone() };
    let mut boards = Vec::from(["few", "many", "anon", "nobody", ""].map(search));
    for ranking in [Ranking::Wins, Ranking::Games, Ranking::Rating].map(Some) {
        for month in [None, "2026-12".parse().ok(), "2026-11".parse().ok()] {
            for established_only in [false, true] {
                for board in [plain.clone(), search("few"), search("anon")] {
                    boards.push(Leaderboard { ranking, month, established_only, ..board });
                }
            }
        }
    }
    boards
}

/// Each with what it is for.
async fn every_query(db: &Database) -> Vec<(String, Sql)> {
    let mut queries = breakdowns();
    for board in boards() {
        let score = if board.ranking == Some(Ranking::Rating) { 1500.0 } else { 10.0 };
        for after in [None, Some(Standing { score, key: "many900".into() })] {
            let paging = Paging { limit: 20, after };
            let select = leaderboard::select(db, &board, &paging).await.unwrap();
            queries.push((format!("{board:?} {paging:?}"), select));
        }
    }
    for monthly in [None, Some(("2026-12".parse().unwrap(), Scope::All))] {
        let select = records::select_by_keys(db, &["few1".into(), "many500".into()], monthly);
        queries.push((format!("records {monthly:?}"), select));
    }
    queries
}

/// `work` says how much a query does.
async fn assert_flat(db: &Database, mut work: impl AsyncFnMut(Sql) -> u64) {
    let mut small = Vec::new();
    for (_, query) in every_query(db).await {
        small.push(work(query).await);
    }
    add_players(db, SMALL + 1, LARGE).await;
    for ((name, query), small) in every_query(db).await.into_iter().zip(small) {
        let large = work(query).await;
        assert!(large <= small * 3 / 2, "{small} and then {large}: {name}");
    }
    // The last of a thousand ranks takes far less than a row for each who is better.
    let rank = work(records::select_by_keys(db, &["many1000".into()], None)).await;
    let count = work(sql!("SELECT sum(games) FROM ratings WHERE band IS NOT NULL")).await;
    assert!(rank * 3 < count, "{rank} against {count}");
}

/// The work is the virtual machine's steps.
#[tokio::test]
async fn sqlite_does_no_more_work_with_ten_times_the_players() {
    let (db, folder) = Database::temporary().await;
    let mut counted =
        SqliteConnection::connect(folder.path().join("test.db").to_str().unwrap()).await.unwrap();
    let steps = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&steps);
    counted.lock_handle().await.unwrap().set_progress_handler(1, move || {
        counter.fetch_add(1, Relaxed);
        true
    });
    add_players(&db, 1, SMALL).await;
    assert_flat(&db, async |query| {
        Connection::Sqlite(&mut counted).fetch(query).await.unwrap();
        steps.swap(0, Relaxed)
    })
    .await;
}

/// The work is the rows that the plan's scans read.
#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn postgres_does_no_more_work_with_ten_times_the_players() {
    let db = Database::on_test_server().await;
    add_players(&db, 1, SMALL).await;
    db.execute(sql!("ANALYZE")).await.unwrap();
    assert_flat(&db, async |query: Sql| {
        let plan = db.fetch(query.prefixed("EXPLAIN (ANALYZE, TIMING OFF) ")).await.unwrap();
        rows_read(plan.iter().map(|row| row.get("QUERY PLAN").unwrap()))
    })
    .await;
}

fn rows_read<'a>(plan: impl Iterator<Item = &'a str>) -> u64 {
    let number_after = |line: &str, label: &str| -> Option<u64> {
        line.split_once(label)?.1.split([' ', '.', ')']).next()?.parse().ok()
    };
    let mut loops = 1;
    let mut total = 0;
    for line in plan {
        loops = number_after(line, "loops=").unwrap_or(loops);
        let kept = number_after(line, "actual rows=").filter(|_| line.contains(" Scan "));
        total += loops * kept.or(number_after(line, "Rows Removed by Filter: ")).unwrap_or(0);
    }
    total
}
