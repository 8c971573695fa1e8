//! Databases that are locked, full, read-only, corrupt or from the future.

use std::fs;

use sqlx::{Connection, PgConnection, SqliteConnection};

use crate::harness::*;

/// A stopped service's SQLite database, with a game in it.
async fn used_sqlite() -> (Database, Game) {
    let mut server = Server::on(&Database::sqlite(), &[]);
    let game = server.create(people()).await;
    server.terminate();
    server.exit_status().await;
    (server.database.clone(), game)
}

#[track_caller]
fn assert_busy(reply: &Reply, cause: &str) {
    let detail = reply.refused(503, "busy");
    assert!(detail.contains(cause), "{detail}");
    assert!(reply.headers.contains_key("retry-after"));
}

#[tokio::test]
async fn a_locked_database_still_reads_and_recovers() {
    let server = Server::start().await;
    let (game, url) = (server.create(people()).await, &server.database.url);
    let while_locked = async {
        let (moved, ready) = tokio::join!(game.place("h8"), server.get("/ready"));
        assert_busy(&moved, "locked");
        assert_busy(&ready, "locked");
        assert_eq!(game.get().await, game.created);
    };
    if url.starts_with("sqlite") {
        let mut other = SqliteConnection::connect(url).await.unwrap();
        sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
        while_locked.await;
    } else {
        let mut other = PgConnection::connect(url).await.unwrap();
        sqlx::raw_sql("BEGIN; LOCK games, receipts IN EXCLUSIVE MODE")
            .execute(&mut other)
            .await
            .unwrap();
        while_locked.await;
    }
    game.play("h8").await;
    server.get("/ready").await.ok();
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_moves_until_there_is_room() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    // With the signal ignored, a write past the limit on file size fails as on a full disk.
    let server = Server::after_shell(&Database::sqlite(), "trap '' XFSZ");
    let game = server.create(between("Ana", "Ben")).await;
    let before = game.play("h8 a1 i8 a2 j8 a3 k8 a4").await;
    let roomy = getrlimit(Resource::Fsize);
    let written = fs::metadata(server.database.file("gomoku.db-wal")).unwrap().len();
    prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: Some(written + 5000), ..roomy })
        .unwrap();

    assert_busy(&game.place("l8").await, "full");
    assert_eq!(game.get().await, before);
    prlimit(Some(server.pid()), Resource::Fsize, roomy).unwrap();
    game.play("l8").await;
    assert_eq!(counts(&server.record("Ana").await), [1, 1, 0, 0]);
}

#[tokio::test]
async fn a_read_only_database_is_refused_at_the_start() {
    let (database, game) = used_sqlite().await;
    let complaint = database.complaint(&["--database-url", &format!("{}?mode=ro", database.url)]);
    assert!(complaint.contains("readonly") && complaint.contains("gomoku.db"), "{complaint}");
    game.by(&Server::on(&database, &[])).get().await;
}

#[tokio::test]
async fn a_file_that_is_no_database_is_refused_untouched() {
    let database = Database::sqlite();
    let text = "These are notes, and no database.\n".repeat(200);
    fs::write(database.file("gomoku.db"), &text).unwrap();
    assert!(database.complaint(&[]).contains("not a database"));
    assert_eq!(fs::read_to_string(database.file("gomoku.db")).unwrap(), text);
}

#[tokio::test]
async fn a_corrupt_page_is_reported_and_a_restored_file_serves_again() {
    let (database, game) = used_sqlite().await;
    let sound = fs::read(database.file("gomoku.db")).unwrap();
    let mut damaged = sound.clone();
    for page in
        damaged.chunks_mut(4096).filter(|page| page.windows(32).any(|id| id == game.id.as_bytes()))
    {
        page.fill(0xAB);
    }
    fs::write(database.file("gomoku.db"), damaged).unwrap();
    let mut server = Server::on(&database, &[]);
    assert_busy(&server.get(&game.path("")).await, "corrupt");
    server.get("/health").await.ok();

    server.terminate();
    server.exit_status().await;
    fs::write(database.file("gomoku.db"), sound).unwrap();
    server.restart();
    game.by(&server).play("h8").await;
}

#[tokio::test]
async fn a_damaged_game_fails_alone() {
    let server = Server::start().await;
    let public = || with(people(), json!({"public": true}));
    let (damaged, sound) = (server.create(public()).await, server.create(public()).await);
    server
        .database
        .run(&format!("UPDATE games SET document = '{{' WHERE id = '{}'", damaged.id))
        .await;
    let (refused, played) = tokio::join!(damaged.place("h8"), sound.place("h8"));
    assert!(refused.refused(500, "internal_error").contains("damaged"));
    assert_eq!(server.list("/games?limit=1").await, [played.ok()]);
}

#[tokio::test]
async fn damage_that_holds_the_loaders_separators_spoils_no_other_game() {
    let server = Server::start().await;
    let public = || with(people(), json!({"public": true}));
    let (damaged, sound) = (server.create(public()).await, server.create(public()).await);
    let damage = "document || '\x1e\x1f\x1ex\x1f\x1f'";
    let update =
        format!("UPDATE games SET document = '\x1f' || {damage} WHERE id = '{}'", damaged.id);
    server.database.run(&update).await;
    server.get(&damaged.path("")).await.refused(500, "internal_error");
    assert_eq!(server.list("/games").await, [server.get(&sound.path("")).await.ok()]);
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused_untouched() {
    let database = Server::start().await.database.clone();
    database.run("UPDATE _sqlx_migrations SET version = version + 1000").await;
    let file = || database.is_sqlite().then(|| fs::read(database.file("gomoku.db")).unwrap());
    let (contents_before, file_before) = (database.contents().await, file());
    assert!(database.complaint(&[]).contains("newer version"));
    assert_eq!(file(), file_before);
    assert_eq!(database.contents().await, contents_before);
}

#[tokio::test]
async fn a_database_whose_first_migration_was_cut_off_opens() {
    let database = Database::new().await;
    if database.is_sqlite() {
        fs::write(database.file("gomoku.db"), "").unwrap();
    }
    let ledger = "CREATE TABLE _sqlx_migrations (
        version BIGINT PRIMARY KEY, description TEXT, success BOOLEAN, checksum BYTEA,
        installed_on TIMESTAMP DEFAULT CURRENT_TIMESTAMP, execution_time BIGINT)";
    database.run(ledger).await;
    Server::on(&database, &[]).create(people()).await;
}

#[tokio::test]
async fn the_write_ahead_log_shrinks_again_after_a_long_reader() {
    let server = Server::on(&Database::sqlite(), &[]);
    let wal_bytes = || fs::metadata(server.database.file("gomoku.db-wal")).unwrap().len();
    server.create(people()).await;
    let mut reader = SqliteConnection::connect(&server.database.url).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT * FROM games").execute(&mut reader).await.unwrap();
    while wal_bytes() < 10 << 20 {
        server.create(between("Ana", "Ben")).await;
    }
    reader.close().await.unwrap();
    eventually("the log shrinks", async || wal_bytes() < 1 << 20).await;
}
