use crate::harness::*;

async fn lose_a_rated_game(player: &Client) {
    let game = player.create(json!({"rated": true})).await;
    game.play("h8").await;
    game.call("resign").await.ok();
}

#[tokio::test]
async fn a_backup_of_a_live_database_is_whole() {
    let server = Server::on(&Database::sqlite(), &[]);
    let kept = server.create(between("Ana", "Ben")).await.play(BLACK_WINS).await;
    let database = server.database.clone();
    let backup =
        tokio::task::spawn_blocking(move || database.gomoku(&["backup", "it's a copy.db"]));
    while !backup.is_finished() {
        server.create(between("Ana", "Ben")).await.play(BLACK_WINS).await;
    }
    backup.await.unwrap();

    let restored = Server::on(&server.database, &["--database-url", "sqlite://it's a copy.db"]);
    assert_eq!(restored.adopt(kept.clone()).get().await, kept);
    assert_records_match_games(&restored, &["Ana", "Ben"]).await;
    assert!(server.database.complaint(&["backup", "gomoku.db"]).contains("exists already"));
}

#[test]
fn a_command_never_invents_a_database_or_shows_a_password() {
    let database = Database::sqlite();
    for command in
        [["backup", "copy.db"], ["token", "Ana"], ["copy-to", "postgres://127.0.0.1:1/none"]]
    {
        assert!(database.complaint(&command).contains("there is no database"));
    }
    assert!(!database.file("gomoku.db").exists());
    for url in [
        "postgres://me:hunter2@127.0.0.1:1/none",
        "postgres://me:hunter2@127.0.0.1:port",
        "mysql://me:hunter2@127.0.0.1",
    ] {
        let complaint = database.complaint(&["--database-url", url]);
        assert!(complaint.starts_with("error: ") && !complaint.contains("hunter2"), "{complaint}");
    }
}

#[tokio::test]
async fn the_operator_registers_a_guest_with_their_record_and_their_seats() {
    let server = Server::start().await;
    server.create(between("Ana", "Ben")).await.play(BLACK_WINS).await;
    let game = server.create(between("Ana", "Ben")).await;
    let tag = server.get(&game.path("")).await.headers["etag"].clone();

    let ana = server.token(&server.database.gomoku(&["token", "ANA"]));
    assert_has(&ana.get("/me").await.ok(), json!({"name": "Ana", "registered": true, "wins": 1}));
    let reloaded =
        server.header("if-none-match", tag.to_str().unwrap()).get(&game.path("")).await.ok();
    assert_eq!(reloaded["black"]["registered"], true);
    game.place("h8").await.refused(401, "token_required");
    game.by(&ana).play("h8").await;

    server.database.gomoku(&["token", "Ana"]);
    ana.get("/me").await.refused(401, "invalid_token");
    assert!(server.database.complaint(&["token", "Nobody"]).contains("no player \"Nobody\""));
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn an_installation_moves_to_postgres_whole() {
    let old = Server::on(&Database::sqlite(), &[]);
    let ana = old.register("Ana").await;
    old.create(between("五目", "Ben")).await.play(BLACK_WINS).await;
    lose_a_rated_game(&ana).await;
    let running = ana.header("idempotency-key", "key").create(json!({"seed": u64::MAX})).await;

    let target = Database::postgres().await;
    old.database.gomoku(&["copy-to", &target.url]);
    let new = Server::on(&target, &[]);
    for path in [
        "/games",
        "/games?player=Ben",
        "/players",
        "/players?sort=rating",
        "/me",
        "/players/Ana/ratings",
        "/players/Ben/versus/五目",
    ] {
        assert_eq!(ana.at(&new).get(path).await.ok(), ana.get(path).await.ok(), "{path}");
    }
    let ana = ana.at(&new);
    assert_eq!(
        ana.header("idempotency-key", "key").create(json!({"seed": u64::MAX})).await.id,
        running.id
    );
    running.by(&ana).play("h8").await;
    lose_a_rated_game(&ana).await;
    assert!(old.database.complaint(&["copy-to", &target.url]).contains("empty database"));
}

#[tokio::test]
async fn after_a_restore_an_old_tag_does_not_pass_for_the_same_version() {
    let server = Server::on(&Database::sqlite(), &[]);
    let game = server.create(people()).await;
    server.database.gomoku(&["backup", "copy.db"]);
    game.play("h8").await;
    let restored = Server::on(&server.database, &["--database-url", "sqlite://copy.db"]);
    game.by(&restored).play("a1").await;
    for path in ["", "/board.svg"].map(|rest| game.path(rest)) {
        let tag = server.get(&path).await.headers["etag"].to_str().unwrap().to_owned();
        assert_eq!(server.header("if-none-match", &tag).get(&path).await.status, 304);
        assert_eq!(restored.header("if-none-match", &tag).get(&path).await.status, 200);
    }
}
