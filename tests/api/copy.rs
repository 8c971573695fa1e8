//! `gomoku copy-to`, checked against the schema and not against a list of tables.

use std::time::Duration;

use crate::harness::*;

/// Each database keeps its own account of its migrations.
const LEDGER: &str = "_sqlx_migrations";

/// Lets this build bring a database's schema up to date.
async fn migrate(database: &Database) {
    let mut server = Server::on(database, &[]);
    server.terminate();
    assert!(server.exit_status().await.success());
}

async fn assert_copied_whole(source: &Database, target: &Database) {
    source.gomoku(&["copy-to", &target.url]);
    let (mut original, mut copy) = (source.contents().await, target.contents().await);
    original.remove(LEDGER);
    copy.remove(LEDGER);
    assert_eq!(copy.keys().collect::<Vec<_>>(), original.keys().collect::<Vec<_>>());
    for (table, rows) in &original {
        assert_eq!(&copy[table], rows, "{table}");
    }
    assert!(original.values().any(|rows| !rows.is_empty()));
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn every_row_of_every_table_is_copied() {
    for release in Release::all() {
        let source = Database::sqlite();
        release.restore(&source, Duration::from_mins(10)).await;
        migrate(&source).await;
        assert_copied_whole(&source, &Database::postgres().await).await;
    }
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_table_that_no_code_names_is_copied_too() {
    // In order of name, it comes before the table that it refers to.
    const TABLE: &str = "CREATE TABLE annotations (
        game TEXT NOT NULL REFERENCES games (id), ply BIGINT, chance DOUBLE PRECISION, sure BOOLEAN
    )";
    for release in Release::all() {
        let (source, target) = (Database::sqlite(), Database::postgres().await);
        release.restore(&source, Duration::from_mins(10)).await;
        for database in [&source, &target] {
            migrate(database).await;
            database.run(TABLE).await;
        }
        source.run("INSERT INTO annotations SELECT id, NULL, 0.1, TRUE FROM games").await;
        assert_copied_whole(&source, &target).await;
    }
}
